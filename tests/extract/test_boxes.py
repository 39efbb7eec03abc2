"""Parts that are boxed or marked one by one."""

import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        (r"y = \boxed{5}, x = \boxed{2}", "x=2, y=5"),
        (r"y = \boxed{5}, x = \boxed{2}", "(2, 5)"),
        (r"x = \boxed{2}, y = \boxed{2}", "(2, 2)"),
        ("(a) We get \\boxed{4}.\n(b) We get \\boxed{7}.\n(c) We get \\boxed{4}.", "(a) 4; (b) 7; (c) 4"),
        (r"The mass is \boxed{5000} g and the volume is \boxed{2} L.", "5 kg and 2 L"),
        (r"She has \boxed{5} in one jar and \boxed{2} in the other.", "5, 2"),
        (r"So x = \boxed{2}, and the answer is \boxed{2}.", "2"),
    ],
)
def test_a_box_keeps_its_name_its_letter_and_its_unit(response, reference):
    assert am.grade(response, reference=reference).status == "correct"


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        (r"y = \boxed{2}, x = \boxed{5}", "x=2, y=5"),
        (r"The mass is \boxed{5} g and the volume is \boxed{2} L.", "5 kg and 2 L"),
        ("(a) \\boxed{4}\n(b) \\boxed{7}\n(c) \\boxed{7}", "(a) 4; (b) 4; (c) 7"),
    ],
)
def test_a_value_under_another_name_or_unit_is_rejected(response, reference):
    assert not am.grade(response, reference=reference).correct


@pytest.mark.parametrize(
    ("response", "right", "wrong"),
    [
        (r"It decreased by \boxed{5}.", "-5", "an increase of 5"),
        (r"The force is $\boxed{5}$ N south.", "5 N south", "5 N north"),
        (r"He makes a loss of \boxed{500}.", "$500 loss", "$500 profit"),
        (r"It takes \boxed{5} hours and \boxed{30} minutes.", "5 hours 30 minutes", "6 hours 30 minutes"),
        (r"It is $\frac{\boxed{2}}{\boxed{3}}$.", "2/3", "3/2"),
        (r"So $x > \boxed{7}$.", r"(7, \infty)", "x < 7"),
        (r"So $y = \boxed{2}$.", "y = 2", "x = 2"),
        (r"So $x = \pm\boxed{3}$.", r"\pm 3", "3"),
        (r"The roots are $x=2$ and $x=\boxed{3}$.", "2, 3", "1, 3"),
    ],
)
def test_a_box_that_holds_only_a_part_counts_with_its_sentence(response, right, wrong):
    assert am.grade(response, reference=right).correct
    assert not am.grade(response, reference=wrong).correct


@pytest.mark.parametrize("response", [r"The opposite of -5 is \boxed{5}.", r"Since $|-5| = \boxed{5}$, we are done."])
def test_another_value_of_the_sentence_is_no_part_of_the_box(response):
    assert am.grade(response, reference="-5").status == "incorrect"


@pytest.mark.parametrize(
    "form",
    [
        "(a) The answer is {}.\n(b) The answer is 7.",
        "### Part (a)\nWe add 2 and 2.\n**Answer:** {}\n\n### Part (b)\nWe add 3.\n**Answer:** 7",
        "<answer>{}</answer> for the first, and <answer>7</answer> for the second.",
    ],
)
def test_other_markers_may_give_a_part_each_but_prove_nothing(form):
    right, wrong = (am.grade(form.format(first), reference="(a) 4; (b) 7") for first in (4, 5))
    assert (right.status, right.correct, wrong.correct) == ("undecided", True, False)
