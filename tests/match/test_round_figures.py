"""Figures that differ, or agree, and still prove nothing."""

import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("$418 million", "$418.3 million", "$419.3 million"),
        ("$418 million", "$417,650,000", "$416,650,000"),
        ("27%", "27.4%", "28.4%"),
        ("83%", "5/6", "4/5"),
        ("12,480,000", "12.5 million", "12.8 million"),
        ("$2,318", "$2,317.64", "$2,316.64"),
        ("$5,416.33", "$5,416.32", "$5,416.23"),
        ("84,372 J", "84.4 kJ", "84.6 kJ"),
        ("3 × 10^8 m/s", "299,792,458 m/s", "289,792,458 m/s"),
        ("6 × 10^23", "6.022 × 10^23", "6.622 × 10^23"),
        ("2,997 km", "3,000 km", "3,100 km"),
        ("$6.40", "$6.43", "$6.53"),
        ("57.8 days", "about 58 days", "about 56 days"),
    ],
)
def test_a_round_figure_is_a_guess(reference, right, wrong):
    verdict = am.grade(f"Answer: {right}", reference=reference)
    assert (verdict.status, verdict.correct) == ("undecided", True)
    assert am.grade(f"Answer: {wrong}", reference=reference).status == "incorrect"


@pytest.mark.parametrize(
    ("reference", "answer"),
    [("3%", "3.3%"), ("418", "418.3"), ("$47", "$47.40"), ("27%", "28%"), ("5000", "4999"), ("$800", "$799")],
)
def test_small_and_bare_figures_stay_exact(reference, answer):
    assert am.grade(f"Answer: {answer}", reference=reference).status == "incorrect"


def test_a_tolerance_of_zero_allows_no_rounding():
    assert am.grade("Answer: 27.4%", reference="27%", tolerance=0).status == "incorrect"


@pytest.mark.parametrize(
    ("question", "reference", "answer"),
    [
        ("Which way does it go?", "20° south of west", "70° west of south"),
        ("What is left?", "3 g of NaBr", "3 g of KBr"),
        ("By what percentage did sales decline?", "-6.1%", "6.1%"),
        ("Give an example of a prime above 10.", "11", "13"),
        ("Give one example of a prime that is exactly one more than a square.", "5", "17"),
        ("Write down one root of x^2 = 2.", r"\sqrt{2}", r"-\sqrt{2}"),
        ("The speed is closest to", "40 m/s", "39.2 m/s"),
        ("Find the y-intercept.", "(0, 4)", "4"),
    ],
)
def test_these_are_no_proof(question, reference, answer):
    assert am.grade(f"The answer is {answer}", reference=reference, question=question).status == "undecided"


@pytest.mark.parametrize(
    ("reference", "answer", "status"),
    [
        ("2 mol H2", "2 moles of H2", "correct"),
        ("1.5 g of Ag, 2.25 g of Cu", "1.5 g Ag, 2.25 g Cu", "correct"),
        ("0.9 moles of HI, 0.005 moles of I2", "0.9 moles of HI, 0.010 moles of I2", "incorrect"),
        ("decreased by 4%", "+4%", "incorrect"),
        (r"\DeltaH = 21 kJ, \DeltaE = 20 kJ", r"\DeltaH = 20 kJ, \DeltaE = 21 kJ", "incorrect"),
    ],
)
def test_what_an_amount_is_of_counts(reference, answer, status):
    assert am.grade(f"<answer>{answer}</answer>", reference=reference).status == status


@pytest.mark.parametrize(
    ("question", "reference", "right", "off"),
    [
        ("When was Mira Holt born?", "1931", "She was born in 1931.", "She died in 1931."),
        ("How deep is the well?", "40 m", "It is 40 m deep.", "It is 40 m wide."),
        ("How many shops did it have in 2015?", "310", "It had 310 shops in 2015.", "It had 310 shops in 2011."),
    ],
)
def test_a_value_that_answers_another_question_is_no_proof(question, reference, right, off):
    assert am.grade(right, reference=reference, question=question).status == "correct"
    assert am.grade(off, reference=reference, question=question).status == "undecided"


def test_a_letter_with_another_options_text_is_no_proof():
    choices = ["Mars", "Venus", "Earth"]
    assert am.grade("The answer is B) Venus", reference="B", choices=choices).status == "correct"
    assert [am.grade("The answer is B) Mars", reference=each, choices=choices).status for each in "AB"] == [
        "undecided"
    ] * 2
