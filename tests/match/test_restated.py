"""A question that holds its answer in another form asks for the form."""

import pytest

import answermatch as am


def grade(question, reference, answer, strict=False):
    return am.grade(f"<answer>{answer}</answer>", reference=reference, question=question, strict=strict)


@pytest.mark.parametrize(
    ("question", "reference", "answer"),
    [
        ("Distribute: $-3(x-5)$", "-3x+15", "-3(x-5)"),
        ("Complete the square: x^2+2x+3", "(x+1)^2+2", "x^2+2x+3"),
        ("Make x the subject of y = 2x+1.", "x = (y-1)/2", "y = 2x+1"),
        ("Give the polar form of 1+i.", r"\sqrt{2}e^{i\pi/4}", "1+i"),
        ("Faktorisiere x^2-1.", "(x-1)(x+1)", "x^2-1"),
        ("因式分解：x^2-1", "(x-1)(x+1)", "x^2-1"),
        ("12 + 30 = ?", "42", "12+30"),
        ("将 0.25 化为分数", r"\frac{1}{4}", "0.25"),
        ("How many minutes are there in 2 hours?", "120 minutes", "2 hours"),
        ("What is 100 °C in Fahrenheit?", "212 °F", "100 °C"),
        ("Write 14 in words.", "fourteen", "14"),
        ("Write 14 in Roman numerals.", "XIV", "14"),
        ("What is the British form of color?", "colour", "color"),
        ("She ___ to school every day. (walk)", "walks", "walk"),
        ("What does km stand for?", "kilometer", "km"),
        ("Make 24 from 3, 3, 8 and 8.", "8/(3-8/3)", "24"),
        ("Make 24 from 3, 3, 8 and 8.", "8/(3-8/3)", "12*2"),
        ("Make 24 from 3, 3, 8 and 8.", "8/(3-8/3)", "3*8"),
        ("Insert signs: 4 ? 3 ? 2 = 10", "4*3-2=10", "4+3+3=10"),
        ("Write 345 in expanded form.", "300+40+5", "340+5"),
        ("Which fraction equal to 1/2 has the denominator 8?", r"\frac{4}{8}", r"\frac{3}{6}"),
    ],
)
def test_what_the_question_gives_is_rejected_without_proof(question, reference, answer):
    verdict = grade(question, reference, answer)
    assert (verdict.status, verdict.score < 0.5) == ("undecided", True)
    assert "question" in verdict.reason
    assert not grade(question, reference, answer, strict=True).correct
    assert grade(question, reference, reference, strict=True).correct


@pytest.mark.parametrize(
    ("question", "reference", "answer"),
    [
        ("Distribute: $-3(x-5)$", "-3x+15", "15-3x"),
        ("Reach 65 with 19, 36, 55 and 7.", "55 + 36 - 7 - 19", "(55 - 19) + (36 - 7)"),
        ("Reach 65 with 19, 36, 55 and 7.", "55 + 36 - 7 - 19", "36 + 55 - 19 - 7 = 65"),
        ("Break 72 down into primes.", r"2^3 \cdot 3^2", "2 × 2 × 2 × 3 × 3"),
        ("Tom has 8 coins and tosses 3. How many outcomes are there?", "2^3", "8"),
        ("How many subsets of 10 things are not empty?", "2^{10}-1", "1023"),
        ("A coin shows heads with probability 1/2. How likely are tails?", "0.5", "1/2"),
        ("Which is larger, 1/2 or 0.4?", "0.5", "1/2"),
        ("Show that the mean energy is $kT/2$.", r"E = \frac{1}{2}kT", "kT/2"),
        ("Which is bigger, a cat or a dog?", "dogs", "dog"),
        ("When did the law of 2012 end?", "2020-03-05", "5 March 2020"),
    ],
)
def test_an_answer_that_is_in_the_question_by_chance_stays_sure(question, reference, answer):
    assert grade(question, reference, answer).status == "correct"


def test_a_mixed_number_is_asked_for_by_a_conversion():
    assert grade("Convert 7/2 to a mixed number.", r"3\frac{1}{2}", "3.5").status == "incorrect"


def test_the_bare_limit_of_a_sum_is_no_side_of_an_equation():
    assert grade(None, r"f(x) = 1 - \sum_n=0 (-1)^n x^n", "0").score < 0.5


@pytest.mark.parametrize(
    ("question", "reference", "answer"),
    [
        ("Sortiere die Zahlen 5, 2, 9.", "2, 5, 9", "5, 2, 9"),
        ("把 5, 2, 9 从小到大排列", "2, 5, 9", "9, 5, 2"),
        ("Write the first three terms of $a_n = 2^n$.", "2, 4, 8", "8, 4, 2"),
        ("What are the values of $p$ and $q$?", "3, 4", "4, 3"),
        ("Find the values of $f(1), f(2)$.", "3, 4", "4, 3"),
    ],
)
def test_a_list_that_is_asked_for_in_turn_keeps_its_order(question, reference, answer):
    assert grade(question, reference, answer).score < 0.5


@pytest.mark.parametrize(
    "question",
    ["Find the values of $x$, such that $f(x) = 0$.", "Find the eigenvalues of diag(2, 3, 4).", "Find the intercepts."],
)
def test_other_lists_have_no_order(question):
    assert grade(question, "2, 3, 4", "4, 3, 2").status == "correct"


@pytest.mark.parametrize(("answer", "status"), [("3.14", "correct"), ("3.142", "incorrect")])
def test_significant_figures_are_a_form_as_decimal_places_are(answer, status):
    assert grade("Give pi to 3 significant figures.", "3.14", answer).status == status


@pytest.mark.parametrize(
    ("question", "reference", "response"),
    [
        ("Calculate 70 * 82.", "5740", "We are asked for 70 * 82, which takes some care."),
        ("Give the prime factorization of 171.", "3 × 3 × 19", "Trying small divisors, I arrive at 3 × 57 in the end."),
    ],
)
def test_a_value_from_prose_in_the_wrong_form_is_rejected_without_proof(question, reference, response):
    verdict = am.grade(response, reference=reference, question=question)
    assert (verdict.status, verdict.score < 0.5) == ("undecided", True)
