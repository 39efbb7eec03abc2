"""A sentence does not give as its answer every value that can be found in it."""

import pytest

import answermatch as am

WITH_A_TWO = [
    "2x", "2 x", "2n", "2R", "2θ", "2ħ", "2π", "2 pi", "2xy", "2√3", "2x+1", "2A + B", "2 + i", "x^2", "2^x", "2^3",
    "2²", "√2", "sqrt(2)", "ln 2", "log 2", "sin(2)", "x < 2", "±2", "2 + 3", "2 1/2", "2:3", "(2, 3)", "[2, 3]",
]  # fmt: skip
PIECES = [
    *((whole, "2") for whole in WITH_A_TWO),
    ("1/(x+1)", "x+1"),
    ("|x+1|", "x+1"),
    ("ab + a+b", "a+b"),
    ("xy^2", "y^2"),
    ("(1, 2) ∪ (3, 4)", "(3, 4)"),
]


def grade(answer, reference, question="What is the result?"):
    return am.grade(f"The result is {answer}.", reference=reference, question=question)


@pytest.mark.parametrize("question", ["What is the result?", None])
@pytest.mark.parametrize(("whole", "piece"), PIECES)
def test_a_piece_is_not_the_whole(whole, piece, question):
    assert not grade(whole, piece, question).correct
    assert not grade(piece, whole, question).correct
    assert grade(whole, whole, question).correct


@pytest.mark.parametrize(
    ("response", "reference", "question"),
    [
        ("The Z-28 model went on sale in 1967.", "1967", "When was it first sold?"),
        ("They spread during the 1970s and the 1980s.", "1970s", "When did they spread?"),
        ("The club has won it once, in 2011.", "1", "How many times has the club won the cup?"),
    ],
)
def test_a_name_or_a_year_is_no_formula(response, reference, question):
    assert am.grade(response, reference=reference, question=question).correct


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("Revenue was $5 billion.", "$5 million"),
        ("Revenue was €5 million.", "$5 million"),
        ("Revenue was -$5 million.", "$5 million"),
        ("It has 3 moons, 2 of which are large.", "2"),
        ("It has 5 moons (see table 2).", "2"),
        ("It ended in 1946, a year after 1945.", "1945"),
        ("It boils at 90 °C, well below 100 °C.", "100 °C"),
        ("Not in 1945.", "1945"),
        ("Anything but Paris.", "Paris"),
        ("Yes and no.", "yes"),
    ],
)
def test_the_reference_in_another_role_is_not_the_answer(response, reference):
    assert not am.grade(response, reference=reference, question="What was it?").correct
