"""A reading against a reference in several parts."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from answermatch.extract.choosing import lists_in
from answermatch.extract.claims import Claim
from answermatch.extract.commitment import Commitment
from answermatch.extract.reader import Reading
from answermatch.match.among_claims import DOUBTS, MAX_COMPARED, of_scattered
from answermatch.match.base import Compared, Signals
from answermatch.match.by_value import as_one_value, is_algebraic
from answermatch.match.estimate.values import LEVELS, of_finding, of_gap
from answermatch.match.references import Target
from answermatch.records import Answer
from answermatch.values.aligning import Pair, compare_parts
from answermatch.values.compare import compare_values
from answermatch.values.finding import DIFFERENT, GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, unsure
from answermatch.values.formulas import UNREAD
from answermatch.values.markup import INEQUALITY, plain, standard_characters
from answermatch.values.math.unknowns import in_usual_order
from answermatch.values.pairing import as_named
from answermatch.values.parts import Part, names_of, split
from answermatch.values.value import Value, parse

_PERIOD = r"[kn] ?(?:\\pi|π)|(?:\\pi|π) ?[kn]\b"
_SEVERAL_PARTS = re.compile(rf"[,;±∪]|\b(?:or|and)\b|\\(?:pm|mp|cup|in(?!f))|{INEQUALITY}|{_PERIOD}", re.IGNORECASE)
_OR = re.compile(r"\bor\b|或")
_AMONG_OTHERS = GRANTED, "among_words", "the parts stand among other values"
_TUPLE = re.compile(r"(?:[^=]*= ?)?\(([^()]*)\)(\D*)")


def has_several_parts(target: Target) -> bool:
    return target.reference.kind == "math" and bool(_SEVERAL_PARTS.search(standard_characters(target.reference.text)))


def by_parts(reading: Reading, found: Commitment, target: Target, terms: Terms) -> Compared:
    """Raises LimitError."""
    answer, wanted = found.answer, target.parts
    stated = reading.commitment("text").answer
    is_prose, is_all_parts = bool(found.claims) and not (answer.marked or answer.parts), False
    if answer.parts:  # several boxes, which may be drafts or the parts of one answer
        texts = [answer.text, "; ".join(answer.parts)]
    elif _is_one_list(found):
        texts, is_prose, is_all_parts = [answer.text], False, True
    elif is_prose:
        shape = [part.is_words if part.is_whole else None for part in split(stated.text, terms.language)]
        is_all_parts = shape == [part.is_words for part in wanted]
        texts = [stated.text] if is_all_parts else [answer.text, found.claims[0].said.strip()]
    else:
        texts = [stated.text if stated.marked == answer.marked else answer.text]
    tried = [(*_against_parts(text, target, terms), text) for text in dict.fromkeys(texts)]
    is_labelled = _is_labelled(tried[-1][1], is_all=len(found.claims) == len(wanted))
    finding, aligned, text = tried[-1] if is_labelled else max(reversed(tried), key=lambda each: each[0].level)
    is_open = finding.level == GRANTED or (finding.level < GRANTED and not is_labelled)
    if is_prose and is_open and (listed := _as_listed(found, target, terms)):
        (finding, aligned, text), is_all_parts = listed, True
    found = replace(found, claims=()) if is_all_parts else found
    if finding.level < GRANTED and (joined := _marked_one_by_one(reading, answer, len(wanted))):
        marked, pairs = _against_parts(joined, target, terms)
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
    text, wanted = ", ".join(claim.value.text for claim in listed), target.parts
    finding, aligned = _against_parts(text, target, terms)
    others = [claim for claim in found.claims if not listed[0].start <= claim.start <= listed[-1].start]
    has_all = len(listed) >= len(wanted) and _scattered(listed, wanted, terms)[0].level >= GRANTED
    if finding.level < GRANTED and not has_all:
        is_elsewhere = any(each.level >= GRANTED for _, _, each in _scattered(others, wanted, terms)[1])
        if is_elsewhere or found.claims[0] in others or not all(map(is_algebraic, wanted)):
            return None
    if any(claim in others for claim in (found.claims[0], *found.rivals)):
        finding = finding.at_most(*_AMONG_OTHERS) if finding.level else unsure(UNKNOWN, "other_layout", finding.reason)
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


def _is_labelled(aligned: list[Pair], *, is_all: bool) -> bool:
    """Whether each part has the reference's own label, or, where the response has no other values, its names."""
    return bool(aligned) and all(
        ours
        and theirs.label
        and ((ours.is_whole and ours.label == theirs.label) or (is_all and set() < names_of(theirs) <= names_of(ours)))
        for ours, theirs, _ in aligned
    )


def _against_parts(text: str, target: Target, terms: Terms) -> tuple[Finding, list[Pair]]:
    """Lists of bare formulas are the math parser's, which knows solutions, sets and regions."""
    given, wanted = (
        in_usual_order(side, ["" if part.number else part.label for part in side], terms.question)
        for side in (split(text, terms.language), target.parts)
    )
    if (ordered := as_named(given, wanted, terms)) != given:
        (finding, aligned), (as_written, _) = (compare_parts(each, wanted, terms) for each in (ordered, given))
        if finding.level > max(as_written.level, UNKNOWN) and as_written.level < GRANTED:
            return finding.at_most(GRANTED, "other_name", "the values agree, paired as their names suggest"), aligned
        if as_written.level > max(finding.level, UNKNOWN) and finding.level < GRANTED:
            return unsure(UNKNOWN, "names_exchanged", "the values agree only if their names are exchanged"), aligned
    reference = parse(", ".join(target.reference.parts)) if target.reference.parts else target.value
    whole = compare_values(parse(text, terms.language), reference, terms)
    if not any(part.value.quantity or part.value.moment or part.number for part in wanted) and any(
        part.is_words or not part.is_whole for part in wanted
    ):
        return whole, []  # one formula, with conditions after it
    is_algebra = all(map(is_algebraic, wanted)) and (len(given) < 2 or all(map(is_algebraic, given)))
    is_settled = whole.level == SAME or "dots" in reference.text or (is_algebra and whole.level != UNKNOWN)
    is_settled |= is_algebra and len(given) > len(wanted)  # a further solution is no remark
    if len(wanted) < 2 or (is_settled and (len(given) != len(wanted) or all(map(is_algebraic, wanted)))):
        return whole, []
    if len(given) == 1 and not wanted[0].value.text.startswith("("):
        given = _entries(text, terms) or given
    if _are_cases((*given, *wanted), reference.text, terms):
        finding, aligned = compare_parts(given, wanted, terms, as_set=True)
        if len(given) > len(wanted):
            return finding.at_most(UNKNOWN, "other_layout", "the answer has more values than the reference"), aligned
    else:
        finding, aligned = compare_parts(given, wanted, terms)
    # One formula may hold them all, as a vector or a ± does.
    is_closer = whole.level > finding.level and (whole.level > UNKNOWN or "other_layout" in whole.doubts)
    is_doubted = finding.level == DIFFERENT and whole is not UNREAD and (is_algebra or "{cases}" in reference.text)
    is_doubted &= not (" is " in text and _is_labelled(aligned, is_all=False))
    return (whole, []) if is_doubted or (len(given) == 1 and is_closer) else (finding, aligned)


def _entries(text: str, terms: Terms) -> tuple[Part, ...]:
    """Of a tuple, each with the unit after its brackets."""
    if not (tupled := _TUPLE.fullmatch(plain(text))):
        return ()
    entries = (f"{part.value.text} {tupled[2]}" for part in split(tupled[1], terms.language))
    return split("; ".join(entries), terms.language)


def _are_cases(parts: Sequence[Part], reference: str, terms: Terms) -> bool:
    """As "3 cm or 5 cm" are: values of one thing, which have no order and leave room for no other."""
    are_bare = not any(part.label or part.number for part in parts)
    return are_bare and (_OR.search(reference) is not None or terms.wants_all) and not terms.wants_order
