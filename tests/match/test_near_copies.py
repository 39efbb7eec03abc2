"""Answers that are the reference but for one thing, and that thing counts."""

import pytest

import answermatch as am


def grade(answer, reference, question=""):
    return am.grade(f"<answer>{answer}</answer>", reference=reference, question=question)


RETURNS = "What does f([2, 1]) return?"


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("6 cm outside the tube", "6 cm inside the tube", "Is the image inside or outside the tube?"),
        ("Decreases by a factor of 9", "Increases by a factor of 9", "Does the field increase or decrease?"),
        ("The share that is spent is 0.3", "The share that is saved is 0.3", "How much is saved, and how much spent?"),
        ("['up down']", "['up', 'down']", ""),
        (r"\text{min } 7, \text{ max } -1", r"f_{\max}=7, f_{\min}=-1", "Find the extremes."),
    ],
)
def test_these_are_surely_wrong(answer, reference, question):
    assert grade(answer, reference, question).status == "incorrect"


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("1, 0, 1", "0, 1, 1", "Is each reply sarcastic?"),
        ("(1, 2)", "[1, 2]", RETURNS),
        ("[1, 2]", "['1', '2']", RETURNS),
        ("1", "(1,)", RETURNS),
        ("0.7 rad for D = 2 mm, 0.2 rad for D = 5 mm", "0.5 rad for D = 2 mm, 0.2 rad for D = 5 mm", ""),
        (r"\frac{L_B}{L_A} = \frac{M + 1}{M - 1}", r"\frac{L_A}{L_B} = \frac{M + 1}{M - 1}", "Find the ratio."),
        (r"\mu = 4, \sigma = 9", r"\mu = 4, \sigma^2 = 9", "Find the mean and the variance."),
        (r"\min = 4 \text{ when } x = 3", r"4 \text{ at } x = 2", "Find the least value, and where it is reached."),
        ("$6.50", "$7.00", ""),
        ("0.2", "0.24", ""),
        ("4s", "4p", "Which subshell is filled next?"),
        ("a serotonin antagonist", "serotonin agonist", "What kind of drug is it?"),
        ("Q ∨ P", "P", "What follows from the premises?"),
    ],
)
def test_these_are_rejected(answer, reference, question):
    assert not grade(answer, reference, question).correct


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        (r"\text{min } -1, \text{ max } 7", r"f_{\max}=7, f_{\min}=-1", "Find the extremes."),
        (r"f(x) = \pm x", r"f(x)=x\quad\text{or}\quadf(x)=-x", "Find all functions."),
        (r"18\sqrt{2}", r"18\sqrt{2}\,^2", "Find the area."),
        (r"35 \text{ km/h}", r"35\mathrm{~}/\mathrm{}", "Find the speed."),
        ("L_B/L_A = 0.25", r"\frac{L_A}{L_B} = 4", "Find the ratio."),
        ("2, 5, 5", "5, 5, 2", "Find all the roots."),
        ("$7.03", "$7.00", ""),
        ("3k", "3n", "How many edges are there?"),
        ('["up", "down"]', "['up', 'down']", RETURNS),
        ("1200 dollars", "$1,200", "What will the investment return?"),
    ],
)
def test_their_right_neighbours_are_accepted(answer, reference, question):
    assert grade(answer, reference, question).correct


def test_numerals_in_groups_are_no_set():
    assert grade("(I, IV) and (II, IV) only", "(I, II) and (I, IV) only").status != "correct"


def test_a_chain_with_a_false_step_is_no_proof():
    assert grade(r"\frac{40}{7} \approx 13.33", "13.33").status == "undecided"
    assert grade(r"\frac{40}{3} \approx 13.33", "13.33").status == "correct"


def test_the_figures_on_the_left_of_an_equation_need_not_be_repeated():
    assert grade("(x-1)^2+y^2=4", "x^2+y^2-2x-3=0", "Find the circle.").status == "correct"
    assert grade("4 + 9 = 13", "5 + 8 = 13", "Restore the sum.").status == "undecided"


def test_names_in_another_order_are_no_proof_where_two_things_are_asked_for():
    assert grade("low and high", "high and low", "What are its pitch and its volume?").status == "undecided"
    assert grade("Ada and Bea", "Bea and Ada", "Who founded the firm?").status == "correct"


@pytest.mark.parametrize(
    "response", ["You said the answer is 8, but that is off. It is 9.", "The book claims the answer is 8, but I get 9."]
)
def test_an_answer_that_is_put_down_to_another_is_not_the_responses_own(response):
    assert am.grade(response, reference="9").correct
    assert not am.grade(response, reference="8").correct


def test_a_figure_in_angle_brackets_is_no_calculators_note():
    assert am.grade("Adding 2 and 3 gives the result. <<5>>", reference="5", question="What is 2 + 3?").correct


def test_a_letter_stands_for_its_option_beside_a_worked_reference():
    question = "Find m + n.\n(A) 6.7\n(B) 6.8\n(C) 7.5"
    assert am.grade(r"\boxed{C}", reference=r"Folding gives \boxed{7.5}.", question=question).status == "correct"
