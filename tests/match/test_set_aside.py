"""An answer that a response mentions and does not stand by."""

import pytest

import answermatch as am
from tests.match.test_layouts import grade


@pytest.mark.parametrize("form", ["{0}, as opposed to {1}", "{0} (often confused with {1})", "not {1} but {0}"])
def test_a_foil_is_no_answer(form):
    answer, question = form.format("gout", "lupus"), "What is the diagnosis?"
    assert [grade(answer, each, question).correct for each in ("gout", "lupus")] == [True, False]


@pytest.mark.parametrize("answer", ["pseudo-gout", "gout ✗", "lupus; gout is a distractor"])
def test_a_prefix_a_cross_or_a_remark_denies(answer):
    assert not grade(answer, "gout", "What is the diagnosis?").correct


@pytest.mark.parametrize("response", ["The answer is A.\n\nEdit: it's B.", "The answer is A. Hmm, wait. Actually B."])
def test_a_later_correction_counts(response):
    assert am.read(response, choices=["red", "green", "blue"]).text == "B"


@pytest.mark.parametrize(
    ("answer", "accepted"),
    [("It depends", []), ("Maybe", []), ("Discontinuous", ["No"]), ("Indeed", ["Yes"]), ("It is continuous", ["Yes"])],
)
def test_a_yes_is_implied_only_by_words_on_the_question(answer, accepted):
    question = "Is the function continuous at 0?"
    assert [each for each in ("Yes", "No") if grade(answer, each, question).correct] == accepted
