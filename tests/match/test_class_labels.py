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


@pytest.mark.parametrize(
    "label", ["Supported", "incorrect", "right", "not entailment", "Not mentioned", "Likely", "Given without consent"]
)
@pytest.mark.parametrize("end", ["", "\n\nExplanation: it fits."])
def test_any_words_after_a_colon_are_the_answer(label, end):
    assert am.grade(f"It might seem refuted.\n\nAnswer: {label}{end}", reference=label, strict=True).status == "correct"


@pytest.mark.parametrize("term", ["derived demand", "reasonable doubt", "foundation", "just war theory"])
def test_a_term_may_open_with_a_word_that_is_said_of_answers(term):
    assert am.grade(f"I looked it up. The answer is {term}.", reference=term, strict=True).status == "correct"


@pytest.mark.parametrize("remark", ["derived from the table", "reasonable", "not Lyon", "found using a map", "correct"])
def test_what_is_said_of_the_answer_is_none(remark):
    assert am.read(f"Answer: Paris\n\nThe answer is {remark}.").text == "Paris"


@pytest.mark.parametrize("line", ["Check answer: correct", "Answer: Given its size, Lyon is out.", "Answer: see below"])
def test_a_label_may_lead_to_no_answer(line):
    assert am.read(f"Answer: Paris\n\n{line}").text == "Paris"


@pytest.mark.parametrize("response", ["very positive", "Positive: 10%\nNegative: 85%\nNeutral: 5%"])
def test_a_label_within_another_or_in_a_table_of_scores_is_no_proof(response):
    assert am.grade(response, reference="positive", question="Classify the sentiment.").status == "undecided"
