"""Locating the right answer among a question's options: by letter, by number or by its text."""

import logging
import re
from collections.abc import Sequence
from typing import Literal

from answermatch.extract import options
from answermatch.extract.inputs import UnusableError, as_text
from answermatch.multiple_choice.layouts import Layout

_log = logging.getLogger(__name__)
_LETTER = re.compile(r"\(?([A-Za-z])[).]?")
_LETTERS = re.compile(r"[A-Z](?:(?:, ?| and |; ?| )[A-Z])+")
_NUMBER = re.compile(r"\d{1,2}", re.ASCII)
_OWN_LETTER = re.compile(r"^\(?[A-Z][.):] +")

Style = Literal["letter", "from 0", "from 1", "text"]


def style_of(layouts: Sequence[Layout], source: str) -> Style:
    """How a file names its right options. One row cannot tell: "2" or "B" may be the text of an option."""
    golds = [(str(one.gold).strip(), one) for one in layouts if one.choices and isinstance(one.gold, str | int)]
    if 2 * sum(bool(_LETTER.fullmatch(gold)) for gold, _ in golds) >= len(golds):
        return "letter"
    numbers = [(int(gold), one) for gold, one in golds if _NUMBER.fullmatch(gold)]
    as_texts = sum(gold in map(str.strip, one.choices) for gold, one in golds)
    as_places = sum(number <= len(one.choices) for number, one in numbers)
    if as_texts > as_places or (as_texts == as_places and any(isinstance(one.gold, str) for _, one in golds)):
        return "text"
    if all(number for number, _ in numbers) and sum(number == len(one.choices) for number, one in numbers) > 1:
        _log.info("%s: the right options are numbered from 1", source)
        return "from 1"
    return "from 0"


def locate(layout: Layout, style: Style) -> list[int]:
    """The places of the right options. Raises UnusableError."""
    given = layout.gold if isinstance(layout.gold, list | tuple) else [layout.gold]
    places = {place for value in given for place in _places(value, layout.choices, style)}
    if not places:
        raise UnusableError("the reference is empty")
    return sorted(places)


def _places(value: object, choices: Sequence[str], style: Style) -> list[int]:
    text, count = as_text(value, "reference").strip(), len(choices)
    if not text:
        return []
    spelled = [place for place, choice in enumerate(choices) if choice.strip() == text]
    if spelled and style == "text":
        return spelled
    if _NUMBER.fullmatch(text) and (style.startswith("from") or (style == "letter" and not spelled)):
        first = int(style == "from 1")
        if not first <= int(text) < count + first:
            raise UnusableError(f"the reference is {text}, but the options are numbered {first} to {count + first - 1}")
        return [int(text) - first]
    if single := _LETTER.fullmatch(text):
        return [_lettered(single[1].upper(), count)]
    if spelled:
        return spelled
    if _LETTERS.fullmatch(text):
        return [_lettered(letter, count) for letter in re.findall("[A-Z]", text)]
    if (place := options.option_equal_to(_OWN_LETTER.sub("", text), choices)) is None:
        raise UnusableError(f"the reference {text[:40]!r} names none of the options")
    return [place]


def _lettered(letter: str, count: int) -> int:
    place = ord(letter) - ord("A")
    if place >= count:
        raise UnusableError(f"the reference is {letter}, but the options end at {options.letter(count - 1)}")
    return place
