import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from answermatch.errors import InputError
from answermatch.models import Continuation, Reply, load_model
from answermatch.models.base import user_request
from answermatch.models.cached import NOT_SENT
from tests.support.scripted import ScriptedModel

A, B = user_request("one two", max_tokens=10), user_request("three", max_tokens=10)


@pytest.mark.parametrize("cache", [True, False])
def test_equal_requests_are_sent_once(cache):
    inner = ScriptedModel("a reply")
    model = load_model(inner, cache=cache, prices=(1e6, 2e6))
    replies = model.generate([A, B, A]) + model.generate([B])
    assert inner.requests == [A, B]
    assert [reply.cached for reply in replies] == [False, False, True, True]
    usage = model.usage
    assert (usage.calls, usage.duplicates, usage.cached) == (2, 2, 0)
    assert (usage.prompt_tokens, usage.completion_tokens, usage.cost, usage.cost_saved) == (3, 4, 11, 11)


def test_a_rerun_makes_no_calls():
    first = load_model(ScriptedModel({"é\ud800": -0.5}, likelihood=lambda _: -1.5))
    [reply], [likelihood] = first.generate([A]), first.score([Continuation("a", " b")])
    again = load_model(ScriptedModel("something else"))
    assert again.generate([A])[0].completions == reply.completions
    assert again.score([Continuation("a", " b")])[0].logprob == likelihood.logprob
    assert (again.usage.calls, again.usage.cached) == (0, 2)


@pytest.mark.parametrize(
    "change",
    [{"max_tokens": 3}, {"temperature": 0.5}, {"seed": 0}, {"samples": 2}, {"stop": ("x",)}, {"top_logprobs": 5}],
)
def test_every_setting_is_part_of_the_key(change):
    model = load_model(ScriptedModel("a"))
    model.generate([user_request("q"), user_request("q", **change)])
    assert model.usage.calls == 2


def test_the_model_is_part_of_the_key():
    load_model(ScriptedModel("a", name="one")).generate([A])
    assert load_model(ScriptedModel("b", name="two")).generate([A])[0].completions[0].text == "b"


def test_a_failure_is_counted_and_asked_again():
    model = load_model(ScriptedModel(Reply(error="down")))
    model.generate([A])
    model.generate([A])
    assert (model.usage.calls, model.usage.failed) == (2, 2)


def test_threads_share_a_request_in_flight():
    started, release = threading.Event(), threading.Event()

    def script(request):
        started.set() if request == A else release.set()
        release.wait(30)
        return "a"

    inner = ScriptedModel(script)
    model = load_model(inner, cache=False)
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(model.generate, [A])
        started.wait(30)
        replies = model.generate([A, B])
    assert replies[0].completions == slow.result()[0].completions
    assert inner.requests == [A, B]


def test_a_dry_run_plans_only_what_the_cache_lacks():
    load_model(ScriptedModel("a")).generate([A])
    inner = ScriptedModel("b")
    model = load_model(inner, dry_run=True)
    assert [reply.error for reply in model.generate([A, B]) + model.generate([B])] == [None, NOT_SENT, NOT_SENT]
    usage = model.usage
    assert (usage.calls, usage.failed, usage.cached, usage.duplicates, usage.completion_tokens) == (1, 0, 1, 1, 10)
    assert not inner.requests
    assert not load_model(inner).generate([B])[0].cached


def test_a_used_model_can_be_pickled():
    model = load_model(ScriptedModel("a"))
    model.generate([A])
    assert pickle.loads(pickle.dumps(model)).generate([A])[0].cached


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["gpt-4o"], {}, "not a model"),
        (["http://localhost/v1"], {}, "name of the model"),
        (["hf:a", "b"], {}, "only for a server"),
        (["hf:a"], {"concurrency": 0}, "--concurrency"),
        (["hf:a"], {"prices": (-1, 2)}, "prices"),
        (["http://localhost/v1", "m"], {"timeout": 0}, "--timeout"),
    ],
)
def test_bad_settings(arguments, settings, message):
    with pytest.raises(InputError, match=message):
        load_model(*arguments, **settings)


def test_new_weights_in_a_folder_get_a_new_name(tmp_path):
    (tmp_path / "model.safetensors").write_text("one")
    before = load_model(f"hf:{tmp_path}").name
    (tmp_path / "model.safetensors").write_text("trained")
    assert load_model(f"hf:{tmp_path}").name != before
