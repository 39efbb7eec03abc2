"""A reading against a reference in several parts: which of its texts and values hold them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from answermatch.extract.choosing import lists_in
from answermatch.extract.claims import Claim
from answermatch.extract.commitment import Commitment
from answermatch.extract.reader import Reading
from answermatch.match.against_parts import OR, against_parts, has_its_labels
from answermatch.match.among_claims import DOUBTS, MAX_COMPARED, of_scattered
from answermatch.match.base import Compared, Signals
from answermatch.match.by_value import as_one_value, is_algebraic
from answermatch.match.estimate.values import LEVELS, of_finding, of_gap
from answermatch.match.references import Target
from answermatch.records import Answer
from answermatch.values.aligning import Pair, compare_parts
from answermatch.values.finding import GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, unsure
from answermatch.values.formulas import UNREAD
from answermatch.values.markup import INEQUALITY, standard_characters
from answermatch.values.parts import Part, split
from answermatch.values.value import Value, parse

_PERIOD = r"[kn] ?(?:\\pi|π)|(?:\\pi|π) ?[kn]\b"
_SEVERAL_PARTS = re.compile(rf"[,;±∪]|\b(?:or|and)\b|\\(?:pm|mp|cup|in(?!f))|{INEQUALITY}|{_PERIOD}", re.IGNORECASE)
_AMONG_OTHERS = GRANTED, "among_words", "the parts stand among other values"


def has_several_parts(target: Target) -> bool:
    return target.reference.kind == "math" and bool(_SEVERAL_PARTS.search(standard_characters(target.reference.text)))


def by_parts(reading: Reading, found: Commitment, target: Target, terms: Terms) -> Compared:
    """Raises LimitError."""
    answer, wanted = found.answer, target.parts
    stated = reading.commitment("text").answer
    texts, closed = _candidates(found, stated, target, terms)
    tried = [(*against_parts(text, target, terms), text) for text in dict.fromkeys(texts)]
    is_labelled = has_its_labels(tried[-1][1], is_all=not closed and len(found.claims) == len(wanted))
    finding, aligned, text = tried[-1] if is_labelled else max(reversed(tried), key=lambda each: each[0].level)
    is_open = finding.level == GRANTED or (finding.level < GRANTED and not is_labelled)
    if is_open and not (answer.marked or answer.parts) and (listed := _as_listed(found, target, terms)):
        finding, aligned, text = listed
        closed = text
    if text == closed:
        found = replace(found, claims=())
    if finding.level < GRANTED and (joined := _marked_one_by_one(reading, answer, len(wanted))):
        marked, pairs = against_parts(joined, target, terms)
        if marked.level >= GRANTED:
            finding = marked.at_most(GRANTED, "among_words", "equal if each marker gives a part")
            aligned, text = pairs, joined
    if target.reference.parts and finding.level < SAME:
        last = as_one_value(answer, found.value or parse(answer.text, terms.language), target.value, terms)
        if terms.wants_several:
            last = last.at_most(PARTLY, "part_missing", "the last part matches, but not all of the reference's parts")
        if last.level >= finding.level:
            finding, aligned, text = last, [], answer.text
    is_excerpt = (
        found.claims
        and found.rivals
        and len(texts[-1]) < len(reading.body) - 2
        and "concludes" not in found.claims[0].cues
    )
    signals: Signals = {}
    if found.claims and not (answer.marked or is_labelled) and (finding.level < SAME or is_excerpt):
        scattered, pairs = _scattered(found.claims, wanted, terms)
        if finding.level == SAME and scattered.level < GRANTED:  # formulas are not among those
            finding = finding.at_most(*_AMONG_OTHERS)
        elif scattered.level > finding.level or finding.level == SAME or finding is UNREAD:
            finding, aligned = scattered.at_most(*_AMONG_OTHERS), pairs
            signals = of_scattered(found.claims, wanted, terms)
    for doubt in (*found.doubts, *reading.doubts):
        finding = finding.at_most(GRANTED, doubt, f"the parts match, but {DOUBTS[doubt]}")
    parts = [
        {
            "label": theirs.label or (f"({chr(ord('a') + theirs.number - 1)})" if theirs.number else ""),
            "answer": ours and ours.value.text,
            "reference": theirs.value.text,
            "match": LEVELS[own.level],
        }
        for ours, theirs, own in aligned
    ]
    signals |= of_finding(finding, (), answer) | of_gap(Value(text), Value(target.value.text)) | {"in_parts": 1.0}
    signals["longer_list"] = bool(found.claims) and len(split(answer.text, terms.language)) > len(wanted)
    if aligned:
        signals["parts_found"] = sum(own.level >= GRANTED for _, _, own in aligned) / len(aligned)
    shown = (
        answer
        if text == answer.text
        else replace(answer, text=text, span=stated.span if text == stated.text else answer.span)
    )
    return Compared(finding, "math", shown, signals, {"parts": parts} if parts else None)


def _candidates(found: Commitment, stated: Answer, target: Target, terms: Terms) -> tuple[list[str], str]:
    """The texts that may hold the parts, widest last; and the one, if any, that leaves no value out."""
    answer = found.answer
    if answer.parts:  # several boxes, which may be drafts or the parts of one answer
        return [answer.text, "; ".join(answer.parts)], ""
    if _is_one_list(found):
        return [answer.text], answer.text
    if answer.marked or not found.claims:
        return [stated.text if stated.marked == answer.marked else answer.text], ""
    shape = [part.is_words if part.is_whole else None for part in split(stated.text, terms.language)]
    if shape == [part.is_words for part in target.parts]:
        is_enough = against_parts(answer.text, target, terms)[0].level >= GRANTED  # the other pieces are clauses
        return [answer.text if is_enough else stated.text], "" if is_enough else stated.text
    return [answer.text, found.claims[0].said.strip()], ""


def _marked_one_by_one(reading: Reading, answer: Answer, count: int) -> str:
    """So many marked statements may be the parts, as boxes may. They may also be drafts."""
    marked = list(reading.statements()) if answer.marked and not answer.parts else []
    return "; ".join(each.text[: each.head] for each in reversed(marked)) if len(marked) == count > 1 else ""


def _as_listed(found: Commitment, target: Target, terms: Terms) -> tuple[Finding, list[Pair], str] | None:
    """Values that stand side by side in prose are its answer, if they have the reference's or nothing else has any."""
    lists = [each for each in lists_in(found.claims, terms.language) if len(each) > 1]
    listed = max(lists, key=lambda each: sum(claim.share for claim in each), default=[])
    if all(claim.is_copied for claim in listed):
        return None
    is_a_system = len({claim.value.sides[:1] for claim in listed} - {()}) > 1  # its "or" stands between whole solutions
    text, wanted = listed[0].value.text, target.parts
    for one, other in pairwise(listed):
        text += (" or " if is_a_system and OR.search(one.body, one.end, other.start) else ", ") + other.value.text
    finding, aligned = against_parts(text, target, terms)
    others = [claim for claim in found.claims if not listed[0].start <= claim.start <= listed[-1].start]
    has_all = len(listed) >= len(wanted) and _scattered(listed, wanted, terms)[0].level >= GRANTED
    if finding.level < GRANTED and not has_all:
        is_elsewhere = any(each.level >= GRANTED for _, _, each in _scattered(others, wanted, terms)[1])
        if is_elsewhere or found.claims[0] in others or not all(map(is_algebraic, wanted)):
            return None
    if any(claim in others for claim in (found.claims[0], *found.rivals)):
        finding = finding.at_most(*_AMONG_OTHERS) if finding.level else unsure(UNKNOWN, "other_members", finding.reason)
    return finding, aligned, text


def _scattered(claims: Sequence[Claim], wanted: Sequence[Part], terms: Terms) -> tuple[Finding, list[Pair]]:
    """The figures and dates of some claims against the parts, in any order."""
    values = (claim.value for claim in claims[: 3 * MAX_COMPARED])
    given = [Part(value, is_whole=False) for value in values if value.quantity or value.moment]
    return compare_parts(given, wanted, terms, as_set=True)


def _is_one_list(found: Commitment) -> bool:
    """Whether words only lead up to math that has several values, and the response has no others."""
    start, end = found.answer.span or (0, 0)
    is_math = found.answer.body[max(0, start - 3) : start].rstrip().endswith(("$", "\\(", "\\["))
    return bool(found.claims) and is_math and all(start <= claim.start < end for claim in found.claims)
