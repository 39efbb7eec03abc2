"""The stretches of a response that it marks as its answer, the one that counts first."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from answermatch.extract import markers
from answermatch.extract.boxes import as_parts, side_by_side, suffix_after
from answermatch.extract.hedges import alternatives
from answermatch.extract.markers import FIRM, Mark
from answermatch.extract.marks import corrections, is_withdrawn, marks
from answermatch.extract.sentences import before_reason, sentence_end
from answermatch.records import State
from answermatch.values.language import ENGLISH, Language
from answermatch.values.markup import unwrap
from answermatch.values.parts import under_its_label


class Statement(Struct, frozen=True):
    text: str
    start: int
    end: int
    rule: str
    head: int = 0
    """After "Answer:", the length of the first sentence up to any reason. A value is looked for only there."""
    suffix: str = ""
    parts: tuple[str, ...] = ()
    """Every box of the response, if there are several."""
    state: State = "answered"
    note: str | None = None
    written: tuple[int, int] = (0, 0)
    """Its place with what wraps it, where it is one stretch of the response."""


_OR_AFTER = re.compile(
    r"(?:[ $,(]|\\[) ,]|\\quad|\\text\{)*+or\b(?: maybe| perhaps| possibly)?"
    r"(?:[ $}]|\\[( ,]|\\quad)*+(-?\d[\d./]*+(?:\\?%| [a-zA-Z/]{1,12}+(?! \w))?)(?![\w ]*=)"
)
_OR_BEFORE = re.compile(r"(?<![\w./^])(-?\d[\d./]*+)(?:[ $,]|\\[) ,]|\\text\{)*+or(?:[ $}]|\\[( ,])*+$")
_DENIED_BEFORE = re.compile(r"(?:\bis not|isn't|anything but|≠|\\neq?) ?(?:\$|\\\()?$")
_DENIED_AFTER = re.compile(r"(?:\$|\\\))? is (?:wrong|incorrect|not (?:right|correct|the answer))\b")
_OR_AT_END = re.compile(
    r"[\s.,$})\]\\*(]{0,12}+(?<![^\W_])or,? ((?:maybe |perhaps |possibly )?(?:\S{1,12}? ){0,2}?\S{1,12}?)[\s.?)]*$",
    re.I,
)
_SECOND_OFFER = re.compile(
    r"(?:(?:could|might|may) (?:also |instead )?be|alternatively,?|another possibility is"
    r"|(?:but|though|or) (?:maybe|perhaps|possibly)) [$\\(]{0,2}(-?\d[\d./]*+)(?![\w ]*=| ?[-+*^×])"
    r"|(?:though|but|however),? [$\\(]{0,2}(-?\d[\d./]*+)[$\\)]{0,2} (?:is "
    r"|would be |could be )?(?:also|equally|just as) "
    r"|another (?:possible )?answer is ((?:[^.\n]|\.\d){1,40})",
    re.IGNORECASE,
)
_UNIT_FIELD = re.compile(markers.JSON_FIELD % "units?|scale")
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d+\.) +", re.MULTILINE)
_CONFIDENCE = re.compile(r"[\s.,;(*]++(?:<confidence>|confidence(?: \w+)?\**:|with \d+% conf|I(?: am|'m) \d+% )", re.I)
_POINTS_BACK = re.compile(r"\W*+th(?:at|is)\b", re.IGNORECASE)
_MAX_TRIES = 8


def statements(body: str, question: str, language: Language) -> Iterator[Statement]:
    unclosed = False
    for mark in islice(marks(body), _MAX_TRIES):
        if mark.end < 0:
            unclosed = True
            continue
        statement = _statement(body, mark, question, language)
        if not statement.text:
            continue
        after = mark.outer_end if mark.rule in FIRM else statement.start + statement.head
        if unclosed:
            # An unclosed box is an answer cut short. An earlier, whole one stands if this began to repeat it.
            begun = body[body.rfind("box") :].partition("{")[2].strip()
            if not statement.text.startswith(begun) or is_withdrawn(body, after):
                break
        if len(body) - after > 4:
            others = (_statement(body, each, question, language) for each in corrections(body, after))
            yield from (other for other in others if _may_replace(other.text, statement.text[: statement.head]))
            statement = _with_afterthought(statement, body, after)
        yield statement
        if unclosed:
            return
    if unclosed:
        yield Statement("", 0, 0, "boxed", state="cut_off")


def located(text: str, body: str, start: int, end: int, rule: str) -> Statement:
    """A statement without what wraps it."""
    bare = unwrap(text)
    if bare.count("**") % 2 and (bare.startswith("**") or bare.endswith("**")):
        bare = unwrap(bare.removeprefix("**").removesuffix("**"))
    if (
        bare[-1:] in ('"', "”", "'")
        and body[start - 1 : start] == " "
        and bare.count(bare[-1]) == 1
        and rule != "boxed"
    ):
        is_quoted = re.search(r"[\"“'][^\"“']{1,24}$", body[max(0, start - 25) : start])
        bare = unwrap(bare[:-1]) if is_quoted else bare
    at = body.find(bare, start, end)
    if at < 0:
        return Statement(bare, start, end, rule, len(bare))
    return Statement(
        bare,
        at,
        at + len(bare),
        rule,
        len(bare),
        written=(start, start + len(text)) if body.startswith(text, start) else (0, 0),
    )


def without_confidence(body: str, start: int, end: int) -> int:
    stated = _CONFIDENCE.search(body, start + 1, end) if end - start < 2_000 and "onfiden" in body[start:end] else None
    return stated.start() if stated else end


def _statement(body: str, mark: Mark, question: str, language: Language) -> Statement:
    start, end = mark.start, without_confidence(body, mark.start, mark.end)
    if mark.rule == "boxed":
        return _boxed(body, mark, language)
    text = body[start:end] if mark.text is None else mark.text
    if len(text) > 20 and "?" in text and text.strip() in question:
        return Statement(text, start, end, mark.rule, state="no_final_answer", note="the question is echoed")
    if "\n" in text.strip() and _BULLET.match(text) and mark.rule != "tag":
        return located(
            ", ".join(unwrap(item) for item in _BULLET.split(under_its_label(text)) if item.strip()),
            body,
            start,
            end,
            mark.rule,
        )
    if mark.rule == "json" and (unit := next(markers.json_fields(body, max(0, start - 200), _UNIT_FIELD), None)):
        return replace(located(text, body, start, end, mark.rule), suffix=unit.text or "")
    if mark.rule in FIRM or "\n" in text.strip():
        return located(text, body, start, end, mark.rule)
    start += len(text) - len(text.lstrip()) if mark.text is None else 0
    head = located(
        body[start : before_reason(body, start, sentence_end(body, start, end), language)], body, start, end, mark.rule
    )
    if mark.rule == "phrase" or (head.end + 4 > end and body[end - 1] != "?") or not head.text:
        return head
    whole = located(text.lstrip(), body, start, end, mark.rule)
    return replace(whole, head=head.end - whole.start) if whole.start <= head.start else head


def _is_a_denial(text: str) -> bool:
    """After one, "That is wrong" and "No, it should be 13" give the reason."""
    return text.lower() in ENGLISH.words("no wrong")


def _may_replace(other: str, text: str) -> bool:
    """What "Actually, it is a Pixar film" says of a name only describes it."""
    if _is_a_denial(text):
        return other.lower() in ENGLISH.words("yes affirms")
    return not (text[:1].isupper() and other.startswith(("a ", "an ")) and not text.startswith(("A ", "An ")))


def _with_afterthought(statement: Statement, body: str, after: int) -> Statement:
    """The response may go on to disown its answer, or end with "Or maybe 55"."""
    is_a_reason = _is_a_denial(statement.text[: statement.head]) and _POINTS_BACK.match(body, after)
    if not is_a_reason and is_withdrawn(body, after):
        return replace(statement, state="no_final_answer", note="the answer is withdrawn")
    other = _OR_AT_END.match(body, after) or _SECOND_OFFER.search(body, after, after + 100)
    if other and re.search(r"\d|\b(?!I [a-z])[A-Z]", offered := other[other.lastindex or 0].rstrip(".")):
        text = f"{statement.text[: statement.head]} or {offered}"
        return Statement(text, statement.start, other.end(other.lastindex or 0), statement.rule, len(text))
    return statement


def _boxed(body: str, last: Mark, language: Language) -> Statement:
    """A box with what stands beside it: a unit, an "or", or more boxes."""
    text = body[last.start : last.end]
    statement = located(text, body, last.start, last.end, "boxed")
    if len(body) - last.outer_end > 1:
        if (other := _OR_AFTER.match(body, last.outer_end)) and len(alternatives(f"{text} or {other[1]}")) > 1:
            return located(f"{text} or {other[1]}", body, last.start, other.end(), "boxed")
        if suffix := suffix_after(body, last, language):
            statement = replace(statement, suffix=suffix)
    lead = body[max(0, last.outer_start - 40) : last.outer_start]
    if _DENIED_BEFORE.search(lead) or _DENIED_AFTER.match(body, last.outer_end):
        return replace(statement, state="no_final_answer", note="the boxed value is denied")
    if "or " in lead and (other := _OR_BEFORE.search(lead)) and len(alternatives(f"{other[1]} or {text}")) > 1:
        return located(f"{other[1]} or {text}", body, last.outer_start - len(other[0]), last.end, "boxed")
    if body.rfind("box", 0, last.outer_start) < 0:
        return statement
    # Boxes side by side are one answer in several parts. Boxes further back may be parts or drafts.
    found = [box for box in markers.boxes(body[: last.outer_end]) if box.end > box.start]
    together, either = side_by_side(body, found, language)
    if len(group := as_parts(body, found[:together], language)) > 1:
        text = (" or " if either else ", ").join(group)
        statement = located(text, body, found[together - 1].start, last.end, "boxed")
    parts = as_parts(body, [box for box in found if not is_withdrawn(body, box.outer_end)], language)
    return replace(statement, parts=parts) if len(parts) > 1 else statement
