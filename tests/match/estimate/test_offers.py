"""Questions that offer their answers."""

import pytest

import answermatch as am
from answermatch.extract.offers import offers

OLDER = "Who is older, Mara Quinn or Ed Stone?"
TONE = "Is the tone positive, negative or neutral?"


@pytest.mark.parametrize(
    ("question", "offered"),
    [
        (OLDER, ("Mara Quinn", "Ed Stone")),
        (TONE, ("positive", "negative", "neutral")),
        ("Is Lyon or Nice larger?", ("Lyon", "Nice")),
        ("Which came first, Field Notes or Tales for Girls?", ("Field Notes", "Tales for Girls")),
        ("Which is cheapest: bus, tram or the ferry?", ("bus", "tram", "ferry")),
        ("Is it 'valid' or 'invalid'?", ("valid", "invalid")),
        ("Who wrote it?", ()),
    ],
)
def test_the_offers_are_found(question, offered):
    assert offers(question) == offered


@pytest.mark.parametrize(
    ("question", "response", "taken", "other"),
    [
        (OLDER, "Ed Stone is older than Mara Quinn.", "Ed Stone", "Mara Quinn"),
        (OLDER, "Mara Quinn was born in 1966 and Ed Stone in 1924, so Ed Stone is older.", "Ed Stone", "Mara Quinn"),
        (OLDER, "Mara Quinn is 50. Ed Stone is 70. Ed Stone is the older one.", "Ed Stone", "Mara Quinn"),
        (TONE, "The tone is negative: the writer found little that was positive.", "negative", "positive"),
    ],
)
def test_only_the_offer_that_is_taken_is_accepted(question, response, taken, other):
    accepted = [am.grade(response, reference=each, question=question).correct for each in (taken, other)]
    assert accepted == [True, False]


def test_an_option_that_is_outdone_is_not_chosen():
    assert am.grade("Lead is denser than tin.", reference="B", choices=["Tin", "Lead"]).status == "correct"


@pytest.mark.parametrize(("reference", "is_right"), [("yes", True), ("no", False)])
def test_a_closing_yes_counts_before_an_earlier_denial(reference, is_right):
    response = "It does not have wings, but it swims well. So yes, it could."
    assert am.grade(response, reference=reference, question="Could it cross the river?").correct == is_right
