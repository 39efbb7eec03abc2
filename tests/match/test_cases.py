"""Formulas that are given by cases of a whole number."""

import pytest

from tests.match.test_layouts import grade

HALVES = r"\begin{cases} \frac{n}{2} & \text{if } n \text{ is even} \\ \frac{n+1}{2} & \text{otherwise} \end{cases}"
THIRDS = "2n/3 if n ≡ 0 (mod 3), (2n-2)/3 if n ≡ 1 (mod 3), (2n-1)/3 if n ≡ 2 (mod 3)"
IN_WORDS = "$n$ if $n$ is odd, $n-1$ if $n$ is even"


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        (HALVES, r"\lceil n/2 \rceil", r"\lfloor n/2 \rfloor"),
        (HALVES, "(n+1)/2 for odd n and n/2 for even n", "(n+1)/2 for even n and n/2 for odd n"),
        (r"\lceil n/2 \rceil", HALVES, HALVES.replace("n+1", "n-1")),
        (r"\lfloor 2n/3 \rfloor", THIRDS, THIRDS.replace("2n-2", "2n+1")),
        (IN_WORDS, r"2\lceil n/2 \rceil - 1", "n"),
    ],
)
def test_cases_are_compared_number_by_number(reference, right, wrong):
    verdicts = [grade(each, reference) for each in (right, wrong)]
    assert [(each.status, each.correct) for each in verdicts] == [("undecided", True), ("undecided", False)]


def test_the_reason_names_a_number_at_which_they_differ():
    assert grade("n/2", HALVES).reason == "the two formulas differ at 1"
