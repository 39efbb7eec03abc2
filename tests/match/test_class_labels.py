"""References that are one of a few labels."""

import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("response", "right", "wrong", "question"),
    [
        ("top_up_reverted", "top_up_reverted", "top_up_failed", "What is the intent?"),
        ("maybe", "maybe", "yes", "Does the drug help? Say yes, no or maybe."),
        ("True or False? False.", "False", "True", "Is the statement true?"),
        ("Is it odd? Yes. Is it prime? No.", "No", "Yes", "Is 9 prime?"),
        ("Answer (Yes or No): No", "No", "Yes", "Is 9 prime?"),
    ],
)
def test_only_the_label_that_is_given_is_accepted(response, right, wrong, question):
    assert am.grade(response, reference=right, question=question).correct
    assert not am.grade(response, reference=wrong, question=question).correct


@pytest.mark.parametrize("response", ["very positive", "Positive: 10%\nNegative: 85%\nNeutral: 5%"])
def test_a_label_within_another_or_in_a_table_of_scores_is_no_proof(response):
    assert am.grade(response, reference="positive", question="Classify the sentiment.").status == "undecided"
