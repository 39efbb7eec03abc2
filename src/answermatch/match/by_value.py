"""A reading against a reference that is one value."""

import re
from itertools import islice

from answermatch.extract.beside import has_a_changer, has_denial, is_supposed
from answermatch.extract.claims import Claim
from answermatch.extract.hedges import is_converted, like_values
from answermatch.extract.reader import Commitment, Reading
from answermatch.match.among_claims import DOUBTS, each_claim, in_its_direction, quietly, unproved_difference
from answermatch.match.base import Compared
from answermatch.match.estimate.values import of_claims, of_finding, of_gap
from answermatch.match.references import Target
from answermatch.records import Answer
from answermatch.values import units
from answermatch.values.compare import compare_values, left_over
from answermatch.values.finding import DIFFERENT, GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, best, unsure
from answermatch.values.formulas import UNREAD, is_asked
from answermatch.values.language import ENGLISH, Language
from answermatch.values.numbers import Quantity
from answermatch.values.parts import Part, split, under_label
from answermatch.values.value import Value, has_prose, parse

_TWO_FIGURES = re.compile(
    r"(?<![\d.,])(\d{1,9})(?: (?:chances? )?(?:out of|in) (?:every )?(\d{1,9}(?:[, ]\d{3}){0,3})\b|,\d\d?(?!,?\d))"
)
_RESTATES = re.compile(r"[=≈:\n]|\\approx|\\boxed\{|,? \b(?:or|is)\b|(?<!\\)[()]|[.,;] |(?<=\})\}")
_NEAR_CHARS, _MAX_RESTATED = 40, 12
_DECIMAL = re.compile(r"-?\d+\.\d+")
_TRAILER = re.compile(r"(?<=[mt])[23]\b(?![.,]\d)|(?<=\b\d)[-−](?= charge)")


def by_value(reading: Reading, found: Commitment, target: Target, terms: Terms) -> Compared:
    """Raises LimitError."""
    answer, value = found.answer, found.value or parse(found.answer.text, terms.language)
    finding = as_one_value(answer, value, target.value, terms)
    may_be_several = found.claims or len(value.sides) > 2 or not finding.sure
    if may_be_several and (rival := _listed_rival(reading, target.value, terms)):
        finding = unsure(UNKNOWN, "extra_part", f"the answer lists {rival.text[:40]} beside the reference's value")
        return Compared(finding, "estimate", reading.commitment("text").answer, of_finding(finding, (), answer))
    if finding.level < GRANTED and value.quantity and value.quantity.unit and answer.span:
        finding = _in_its_other_unit(reading.body, answer.span, value.quantity, target.value, terms) or finding
    if found.claims and finding.level == DIFFERENT:
        finding = _with_its_neighbour(reading.body, found.claims[0], target.value, terms) or finding
    elif finding.level == DIFFERENT and answer.marked and is_supposed(reading.body, answer.span):
        finding = _before_supposing(reading, answer, target.value, terms) or finding
    if value.quantity and _may_be_changed(answer, finding, target.value.text, terms.language):
        finding = unsure(UNKNOWN, "misread", f"the words beside {answer.text[:40]} may change it")
    if finding.level and (label := _words_beside(target)):
        said = reading.body[slice(*found.claims[0].sentence)] if found.claims else answer.text
        finding = under_label(finding, said, label, terms)
    if finding.level and found.claims:
        finding = in_its_direction(finding, reading.body, found.claims[0], target.value)
    by = "number" if value.is_plain and target.value.is_plain else "math"
    by = "date" if target.value.moment or value.moment else by
    doubts = (*found.doubts, *reading.doubts)
    if finding.sure and not doubts and (not found.claims or (finding.level == SAME and not found.rivals)):
        return Compared(finding, by, answer)
    others = each_claim(found.claims[1:], target.value, terms)
    signals = of_finding(finding, doubts, answer) | of_claims(found, finding, others) | of_gap(value, target.value)
    if finding.level == DIFFERENT:
        compared = others + each_claim(found.asides, target.value, terms)
        finding = unproved_difference(reading, found, target.value, compared, signals) or finding
        signals |= {f"doubt_{doubt}": 1.0 for doubt in finding.doubts}
    elif finding.level == SAME:
        reason = DOUBTS[doubts[0]] if doubts else f"the response also states {found.rivals[0].value.text[:40]}"
        finding = unsure(GRANTED, "rival", f"{answer.text[:40]} matches, but {reason}")
    return Compared(finding, by, answer, signals)


def _may_be_changed(answer: Answer, finding: Finding, wanted: str, language: Language) -> bool:
    """A figure that differs still does with "more than" before it, but a word may be half a numeral."""
    if language is ENGLISH or not answer.span or not (finding.level or answer.text[:1].isalpha()):
        return False
    return has_a_changer(answer.body, *answer.span, language) and not language.finds("<changes>", wanted)


def _listed_rival(reading: Reading, wanted: Value, terms: Terms) -> Value | None:
    """A mere list of like values settles on none of them."""
    statement = next(reading.statements(), None)
    listed = like_values(statement.text if statement else reading.body, terms.language)
    others = [each for each in listed if quietly(each, wanted.result, terms).level < GRANTED]
    return others[0] if 0 < len(others) < len(listed) else None


def _words_beside(target: Target) -> str:
    """What a reference says of its figure: before it, or in a phrase after it."""
    wanted = target.value
    if len(target.parts) == 1 and target.parts[0].value is wanted:
        return target.parts[0].label
    words = left_over(wanted) if wanted.is_plain and wanted.quantity and wanted.text.count(" ") > 2 else []
    return " ".join(words) if len(words) > 2 else ""


def as_one_value(answer: Answer, value: Value, wanted: Value, terms: Terms) -> Finding:
    finding = compare_values(value, wanted, terms)
    language = terms.language
    if language is not ENGLISH and has_denial(value.text, language) and not has_denial(wanted.text, language):
        return finding.at_most(UNKNOWN, "words", "the answer has a negation")
    if value.text.endswith("!") and not (answer.rule == "boxed" or _ends_math(answer)):
        exclaimed = compare_values(rest := parse(value.text.rstrip("!")), wanted, terms)
        if not rest.is_plain or (rest.text.isdigit() and answer.rule in ("bare", "tag")):
            return best(finding, exclaimed.at_most(GRANTED, "product", "equal if ! only exclaims"))
        return best(exclaimed, finding.at_most(GRANTED, "product", "equal if ! is a factorial"))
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
    parts = split(value.text, terms.language) if finding.level < GRANTED and not value.is_plain else ()
    if len(parts) > 1 and parts[-1].number and compare_values(parts[-1].value, wanted, terms).level >= GRANTED:
        return unsure(GRANTED, "last_part", "the last of the answer's lettered parts matches")
    asked = [part for part in parts if part.label and is_asked(part.label, terms)] if len(parts) > 1 else []
    if len(asked) == 1 and compare_values(asked[0].value.result, wanted.result, terms).level >= GRANTED:
        return unsure(GRANTED, "last_part", f"the answer's {asked[0].label[:30]}, which is asked for, matches")
    if finding.level < PARTLY and wanted.quantity and len(parts) > 1:
        levels = [compare_values(part.value, wanted, terms).level for part in parts]
        is_list = all(is_algebraic(part) or _DECIMAL.fullmatch(part.label + part.value.text) for part in parts)
        if max(levels) >= GRANTED and (min(levels) == SAME or not is_list or parts[0].number):
            return unsure(
                GRANTED if levels[0] >= GRANTED else PARTLY, "extra_part", "one of the answer's parts matches"
            )
    return finding


def _ends_math(answer: Answer) -> bool:
    return answer.span is not None and answer.body[answer.span[1] :][:4].lstrip().startswith(("$", "\\)", "\\]"))


def _before_supposing(reading: Reading, answer: Answer, wanted: Value, terms: Terms) -> Finding | None:
    """After its answer, a response may go on to say what another question would give."""
    for statement in islice(reading.statements(), 1, 3):
        if quietly(parse(statement.text[: statement.head], terms.language), wanted, terms).level == SAME:
            return unsure(PARTLY, "rival", f"{answer.text[:40]} may only be supposed, and an earlier answer matches")
    return None


def _in_its_other_unit(
    body: str, span: tuple[int, int], given: Quantity, wanted: Value, terms: Terms
) -> Finding | None:
    """A bare reference may be either figure of "20 m/s = 72 km/h", unless the question sets the unit."""
    if not wanted.quantity or wanted.quantity.unit or not units.meaning(given.unit):
        return None
    around = body[max(0, span[0] - _NEAR_CHARS) : span[1] + _NEAR_CHARS]
    for other in map(parse, _RESTATES.split(around)[-_MAX_RESTATED:]):
        if other.quantity and is_converted(given, other.quantity):
            finding = compare_values(other, wanted, terms)
            if finding.level == SAME:
                return unsure(GRANTED, "unknown_unit", f"the answer is also given as {other.text[:40]}")
    return None


def _with_its_neighbour(body: str, chosen: Claim, wanted: Value, terms: Terms) -> Finding | None:
    """Two figures may be one: "3 out of 16" a fraction, and "3,5" a decimal. A sign or a power may trail a figure."""
    if trailer := _TRAILER.match(body, chosen.end):
        text = chosen.value.result.text
        whole = f"{text}^{trailer[0]}" if trailer[0].isdigit() else trailer[0] + text
        finding = quietly(parse(whole), wanted, terms)
        return finding.at_most(GRANTED, "unknown_unit", f"equal if that is {whole[:40]}") if finding.level else None
    for pair in _TWO_FIGURES.finditer(body, max(0, chosen.start - 30), chosen.end + 30):
        if pair.start() < chosen.end and chosen.start < pair.end():
            joined = f"{pair[1]}/{re.sub('[, ]', '', pair[2])}" if pair[2] else pair[0].replace(",", ".")
            if (finding := quietly(parse(joined), wanted, terms)).level >= GRANTED:
                return finding.at_most(GRANTED, "share_in_words", f"equal if {pair[0]} is {joined}")
    return None


def is_algebraic(part: Part) -> bool:
    quantity = part.value.quantity
    is_measured = quantity and ((quantity.unit and quantity.letter != "joined") or quantity.notation or quantity.step)
    is_worded = " " in part.label or has_prose(part.label)
    return part.is_whole and not (part.number or is_measured or part.is_words or part.value.moment or is_worded)
