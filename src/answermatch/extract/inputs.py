"""Text from the values that rows hold: numbers, chat messages, lists of options."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Number

from answermatch.extract import options
from answermatch.files import replies
from answermatch.notation.readings import in_order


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
    if getattr(value, "shape", None) == () and hasattr(value, "item"):  # one value of NumPy or PyTorch
        return as_text(value.item(), name)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    raise UnusableError(f"the {name} is a {type(value).__name__}, not text; for JSON use the kind fields, set or list")


def response_text(value: object) -> str:
    """A response's text: itself, or the last assistant message of a conversation or of an API's reply."""
    match value:
        case str(text) | [str(text)]:
            return text
        case {"role": _} | {"content": _}:
            pass
        case {"final_answer": answer} | {"answer": answer}:
            return "Answer: " + as_text(answer, "response")
    if (message := replies.last_message(value)) is None:
        return as_text(value, "response")
    content = message.get("content")
    is_one_value = content and not isinstance(content, list | tuple)
    return as_text(content, "message's content") if is_one_value else replies.text_in(message)


def finish_reason_of(given: object, response: object) -> str | None:
    """The row's, or else the one within an API's reply."""
    reason = given if isinstance(given, str) else None if type(response) is str else replies.stop_reason(response)
    return reason and reason.lower()


def question_text(value: object) -> str:
    """A question's text: itself, or what the user said last in a conversation."""
    if isinstance(value, list | tuple):
        turns = [turn for turn in value if isinstance(turn, Mapping) and turn.get("role") == "user"]
        return replies.text_in(turns[-1].get("content") or turns[-1].get("parts")) if turns else ""
    return value if isinstance(value, str) else ""


def choice_texts(value: object) -> Sequence[str]:
    """Options from a list, from {"A": ..., "B": ...}, or from ARC's {"text": [...], "label": [...]}."""
    if isinstance(value, Mapping):
        value = value["text"] if "text" in value else [value[key] for key in in_order(value)]
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or value == "" or value != value:
        return ()
    if not isinstance(value, list | tuple):
        raise UnusableError("the choices must be a list of options")
    if len(value) > options.MAX_LABELS:
        raise UnusableError(f"there are {len(value)} options, and at most {options.MAX_LABELS} are supported")
    return options.without_own_letters([as_text(choice, "option") for choice in value])
