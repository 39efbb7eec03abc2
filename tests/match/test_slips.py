"""An answer that is the reference but for one sign, unit or word is wrong, however the rest is written."""

import pytest

import answermatch as am


def grade(answer, reference, question="Find it."):
    return am.grade(f"<answer>{answer}</answer>", reference=reference, question=question)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("n = 2k", "n = 2^k"),
        ("$3^{1 / 4}$, $7$", "$3^{-1 / 4}$, $7$"),
        ("maximum at $(2,5)$, saddle at $(0,3)$", "maximum at $(2,-5)$, saddle at $(0,3)$"),
        ("it decays as $e^{k t}$ for $t>0$ and is 0 before", "it decays as $e^{-k t}$ for $t>0$ and is 0 before"),
        ("Anticlockwise; radius of orbit = p (qB)", "Anticlockwise; radius of orbit = p/(qB)"),
        ("9 kBtu", "9 Btu"),
        ("9 kVAR", "9 VAR"),
        ("9 klb", "9 lb"),
        ("0.37 lb-moles/min/ft^2", "0.37 lb-moles/hr/ft^2"),
        ("-31.5 cal", "-31.5 kcal"),
        ("The rod of 4.5 m is too long for the slot.", "The rod of 4.5 cm is too long for the slot."),
        ("The clause is valid if it was signed under duress", "The clause is invalid if it was signed under duress"),
    ],
)
def test_a_slip_is_not_accepted(answer, reference):
    assert not grade(answer, reference).correct
    assert grade(reference, reference).status == "correct"


def test_a_temperature_is_a_change_only_where_one_is_asked_for():
    assert grade("12 °C", "12 K", "The gas is heated. What is the change in temperature?").correct
    assert not grade("350 °C", "350 K", "The volume may change. The gas is heated. Find the final temperature.").correct


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("We get x = 5, which makes the denominator zero. Hence there is no solution.", "5"),
        ("From the right the limit is 1. So the limit does not exist.", "1"),
        ("One solution is x = 5. Therefore there are infinitely many.", "5"),
        ("So the lengths are 675 nm and 690 nm.", "675 nm"),
        ("The domain is $[0,1]$ except 0.", "$[0,1]$"),
        ("It is a normal to $y=2x+1$.", "$y=2x+1$"),
    ],
)
def test_a_value_that_the_response_goes_on_from_is_not_accepted(response, reference):
    assert not am.grade(response, reference=reference, question="Solve the problem.").correct


def test_a_letter_in_passing_proves_nothing_against_a_conclusion():
    response = "After one swap Bob has it (B). Then it moves on.\n\nSo Claire has the ball."
    assert am.grade(response, reference="B", choices=["Alice", "Bob", "Claire"]).status == "undecided"


@pytest.mark.parametrize("word", ["negative", "minus"])
def test_a_sign_in_words_before_a_box_leaves_no_proof(word):
    assert am.grade(rf"The value is {word} $\boxed{{5}}$.", reference="5").status == "undecided"


@pytest.mark.parametrize(
    ("question", "reference", "response"),
    [
        ("What is the wavelength?", "656 nm", "6563 Å"),
        ("How many tests passed?", "12", "12/15 passed."),
        ("What percentage of them passed?", "75", "3/4 of the students"),
        ("What percentage of them passed?", "75", r"\boxed{0.75}"),
        ("What is the p-value?", "p < 0.001", "The p-value is below 0.001."),
        ("What is the speed?", "12.5 m/s", "It goes 25 m in 2 s.\n\\[\nv \\cong 12.5 \\text{ m/s}\n\\]"),
        ("Find them.", r"$(1,\sqrt2),(3,4)$", "The constant is 72.\n\nThat gives $(1,\\sqrt2),(3,4)$, as required."),
    ],
)
def test_these_are_not_surely_wrong(question, reference, response):
    assert am.grade(response, reference=reference, question=question).status in ("correct", "undecided")
