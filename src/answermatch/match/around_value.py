"""What stands around the value that was read, and may make another of it."""

import re

from answermatch.extract.beside import has_a_changer
from answermatch.extract.choosing import agree, is_afterthought
from answermatch.extract.claims import Claim
from answermatch.extract.commitment import Commitment
from answermatch.extract.hedges import is_converted, two_ways
from answermatch.extract.markers import formula_around
from answermatch.extract.question import asked
from answermatch.extract.reader import Reading
from answermatch.match.among_claims import MAX_COMPARED, quietly
from answermatch.records import Answer
from answermatch.values import units
from answermatch.values.compare import compare_values
from answermatch.values.dates import MONTH
from answermatch.values.finding import DIFFERENT, GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, best, unsure
from answermatch.values.language import ENGLISH, Language, any_of
from answermatch.values.number_words import SINGLE_WORDS
from answermatch.values.numbers import Quantity
from answermatch.values.scanner import scan
from answermatch.values.text import words_of
from answermatch.values.value import Value, parse

_COUNT = rf"\b{any_of(SINGLE_WORDS)}\b"
_TWO_FIGURES = (
    rf"(?<![\d.,])(\d{{1,9}}|{_COUNT})(?:[ -](?:chances? )?(?:out of|in|to)[ -](?:every )?"
    rf"(\d{{1,9}}(?:[, ]\d{{3}}){{0,3}}\b|{_COUNT})|(?<=\d),\d\d?(?!,?\d))"
)
_TRAILER = re.compile(r"(?<=[mt])([23])\b(?![.,]\d)|(?<=\b\d)([-−])(?= charge|[.,;)]|$)|(?<=\d)(?<!\d{3})!")
_WITH_TOTAL_OR_SIGN = re.compile(
    r"(?P<part>[\d.]+) ?/ ?(?P<total>\d+)(?P<counted> [a-z]+)?|(?:±|\\pm|\+/-) ?(?P<margin>.+)"
)
_DAY, _JOIN = r"\d\d?(?:st|nd|rd|th)?", "(?: ?[-–] ?| (?:to|through|until|or) )"
_DATE_BEFORE = re.compile(rf"\b((?:{_DAY} )?{MONTH}(?: {_DAY})?|{_DAY}){_JOIN}$", re.IGNORECASE)
_DAY_AFTER = re.compile(rf"{_JOIN}({_DAY})\b")
_UNREAD_UNIT = re.compile(
    r" (?!and/)([a-z]{1,2}[A-Z][A-Za-z]{0,2}|[A-Za-z]{1,4}/[A-Za-z]{1,4}|(?i:[b-df-hj-np-tv-xz]){2,5})\b"
)
_NEXT_WORD = re.compile(r"^[$*]* ([a-z]+)")
_SCORED = r"\b(?:score|rating|rate (?:the|this|it))\b"
_ASKS_FOR_A_MARGIN = "margin of error|uncertainty|deviation|tolerance"
_NEAR_CHARS = 40


def in_its_surroundings(
    finding: Finding, reading: Reading, found: Commitment, value: Value, wanted: Value, terms: Terms
) -> Finding:
    """It may withdraw a proof, and proves nothing itself."""
    answer = found.answer
    if finding.level < GRANTED:
        finding = _in_its_other_unit(answer, value, wanted, terms) or finding
    if finding.level < GRANTED and not value.text.isdigit():
        finding = _by_its_figure(answer, value, wanted, terms) or finding
    if found.claims and finding.level == DIFFERENT:
        finding = _with_its_neighbour(found.claims[0], wanted, terms) or finding
    if found.claims and finding.level == SAME:
        finding = _with_an_unread_unit(found.claims[0], wanted) or finding
    if found.claims and finding.level >= GRANTED:
        finding = _as_a_difference(finding, found.claims[0], wanted, terms)
    if finding.sure and found.claims and value.moment:
        finding = _with_its_other_day(finding, found.claims[0], wanted, terms) or finding
    if finding.sure and answer.marked:
        finding = _despite_its_marker(finding, reading, found, value, wanted, terms) or finding
    if answer.rule == "boxed" and answer.span and (formula := formula_around(answer.body, answer.span[0])):
        whole, reason = compare_values(parse(formula), wanted, terms), f"the box is only a part of {formula[:60]}"
        return best(whole.at_most(GRANTED, "aside", reason), finding.at_most(GRANTED, "changed", reason))
    if value.quantity and _may_be_changed(answer, finding, wanted.text, terms.language):
        return unsure(UNKNOWN, "misread", f"the words beside {answer.text[:40]} may change it")
    return finding


def _in_its_other_unit(answer: Answer, value: Value, wanted: Value, terms: Terms) -> Finding | None:
    """A reference may be either figure of "$5 million, or 12%", and a bare one either of "20 m/s = 72 km/h"."""
    given = value.quantity
    if not (answer.span and given and wanted.quantity):
        return None
    around = answer.body[max(0, answer.span[0] - _NEAR_CHARS) : answer.span[1] + _NEAR_CHARS]
    pairs = two_ways(around, terms.language)
    ways = [each for pair in pairs if any(agree(value, one) for one in pair) for each in pair]
    may_be_a_percent = "%" in around and not given.notation and abs(100 * given.value - wanted.quantity.value) < 1
    if not wanted.quantity.unit and (units.meaning(given.unit) or may_be_a_percent):
        nearby = [value, *(each.value for each in scan(around, terms.language))]
        sides = (parse(text) for each in nearby for text in each.sides or (each.text,))
        ways += [each for each in sides if each.quantity and _is_restated(given, each.quantity)]
    way = next((each for each in ways if quietly(each, wanted, terms).level == SAME), None)
    return unsure(GRANTED, "unknown_unit", f"the answer is also given as {way.text[:40]}") if way else None


def _is_restated(given: Quantity, other: Quantity) -> bool:
    return is_converted(given, other) or (other.notation == "percent" and other.value == given.value)


def _by_its_figure(answer: Answer, value: Value, wanted: Value, terms: Terms) -> Finding | None:
    """A score or a count may come with its total, as in "4/5", and a margin with its ±."""
    found = _WITH_TOTAL_OR_SIGN.fullmatch(value.result.text)
    if not found or quietly(parse(figure := found["part"] or found["margin"]), wanted, terms).level < SAME:
        return None
    if found["total"]:
        ask, start = asked(terms.question, terms.language), answer.span[0] if answer.span else 0
        is_counted = ask.wants == "count" and bool(found["total"] in ask.figures or found["counted"])
        is_meant = is_counted or terms.asks(_SCORED) or ENGLISH.finds(_SCORED, answer.body[max(0, start - 12) : start])
    else:
        is_meant = terms.asks(_ASKS_FOR_A_MARGIN)
    reason = f"equal if {found[0][:40]} only gives {figure[:40]}"
    if is_meant:
        return unsure(GRANTED, "aside", reason)
    may_be_a_score = answer.rule == "conclusion" and found["total"] and value.quantity and value.quantity.value <= 1
    return unsure(UNKNOWN, "misread", reason) if may_be_a_score else None


def _with_its_neighbour(chosen: Claim, wanted: Value, terms: Terms) -> Finding | None:
    """Two figures may be one: "3 out of 16" a fraction, and "3,5" a decimal. A sign, a power or a ! may trail one."""
    if trailer := _TRAILER.match(chosen.body, chosen.end):
        text = chosen.value.result.text
        whole = f"{text}^{trailer[1]}" if trailer[1] else f"-{text}" if trailer[2] else f"{text}!"
        finding = compare_values(parse(whole), wanted, terms)
        return finding.at_most(GRANTED, "unknown_unit", f"equal if that is {whole[:40]}") if finding.level else None
    for pair in ENGLISH.pattern(_TWO_FIGURES).finditer(chosen.body, max(0, chosen.start - 30), chosen.end + 30):
        if pair.start() < chosen.end and chosen.start < pair.end():
            figures = (str(SINGLE_WORDS.get(each.lower(), re.sub("[, ]", "", each))) for each in pair.groups())
            joined = "/".join(figures) if pair[2] else pair[0].replace(",", ".")
            if (finding := quietly(parse(joined), wanted, terms)).level >= GRANTED:
                return finding.at_most(GRANTED, "share_in_words", f"equal if {pair[0]} is {joined}")
    return None


def _with_an_unread_unit(chosen: Claim, wanted: Value) -> Finding | None:
    """A figure may lack the reference's unit, but the scanner leaves out one that it does not know, such as dBm."""
    given, unit = chosen.value.quantity, wanted.quantity.unit if wanted.quantity else ""
    own = _UNREAD_UNIT.match(chosen.body, chosen.end) if unit and given and not given.unit else None
    return unsure(UNKNOWN, "unknown_unit", f"the figures agree, but {own[1]} need not be {unit}") if own else None


def _as_a_difference(finding: Finding, chosen: Claim, wanted: Value, terms: Terms) -> Finding:
    """ "Anna is 5 years older" gives no age. Where it lacks a word of the question, that may name the difference."""
    given, meant = chosen.value.quantity, wanted.quantity
    if not (given and meant and terms.question) or meant.direction or meant.value < 0:
        return finding
    after = _NEXT_WORD.findall(chosen.body[chosen.end : chosen.end + _NEAR_CHARS])
    if not given.direction and ENGLISH.words("relative").isdisjoint(chosen.value.text.split() + after):
        return finding
    ask = asked(terms.question, terms.language)
    if not ENGLISH.words("relative change rise fall").isdisjoint(ask.sentence.words + words_of(wanted.text).words):
        return finding
    said, text = words_of(chosen.said).stems, chosen.value.text[:40]
    if all(any(each.startswith(stem) for each in said) for stem in ask.stems - {"many", "much"}):
        return finding.at_most(UNKNOWN, "changed", f"{text} is a difference, and none is asked for")
    return finding.at_most(GRANTED, "governed", f"equal if the question asks for a difference, as {text} is")


def _with_its_other_day(finding: Finding, chosen: Claim, wanted: Value, terms: Terms) -> Finding | None:
    """Two dates share their words in "11–12 June 2019", "March to May 2019" and "March 20 or 21"."""
    words = chosen.value.text.split()
    if before := _DATE_BEFORE.search(chosen.body, max(0, chosen.start - _NEAR_CHARS), chosen.start):
        other = " ".join([before[1], *words[len(before[1].split()) :]])
    elif len(words) == 2 and (after := _DAY_AFTER.match(chosen.body, chosen.end)):
        other = f"{words[0]} {after[1]}"
    else:
        return None
    is_one_of_them = (quietly(parse(other), wanted, terms).level == SAME) != (finding.level == SAME)
    return unsure(GRANTED, "aside", f"the response has {other} and {chosen.value.text}") if is_one_of_them else None


def _despite_its_marker(
    finding: Finding, reading: Reading, found: Commitment, value: Value, wanted: Value, terms: Terms
) -> Finding | None:
    """A response may go on from its marked value to another, or leave an earlier marked one standing."""
    answer, is_right = found.answer, finding.level == SAME
    rivals = [parse(statement.text[: statement.head], terms.language) for statement in reading.still_standing(answer)]
    later = [claim for claim in reading.claims_after(answer) if all(claim.start > own.start for own in found.claims)]
    if not is_right:
        rivals += [claim.value for claim in later[-MAX_COMPARED:] if "given" not in claim.cues]
    elif later and is_afterthought(later[-1]) and not any(agree(claim.value, value) for claim in later):
        rivals.append(later[-1].value)
    for rival in rivals:
        if quietly(rival, wanted, terms).level == (DIFFERENT if is_right else SAME):
            reason = f"{answer.text[:40]} is marked, but the response also states {rival.text[:40]}"
            return unsure(GRANTED if is_right else PARTLY, "rival", reason)
    return None


def _may_be_changed(answer: Answer, finding: Finding, wanted: str, language: Language) -> bool:
    """A figure that differs still does with "more than" before it, but a word may be half a numeral."""
    if language is ENGLISH or not answer.span or not (finding.level or answer.text[:1].isalpha()):
        return False
    return has_a_changer(answer.body, *answer.span, language) and not language.finds("<changes>", wanted)
