"""Answers that describe a set of numbers, or solve for several unknowns."""

import pytest

import answermatch as am

INTEGERS = "Find all positive integers $n$ for which it holds."


def grade(answer, reference, question=""):
    return am.grade(rf"\boxed{{{answer}}}", reference=reference, question=question)


@pytest.mark.parametrize(
    ("reference", "right", "wrong", "question"),
    [
        (r"n \text{ is odd}", "n = 2m - 1", "n = 2m", ""),
        ("All even $n$", "n = 2k", r"\text{all odd } n", ""),
        (r"n \equiv 2 \pmod{7}", "n = 7k - 5", "n = 7k + 5", ""),
        (r"n \equiv 0, 3 \pmod 4", r"n = 4k \text{ or } n = 4k - 1", "n = 4k", ""),
        (r"x \equiv 1, 4 \pmod{6}", r"x \equiv 1 \pmod 3", r"x \equiv 2 \pmod 3", ""),
        (r"5 \nmid n", r"n \not\equiv 0 \pmod 5", r"5 \mid n", ""),
        ("all multiples of 6", r"6 \mid n", r"3 \mid n", ""),
        ("n = 3^k", r"n \text{ is a power of } 3", r"n \text{ is a multiple of } 3", ""),
        (r"n \text{ is prime}", r"\text{all primes}", r"\text{all odd primes}", ""),
        (r"3, 6, 9, \ldots", r"n \text{ is divisible by } 3", r"n \text{ is odd}", ""),
        (r"n \geq 5", "n > 4", "n > 5", INTEGERS),
        (r"n \le 3", "1, 2, 3", "1, 2", INTEGERS),
        (r"n \geq 6 \text{ even}", r"n = 2k, k \ge 3", r"n = 2k, k \ge 2", INTEGERS),
        (r"n \text{ even, } n \neq 6", r"\text{all even } n \text{ except } 6", r"\text{all even } n", INTEGERS),
        (
            r"[k\pi, k\pi + \frac{\pi}{3}](k \in Z)",
            r"[(n-1)\pi, n\pi - \frac{2\pi}{3}]",
            r"[2k\pi, 2k\pi + \frac{\pi}{3}]",
            "",
        ),
        (r"x = \frac{\pi}{6} + k\pi", r"x = 210^\circ + 180^\circ k", r"x = 30^\circ + 360^\circ k", ""),
        (r"x \neq k\pi", r"\mathbb{R} \setminus \{n\pi : n \in \mathbb{Z}\}", r"x \neq 2k\pi", ""),
        (r"\mathbb{R}^+", r"(0, \infty)", r"(1, \infty)", ""),
        (r"(k\pi, 1)", r"((k+1)\pi, 1)", r"(2k\pi, 1)", ""),
    ],
)
def test_two_descriptions_of_one_set_match_without_proof(reference, right, wrong, question):
    verdict = grade(right, reference, question)
    assert (verdict.status, verdict.correct) == ("undecided", True)
    assert not grade(wrong, reference, question).correct


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("2n + 1", "2n - 1", "Find the general term."),
        ("x > 4", r"x \geq 5", "Find all real x such that it holds for every integer n."),
        (r"n = 2k \text{ or } n = 2001", r"n \text{ is even}", INTEGERS),
        ("(n, n + 1)", "(n - 1, n)", "Which point is reached after $n$ steps?"),
        (r"\frac{\pi}{2} + 6k\pi", r"\frac{\pi}{2} + 12k\pi", "Solve sin(x/3) = 1/2."),
        (r"k\pi, 40", r"k\pi", "Solve sin x = 0."),
        ("F_{n+1} - 1", "F_{n+2} - 1", ""),
    ],
)
def test_a_formula_is_no_set_unless_something_says_so(answer, reference, question):
    assert not grade(answer, reference, question).correct


def test_the_words_of_a_unit_describe_no_set():
    assert grade(r"\frac{9}{2}", r"4.5 \text{ square units}").status == "correct"


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("(4,7), (7,4)", r"\{p, q\} = \{4, 7\}", r"\{p, q\} = \{4, 5\}"),
        ("(1,1,5), (1,5,1), (5,1,1)", r"(1,5,1) \text{ and its permutations}", r"(1,5,5) \text{ and permutations}"),
        ("(1,2,3) and cyclic permutations", "(2,3,1), (3,1,2), (1,2,3)", "(1,2,3), (1,3,2), (2,1,3)"),
        (r"a = 3, b = \pm 1", "(3, 1), (3, -1)", "(3, 1), (-3, 1)"),
        (r"(a, b) = (2, 5) \text{ or } (5, 2)", r"b = 2, a = 5 \text{ or } b = 5, a = 2", "a = 2, b = 5"),
        (r"x = y = z = \pm 2", "(2, 2, 2), (-2, -2, -2)", "(2, 2, 2)"),
        ("a = 1, b = 1, c = 1", "a = b = c = 1", "a = b = c = 2"),
        (r"\lambda_1 = \lambda_2 = 2, \lambda_3 = 5", "2, 2, 5", "2, 5, 5"),
    ],
)
def test_solutions_are_the_same_however_they_are_laid_out(reference, right, wrong):
    assert grade(right, reference).status == "correct"
    assert not grade(wrong, reference).correct


def test_an_unordered_pair_does_not_say_which_unknown_has_which_value():
    assert grade(r"\{x, y\} = \{1, 2\}", "x = 1, y = 2").status != "correct"
    assert grade(r"\{x, y\} = \{1, 2\}", r"\{2, 1\}").status == "correct"


def test_one_order_may_stand_for_its_permutations():
    verdict = grade(r"(2, 2, 3) \text{ and permutations}", "(2, 2, 3)")
    assert (verdict.status, verdict.correct) == ("undecided", True)
