"""The parts of a row, as a judge sees them."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from answermatch.extract.inputs import UnusableError, as_text, choice_texts, question_text
from answermatch.extract.options import letter
from answermatch.models.prompts import quoted
from answermatch.records import Item
from answermatch.values.text import normalise

Block = tuple[str, str]

_OPTION_COLUMNS = ("wrong_options", "original_choices", "choices")
_OWN_TAG = re.compile(r"<(?=\W{0,8}(?:verdict|question|reference|answer|response|wrong_option)\b)", re.IGNORECASE)


def rendered(blocks: Iterable[Block]) -> str:
    return "\n".join(
        f"<{name}>\n{_OWN_TAG.sub('&lt;', quoted(text.strip()))}\n</{name}>" for name, text in blocks if text.strip()
    )


def shown(value: object) -> str:
    """A text as it is, and a structure as JSON."""
    try:
        return as_text(value, "value")
    except UnusableError:
        return json.dumps(value, ensure_ascii=False, default=str)


def question(item: Item, with_options: bool) -> str:
    """Letters mean nothing without their options."""
    options = _options(item.choices) if with_options else ()
    return "\n".join([question_text(item.question), *(f"{letter(at)}. {text}" for at, text in enumerate(options))])


def references(item: Item, is_choice: bool = False) -> list[str]:
    given = item.reference if isinstance(item.reference, list | tuple) else [item.reference]
    if is_choice:
        return [", ".join(letter(each) if type(each) is int else shown(each) for each in given)]
    return [text for each in given if (text := shown(each)).strip()]


def wrong_options(item: Item) -> list[str]:
    row: Mapping[str, object] = {"choices": item.choices, **(item.row or {})}
    options = next(filter(None, (_options(row.get(column)) for column in _OPTION_COLUMNS)), ())
    right = {normalise(text) for text in references(item)}
    return [option for option in options if normalise(option) not in right]


def _options(value: object) -> Sequence[str]:
    with suppress(UnusableError, ValueError):
        # A table's cell holds a list as JSON.
        return choice_texts(json.loads(value) if isinstance(value, str) else value)
    return ()
