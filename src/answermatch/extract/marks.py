"""Which of a response's markers counts: the last one, unless it is withdrawn."""

import re
from collections.abc import Iterator

from answermatch.extract import markers
from answermatch.extract.beside import is_supposed
from answermatch.extract.markers import Mark
from answermatch.extract.sentences import sentence_end
from answermatch.values.language import ENGLISH

_PLACEHOLDER = re.compile(
    r"\s*+(?:\\text\{|\\phantom\{\w*)?(?:\.\.\.|…|\?|(?:your |final |the )*answer(?: here)?|and|\\[lc]?dots)?\}?\s*+",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\(If |Note: [Ii]f |f you mean")
_SECOND_THOUGHT = re.compile(
    r"\b(?=[acdefimnostw])(?:(?:wait|actually|(?<!'s )correction|edit(?=:)|sorry|oops"
    r"|on (?:second thought|reflection)|my mistake"
    r"|I (?:made a mistake|was wrong)|(?P<withdrawn>I (?:take (?:that|it) back|retract"
    r"|withdraw)|(?:ignore|disregard|scratch|forget) (?:that|this|it)(?! (?!answer|last|one)\w)"
    r"|(?:that|this|which)(?: answer)?(?: is|[’']s| was|(?<=that)) (?:wrong|incorrect|not (?:right|correct))))\b|no,)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]++")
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
    """What "Wait, it should be ..." puts in place of an earlier answer. "They wait until it is 5" puts nothing."""
    doubts = _SECOND_THOUGHT.finditer(body, after, after + 400) if len(body) - after > 8 else ()
    doubt = next((each for each in doubts if not _is_a_plain_word(body, each)), None)
    if doubt is None:
        return []
    found = list(_REPLACEMENT.finditer(body, doubt.start(), doubt.end() + 120))[-1:]
    ends = [sentence_end(body, f.end(), min(len(body), f.end() + 300)) for f in found]
    return [
        Mark(f.end(), end, "phrase", f.start(), end) for f, end in zip(found, ends, strict=True) if end - f.end() < 40
    ]


def _is_a_plain_word(body: str, doubt: re.Match[str]) -> bool:
    """Within a clause, and so no interjection."""
    before = body[max(0, doubt.start() - 20) : doubt.start()].rpartition("\n")[2].split(" ")[-2:]
    is_inner = doubt[0] in ("wait", "actually") and before[0].isalpha() and before[1:] == [""]
    return is_inner and len(before[0]) > 1 and before[0].lower() not in ENGLISH.words("interjections but so and")


def has_second_thought(body: str, after: int, end: int = 0) -> bool:
    return _SECOND_THOUGHT.search(body, after, end or after + 200) is not None


def is_withdrawn(body: str, after: int) -> bool:
    """Whether the very next words disown the answer. "Many say Lyon, which is wrong" speaks of another."""
    doubt = next((each for each in _SECOND_THOUGHT.finditer(body, after, after + 70) if each["withdrawn"]), None)
    if doubt is None or re.search(r"\bif\b|\d", gap := body[after : doubt.start()], re.IGNORECASE):
        return False
    _, *later = re.split(r"[.!?]\s|\n", gap)
    return ENGLISH.words("interjections function").issuperset(_WORD.findall("".join(later[-1:]).lower()))
