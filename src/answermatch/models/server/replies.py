"""Reading what a server sends back."""

import json
import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from answermatch.models.base import REFUSAL, CannotScoreError, Completion, Continuation, Likelihood, Reply, Request
from answermatch.models.server.dialects import WRAPPER
from answermatch.models.server.faults import Fault

_MALFORMED = (AttributeError, IndexError, KeyError, TypeError, ValueError)
_CONTEXT_TAIL = 8
_OUTSIDE_THE_TOP = -9999


def read_reply(payload: Mapping[str, Any], request: Request, wrapped: bool) -> Reply:
    """Raises Fault. `wrapped` says that the text was asked for inside a JSON object."""
    try:
        completions = tuple(_completion(choice, request, wrapped) for choice in payload["choices"])
    except _MALFORMED:
        completions = ()
    if not completions:
        raise Fault("failing", "the reply holds no completion")
    prompt, completion = _tokens(payload, "prompt_tokens"), _tokens(payload, "completion_tokens")
    return Reply(completions=completions, prompt_tokens=prompt, completion_tokens=completion)


def _tokens(payload: Mapping[str, Any], name: str) -> int:
    usage = payload.get("usage")
    count = usage.get(name) if isinstance(usage, Mapping) else 0
    return count if isinstance(count, int) else 0


def _completion(choice: Mapping[str, Any], request: Request, wrapped: bool) -> Completion:
    message, reason = choice["message"], choice.get("finish_reason")
    text = message.get("content") or message.get("refusal") or message.get("content")
    refusal = message.get("refusal")
    if isinstance(text, list):
        refusal = refusal or "".join(part["refusal"] for part in text if part.get("type") == "refusal")
        text = "".join(part["text"] for part in text if part.get("type") == "text") or refusal or ""
    if refusal or reason == REFUSAL:
        text, reason = text or "", REFUSAL
    if reason == "content_filter":
        raise Fault("rejected", "the server's content filter withheld the reply")
    # Where hidden reasoning used up the limit, the reply is cut off, and another try would end the same way.
    if not isinstance(text, str) and reason != "length":
        raise Fault("empty", "the reply has no content")
    text = text if isinstance(text, str) else ""
    if (request.one_of or request.pattern) and reason != "length":
        text = _within_constraint(_unwrapped(text) if wrapped else text, request)
    elif wrapped:
        text = re.sub(rf'^\s*\{{\s*"{WRAPPER}"\s*:\s*"', "", text)
    for stop in filter(None, request.stop):
        text = text.partition(stop)[0]
    return Completion(text, None if reason is None else str(reason), _first_token(choice))


def _unwrapped(text: str) -> str:
    try:
        return str(json.loads(text)[WRAPPER])
    except _MALFORMED:
        return text


def _within_constraint(text: str, request: Request) -> str:
    for form in (text, text.strip()):
        if form in request.one_of or (request.pattern and re.fullmatch(request.pattern, form)):
            return form
    raise Fault("rejected", "the server ignored the constraint on the reply")


def _first_token(choice: Mapping[str, Any]) -> dict[str, float]:
    try:
        first = choice["logprobs"]["content"][0]
        entries = [(str(each["token"]), each["logprob"]) for each in (first, *(first.get("top_logprobs") or ()))]
        return {token: float(value) for token, value in entries if value is not None and value > _OUTSIDE_THE_TOP}
    except _MALFORMED:
        return {}


def _offsets(tokens: list[str], continuation: Continuation) -> list[int]:
    """SGLang sends none. A token may be a part of a character, so the text is found by what comes before it."""
    offsets, echoed = list(accumulate(map(len, tokens[:-1]), initial=0)), "".join(tokens[:-1])
    if len(tokens) < 2 or echoed.endswith(continuation.text):
        return offsets
    if not echoed.rpartition(tail := continuation.context[-_CONTEXT_TAIL:])[1]:
        raise Fault("rejected", "the tokens that the server echoed do not spell the prompt")
    return [*offsets[:-1], echoed.rindex(tail) + len(tail) + len(continuation.text)]


def read_likelihood(payload: Mapping[str, Any], continuation: Continuation) -> Likelihood:
    """From an echoed prompt and one generated token, which is left out."""
    try:
        logprobs = payload["choices"][0]["logprobs"]
        values, offsets = logprobs["token_logprobs"][:-1], logprobs.get("text_offset")
        if not offsets or offsets[-1] < 0:
            offsets = _offsets(logprobs["tokens"], continuation)
        # Counted from the end, because a server may put special tokens in front.
        start = offsets[len(values)] - len(continuation.text)
        own = [value for value, end in zip(values, offsets[1:], strict=True) if end > start and value is not None]
        if not values or start < 0:
            raise ValueError
    except _MALFORMED:
        raise CannotScoreError("its reply has no log-probabilities for the prompt") from None
    return Likelihood(logprob=sum(own), tokens=len(own), prompt_tokens=_tokens(payload, "prompt_tokens"))
