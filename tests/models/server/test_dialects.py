import pytest

from answermatch.models import Message, ModelError, Request
from answermatch.models.base import user_request
from answermatch.models.server.dialects import Dialect, openai_body

LOCAL = "http://localhost/v1"


def body(url, owner, request):
    return Dialect(url, "m", lambda: owner).body(request, request.samples, None)


@pytest.mark.parametrize(
    ("url", "owner", "switch"),
    [
        (LOCAL, "vllm", {"chat_template_kwargs": {"enable_thinking": False}}),
        (LOCAL, "llamacpp", {"chat_template_kwargs": {"enable_thinking": False}}),
        (LOCAL, "library", {"reasoning_effort": "none"}),
        ("https://openrouter.ai/api/v1", "", {"reasoning": {"effort": "none"}}),
    ],
)
def test_thinking_is_turned_off_in_each_servers_way(url, owner, switch):
    assert switch.items() <= body(url, owner, user_request("q", direct=True)).items()


def test_openrouter_must_honour_log_probabilities_and_gets_its_least_limit():
    sent = body("https://openrouter.ai/api/v1", "", user_request("q", max_tokens=1, top_logprobs=50))
    assert (sent["provider"], sent["max_tokens"], sent["top_logprobs"]) == ({"require_parameters": True}, 16, 20)


def test_openai_gets_the_newer_limit():
    sent = openai_body("m", user_request("q", max_tokens=9))
    assert sent["max_completion_tokens"] == 9
    assert "max_tokens" not in sent


@pytest.mark.parametrize(
    ("model", "sent"),
    [("gpt-4o", True), ("o3-mini", False), ("gpt-5-nano", False), ("gpt-6-mini", False), ("gpt-4.1", True)],
)
def test_a_batch_sends_no_temperature_to_a_reasoning_model(model, sent):
    assert ("temperature" in openai_body(model, user_request("q"))) == sent


def test_vllm_is_told_to_continue_a_prefill():
    sent = body(LOCAL, "vllm", Request(messages=(Message("user", "q"), Message("assistant", "So"))))
    assert (sent["continue_final_message"], sent["add_generation_prompt"]) == (True, False)


def test_patterns_are_simplified_for_schemas():
    sent = body(LOCAL, "llamacpp", user_request("q", pattern=r"(?:\d|[\d.])+\\d"))
    assert (
        sent["response_format"]["json_schema"]["schema"]["properties"]["answer"]["pattern"] == r"^(([0-9]|[0-9.])+\\d)$"
    )


def test_log_probabilities_are_never_dropped_silently():
    with pytest.raises(ModelError, match="no log-probabilities"):
        Dialect(LOCAL, "m", str).learn({"logprobs": True}, "Unsupported parameter: 'logprobs'")
