"""What stands beside a box and belongs to it: its letter, its name, its unit, more boxes, or its sentence."""

import re
from collections.abc import Sequence

from answermatch.extract import markers
from answermatch.extract.markers import Mark
from answermatch.extract.sentences import sentences
from answermatch.values import units
from answermatch.values.language import Language
from answermatch.values.markup import plain, standard_characters, unwrap
from answermatch.values.numbers import parse_number
from answermatch.values.suffixes import suffix_end

_AFTER_BOX = re.compile(
    r"(?:[ $]|\\[) ,;]|\*\*)*+(?:(?P<word>(?:\\times|×) ?10(?:\^\{?-?\d\d?\}?|⁻?[⁰¹²³⁴-⁹]++)"
    r"|[A-Za-z]{1,15}+(?=[.,]?$|[.,]\s))|(?=[^\W\d]|[%^°℃℉]|\\[^\]]))"
)
_FRACTION_OF_UNITS = re.compile(r"\\[dt]?frac\{((?:[^{}]|\{[^{}]*+\})++)\}\{((?:[^{}]|\{[^{}]*+\})++)\}")
_SPACED_SIGN = re.compile(r" ?([/·^]|(?<=[(µ])|(?=[)Ω])) ?")
_UNIT_CHARS = 80
_BETWEEN_BOXES = (
    r"(?:[\s$,;.&，、；]|\\[()\[\] ,;\\]|\\q?quad|\\text\{|\}|<or>|<and>|<hedge>|[和或]|[a-zA-Z](?:_\w)? ?=)*+"
)
_NAME = re.compile(r"(?<![^\s$(\[,;])(?<![-+=/*] )([A-Za-z](?:_\{?\w{1,3}\}?)?) ?= ?\Z")
_LETTER = re.compile(r"(?<![^\s*#])\(([a-h])\)")
_NAME_CHARS, _SENTENCE_CHARS, _PART_CHARS = 12, 300, 2_000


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


def sentence_around(body: str, start: int, end: int) -> str:
    """With the content of each box in its place. Empty if it is long."""
    offset = max(0, start - _SENTENCE_CHARS)
    spans = sentences(body, offset, min(len(body), end + _SENTENCE_CHARS))
    own = [body[slice(*span)] for span in spans if span.start <= start and end <= span.end]
    text = own[0] if own and len(own[0]) < _SENTENCE_CHARS else ""
    for box in markers.boxes(text):
        if box.end < 0:
            return ""
        lead, inner, rest = text[: box.outer_start], text[box.start : box.end], text[box.outer_end :]
        if lead.endswith(" $") and rest.startswith("$"):  # or "$5 m$" would be money
            lead, inner, rest = lead[:-1], plain(inner) if parse_number(inner) else rf"\({inner}\)", rest[1:]
        text = lead + inner + rest
    return text.strip()


def as_parts(body: str, boxes: Sequence[Mark], language: Language) -> tuple[str, ...]:
    """The boxes come last first. A value counts again only under another letter or name."""
    boxes = boxes[::-1]
    values = [unwrap(body[box.start : box.end]) for box in boxes]
    labels = _letters(body, boxes) or _names(body, boxes, values) or [""] * len(boxes)
    parts: dict[tuple[str, str], str] = {}
    for box, label, value in zip(boxes, labels, values, strict=True):
        parts.setdefault((label, value), f"{label}{value}{_unit(body, box, value, language)}")
    return tuple(parts.values())


def _letters(body: str, boxes: Sequence[Mark]) -> list[str]:
    """Empty unless each box has the next letter since the one before it."""
    gaps = zip([0, *(box.outer_end for box in boxes[:-1])], (box.outer_start for box in boxes), strict=False)
    found = (_LETTER.findall(body, max(start, end - _PART_CHARS), end) for start, end in gaps)
    labels = [f"({letter}) " for letter, own in zip("abcdefgh", found, strict=False) if letter in own]
    return labels if len(labels) == len(boxes) else []


def _names(body: str, boxes: Sequence[Mark], values: Sequence[str]) -> list[str]:
    """Empty unless each has one of its own."""
    found = (_NAME.search(body, max(0, box.outer_start - _NAME_CHARS), box.outer_start) for box in boxes)
    names = [f"{name[1]} = " for name, value in zip(found, values, strict=True) if name and "=" not in value]
    return names if len(set(names)) == len(boxes) else []


def suffix_after(body: str, box: Mark, language: Language) -> str:
    """The scale or the unit after a box, as it would be typed."""
    after = _AFTER_BOX.match(body, box.outer_end)
    if after is None or (after["word"] and not units.meaning(after["word"])):
        return standard_characters(after["word"]) if after else ""
    start = after.start("word") if after["word"] else after.end()
    rest = _FRACTION_OF_UNITS.sub(r"\1/(\2)", body[start : start + _UNIT_CHARS].partition("\n")[0])
    rest = " " + _SPACED_SIGN.sub(r"\1", plain(re.sub(r"(?<!\\)\$", "", rest)))
    return rest[: suffix_end(rest, 0, language)].strip()


def _unit(body: str, box: Mark, value: str, language: Language) -> str:
    """A word after a box need not be its unit, so only a known one is."""
    suffix, bare = suffix_after(body, box, language), parse_number(value)
    full = parse_number(f"{value} {suffix}") if suffix and bare and not (bare.unit or bare.notation) else None
    return f" {suffix}" if full and full.unit != "in" and units.meaning(full.unit) else ""
