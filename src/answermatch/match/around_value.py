"""What stands around the value that was read, and may make another of it."""

import re
from itertools import islice

from answermatch.extract.beside import has_a_changer, is_supposed
from answermatch.extract.claims import Claim
from answermatch.extract.hedges import is_converted
from answermatch.extract.reader import Commitment, Reading
from answermatch.match.among_claims import quietly
from answermatch.records import Answer
from answermatch.values import units
from answermatch.values.finding import DIFFERENT, GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, unsure
from answermatch.values.language import ENGLISH, Language
from answermatch.values.scanner import scan
from answermatch.values.value import Value, parse

_TWO_FIGURES = re.compile(
    r"(?<![\d.,])(\d{1,9})(?: (?:chances? )?(?:out of|in) (?:every )?(\d{1,9}(?:[, ]\d{3}){0,3})\b|,\d\d?(?!,?\d))"
)
_TRAILER = re.compile(r"(?<=[mt])[23]\b(?![.,]\d)|(?<=\b\d)[-−](?= charge)")
_NEAR_CHARS = 40


def in_its_surroundings(
    finding: Finding, reading: Reading, found: Commitment, value: Value, wanted: Value, terms: Terms
) -> Finding:
    """It may withdraw a proof, and proves nothing itself."""
    answer = found.answer
    if finding.level < GRANTED:
        finding = _in_its_other_unit(answer, value, wanted, terms) or finding
    if found.claims and finding.level == DIFFERENT:
        finding = _with_its_neighbour(reading.body, found.claims[0], wanted, terms) or finding
    elif finding.level == DIFFERENT and answer.marked and is_supposed(reading.body, answer.span):
        finding = _before_supposing(reading, answer, wanted, terms) or finding
    if value.quantity and _may_be_changed(answer, finding, wanted.text, terms.language):
        return unsure(UNKNOWN, "misread", f"the words beside {answer.text[:40]} may change it")
    return finding


def _in_its_other_unit(answer: Answer, value: Value, wanted: Value, terms: Terms) -> Finding | None:
    """A bare reference may be either figure of "20 m/s = 72 km/h", unless the question sets the unit."""
    given = value.quantity
    if not (answer.span and given and units.meaning(given.unit) and wanted.quantity) or wanted.quantity.unit:
        return None
    around = answer.body[max(0, answer.span[0] - _NEAR_CHARS) : answer.span[1] + _NEAR_CHARS]
    nearby = [value, *(each.value for each in scan(around, terms.language))]
    for other in (parse(text) for each in nearby for text in each.sides or (each.text,)):
        if other.quantity and is_converted(given, other.quantity) and quietly(other, wanted, terms).level == SAME:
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


def _before_supposing(reading: Reading, answer: Answer, wanted: Value, terms: Terms) -> Finding | None:
    """After its answer, a response may go on to say what another question would give."""
    for statement in islice(reading.statements(), 1, 3):
        if quietly(parse(statement.text[: statement.head], terms.language), wanted, terms).level == SAME:
            return unsure(PARTLY, "rival", f"{answer.text[:40]} may only be supposed, and an earlier answer matches")
    return None


def _may_be_changed(answer: Answer, finding: Finding, wanted: str, language: Language) -> bool:
    """A figure that differs still does with "more than" before it, but a word may be half a numeral."""
    if language is ENGLISH or not answer.span or not (finding.level or answer.text[:1].isalpha()):
        return False
    return has_a_changer(answer.body, *answer.span, language) and not language.finds("<changes>", wanted)
