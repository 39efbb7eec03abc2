"""What a model said and why it stopped, in a message, a conversation or an API's whole reply."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

ENVELOPES = ("message", "output", "content", "parts")
"""The keys under which one of these holds the next."""
_TURN_KEYS = frozenset({"role", "content", "parts"})
_STOP_KEYS = ("finish_reason", "finishReason", "stop_reason", "stopReason", "done_reason")
_NOT_SAID = re.compile("reason|_result$|_output$")
"""In the type of a part."""
_GOES_ON = re.compile(r"[\s,;:)]|\.(?!\d)")


def is_assistants(value: Mapping[str, Any]) -> bool:
    return value.get("role", "assistant") in ("assistant", "model")


def samples(reply: Mapping[str, Any]) -> list[Any]:
    found = reply.get("choices", reply.get("candidates"))
    return found if isinstance(found, list) else []


def last_turn(values: Sequence[Any]) -> Sequence[Any]:
    asked = [at for at, value in enumerate(values) if isinstance(value, Mapping) and _is_a_request(value)]
    return values[asked[-1] + 1 :] if asked else values


def _is_a_request(message: Mapping[str, Any]) -> bool:
    parts = message["content"] if isinstance(message.get("content"), list) else []
    is_a_result = any(isinstance(part, Mapping) and part.get("type") == "tool_result" for part in parts)
    return message.get("role") == "user" and not is_a_result


def last_message(value: Any) -> Mapping[str, Any] | None:
    """The assistant's, which is empty if it has none. None for several samples, and for a value of no known form."""
    if isinstance(value, Mapping) and _TURN_KEYS.isdisjoint(value):
        match samples(value):
            case [Mapping() as only]:
                return {"content": [only]}
        return last_message(value.get("message") or value.get("output"))
    entries = [value] if isinstance(value, Mapping) else value
    if not (isinstance(entries, list | tuple) and all(isinstance(each, Mapping) for each in entries)):
        return None
    spoken = [each for each in entries if "role" in each or each.get("type", "message") == "message"]
    if any(map(_TURN_KEYS.isdisjoint, spoken)):
        return None
    return next(filter(is_assistants, reversed(spoken)), {}) if spoken else {"content": entries}


def text_in(value: Any) -> str:
    """What the assistant said in the last turn of the first sample, without its reasoning and its tools' results."""
    if isinstance(value, list | tuple):
        return _joined(map(text_in, last_turn(value)))
    if not isinstance(value, Mapping):
        return value if isinstance(value, str) else ""
    if not is_assistants(value) or value.get("thought") or _NOT_SAID.search(str(value.get("type"))):
        return ""
    return text_in(samples(value)[:1] or [value.get(key) for key in (*ENVELOPES, "text", "refusal")])


def _joined(texts: Iterable[str]) -> str:
    """A part may end within a sentence, as those with citations do. Any other gets a line of its own."""
    pieces: list[str] = []
    for text in filter(None, texts):
        pieces += [text] if not pieces or pieces[-1][-1].isspace() or _GOES_ON.match(text) else ["\n", text]
    return "".join(pieces)


def stop_reason(reply: Any) -> str | None:
    """As the API gives it. An answer in fields may have a "status" of its own, which is none."""
    match reply:
        case {"choices": [Mapping() as first, *_]} | {"candidates": [Mapping() as first, *_]}:
            return _stated_reason(first)
        case {"output": _, "incomplete_details": {"reason": str(reason)}}:
            return reason
        case {"output": list(), "status": "completed"}:
            return "stop"
        case {"role": _} | {"message": {"role": _}} | {"output": {"message": _}}:
            return _stated_reason(reply)
    return None


def _stated_reason(holder: Mapping[str, Any]) -> str | None:
    return next((holder[key] for key in _STOP_KEYS if isinstance(holder.get(key), str)), None)
