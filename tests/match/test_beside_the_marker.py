"""A marked answer is no proof where the response makes something else of it, or goes on to another."""

import pytest

import answermatch as am

APPLES = "How many apples remain?"


@pytest.mark.parametrize(
    ("response", "marked", "other"),
    [
        (r"First attempt: \boxed{12}. I forgot three of them. So there are 9.", "12", "9"),
        (r"The answer is \boxed{12} if we ignore the rotten ones; otherwise it is 9.", "12", "9"),
        ("The answer is 9.\n\nIf we count them again, the answer is 12.", "12", "9"),
    ],
)
def test_a_rival_keeps_either_value_from_being_proved(response, marked, other):
    own, rival = (am.grade(response, reference=each, question=APPLES) for each in (marked, other))
    assert (own.status, own.correct, rival.status, rival.correct) == ("undecided", True, "undecided", False)
    assert other in own.reason
    assert am.grade(response, reference="40", question=APPLES).status == "incorrect"


@pytest.mark.parametrize(
    "response",
    [
        "Answer: 12\n\nShe had 20 and gave away 8, so the rest is 12.",
        "Answer: 12\n\nShe had 20 and gave away 8.",
        r"\boxed{12} I hope this helps with problem 3.",
    ],
)
def test_an_explanation_is_no_rival(response):
    assert am.grade(response, reference="12", question=APPLES, strict=True).status == "correct"


def test_a_check_that_comes_back_to_the_answer_holds_no_rival():
    response = r"\boxed{12}. Of these, 9 are red. With the rest, there are 9 + 3 = 12 apples."
    assert [am.grade(response, reference=each).status for each in ("12", "9")] == ["correct", "incorrect"]
    assert am.grade(response.replace("3 = 12", "111 = 120"), reference="120").status == "undecided"


@pytest.mark.parametrize(
    ("formula", "whole"),
    [(r"-\boxed{8}", "-8"), (r"\boxed{8}\pi", r"8\pi"), (r"\frac{\boxed{8}}{3}", "8/3"), (r"\boxed{8} + 1", "9")],
)
def test_a_box_in_a_formula_is_only_a_part_of_it(formula, whole):
    response = f"So $x = {formula}$."
    part, all_of_it, other = (am.grade(response, reference=each) for each in ("8", whole, "5"))
    assert (part.status, part.correct, all_of_it.status, all_of_it.correct) == ("undecided", False, "undecided", True)
    assert other.status == "incorrect"


@pytest.mark.parametrize("response", [r"- \boxed{8}", r"$3 + \boxed{8} = 11$", r"It is $\boxed{8}^\circ$."])
def test_a_bullet_a_blank_or_a_unit_makes_no_formula(response):
    assert am.grade(response, reference="8").status == "correct"


@pytest.mark.parametrize(
    ("answer", "reference", "question", "fitting"),
    [
        ("diameter = 5 cm", "5 cm", "What is the radius?", "What is the diameter?"),
        ("The standard deviation is 4", "4", "Find the variance.", "Find the standard deviation."),
        ("pOH = 4.74", "4.74", "What is the pH?", "Calculate the pOH."),
        ("sin x = 0.5", "0.5", "Find x.", "Find the sine of x."),
    ],
)
def test_a_value_of_another_thing_is_not_proved(answer, reference, question, fitting):
    off, on = (am.grade(f"<answer>{answer}</answer>", reference=reference, question=q) for q in (question, fitting))
    assert (off.status, off.correct, on.status) == ("undecided", False, "correct")


def test_a_thing_that_the_question_only_gives_is_not_what_it_asks_for():
    question = "If the radius is 2 cm, how wide is the image?"
    assert am.grade("Answer: 4 cm in diameter", reference="4 cm", question=question).status == "correct"


def test_a_letter_that_is_called_wrong_is_chosen_only_where_a_wrong_one_is_wanted():
    options = " A. 1 = 1 B. 2 = 3 C. 3 = 3"
    right, wrong = (
        am.grade("Answer: B is wrong", reference="B", question=f"Which is {q}?{options}") for q in ("so", "false")
    )
    assert (right.status, right.correct, wrong.status) == ("undecided", False, "correct")


@pytest.mark.parametrize(
    ("response", "question"),
    [
        ("Yes, it diverges.", "Does it converge?"),
        ("Yes, it is not prime.", "Is 91 prime?"),
        ("No, it is prime.", "Is 91 prime?"),
    ],
)
def test_a_yes_or_no_that_its_own_sentence_belies_is_not_proved(response, question):
    assert {am.grade(response, reference=each, question=question).status for each in ("Yes", "No")} == {"undecided"}


@pytest.mark.parametrize(("response", "reference"), [("No, it diverges.", "No"), ("Yes, it converges.", "Yes")])
def test_one_that_it_bears_out_is(response, reference):
    assert am.grade(response, reference=reference, question="Does it converge?").status == "correct"


def test_a_root_that_is_discarded_later_is_no_second_answer():
    response = "So x = 3 or x = -5. Since x is a length, we discard x = -5."
    assert [am.grade(response, reference=each, question="Find x.").correct for each in ("3", "-5")] == [True, False]


def test_an_answer_that_is_not_confirmed_is_not_given():
    assert not am.grade("I cannot confirm that the answer is 1000.", reference="1000").correct


def test_a_share_that_is_given_again_as_a_percentage_may_be_the_bare_reference():
    assert am.grade(r"It is $\boxed{0.25}$, or 25%.", reference="25", question="What percent?").correct
