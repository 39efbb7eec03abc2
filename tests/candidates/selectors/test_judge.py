import re

import pytest

from answermatch.candidates import PoolError, select, selector
from tests.candidates.pools import answering
from tests.support.scripted import ScriptedModel


def shown(prompt):
    return [int(answer) for answer in re.findall(r"Answer: (\d+)", prompt)]


def largest(request):
    answers = shown(request.messages[-1].content)
    return f"Attempt 1 is tempting.\n**Best:** {answers.index(max(answers)) + 1}"


def test_a_large_pool_is_judged_in_groups():
    model = ScriptedModel(largest)
    assert select(answering(*range(1, 12), 99, *range(12, 20)), selector("judge", model, group_size=3)).index == 11
    assert max(len(shown(prompt)) for prompt in model.prompts) == 3


def test_no_candidate_has_one_place_twice():
    model = ScriptedModel(largest)
    select(answering(1, 2, 3, 4), "judge", model=model)
    assert [len(set(place)) for place in zip(*map(shown, model.prompts), strict=True)] == [3] * 4


def test_a_group_that_agrees_needs_no_call():
    model = ScriptedModel(largest)
    assert select(answering(7, 7, 7), "judge", model=model).answer == "7"
    assert not model.requests


@pytest.mark.parametrize("reply", ["They are all fine.", "Best: 9"])
def test_a_reply_that_names_no_attempt_is_an_error(reply):
    with pytest.raises(PoolError, match="name no attempt"):
        select(answering(1, 2), "judge", model=ScriptedModel(reply))
