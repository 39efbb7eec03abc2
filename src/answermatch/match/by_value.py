"""A reading against a reference that is a value, or a list of them."""

import re
from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace
from rapidfuzz.distance import Indel

from answermatch.extract.beside import has_denial, is_supposed
from answermatch.extract.claims import Claim
from answermatch.extract.reader import Commitment, Reading
from answermatch.extract.sentences import CONCLUSION_CHARS
from answermatch.match.base import Compared, Signals
from answermatch.match.references import Target
from answermatch.records import Answer
from answermatch.values import units
from answermatch.values.compare import UNREAD, compact, compare_values
from answermatch.values.finding import DIFFERENT, GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, best, unsure
from answermatch.values.language import ENGLISH
from answermatch.values.limits import LimitError
from answermatch.values.markup import INEQUALITY
from answermatch.values.number_words import PHRASE
from answermatch.values.parts import Part, compare_parts, split, under_label
from answermatch.values.text import SIDES
from answermatch.values.value import Value, has_prose, parse

LEVELS = ("different", "unknown", "partly", "granted", "same")
_SEVERAL_PARTS = re.compile(rf"[,;±∪或]|\b(?:or|and)\b|\\(?:pm|mp|cup|in)\b|{INEQUALITY}", re.IGNORECASE)
_ASKS_IN_PARTS = re.compile(r"\((?:2|b|ii|II|Ⅱ)\)|^(?:2|b)[.)] ", re.MULTILINE)
_DOUBTS = {
    "hedged": "the response only guesses at it",
    "restated": "it is a figure of the question",
    "changed": "the words beside it may change it",
    "declines": "the response also declines to answer",
    "control_token": "the response has a control token of no known format",
}
_FIGURE = re.compile(r"\d+")
_TWO_FIGURES = re.compile(
    r"(?<![\d.,])(\d{1,9})(?: (?:chances? )?(?:out of|in) (?:every )?(\d{1,9}(?:[, ]\d{3}){0,3})\b|,\d\d?(?!,?\d))"
)
_BARE_POWER = re.compile(r"(?<=[mt])[23]\b(?![.,]\d)")
_NUMERAL = re.compile(r"\b(?:[IVXLCDM]{2,}|(?:[Dd]oubl|[Hh]alv|[Tt]ripl|[Qq]uadrupl)e[sd])\b")
_BARE_CHARS = 40
_MAX_COMPARED = 12


def has_several_parts(target: Target) -> bool:
    return target.reference.kind == "math" and _SEVERAL_PARTS.search(target.reference.text) is not None


def by_value(reading: Reading, found: Commitment, target: Target, terms: Terms) -> Compared:
    """Raises LimitError."""
    answer, value = found.answer, found.value or parse(found.answer.text, terms.language)
    if len(target.parts) > 1 or target.reference.parts or (answer.parts and has_several_parts(target)):
        return _in_parts(reading, found, value, target, terms)
    finding = _one(answer, value, target.value, terms)
    if found.claims and finding.level == DIFFERENT:
        finding = _with_its_neighbour(reading.body, found.claims[0], target.value, terms) or finding
    elif finding.level == DIFFERENT and answer.marked and is_supposed(reading.body, answer.span):
        finding = _before_supposing(reading, answer, target.value, terms) or finding
    if len(target.parts) == 1 and target.parts[0].value is target.value:
        said = reading.body[slice(*found.claims[0].sentence)] if found.claims else answer.text
        finding = under_label(finding, said, target.parts[0].label, terms)
    by = (
        "date"
        if target.value.moment or value.moment
        else "number"
        if value.is_plain and target.value.is_plain
        else "math"
    )
    doubts = (*found.doubts, *reading.doubts)
    if finding.sure and not doubts and (not found.claims or (finding.level == SAME and not found.rivals)):
        return Compared(finding, by, answer)
    others = _each(found.claims[1:], target.value, terms)
    signals = _signals(finding, doubts, answer) | _of_claims(found, finding, others) | _of_gap(value, target.value)
    if finding.level == DIFFERENT:
        compared = others + _each(found.asides, target.value, terms)
        finding = _unproved_difference(reading, found, target.value, compared, signals) or finding
        signals |= {f"doubt_{doubt}": 1.0 for doubt in finding.doubts}
    elif finding.level == SAME:
        reason = _DOUBTS[doubts[0]] if doubts else f"the response also states {found.rivals[0].value.text[:40]}"
        finding = unsure(GRANTED, "rival", f"{answer.text[:40]} matches, but {reason}")
    return Compared(finding, by, answer, signals)


def _before_supposing(reading: Reading, answer: Answer, wanted: Value, terms: Terms) -> Finding | None:
    """After its answer, a response may go on to say what another question would give."""
    for statement in islice(reading.statements(), 1, 3):
        if _quietly(parse(statement.text[: statement.head], terms.language), wanted, terms).level == SAME:
            return unsure(PARTLY, "rival", f"{answer.text[:40]} may only be supposed, and an earlier answer matches")
    return None


def _with_its_neighbour(body: str, chosen: Claim, wanted: Value, terms: Terms) -> Finding | None:
    """Two figures may be one: "3 out of 16" a fraction, "3,5" a decimal, and the 2 of "5 m2" a power or a footnote."""
    if power := _BARE_POWER.match(body, chosen.end):
        finding = _quietly(parse(f"{chosen.value.result.text}^{power[0]}"), wanted, terms)
        return finding.at_most(GRANTED, "unknown_unit", f"equal if {power[0]} is a power") if finding.level else None
    for pair in _TWO_FIGURES.finditer(body, max(0, chosen.start - 30), chosen.end + 30):
        if pair.start() < chosen.end and chosen.start < pair.end():
            joined = f"{pair[1]}/{re.sub('[, ]', '', pair[2])}" if pair[2] else pair[0].replace(",", ".")
            if (finding := _quietly(parse(joined), wanted, terms)).level >= GRANTED:
                return finding.at_most(GRANTED, "share_in_words", f"equal if {pair[0]} is {joined}")
    return None


def _unproved_difference(
    reading: Reading, found: Commitment, wanted: Value, compared: list[tuple[Claim, Finding]], signals: Signals
) -> Finding | None:
    """The value that was picked from prose differs. That is proof only if no other value in it could match."""
    if reading.doubts or not found.claims:
        return unsure(UNKNOWN, "control_token", _DOUBTS["control_token"]) if reading.doubts else None
    chosen, picked = found.claims[0], found.answer.text[:40]
    if "changed" in found.doubts:
        return unsure(UNKNOWN, "misread", f"the answer seems to be {picked}, but the words beside it may change it")
    for claim, own in compared:
        if own.level > UNKNOWN and (claim in found.rivals or not claim.is_copied):
            stated = claim.value.text[:40]
            return unsure(PARTLY, "rival", f"the answer seems to be {picked}, but the response also states {stated}")
    size = chosen.value.quantity
    is_negated = size and size.value > 0 and wanted.quantity and wanted.quantity.value == -size.value
    if is_negated and not SIDES.keys().isdisjoint(reading.body[chosen.end : chosen.sentence.end].split()[:4]):
        return unsure(PARTLY, "other_sign", "the sizes agree, and words may stand for the sign")
    if ("rough" in chosen.cues and signals.get("gap_under_5%")) or signals.get("gap_spanned"):
        return unsure(PARTLY, "rough_answer", f"{picked} is given as an estimate, and the reference is near it")
    is_reasoned = not {"in_steps", "concludes", f"worked:{chosen.role}"}.isdisjoint(chosen.cues)
    if not (is_reasoned or found.answer.marked) and _is_close_fact(chosen.value, wanted, signals):
        return unsure(PARTLY, "close_fact", f"{picked} is close to the reference, and sources of facts may differ")
    is_other_sort = ("date" in chosen.cues) != bool(
        wanted.moment or wanted.year or wanted.ends
    ) and "fact:date" not in chosen.cues
    is_other_sort |= "fact:date" in chosen.cues and not (wanted.moment or wanted.year or wanted.ends)
    is_other_sort |= "formula" in chosen.cues and (
        (wanted.is_plain and (len(found.claims) > 1 or "closes_sentence" not in chosen.cues))
        or not re.search(r"[\d=^+]", chosen.value.text)
    )
    # Prose holds many formulas and pieces of them, and few cues tell which one answers.
    is_other_sort |= not wanted.is_plain and len(found.claims) > 1 and "concludes" not in chosen.cues
    if (is_other_sort and (len(found.claims) > 1 or not found.answer.marked)) or (
        not found.answer.marked and _is_unscanned(reading, wanted)
    ):
        return unsure(UNKNOWN, "misread", f"the response's value seems to be {picked}, which may not be its answer")
    figures, sentence = set(_FIGURE.findall(wanted.text)), reading.body[slice(*chosen.sentence)]
    is_beside = len(figures) > 1 and figures <= set(_FIGURE.findall(sentence)) - set(_FIGURE.findall(picked))
    written = compact(wanted.text)
    if is_beside or (not written.isdigit() and written in compact(sentence) and compact(picked) in written):
        return unsure(UNKNOWN, "misread", f"the answer seems to be {picked}, but has the reference's figures beside it")
    return None


def _is_close_fact(value: Value, wanted: Value, signals: Signals) -> bool:
    if value.year and wanted.year:
        return abs(value.year - wanted.year) == 1
    return bool(signals.get("gap_under_5%"))


def _is_unscanned(reading: Reading, wanted: Value) -> bool:
    """Whether the reference's figure is in the response, and in none of the values that were found there."""
    figure = max(re.findall(r"\d+", wanted.text), key=len, default="")
    whole = re.search(rf"(?<![\d.]){figure}", reading.body) if len(figure) > 1 else None
    return whole is not None and not any(claim.start <= whole.start() < claim.end for claim in reading.claims)


def may_be_in_words(reading: Reading, found: Commitment, target: Target, terms: Terms) -> bool:
    """Whether a response that commits to no value may still give this one: in passing, or as "none at all" gives 0."""
    wanted, state = target.value, found.answer.state
    if found.answer.text or not reading.body or state not in ("no_final_answer", "refused"):
        return False
    if has_prose(wanted.text) and wanted.text.lower() in reading.body[-CONCLUSION_CHARS:].lower():
        return True
    if (
        state != "refused"
        and len(body := reading.body) < _BARE_CHARS
        and (PHRASE.search(body) or _NUMERAL.search(body))
    ):
        return True
    if reading.claims or state == "refused":
        stated = [claim for claim in reading.claims if claim.role != "negated" and "given" not in claim.cues]
        stated = [claim for claim in stated if not {"restates_some", "denied"}.isdisjoint(claim.cues)][:_MAX_COMPARED]
        return any(_quietly(claim.value, wanted, terms).level == SAME for claim in stated)
    is_zero = (
        wanted.quantity
        and not wanted.quantity.value
        and reading.language.finds("<not>|nobody|nothing", reading.body[:2_000])
    )
    return bool(
        is_zero
        or (has_prose(wanted.text) and not wanted.moment)
        or reading.language is not ENGLISH
        or _is_unscanned(reading, wanted)
    )


def in_unfinished(reading: Reading, found: Commitment, target: Target, terms: Terms) -> Compared | None:
    """A response that only looks cut off may have given its answer before it broke off. None if nothing matches."""
    chosen = found.claims[0]
    if len(target.parts) > 1:
        given = [
            Part(claim.value, is_whole=False) for claim in found.claims[: 3 * _MAX_COMPARED] if claim.value.quantity
        ]
        finding = compare_parts(given, target.parts, terms, as_set=True)[0]
        signals: Signals = {"in_parts": 1.0, "parts_found": 1.0}
    else:
        compared = _each(found.claims[:_MAX_COMPARED], target.value, terms)
        stated = [
            own for claim, own in compared if not {"given", "unfinished"} & set(claim.cues) or "result" in claim.cues
        ]
        finding = best(UNREAD, *stated, *([compared[0][1]] * ("repeated" in found.claims[0].cues)))
        signals = _of_claims(found, compared[0][1], compared[1:]) | {f"value_{LEVELS[compared[0][1].level]}": 1.0}
    if finding.level < GRANTED:
        return None
    answer = replace(found.answer, text=chosen.value.text, rule="conclusion", span=(chosen.start, chosen.end))
    reason = "the response has the reference's value, but breaks off without marking an answer"
    return Compared(unsure(PARTLY, "cut_off", reason), "math", answer, signals | {"doubt_cut_off": 1.0})


def _one(answer: Answer, value: Value, wanted: Value, terms: Terms) -> Finding:
    finding = compare_values(value, wanted, terms)
    language = terms.language
    if language is not ENGLISH and has_denial(value.text, language) and not has_denial(wanted.text, language):
        return finding.at_most(UNKNOWN, "words", "the answer has a negation")
    if value.text.endswith("!") and answer.rule != "boxed":  # outside math, more often an exclamation
        return best(finding, compare_values(parse(value.text.rstrip("!")), wanted, terms))
    if (
        finding.level == DIFFERENT
        and not value.is_plain
        and has_prose(value.text)
        and not re.search(r"[\d\\]", value.text)
    ):
        return UNREAD  # words that parse as a product of letters prove nothing
    if answer.suffix and value.quantity and not (value.quantity.unit or value.quantity.notation):
        # A word after a box need not be its unit, but a scale or a unit that converts is.
        full = parse(f"{answer.text} {answer.suffix}", terms.language)
        if full.quantity:
            with_suffix = compare_values(full, wanted, terms)
            if "10^" in answer.suffix:
                finding = finding.at_most(GRANTED, "bare_digits", "equal without the power of ten after the box")
            is_measured = wanted.quantity and wanted.quantity.unit and with_suffix.sure
            return (
                with_suffix
                if full.quantity.notation not in ("", "percent") or is_measured
                else best(finding, with_suffix)
            )
    if (
        finding.level < PARTLY
        and not value.is_plain
        and wanted.quantity
        and len(parts := split(value.text, terms.language)) > 1
    ):
        levels = [compare_values(part.value, wanted, terms).level for part in parts]
        if max(levels) >= GRANTED and (min(levels) == SAME or not all(map(_is_algebraic, parts))):
            return unsure(
                GRANTED if levels[0] >= GRANTED else PARTLY, "extra_part", "one of the answer's parts matches"
            )
    return finding


def _each(claims: Sequence[Claim], wanted: Value, terms: Terms) -> list[tuple[Claim, Finding]]:
    """Every number is compared, and the first few formulas."""
    values = {claim.value.text: claim.value for claim in claims}
    findings = {
        text: _quietly(value, wanted, terms) if at < _MAX_COMPARED or (value.quantity and wanted.is_plain) else UNREAD
        for at, (text, value) in enumerate(values.items())
    }
    return [(claim, findings[claim.value.text]) for claim in claims]


def _quietly(value: Value, wanted: Value, terms: Terms) -> Finding:
    """A step of the working is compared by its result, and is not worth a long look."""
    value = value.result
    try:
        return (
            compare_values(value, wanted, terms)
            if value.is_plain or (len(value.text) < 200 and not wanted.is_plain)
            else UNREAD
        )
    except LimitError:
        return UNREAD


def _signals(finding: Finding, doubts: Sequence[str], answer: Answer) -> Signals:
    level = LEVELS[finding.level]
    signals = dict.fromkeys([f"value_{level}", *(f"doubt_{doubt}" for doubt in (*finding.doubts, *doubts))], 1.0)
    return signals | ({f"value_{level}_marked": 1.0} if answer.marked or answer.rule == "bare" else {})


def _of_claims(found: Commitment, finding: Finding, others: list[tuple[Claim, Finding]]) -> Signals:
    if not found.claims:
        return {}
    chosen = found.claims[0]
    compared = [(chosen, finding), *others]
    agreeing = [claim for claim, own in compared if own.level >= GRANTED]
    share = max((claim.share for claim in agreeing), default=0.0)
    return {
        "claim_share": share,
        "claim_share_partly": max((claim.share for claim, own in compared if own.level == PARTLY), default=0.0),
        "claim_somewhere": bool(agreeing),
        "claim_only_given": bool(agreeing) and all("given" in claim.cues for claim in agreeing),
        "claim_beside_chosen": finding.level < GRANTED and any(c.sentence == chosen.sentence for c in agreeing),
        "claim_rough": any("rough" in claim.cues for claim in agreeing),
    }


def _of_gap(value: Value, wanted: Value) -> Signals:
    given, reference = value.quantity, wanted.quantity
    if value.ends and reference and not given:
        return {"gap_spanned": value.ends[0].value <= reference.value <= value.ends[1].value}
    if not (given and reference):
        ours, theirs = (set(_FIGURE.findall(side.text)) for side in (value, wanted))
        return {
            "symbols_alike": 2 * Indel.normalized_similarity(compact(value.text[:300]), compact(wanted.text[:300])) - 1,
            "figures_same": bool(ours) and ours == theirs,
        }
    if not reference.value:
        return {}
    conversion = units.conversion(given.unit, reference.unit) if given.unit and reference.unit else True
    size = given.scaled(*conversion).value if isinstance(conversion, tuple) else given.value
    gap = abs(size / reference.value - 1)
    return {"gap_under_1%": 0 < gap < 0.01, "gap_under_5%": 0 < gap < 0.05}


def _is_algebraic(part: Part) -> bool:
    quantity = part.value.quantity
    is_measured = quantity and ((quantity.unit and quantity.letter != "joined") or quantity.notation or quantity.step)
    is_worded = " " in part.label or has_prose(part.label)
    return part.is_whole and not (part.number or is_measured or part.is_words or part.value.moment or is_worded)


def _in_parts(reading: Reading, found: Commitment, value: Value, target: Target, terms: Terms) -> Compared:
    answer, wanted = found.answer, target.parts
    stated = reading.commitment("text").answer
    if answer.parts:  # several boxes, which may be drafts or the parts of one answer
        texts = [answer.text, "; ".join(answer.parts)]
    elif found.claims and not answer.marked:
        listed = [part.is_words if part.is_whole else None for part in split(stated.text, terms.language)]
        if listed == [part.is_words for part in wanted]:
            texts, found = [stated.text], replace(found, claims=())
        else:
            texts = [answer.text, reading.body[slice(*found.claims[0].sentence)].strip()]
    else:
        texts = [stated.text if stated.marked == answer.marked else answer.text]
    tried = [(*_against_parts(text, target, terms), text) for text in dict.fromkeys(texts)]
    is_labelled = bool(tried[-1][1]) and all(
        ours and ours.is_whole and ours.label == theirs.label != "" for ours, theirs, _ in tried[-1][1]
    )
    finding, aligned, text = tried[-1] if is_labelled else max(reversed(tried), key=lambda each: each[0].level)
    if target.reference.parts and finding.level < SAME:
        last = _one(answer, value, target.value, terms)
        if _ASKS_IN_PARTS.search(terms.question):
            last = last.at_most(PARTLY, "part_missing", "the last part matches, but not all of the reference's parts")
        if last.level >= finding.level:
            finding, aligned, text = last, [], answer.text
    is_excerpt = (
        found.claims
        and found.rivals
        and len(texts[-1]) < len(reading.body) - 2
        and "concludes" not in found.claims[0].cues
    )
    if found.claims and not (answer.marked or is_labelled) and (finding.level < SAME or is_excerpt):
        given = [
            Part(claim.value, is_whole=False)
            for claim in found.claims[: 3 * _MAX_COMPARED]
            if claim.value.quantity or claim.value.moment
        ]
        scattered, pairs = compare_parts(given, wanted, terms, as_set=True)
        if scattered.level > finding.level or finding.level == SAME or finding is UNREAD:
            finding, aligned = scattered.at_most(GRANTED, "among_words", "the parts stand among other values"), pairs
    for doubt in (*found.doubts, *reading.doubts):
        finding = finding.at_most(GRANTED, doubt, f"the parts match, but {_DOUBTS[doubt]}")
    parts = [
        {
            "label": theirs.label or (f"({chr(ord('a') + theirs.number - 1)})" if theirs.number else ""),
            "answer": ours and ours.value.text,
            "reference": theirs.value.text,
            "match": LEVELS[own.level],
        }
        for ours, theirs, own in aligned
    ]
    signals = _signals(finding, (), answer) | _of_gap(Value(text), Value(target.value.text)) | {"in_parts": 1.0}
    signals["longer_list"] = bool(found.claims) and len(split(answer.text, terms.language)) > len(wanted)
    if aligned:
        signals["parts_found"] = sum(own.level >= GRANTED for _, _, own in aligned) / len(aligned)
    shown = (
        answer
        if text == answer.text
        else replace(answer, text=text, span=stated.span if text == stated.text else answer.span)
    )
    return Compared(finding, "math", shown, signals, {"parts": parts} if parts else None)


def _against_parts(text: str, target: Target, terms: Terms) -> tuple[Finding, list[tuple[Part | None, Part, Finding]]]:
    """Lists of bare formulas are the math parser's, which knows solutions, sets and regions."""
    given, wanted = split(text, terms.language), target.parts
    reference = parse(", ".join(target.reference.parts)) if target.reference.parts else target.value
    whole = compare_values(parse(text, terms.language), reference, terms)
    if not any(part.value.quantity or part.value.moment or part.number for part in wanted) and any(
        part.is_words or not part.is_whole for part in wanted
    ):
        return whole, []  # one formula, with conditions after it
    is_algebra = all(map(_is_algebraic, wanted)) and (len(given) < 2 or all(map(_is_algebraic, given)))
    is_settled = whole.level == SAME or "dots" in reference.text or (is_algebra and whole.level != UNKNOWN)
    if len(wanted) < 2 or (is_settled and (len(given) != len(wanted) or all(map(_is_algebraic, wanted)))):
        return whole, []
    finding, aligned = compare_parts(given, wanted, terms)
    # One formula may hold them all, as a vector or a ± does.
    is_closer = whole.level > finding.level and (whole.level > UNKNOWN or "other_layout" in whole.doubts)
    is_doubted = finding.level == DIFFERENT and whole is not UNREAD and (is_algebra or "{cases}" in reference.text)
    return (whole, []) if is_doubted or (len(given) == 1 and is_closer) else (finding, aligned)
