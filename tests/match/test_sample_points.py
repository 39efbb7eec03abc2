"""Formulas and regions that agree at small or arbitrary values, and not everywhere."""

import pytest

import answermatch as am


def grade(answer, reference, question=""):
    return am.grade(f"<answer>{answer}</answer>", reference=reference, question=question)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"\lfloor \log_2 n \rfloor + 1", r"\lceil \log_2 n \rceil"),
        (r"\lfloor n/20 \rfloor + n", r"\lfloor n/25 \rfloor + n"),
        (r"\lceil n/30 \rceil", "1"),
        (r"\binom{n}{2018}", r"\binom{n}{2019}"),
        (r"n \bmod 100", "n"),
        (r"\text{lcm}(n, 101)", "101n"),
        (r"\min(n, 100000)", "n"),
        (r"\max(x, -100000)", "x"),
        (r"\sqrt{(x-100)^2}", "100 - x"),
        ("(x^2)^{0.5}", "x"),
        (r"\sum_{k=1}^{n} \lfloor k/10 \rfloor", "0"),
        ("E[X^2]", "E[X]^2"),
        (r"A \cap B", r"A \cap C"),
        (r"A \cap B", r"\emptyset"),
        (r"(-\infty, a) \cup (0, \infty)", r"\mathbb{R}"),
    ],
)
def test_they_are_not_accepted_either_way(one, other):
    assert not grade(one, other).correct
    assert not grade(other, one).correct


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"\lfloor \log_2 n \rfloor + 1", r"\lceil \log_2 (n + 1) \rceil"),
        (r"\lceil n/30 \rceil", r"\lfloor (n + 29)/30 \rfloor"),
        (r"\binom{n}{2019}", r"\binom{n-1}{2018} + \binom{n-1}{2019}"),
        (r"\sqrt{(x-100)^2}", "|100 - x|"),
        (r"\lfloor \log_3 81 \rfloor", "4"),
        (r"(C \cap B) \cup A", r"A \cup (B \cap C)"),
        (r"x > 2a \text{ or } x < a", r"(-\infty, a) \cup (2a, \infty)"),
    ],
)
def test_equal_ones_are_still_proved(answer, reference):
    assert grade(answer, reference).status == "correct"


def test_a_difference_at_large_values_is_no_proof_since_the_question_may_rule_them_out():
    verdict = grade("100 - x", r"\sqrt{(x-100)^2}")
    assert (verdict.status, verdict.reason) == ("undecided", "the formulas agree only where the variables are small")


def test_a_large_value_that_costs_too_much_is_passed_over():
    assert grade(r"(n + 2000)! (n + 2001)", "(n + 2001)!").status == "correct"


@pytest.mark.parametrize(("answer", "reference"), [("a < 2b", "a^2 < 4b^2"), ("b > a", "ab > a^2")])
def test_inequalities_that_differ_by_a_factor_are_not_proved_different(answer, reference):
    assert grade(answer, reference).status == "undecided"
    assert grade("a < 3b", reference).status == "incorrect"
