import math

import pytest

from answermatch.candidates import Constructor, PoolError, select
from answermatch.models import Reply
from tests.candidates.pools import FRAGMENT, answering, pool
from tests.support.scripted import ScriptedModel


def verifier(**chances):
    """`_42=0.9` is the chance of Yes for an attempt that answers 42."""

    def reply(request):
        [yes] = (chance for name, chance in chances.items() if f"nswer: {name[1:]}\n" in request.messages[-1].content)
        return {"Yes": math.log(yes / 2), " yes": math.log(yes / 2), "No": math.log(1 - yes)}

    return ScriptedModel(reply)


def test_the_verifier_sums_the_spellings_of_yes():
    pick = select(answering(13, 13, 42), "verifier", model=verifier(_13=0.4, _42=0.6))
    assert (pick.index, pick.score) == (2, pytest.approx(0.6))


def test_a_vote_can_be_weighted_by_the_verifier():
    assert select(answering(13, 13, 42), "weighted", model=verifier(_13=0.4, _42=0.6)).answer == "13"


def test_given_scores_are_kept_until_a_new_candidate_lacks_one():
    model, given = verifier(_13=0.4, _1=0.1, _42=0.6), answering(13, 1, scores=[5, 9])
    assert select(given, "best-score", model=model).answer == "1"
    assert not model.requests
    extended = Constructor(proposer=ScriptedModel("Final answer: 42")).construct(given)
    assert select(extended, "best-score", model=model).answer == "42"


def test_option_logprob_chooses_among_the_options_that_the_pool_holds():
    model = ScriptedModel({"A": -0.1, "C": -2.0, "B": -3.0})
    given = answering("B", "B", "C", kind="choice", choices=["5", "6", "8"])
    assert select(given, "option-logprob", model=model).answer == "C"
    assert "Way I" not in model.prompts[0]


def test_open_answers_are_offered_as_options():
    model = ScriptedModel({"B": -0.1, "A": -3.0})
    assert select(answering(42, 13, 13), "option-logprob", model=model).answer == "42"
    assert "A. 13\nB. 42" in model.prompts[0]


def test_one_answer_needs_no_call():
    model = ScriptedModel()
    assert select(pool(FRAGMENT, "Answer: 42"), "option-logprob", model=model).answer == "42"
    assert not model.requests


@pytest.mark.parametrize("name", ["verifier", "option-logprob"])
@pytest.mark.parametrize(("reply", "cause"), [("Well", "does it give logprobs"), (Reply(error="down"), "down")])
def test_a_model_that_fails_makes_no_pick(name, reply, cause):
    with pytest.raises(PoolError, match=cause):
        select(answering(1, 2), name, model=ScriptedModel(reply))
