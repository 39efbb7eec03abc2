import pytest

from answermatch.candidates.learning.steps import MAX_STEPS, steps_in


@pytest.mark.parametrize(
    ("working", "holds"),
    [
        ("So 7 * 6 = 42 pens, and 42 - 2 = 41.", [True, False]),
        ("She pays $1,200 + $34.50 = $1,234.50.", [True]),
        ("It is 2 x 0.5 = <<2*0.5=1.0>>1 bolt", [True]),
        ("20 - (20 * 0.7) = 10", [False]),
        ("3 + 4 + 5 = 12 and 2^10 = 1024", [True, True]),
        (r"\[ \frac{3}{4} \times 8 = 7 \]", [False]),
        ("10 / 3 = 3.33, 10 / 3 = 3 and 10 / 3 = 3.5", [True, True, False]),
        ("3 - 10 = -7", [True]),
        ("2x + 102 = 4 and 3y + 1 = 9", []),
        ("4 boxes * 3 = 12", []),
        (r"\log 10 + 1 = 2", []),
        ("2 + 2 = 1 + 3", []),
        ("3 / 4 = 75%", []),
        ("x = 5, 1 / 0 = 1 and 9^9^9^9 = 1", []),
        ("1 + 1 = 2. " * 1_000, [True] * MAX_STEPS),
        ("1 + 1 = " + "9" * 5_000, [False]),
    ],
)
def test_only_whole_numeric_steps_are_checked(working, holds):
    assert [step.holds for step in steps_in(working)] == holds
