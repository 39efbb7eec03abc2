"""Reading a box together with what stands beside it: a unit, an "or", or more boxes."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from answermatch.extract import markers
from answermatch.extract.answers import committed
from answermatch.extract.hedges import alternatives
from answermatch.extract.markers import Mark
from answermatch.extract.prose import Span
from answermatch.records import Answer, Kind
from answermatch.values.markup import unwrap

_AFTER_BOX = re.compile(
    r"(?:[ $]|\\[) ,;])*+(\\?%|\^\{?\\circ\}?|°[CF]?|\\(?:text|mathrm)\{[^{}]{1,30}\}(?:\^\{?\d\}?)?"
    r"|(?:square |cubic )?[A-Za-zµ]{1,15}+(?:/[a-z]{1,6})?(?:\^\d|[²³])?)"
)
_OR_AFTER = re.compile(
    r"(?:[ $,(]|\\[) ,]|\\quad|\\text\{)*+or\b(?: maybe| perhaps| possibly)?"
    r"(?:[ $}]|\\[( ,]|\\quad)*+(-?\d[\d./]*+)(?![\w ]*=)"
)
_OR_BEFORE = re.compile(r"(?<![\w./^])(-?\d[\d./]*+)(?:[ $,]|\\[) ,]|\\text\{)*+or(?:[ $}]|\\[( ,])*+$")
_BETWEEN_BOXES = re.compile(
    r"(?:[\s$,;.&]|\\[()\[\] ,;\\]|\\q?quad|\\text\{|\}"
    r"|\b(?:or|and|maybe|perhaps|possibly)\b|[a-zA-Z](?:_\w)? ?=)*+"
)


def from_boxes(body: str, last: Mark, kind: Kind) -> Answer:
    text = body[last.start : last.end]
    answer = committed(text, Span(last.start, last.end), "boxed", body, kind)
    if answer.state != "answered":
        return answer
    if len(body) - last.outer_end > 1:
        if (other := _OR_AFTER.match(body, last.outer_end)) and len(alternatives(f"{text} or {other[1]}", kind)) > 1:
            return committed(f"{text} or {other[1]}", Span(last.start, other.end()), "boxed", body, kind)
        if suffix := _AFTER_BOX.match(body, last.outer_end):
            answer = replace(answer, suffix=suffix[1])
    lead = body[max(0, last.outer_start - 40) : last.outer_start]
    if "or " in lead and (other := _OR_BEFORE.search(lead)) and len(alternatives(f"{other[1]} or {text}", kind)) > 1:
        return committed(
            f"{other[1]} or {text}", Span(last.outer_start - len(other.group()), last.end), "boxed", body, kind
        )
    if body.rfind("box", 0, last.outer_start) < 0:
        return answer
    return _with_other_boxes(body, answer, kind)


def side_by_side(body: str, boxes: Sequence[Mark]) -> tuple[int, bool]:
    """How many of the boxes, last first, stand together, and whether they are offered as alternatives."""
    together, either = 1, False
    while together < len(boxes):
        gap = _BETWEEN_BOXES.fullmatch(body, boxes[together].outer_end, boxes[together - 1].outer_start)
        if gap is None or ("\n" in gap.group() and not re.search(r",|and|or", gap.group())):
            break
        together, either = together + 1, either or bool(re.search(r"or|maybe|perhaps|possibly", gap.group()))
    return together, either


def _with_other_boxes(body: str, answer: Answer, kind: Kind) -> Answer:
    """Boxes side by side are one answer in several parts. Boxes further back are kept as possible parts."""
    found = [box for box in markers.boxes(body) if box.end > box.start]
    texts = [unwrap(body[box.start : box.end]) for box in found]
    together, either = side_by_side(body, found)
    group = list(dict.fromkeys(reversed(texts[:together])))
    if len(group) > 1:
        span = Span(found[together - 1].start, found[0].end)
        answer = committed((" or " if either else ", ").join(group), span, "boxed", body, kind)
    parts = tuple(dict.fromkeys(reversed(texts)))
    return replace(answer, parts=parts) if len(parts) > 1 and answer.state == "answered" else answer
