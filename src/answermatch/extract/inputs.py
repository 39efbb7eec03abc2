"""Text from the values that rows hold: numbers, chat messages, lists of options."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Number

from answermatch.extract import options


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
    messages = [value] if isinstance(value, Mapping) else value
    if isinstance(messages, list | tuple):
        if all(isinstance(message, Mapping) and ("role" in message or "content" in message) for message in messages):
            replies = [message for message in messages if message.get("role", "assistant") in ("assistant", "model")]
            return _content(replies[-1].get("content") or replies[-1].get("refusal")) if replies else ""
        if len(messages) == 1 and isinstance(messages[0], str) or all(_is_part(part) for part in messages):  # noqa: RUF021
            return _content(messages)
    if isinstance(value, Mapping) and (key := next((k for k in ("final_answer", "answer") if k in value), None)):
        return "Answer: " + as_text(value[key], "response")
    return as_text(value, "response")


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
    texts = (part.get("text") if _is_part(part) and "reason" not in str(part["type"]) else part for part in content)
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
    if len(value) > options.MAX_OPTIONS:
        raise UnusableError(f"there are {len(value)} options, and at most {options.MAX_OPTIONS} are supported")
    return options.without_own_letters([as_text(choice, "option") for choice in value])
