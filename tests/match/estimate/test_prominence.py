"""Prose that goes through several candidates, and answers in one clause."""

import pytest

import answermatch as am

CLUES = "Ravi plays the oboe. Elke plays the harp. Noor plays the tuba. What does Elke play?"


@pytest.mark.parametrize(
    "response",
    [
        "Elke plays the harp.",
        "Ravi plays the oboe, Elke plays the harp, and Noor plays the tuba.",
        "The oboe is Ravi's. The tuba is Noor's. So it must be the harp.",
        "**The harp**\n\nRavi has the oboe, and Noor the tuba.",
        "Since Ravi plays the oboe and Noor plays the tuba, Elke plays the harp.",
    ],
)
def test_only_the_candidate_that_answers_is_accepted(response):
    accepted = [am.grade(response, reference=each, question=CLUES).correct for each in ("oboe", "harp", "tuba")]
    assert accepted == [False, True, False]


def test_the_reason_says_that_a_candidate_is_only_mentioned():
    verdict = am.grade("Ravi plays the oboe, and Elke plays the harp.", reference="oboe", question=CLUES)
    assert verdict.reason == 'the answer has "oboe", but other words in it are more likely its answer'


@pytest.mark.parametrize(
    ("question", "response", "reference", "other"),
    [
        ("Does Ben tell the truth?", "Ann tells the truth. So Ben does not tell the truth.", "No", "Yes"),
        ("Is Ben eligible?", "Ann is not eligible, and nor is Cy. Therefore Ben is eligible.", "yes", "no"),
        ("What is not (True) and True?", "First, not True is False. So the expression is False.", "False", "True"),
        (
            "Is full employment enough for growth?",
            "Full employment is not enough for growth. Therefore other policies are needed.",
            "No",
            "Yes",
        ),
    ],
)
def test_an_implied_yes_or_no_is_that_of_the_clause_that_answers(question, response, reference, other):
    assert [am.grade(response, reference=each, question=question).correct for each in (reference, other)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("question", "response", "first"),
    [
        ("Who wrote Nostromo?", "Woolf wrote Orlando. Conrad wrote Nostromo.", "Woolf"),
        (
            "What is the capital of Brazil?",
            "Rio is Brazil's best-known city. The capital of Brazil is Brasilia.",
            "Rio",
        ),
        ("Who wrote Nostromo?", "Woolf - no\nConrad - yes", "Woolf"),
    ],
)
def test_a_first_name_is_no_proof_where_a_later_clause_answers(question, response, first):
    assert am.grade(response, reference=first, question=question).status == "undecided"


def test_a_name_that_the_question_has_is_no_misspelling_of_another():
    question = "Kaydn loves figs. Kayden loves plums. Who loves figs?"
    assert not am.grade("Kayden", reference="Kaydn", question=question).correct


def test_a_bare_yes_says_nothing_unless_the_question_asks_whether():
    row = {"reference": "The share is rising.", "response": "Yes"}
    asks = ("Is the share rising?", "What happens to the share?")
    assert [am.grade(**row, question=question).correct for question in asks] == [True, False]


def test_a_field_of_a_json_object_may_hold_the_answer():
    response = '{"steps": "59 - 17", "result": 42}'
    assert [am.grade(response, reference=each).status for each in ("42", "17")] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    "conclusion", ["The boat is moored at the **jetty**.", "That leaves the jetty.", "So the boat is at the jetty."]
)
def test_working_is_answered_by_its_end(conclusion):
    question = "A boat is at the quay, the jetty or the slip. The quay is full. The slip is dry. Where is the boat?"
    response = f"The quay has no room for it. It could have gone to the slip, had there been water.\n\n{conclusion}"
    accepted = [am.grade(response, reference=each, question=question).correct for each in ("quay", "slip", "jetty")]
    assert accepted == [False, False, True]


@pytest.mark.parametrize(
    "response",
    [
        "Ten pairs meet twice.\n\nThat corresponds to **option B**. Option A would be right for a single round.",
        "One counterexample is enough.\n\nThe negation is **(B)**.\n\n(A) and (D) are too strong.",
    ],
)
def test_the_one_option_in_bold_counts_before_those_that_a_remark_names(response):
    assert am.grade(response, reference="B", choices=["10", "20", "25", "40"]).status == "correct"


@pytest.mark.parametrize("response", ["It cannot be **B**.", "It cannot be B.", "It is not **B**."])
def test_an_option_that_is_denied_is_not_chosen(response):
    assert not am.grade(response, reference="B", choices=["10", "20", "25", "40"]).correct
