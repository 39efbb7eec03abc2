from itertools import count

import pytest

from answermatch.candidates import PoolError, select, selector
from answermatch.models import Reply
from tests.candidates.pools import FRAGMENT, answering, pool
from tests.support.scripted import ScriptedModel


def test_candidates_that_agree_need_no_model():
    model = ScriptedModel("Final answer: 1")
    assert select(answering(0.5, "1/2"), "resolve", model=model).answer == "0.5"
    assert not model.requests


def test_the_model_reads_a_derivation_for_each_answer_and_may_side_with_the_minority():
    model = ScriptedModel("Final answer: 42")
    assert select(answering(13, 13, 42), "resolve", model=model).index == 2
    [prompt] = model.prompts
    assert prompt.count("<attempt ") == 2


def test_where_none_parses_the_model_must_agree_with_itself():
    model = ScriptedModel("Final answer: 42")
    pick = select(pool(FRAGMENT), "resolve", model=model)
    assert (pick.index, pick.answer, len(model.requests)) == (None, "42", 2)


def test_the_loop_is_bounded():
    numbers = count(100)
    model = ScriptedModel(lambda _: f"Final answer: {next(numbers)}")
    assert select(answering(1, 2), selector("resolve", model, rounds=4)).answer == "103"
    assert len(model.requests) == 4


def test_a_model_that_never_answers_leaves_the_majority():
    assert select(answering(1, 2, 2), "resolve", model=ScriptedModel(FRAGMENT)).answer == "2"


def test_a_failed_call_makes_no_pick():
    with pytest.raises(PoolError, match="down"):
        select(answering(1, 2), "resolve", model=ScriptedModel(Reply(error="down")))
