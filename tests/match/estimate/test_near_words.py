"""Words that are nearly the reference's: which are accepted, and what the reason says of them."""

import pytest

import answermatch as am
from tests.match.estimate.test_rules import cases, grade


@cases("""
What is the diagnosis? | posttraumatic stress disorder | PTSD
Who was the mayor? | Prem Lal Singh | The mayor was PL Singh.
Who flew it? | Roger B. Chaffee | Roger Bruce Chaffee
Where is the farm? | Fancy Gap, VA | Fancy Gap, Virginia
Which four states are they? | New York, New Jersey, New Hampshire, New Mexico | New Hampshire, New Jersey, New Mexico, New York
Who composed it? | Chaikovsky | Tchaikovsky
Who wrote it? | Óscar Romero | \\u00d3scar Romero
Kde se narodil? | Praha | Narodil se v Praze.
한국의 수도는 어디입니까? | 서울 | 서울입니다.
What is the limit? | DNE | The limit does not exist.
Who paid? | unanswerable | The question cannot be answered from the given text.
""")  # noqa: E501
def test_another_form_of_the_reference_is_accepted(question, reference, response):
    assert grade(question, reference, response).correct


@cases("""
Which kind of division is it? | meiosis | mitosis
Which country is it? | Iraq | Iran
Which day is it? | Tuesday | Thursday
Which country is it? | South Sudan | Sudan
Which campus is it? | UC Berkeley | UCLA
What relation is she? | daughter | She is her granddaughter.
What is the diagnosis? | small cell lung cancer | Non-small cell lung cancer
What do we conclude? | reject the null hypothesis | We fail to reject the null hypothesis.
Who ran the firm? | Henry Ford | The son of Henry Ford.
Where was she born? | Paris | It could be any of Paris, Lyon, Nice or Lille.
What happens? | Wages rise and profits fall | Wages will fall, while profits will rise.
""")
def test_a_look_alike_is_not_accepted(question, reference, response):
    assert not grade(question, reference, response).correct


@pytest.mark.parametrize(
    ("question", "reference", "response", "reason"),
    [
        ("Whom did Rosa Bloch-Bollag marry?", "Siegfried Bollag", "Siegfried Bloch", 'the answer lacks "Bollag"'),
        ("What kind of memory is it?", "episodic memory", "It is memory.", 'the answer lacks "episodic"'),
        ("Which country is it?", "Iraq", "Iran", 'the answer has "Iran" for "Iraq"'),
    ],
)
def test_the_reason_names_the_words(question, reference, response, reason):
    assert am.grade(response, reference=reference, question=question).reason == reason
