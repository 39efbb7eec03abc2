"""What stands beside a box and belongs to it: its letter, its name, its unit, or more boxes."""

import re
from collections.abc import Sequence

from answermatch.extract.markers import Mark
from answermatch.values import units
from answermatch.values.language import Language
from answermatch.values.markup import unwrap
from answermatch.values.numbers import parse_number

AFTER_BOX = re.compile(
    r"(?:[ $]|\\[) ,;])*+(\\?%|\^\{?\\circ\}?|°[CF]?|\\(?:text|mathrm)\{[^{}]{1,30}\}(?:\^\{?\d\}?)?"
    r"|\\times ?10\^\{?-?\d\d?\}?|(?:square |cubic )?[A-Za-zµ]{1,15}+(?:/[a-z]{1,6})?(?:\^\d|[²³])?)"
)
_BETWEEN_BOXES = (
    r"(?:[\s$,;.&，、；]|\\[()\[\] ,;\\]|\\q?quad|\\text\{|\}|<or>|<and>|<hedge>|[和或]|[a-zA-Z](?:_\w)? ?=)*+"
)
_NAME = re.compile(r"(?<![^\s$(\[,;])(?<![-+=/*] )([A-Za-z](?:_\{?\w{1,3}\}?)?) ?= ?\Z")
_LETTER = re.compile(r"(?<![^\s*#])\(([a-h])\)")
_NAME_CHARS, _PART_CHARS = 12, 2_000


def side_by_side(body: str, boxes: Sequence[Mark], language: Language) -> tuple[int, bool]:
    """How many of the boxes, last first, stand together, and whether they are offered as alternatives."""
    together, either = 1, False
    while together < len(boxes):
        gap = language.pattern(_BETWEEN_BOXES).fullmatch(
            body, boxes[together].outer_end, boxes[together - 1].outer_start
        )
        if gap is None or ("\n" in gap[0] and not language.pattern(",|<and>|<or>").search(gap[0])):
            break
        together, either = together + 1, either or bool(language.pattern("<or>|<hedge>|或").search(gap[0]))
    return together, either


def as_parts(body: str, boxes: Sequence[Mark]) -> tuple[str, ...]:
    """The boxes come last first. A value counts again only under another letter or name."""
    boxes = boxes[::-1]
    values = [unwrap(body[box.start : box.end]) for box in boxes]
    labels = _letters(body, boxes) or _names(body, boxes, values) or [""] * len(boxes)
    parts: dict[tuple[str, str], str] = {}
    for box, label, value in zip(boxes, labels, values, strict=True):
        parts.setdefault((label, value), f"{label}{value}{_unit(body, box, value)}")
    return tuple(parts.values())


def _letters(body: str, boxes: Sequence[Mark]) -> list[str]:
    """Empty unless each box has the next letter since the one before it."""
    start, labels = 0, []
    for letter, box in zip("abcdefgh", boxes, strict=False):
        found = _LETTER.findall(body, max(start, box.outer_start - _PART_CHARS), box.outer_start)
        start, labels = box.outer_end, labels + [f"({letter}) "] * (letter in found)
    return labels if len(labels) == len(boxes) else []


def _names(body: str, boxes: Sequence[Mark], values: Sequence[str]) -> list[str]:
    """Empty unless each has one of its own."""
    found = (_NAME.search(body, max(0, box.outer_start - _NAME_CHARS), box.outer_start) for box in boxes)
    names = [f"{name[1]} = " for name, value in zip(found, values, strict=True) if name and "=" not in value]
    return names if len(set(names)) == len(boxes) else []


def _unit(body: str, box: Mark, value: str) -> str:
    """A word after a box need not be its unit, so only a known one is."""
    after, bare = AFTER_BOX.match(body, box.outer_end), parse_number(value)
    full = parse_number(f"{value} {after[1]}") if after and bare and not (bare.unit or bare.notation) else None
    return f" {after[1]}" if after and full and full.unit != "in" and units.meaning(full.unit) else ""
