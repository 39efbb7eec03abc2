"""Text from the values that rows hold: numbers, chat messages, lists of options."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Number
from typing import Any

from answermatch.extract import options

_TURN_KEYS = frozenset({"role", "content", "parts"})


class UnusableError(Exception):
    """A value in a row cannot be graded. The row becomes an `error` with this message."""


def as_text(value: object, name: str) -> str:
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and value != value):
        return ""
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, Integral):
        return format(Decimal(int(value)), "f")  # str() refuses very long integers
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if isinstance(value, Number) or hasattr(value, "isoformat"):
        return str(value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    raise UnusableError(f"the {name} is a {type(value).__name__}, not text; for JSON use the kind fields, set or list")


def response_text(value: object) -> str:
    """A response's text: itself, or the last assistant message of a conversation."""
    if isinstance(value, str):
        return value
    messages = _messages(value) if isinstance(value, Mapping) else value
    if isinstance(messages, list | tuple):
        spoken = [each for each in messages if not _is_part(each) or each["type"] == "message" or "role" in each]
        if (spoken or not messages) and all(isinstance(each, Mapping) and _TURN_KEYS & each.keys() for each in spoken):
            replies = [message for message in spoken if message.get("role", "assistant") in ("assistant", "model")]
            last = replies[-1] if replies else {}
            return _content(last.get("content") or last.get("parts") or last.get("refusal"))
        if (len(messages) == 1 and isinstance(messages[0], str)) or all(_is_part(part) for part in messages):
            return _content(messages)
    if isinstance(value, Mapping) and (key := next((k for k in ("final_answer", "answer") if k in value), None)):
        return "Answer: " + as_text(value[key], "response")
    return as_text(value, "response")


def _messages(value: Mapping[str, Any]) -> Any:
    """A whole reply of the Responses API has its messages under `output`, and Gemini's under `candidates`."""
    if isinstance(output := value.get("output"), list) and output and all(map(_is_part, output)):
        return output
    match value.get("candidates") or value.get("choices"):
        case [{"content": {"parts": _} as message}] | [{"message": {"role": _} as message}]:
            return [message]
    return [value]


def question_text(value: object) -> str:
    """A question's text: itself, or what the user said in a conversation."""
    if isinstance(value, list | tuple):
        turns = [turn.get("content") for turn in value if isinstance(turn, Mapping) and turn.get("role") == "user"]
        return _content(turns[-1]) if turns else ""
    return value if isinstance(value, str) else ""


def _is_part(part: object) -> bool:
    return isinstance(part, Mapping) and "type" in part


def _content(content: object) -> str:
    if not isinstance(content, list | tuple):
        return as_text(content, "message's content")
    shown = (
        p for p in content if not isinstance(p, Mapping) or not (p.get("thought") or "reason" in str(p.get("type")))
    )
    texts = (part.get("text", part.get("refusal")) if isinstance(part, Mapping) else part for part in shown)
    return "\n".join(text for text in texts if isinstance(text, str))


def choice_texts(value: object) -> Sequence[str]:
    """Options from a list, from {"A": ..., "B": ...}, or from ARC's {"text": [...], "label": [...]}."""
    if isinstance(value, Mapping):
        value = value["text"] if "text" in value else [value[key] for key in sorted(value, key=str)]
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or value == "" or value != value:
        return ()
    if not isinstance(value, list | tuple):
        raise UnusableError("the choices must be a list of options")
    if len(value) > options.MAX_LABELS:
        raise UnusableError(f"there are {len(value)} options, and at most {options.MAX_LABELS} are supported")
    return options.without_own_letters([as_text(choice, "option") for choice in value])
