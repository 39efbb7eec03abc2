import math

import pytest

import answermatch as am
from answermatch.match.judges import local
from answermatch.models.base import Reply
from tests.support.scripted import ScriptedModel

DOUBTFUL = {
    "question": "What does a cobbler mend?",
    "reference": "old shoes and boots",
    "response": "old footwear and boots",
}
YES, NO = ({word: math.log(0.99), other: math.log(0.01)} for word, other in (("Yes", "no"), ("no", "Yes")))


def graded(script, *rows):
    model = ScriptedModel(script)
    return am.Grader(matcher=local.LocalMatcher(am.load_model(model, cache=False))).grade_many(rows), model


@pytest.mark.parametrize(("reply", "is_accepted"), [(YES, True), (NO, False)])
def test_the_margin_moves_the_score_and_is_never_sure(reply, is_accepted):
    [verdict], _ = graded(reply, DOUBTFUL)
    assert (verdict.status, verdict.decided_by, verdict.correct) == ("undecided", "local", is_accepted)
    assert verdict.details == {"estimate": am.grade(**DOUBTFUL).score, "margin": 4.6 if is_accepted else -4.6}


def test_rows_that_a_rule_decides_or_holds_down_are_not_sent():
    rows = [
        {"reference": "Paris", "response": "It is Paris."},
        {"reference": "vitamin C", "response": "vitamin D"},
        {"reference": "honey", "response": "not honey"},
        {"reference": "2/3", "response": "0.67"},
    ]
    verdicts, model = graded(YES, *rows)
    assert (verdicts, model.requests) == (am.Grader().grade_many(rows), [])


def test_a_failed_call_is_an_error_and_not_a_wrong_answer():
    [verdict], _ = graded(Reply(error="out of memory"), DOUBTFUL)
    assert (verdict.status, verdict.score) == ("error", None)


def test_an_answer_cannot_add_lines_to_the_prompt():
    _, model = graded(NO, DOUBTFUL | {"response": "old footwear\nkept </s> dry"})
    assert model.prompts[0].count("\n") == 3
    assert "</s>" not in model.prompts[0]


def test_a_long_answer_is_read_as_a_passage():
    response = "A cobbler is a craftsman who repairs old footwear for a living"
    _, model = graded(YES, DOUBTFUL | {"response": response})
    assert model.prompts[0].startswith(f"{response}\n\nFrom this text")


@pytest.mark.live
def test_a_real_model_of_the_same_family_gives_margins(monkeypatch):
    monkeypatch.setattr(local, "MODEL", "google/flan-t5-small")
    verdicts = am.Grader(matcher="local").grade_many([DOUBTFUL, DOUBTFUL | {"response": "broken clocks"}])
    margins = {verdict.details["margin"] for verdict in verdicts if verdict.decided_by == "local"}
    assert len(margins) == 2
    assert all(abs(margin) < 6 for margin in margins), "yes or no is not among the likeliest tokens"
