import socket
import time
from email.utils import formatdate

import pytest

from answermatch.models import ModelError, load_model
from answermatch.models.base import user_request
from answermatch.models.server import transport
from answermatch.models.server.faults import retry_after
from tests.support.server import FAULTS, HANG, TRICKLE, Http, StandInServer, chat, in_turn, prompt_of

pytestmark = pytest.mark.usefixtures("no_backoff")


def ask(server, count=1, **settings):
    model = load_model(server.url, "m", **settings)
    return model.generate([user_request(f"question {number}") for number in range(count)])


def timeout_for(fault):
    return 0.15 if fault in (HANG, TRICKLE) else 30


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_passing_fault_is_retried(fault):
    with StandInServer(in_turn(fault, "fine")) as server:
        [reply] = ask(server, timeout=1 if fault in (HANG, TRICKLE) else 30)
    assert (reply.error, reply.completions[0].text) == (None, "fine")


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_lasting_fault_is_an_error_and_is_not_cached(fault):
    with StandInServer(fault) as server:
        [failed] = ask(server, timeout=timeout_for(fault), retries=1)
        server.script = "fine"
        [second] = ask(server)
    assert "tried" in failed.error
    assert not failed.completions
    assert second.completions[0].text == "fine"


def test_retry_after_is_obeyed():
    times = []
    replies = in_turn(Http(429, "slow down", {"retry-after-ms": "300", "Retry-After": "100"}), "fine")
    with StandInServer(lambda body: times.append(time.monotonic()) or replies(body)) as server:
        ask(server)
    assert times[1] - times[0] >= 0.3


@pytest.mark.parametrize(("value", "seconds"), [("2", 2), ("0.5", 0.5), ("-3", 0), ("soon", None), ("nan", None)])
def test_retry_after_in_seconds(value, seconds):
    assert retry_after({"retry-after": value}) == seconds


def test_retry_after_as_a_date():
    assert 60 < retry_after({"retry-after": formatdate(time.time() + 120, usegmt=True)}) <= 120


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Http(401, {"error": {"message": "no"}}), "refused the key in ANSWERMATCH_API_KEY"),
        (Http(403, "Forbidden"), "refused the key"),
        (Http(200, {"error": {"code": 401, "message": "no"}}), "refused the key"),
        (Http(402, {"error": {"message": "pay"}}), "no credit"),
        (Http(429, {"error": {"message": "over", "code": "insufficient_quota"}}), "no credit"),
        (Http(429, "daily limit", {"Retry-After": "86400"}), "wait of 86400 seconds"),
        (Http(404, {"error": {"message": "The model `m` does not exist"}}), "no such model"),
        (Http(400, {"error": {"message": "m is not a valid model ID"}}), "no such model"),
    ],
)
def test_a_hopeless_reply_stops_the_run_at_once(reply, message, monkeypatch):
    monkeypatch.setenv("ANSWERMATCH_API_KEY", "made-up-key")
    with StandInServer(reply) as server, pytest.raises(ModelError, match=message):
        ask(server, 100, concurrency=2)
    assert len(server.bodies) <= 2


@pytest.mark.parametrize(
    "reply",
    [
        Http(400, {"error": {"message": "maximum context length exceeded"}}),
        Http(403, {"error": {"message": "your input was flagged by moderation"}}),
        chat(None, finish_reason="content_filter"),
    ],
)
def test_a_refused_request_fails_alone_and_is_sent_once(reply):
    with StandInServer(lambda body: reply if prompt_of(body).endswith("1") else "fine") as server:
        replies = ask(server, 3)
    assert [reply.error is None for reply in replies] == [True, False, True]
    assert len(server.bodies) == 3


def test_a_dead_server_stops_the_run():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        model = load_model(f"http://127.0.0.1:{silent.getsockname()[1]}", "m")
        with pytest.raises(ModelError, match=r"cannot reach .* server is running"):
            model.generate([user_request(str(number)) for number in range(100)])


def test_a_server_that_fails_everything_stops_the_run(monkeypatch):
    monkeypatch.setattr(transport, "MAX_FAILURES_IN_A_ROW", 5)
    with StandInServer(Http(500, "broken")) as server, pytest.raises(ModelError, match="5 requests in a row"):
        ask(server, 100, retries=0, concurrency=2)
    assert len(server.bodies) <= 6


def test_a_server_that_never_answers_stops_the_run_after_one_round():
    with StandInServer(HANG) as server, pytest.raises(ModelError, match=r"in a row .*no reply within"):
        ask(server, 100, retries=0, timeout=0.2)
    assert len(server.bodies) < 2 * transport.MAX_TIMEOUTS_AT_FIRST


def test_forbidden_log_probabilities_are_not_blamed_on_the_key():
    forbidden = Http(403, "You are not allowed to request logprobs from this model")
    with StandInServer(forbidden) as server, pytest.raises(ModelError, match="no log-probabilities"):
        load_model(server.url, "m").generate([user_request("q", top_logprobs=5)])


def test_replies_before_a_stop_are_kept():
    with StandInServer(in_turn("one", "two", Http(402, "pay"))) as server:
        with pytest.raises(ModelError):
            ask(server, 5, concurrency=1)
        server.script = "later"
        replies = ask(server, 5)
    assert [reply.cached for reply in replies] == [True, True, False, False, False]
