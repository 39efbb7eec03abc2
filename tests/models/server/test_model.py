import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from answermatch.models import Continuation, ModelError, load_model
from answermatch.models.base import user_request
from tests.support.server import Http, StandInServer, chat, prompt_of


def one(server, **settings):
    return load_model(server.url, "m").generate([user_request("q", **settings)])[0]


def texts(reply):
    return [completion.text for completion in reply.completions]


def test_calls_run_together_up_to_the_bound_and_come_back_in_order():
    meeting = threading.Barrier(3, timeout=30)
    with StandInServer(lambda body: [meeting.wait(), prompt_of(body)][1]) as server:
        model = load_model(server.url, "m", concurrency=3)
        batches = [[user_request(f"{batch}{number}") for number in range(6)] for batch in "ab"]
        with ThreadPoolExecutor(2) as pool:
            replies = list(pool.map(model.generate, batches))
    assert [texts(reply) for reply in replies[1]] == [[f"b{number}"] for number in range(6)]
    assert server.most_in_flight == 3


def test_a_plain_request_uses_only_what_every_server_takes():
    with StandInServer("a") as server:
        reply = one(server, max_tokens=7)
    assert server.bodies == [
        {"model": "m", "messages": [{"role": "user", "content": "q"}], "temperature": 0, "max_tokens": 7}
    ]
    assert (reply.prompt_tokens, reply.completion_tokens) == (100, 10)


def test_a_reasoning_models_refusals_are_learnt(caplog):
    def script(body):
        if "max_tokens" in body:
            return Http(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        return Http(400, "Unsupported value: 'temperature' does not support 0") if "temperature" in body else "a"

    with StandInServer(script) as server:
        replies = load_model(server.url, "m", concurrency=1).generate([user_request("1"), user_request("2")])
    assert [texts(reply) for reply in replies] == [["a"], ["a"]]
    assert len(server.bodies) == 4
    assert "refuses a temperature" in caplog.text


@pytest.mark.parametrize(
    ("owner", "script", "calls"),
    [
        ("vllm", "a", 1),
        ("llamacpp", "a", 3),
        ("ignores n", chat("a"), 3),
        ("refuses n", lambda body: Http(400, "n must be 1") if "n" in body else "a", 4),
    ],
)
def test_samples_come_from_any_server(owner, script, calls):
    with StandInServer(script, owner) as server:
        assert texts(one(server, samples=3, temperature=0.7, seed=5)) == ["a"] * 3
    assert len(server.bodies) == calls
    assert len({body["seed"] for body in server.bodies}) == min(calls, 3)


def test_greedy_samples_are_paid_for_once():
    with StandInServer("a", "vllm") as server:
        assert texts(one(server, samples=3)) == ["a"] * 3
    assert "n" not in server.bodies[0]


@pytest.mark.parametrize(
    ("owner", "reply", "field"),
    [
        ("vllm", "B", "structured_outputs"),
        ("llamacpp", "B", "grammar"),
        ("library", '{"answer": "B"}', "response_format"),
    ],
)
def test_a_constraint_is_spelt_for_the_server(owner, reply, field):
    with StandInServer(reply, owner) as server:
        assert texts(one(server, one_of=("A", "B"))) == ["B"]
    assert field in server.bodies[0]


def test_an_ignored_constraint_is_an_error():
    with StandInServer("Well, perhaps B") as server:
        assert "ignored the constraint" in one(server, pattern=r"\d+").error


def test_reasoning_that_uses_up_the_limit_is_a_cut_off_reply():
    with StandInServer(chat(None, finish_reason="length")) as server:
        [completion] = one(server).completions
    assert (completion.text, completion.finish_reason, len(server.bodies)) == ("", "length", 1)


def test_first_token_probabilities_leave_out_the_placeholder():
    with StandInServer(chat("Yes", top_logprobs={"Yes": -0.1, "No": -2.5, "x": -9999.0})) as server:
        assert one(server, top_logprobs=20).completions[0].top_logprobs == {"Yes": -0.1, "No": -2.5}


def test_a_lone_surrogate_is_sent_as_a_replacement():
    with StandInServer(prompt_of) as server:
        assert texts(load_model(server.url, "m").generate([user_request("a\ud800")])[0]) == ["a\ufffd"]


def test_a_continuation_is_scored_from_the_echo():
    # The tokens are <s>, "The", " sky", " is", " blue" and a generated ".".
    logprobs = {"token_logprobs": [None, -1, -2, -0.5, -0.25, -9], "text_offset": [0, 3, 6, 10, 13, 18]}
    with StandInServer(Http(200, {"choices": [{"logprobs": logprobs}]}), "vllm") as server:
        [found] = load_model(server.url, "m").score([Continuation("The sky", " is blue")])
    assert (found.logprob, found.tokens) == (-0.75, 2)
    assert server.bodies[0]["echo"] is True


@pytest.mark.parametrize(
    ("owner", "reply"),
    [
        ("llamacpp", "unused"),
        ("other", Http(400, "Only no echo is supported")),
        ("other", Http(400, "This is a chat model")),
        ("other", Http(404, "Not Found")),
        ("other", Http(200, {"choices": [{"text": ".", "logprobs": None}]})),
        ("other", Http(200, {"choices": [{"logprobs": {"token_logprobs": [-1], "text_offset": [9]}}]})),
    ],
)
def test_a_server_that_cannot_score_says_so(owner, reply):
    with StandInServer(reply, owner) as server, pytest.raises(ModelError, match="cannot score"):
        load_model(server.url, "m").score([Continuation("The sky", " is blue")])
