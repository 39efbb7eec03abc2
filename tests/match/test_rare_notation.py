"""Notation that the labelled sets do not have."""

import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("answer", "reference", "other"),
    [
        ("two and a half million", "2500000", "2000000"),
        ("one point five million", "1500000", "1000000"),
        ("five foot nine", "69 in", "59 in"),
        ("50 cents", "€0.50", "€5.00"),
        (r"\qty{5}{m}", "5 m", "5 cm"),
        ("12.25.2020", "25 December 2020", "24 December 2020"),
        ("7/14/76", "14 July 1976", "14 July 1977"),
        (r"\gcd(12, 18)", "6", "36"),
        ("∛27", "3", "9"),
        (r"\binom{-2}{3}", "-4", "4"),
        (r"\log(8, 2)", "3", "4"),
        ("(1,2)U(3,4)", r"(1,2)\cup(3,4)", "(1,4)"),
        ("N2 + 3H2 <=> 2NH3", "N2 + 3H2 ⇌ 2NH3", "N2 + 2H2 ⇌ 2NH3"),
    ],
)
def test_it_is_read(answer, reference, other):
    assert am.grade(f"Answer: {answer}", reference=reference).status == "correct"
    assert am.grade(f"Answer: {answer}", reference=other).status == "incorrect"


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("5", "101_2", "Write five in binary."),
        (r"4 \cdot 3", r"2^2 \cdot 3", "Find the prime factorization of 12."),
        (r"1\frac12", r"\frac32", "Express it as a common fraction."),
        (r"\sqrt{\frac12}", r"\frac{\sqrt2}{2}", "Rationalize the denominator."),
        ("x^2+x+2x+2", "x^2+3x+2", "Expand (x+1)(x+2)."),
    ],
)
def test_the_form_that_is_asked_for_counts(answer, reference, question):
    assert am.grade(rf"\boxed{{{answer}}}", reference=reference).status == "correct"
    assert am.grade(rf"\boxed{{{answer}}}", reference=reference, question=question).status == "incorrect"


@pytest.mark.parametrize(
    ("response", "state"),
    [
        (r"It is 11 or \boxed{12}", "hedged"),
        (r"So \boxed{12}. Again: \boxed{1", "answered"),
        (r"So \boxed{12}. Again: \boxed{3", "cut_off"),
        ("<think>" + "I think again and again. " * 40, "looping"),
    ],
)
def test_what_stands_around_a_box_sets_the_state(response, state):
    assert am.grade(response, reference="12").state == state
