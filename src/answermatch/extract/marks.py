"""Which of a response's markers counts: the last one, unless it is withdrawn."""

import re
from collections.abc import Iterator

from answermatch.extract import markers
from answermatch.extract.beside import is_supposed
from answermatch.extract.markers import Mark
from answermatch.extract.sentences import sentence_end

_PLACEHOLDER = re.compile(
    r"\s*+(?:\\text\{|\\phantom\{\w*)?(?:\.\.\.|…|\?|(?:your |final |the )*answer(?: here)?|and|\\[lc]?dots)?\}?\s*+",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\(If |Note: [Ii]f |f you mean")
_SECOND_THOUGHT = re.compile(
    r"\b(?=[acdefimnostw])(?:(?:wait|actually|correction|edit(?=:)|sorry|oops"
    r"|on (?:second thought|reflection)|my mistake"
    r"|I (?:made a mistake|was wrong)|(?P<withdrawn>I (?:take (?:that|it) back|retract"
    r"|withdraw)|(?:ignore|disregard|scratch|forget) (?:that|this|it)"
    r"|(?:that|this|which)(?: answer)?(?: is|[’']s| was) (?:wrong|incorrect|not (?:right|correct))))\b|no,)",
    re.IGNORECASE,
)
_REPLACEMENT = re.compile(
    r"\b(?:it(?: is|[’']s)|(?:should|must) (?:be|have been)|I meant?|make (?:that|it)|correction:|go with"
    r"|correct (?:value|result|total|option|choice) is"
    r"|(?:(?:no|sorry)[,:]|actually[,:]?)(?= \W?(?:\d[\d.,/]*+|(?-i:[A-Z]))\W*$)|so(?= \W?(?-i:[A-Z])\W*$))"
    r"(?: actually| really)? +(?!not\b)",
    re.IGNORECASE,
)


def marks(body: str, *, letter_a: bool = True) -> Iterator[Mark]:
    """Every marker, the one that counts most first. What the answer is if something else holds comes last."""
    supposed = []
    for mark in _backwards(body, letter_a):
        if mark.rule == "phrase" and _is_for_another_case(body, mark):
            supposed.append(mark)
        else:
            yield mark
    yield from supposed


def _is_for_another_case(body: str, mark: Mark) -> bool:
    """A bare "if we count again, the answer is" may as well be a correction."""
    is_remote = "would" in body[mark.outer_start : mark.start]
    is_aside = _ASIDE.search(body, max(0, mark.outer_start - 150), mark.outer_start)
    return bool(is_remote or is_aside) and is_supposed(body, (mark.outer_start, mark.end))


def _backwards(body: str, letter_a: bool) -> Iterator[Mark]:
    """Phrases are looked for only between the firmer markers."""
    boxes, tags = markers.boxes(body), markers.tags(body)
    box, tag, end = next(boxes, None), next(tags, None), len(body)
    while True:
        firm = box if box and (tag is None or box.start > tag.start) else tag
        start = 0 if firm is None else len(body) if firm.end < 0 else max(firm.outer_end, tag.outer_end if tag else 0)
        if start < end - 3:
            section = body if end == len(body) else body[:end]
            yield from markers.json_fields(section, start)
            yield from markers.phrases(section, start, letter_a=letter_a)
        if firm is None:
            return
        if firm.end < 0 or not _PLACEHOLDER.fullmatch(body, firm.start, firm.end):
            yield firm
        end = firm.outer_start
        if firm is box:
            box = next(boxes, None)
        else:
            tag = next(tags, None)


def corrections(body: str, after: int) -> list[Mark]:
    """What "Wait, it should be ..." puts in place of an earlier answer."""
    doubt = _SECOND_THOUGHT.search(body, after, after + 400) if len(body) - after > 8 else None
    if doubt is None:
        return []
    found = list(_REPLACEMENT.finditer(body, doubt.start(), doubt.end() + 120))[-1:]
    ends = [sentence_end(body, f.end(), min(len(body), f.end() + 300)) for f in found]
    return [
        Mark(f.end(), end, "phrase", f.start(), end) for f, end in zip(found, ends, strict=True) if end - f.end() < 40
    ]


def has_second_thought(body: str, after: int, end: int = 0) -> bool:
    return _SECOND_THOUGHT.search(body, after, end or after + 200) is not None


def is_withdrawn(body: str, after: int) -> bool:
    """Whether the very next words disown the answer."""
    doubt = _SECOND_THOUGHT.search(body, after, after + 60)
    while doubt and not doubt["withdrawn"]:
        doubt = _SECOND_THOUGHT.search(body, doubt.end(), after + 60)
    return doubt is not None and not re.search(r"\bif\b|\d", body[after : doubt.start()], re.IGNORECASE)
