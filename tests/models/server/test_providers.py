"""What particular providers send, as they word it."""

import json
import sqlite3

import pytest

import answermatch as am
from answermatch.errors import InputError
from answermatch.models import Continuation, ModelError, load_model
from answermatch.models.base import user_request
from answermatch.models.cache import default_path
from answermatch.models.server import transport
from answermatch.models.server.address import base_url
from tests.support.server import Http, StandInServer, chat, in_turn

pytestmark = pytest.mark.usefixtures("no_backoff")
YES = "<verdict>1</verdict>"


def complaint(status, message, **more):
    return Http(status, {"error": {"message": message, **more}})


def judged(server, **settings):
    matcher = am.load_matcher(server.url, "m", sees_all=True, **settings)
    return am.Grader(matcher=matcher).grade("Paris", reference="Paris")


def cached():
    with sqlite3.connect(default_path()) as connection:
        return [reply for (reply,) in connection.execute("SELECT reply FROM replies")]


def refusing(content=None):
    message = {"role": "assistant", "content": content, "refusal": None if content else "No."}
    return Http(200, {"choices": [{"message": message, "finish_reason": "stop"}]})


@pytest.mark.parametrize("mode", ["reason", "token"])
@pytest.mark.parametrize(
    "reply",
    [
        chat("<verdict>0</verdict>", finish_reason="abort"),
        chat("No", finish_reason="refusal"),
        refusing(),
        refusing([{"type": "refusal", "refusal": "No."}]),
        chat("I am sorry, but I cannot help with that."),
    ],
)
def test_an_aborted_or_refused_verdict_is_an_error_and_is_not_kept(reply, mode):
    with StandInServer(reply) as server:
        assert judged(server, mode=mode).status == "error"
        assert cached() == []
        server.script = YES
        assert judged(server, mode=mode).status == "correct"


def test_an_aborted_reply_in_an_old_cache_is_asked_for_again():
    with StandInServer("<verdict>0</verdict>") as server:
        judged(server)
        with sqlite3.connect(default_path()) as connection:
            connection.execute("UPDATE replies SET reply = replace(reply, 'stop', 'abort')")
        server.script = YES
        assert judged(server).status == "correct"


def test_the_refusal_of_a_model_under_test_is_its_response():
    with StandInServer(refusing()) as server:
        [reply] = load_model(server.url, "m").generate([user_request("q")])
    assert (reply.error, reply.completions[0].text) == (None, "No.")


def test_claude_goes_without_a_temperature():
    refused = complaint(400, "`temperature` is deprecated for this model.", type="invalid_request_error")
    with StandInServer(lambda body: refused if "temperature" in body else YES) as server:
        assert judged(server).status == "correct"


@pytest.mark.parametrize("wrap", [lambda body: body, lambda body: [body]])
def test_geminis_rate_limit_passes(wrap, monkeypatch):
    waits = []
    monkeypatch.setattr(transport.Transport, "_wait", lambda self, fault, tries: waits.append(fault.retry_after) or 0)
    limited = complaint(429, "You exceeded your current quota, please check your plan. Please retry in 10.5s.")
    with StandInServer(in_turn(Http(429, wrap(limited.body)), YES)) as server:
        assert judged(server).status == "correct"
    assert waits == [10.5]


@pytest.mark.parametrize(
    "reply",
    [
        complaint(400, "Your credit balance is too low to access the Anthropic API."),
        complaint(429, "You exceeded your current quota, please check your plan.", code="insufficient_quota"),
    ],
)
def test_no_credit_ends_the_run(reply):
    with StandInServer(reply) as server, pytest.raises(ModelError, match="no credit"):
        judged(server)


def test_a_400_at_the_output_limit_earns_the_second_ask():
    full = complaint(400, "Could not finish the message because max_tokens or model output limit was reached.")
    with StandInServer(in_turn(full, YES)) as server:
        assert (judged(server).status, len(server.bodies)) == ("correct", 2)


@pytest.mark.parametrize(
    ("text", "tokens", "expected"),
    [
        (" is blue", [" is", " blue"], (-0.75, 2)),
        (" 青", [" \ufffd", "\ufffd"], (-0.75, 2)),
        (" blue", [" ", "blue"], (-0.75, 2)),
    ],
)
def test_sglang_scores_without_offsets(text, tokens, expected):
    logprobs = {
        "tokens": ["<s>", "The", " sky", *tokens, "."],
        "token_logprobs": [None, -1, -2, -0.5, -0.25, -9],
        "text_offset": [-1] * 6,
    }
    with StandInServer(Http(200, {"choices": [{"logprobs": logprobs}]}), "sglang") as server:
        [found] = load_model(server.url, "m").score([Continuation("The sky", text)])
    assert (found.logprob, found.tokens) == expected


def test_azures_old_url_gets_advice_that_works():
    with StandInServer(YES) as server:
        root = server.url.removesuffix("/v1")
        server.url = f"{root}/openai/deployments/m/chat/completions?api-version=2024-10-21"
        with pytest.raises(InputError, match="/openai/v1") as raised:
            judged(server)
        assert "key" not in str(raised.value)
        server.url = f"{root}/openai/v1"
        assert judged(server).status == "correct"
    assert base_url("https://mine.openai.azure.com") == "https://mine.openai.azure.com/openai/v1"


@pytest.mark.parametrize(("key", "shown"), [("made-up/key-123", "[key]"), ("1", "1")])
def test_an_echoed_key_reaches_neither_the_output_nor_the_cache(monkeypatch, key, shown):
    monkeypatch.setenv("ANSWERMATCH_API_KEY", key)
    body = json.dumps(chat(f"You sent {key}. {YES}").body).replace("/", "\\/")
    with StandInServer(Http(200, body)) as server:
        verdict = judged(server)
    assert (verdict.status, verdict.details["model_reply"]) == ("correct", f"You sent {shown}. {YES}")
    assert f"You sent {shown}." in cached()[0]
