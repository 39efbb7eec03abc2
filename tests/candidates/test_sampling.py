import re

import pytest

from answermatch import InputError, ModelError
from answermatch.candidates import Decoding, sample, select
from answermatch.candidates.reading import read_task
from answermatch.candidates.sampling import Sampler
from answermatch.models import Completion, Reply
from tests.candidates.pools import QUESTION, answers
from tests.support.scripted import ScriptedModel


def run(model, method):
    [found] = Sampler(model=model, decoding=Decoding(16, 128), method=method).sample(
        [read_task(QUESTION, None, "number")]
    )
    return found


def test_the_defaults_are_sixteen_samples_of_128_tokens():
    model = ScriptedModel("Final answer: 42")
    assert answers(sample(model, QUESTION, seed=5)) == ["42"] * 16
    [request] = model.requests
    assert (request.max_tokens, request.temperature, request.seed, request.pattern) == (128, 0.7, 5, None)


def test_a_sample_that_hit_the_limit_is_known_to_be_cut():
    model = ScriptedModel([Completion("So 7 * 6 = 4", "length"), "So 7 * 6 = 42"])
    assert answers(sample(model, QUESTION, samples=2, kind="number")) == [None, "42"]


@pytest.mark.parametrize(
    ("given", "allowed", "barred"),
    [
        ({"kind": "number"}, "7 * 6 = 42.\nFinal answer: 42", "Final answer: many"),
        ({"choices": ["13", "42"]}, "Final answer: (B)", "Final answer: (C)"),
        ({"kind": "math"}, "Final answer: \\boxed{\\frac12}", "Final answer: 42"),
        ({"kind": "date"}, "Final answer: 2021-05-01", "Final answer: soon"),
    ],
)
def test_decoding_can_be_constrained_to_the_answer_mode(given, allowed, barred):
    model = ScriptedModel(allowed)
    assert None not in answers(sample(model, QUESTION, constrain=True, **given))
    pattern = model.requests[0].pattern
    assert re.fullmatch(pattern, allowed)
    assert not re.fullmatch(pattern, barred)


def test_self_refine_stops_when_the_critic_is_satisfied():
    replies = iter(["Final answer: 13", "It adds where it should multiply.", "Final answer: 42", "No mistakes."])
    model = ScriptedModel(lambda _: next(replies))
    found = run(model, "self-refine")
    assert ([each.text for each in found.completions], found.calls) == (["Final answer: 42", "Final answer: 13"], 4)
    assert "It adds where" in model.prompts[2]


def test_self_refine_is_bounded():
    assert run(ScriptedModel("Final answer: 13"), "self-refine").calls == 5


def test_the_tree_follows_the_most_promising_step():
    def reply(request):
        prompt = request.messages[-1].content
        if request.top_logprobs:
            return {"Yes": -0.1, "No": -3.0} if "7 * 6" in prompt else {"Yes": -3.0, "No": -0.1}
        if "(none yet)" in prompt:
            return ["7 + 6 = 13.", "7 - 6 = 1.", "7 * 6 = 42.\nAnd more"]
        return "Final answer: 42" if "7 * 6" in prompt else "Final answer: 13"

    assert (
        select(sample(ScriptedModel(reply), QUESTION, method="tree"), "first").text == "7 * 6 = 42.\nFinal answer: 42"
    )
    model = ScriptedModel(reply)
    assert run(model, "tree").calls == len(model.requests) == 8


@pytest.mark.parametrize("method", ["independent", "self-refine", "tree"])
def test_a_failed_request_is_not_a_candidate(method):
    with pytest.raises(ModelError, match="down"):
        sample(ScriptedModel(Reply(error="down")), QUESTION, method=method)


@pytest.mark.parametrize("given", [{"samples": 0}, {"temperature": 3}, {"method": "beam"}])
def test_bad_settings(given):
    with pytest.raises(InputError):
        sample(ScriptedModel(), QUESTION, **given)
