"""Matching plain numbers, measurements and ranges."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from answermatch.match.base import verdict
from answermatch.match.remarks import with_remarks
from answermatch.records import Answer, Reference, Verdict
from answermatch.values.finding import Finding, Terms, best, different, worst
from answermatch.values.numbers import Quantity, parse_number, parse_range
from answermatch.values.quantities import compare_quantities

_EQUAL = Verdict("correct", 1.0, "number", "the values are equal")
_UNEQUAL = Verdict("incorrect", 0.0, "number", "the values differ")
_INTEGER = re.compile(r"(?:\+|(-))?0*(\d*+)", re.ASCII)
_DECIMAL_COMMA = re.compile(r"-?\d+,(?:\d\d?|\d{4,})(?: ?[^\W\d].*| ?\\?%)?")

_UNCERTAIN = re.compile(r"(-?\d++(?:\.\d++)?) ?(?:±|\\pm|\+/-) ?(\d++(?:\.\d++)?)(.*)", re.ASCII)
_RESTATED = re.compile(r"([^()]+) \((?:(?:or|i\.e\.,?) )?([^()]*(?:\d|π|\\pi)[^()]*)\)")
_MAX_ANNOTATED_CHARS = 100


@dataclass(frozen=True, slots=True)
class NumberMatcher:
    """Compares values after converting them to one unit."""

    tolerance: Fraction | None

    def match(self, answer: Answer, reference: Reference) -> Verdict | None:
        given, wanted = answer.text, reference.text
        is_bare = not answer.suffix or not _changes_value(answer.suffix)
        if given == wanted and is_bare:
            return _EQUAL
        # Whole numbers are compared as digits, which is fast and exact at any size.
        if is_bare and (a := _INTEGER.fullmatch(given)) and (b := _INTEGER.fullmatch(wanted)):
            if given[-1].isdigit() and wanted[-1].isdigit() and a[2] == b[2] and (a[1] == b[1] or not a[2]):
                return _EQUAL
            if self.tolerance is None and a[2] + b[2]:
                return _UNEQUAL
        terms = Terms(reference.question, self.tolerance)
        expected = parse_number(wanted)
        finding = _single(answer, expected, terms) if expected else _ranges(given, wanted, terms)
        if finding and expected and (" " in given or " " in wanted) and (number := parse_number(given)):
            finding = with_remarks(finding, (f"{given} {answer.suffix}", wanted), (number, expected), terms)
        return verdict(finding, "number") if finding else None


@lru_cache(maxsize=256)
def _changes_value(suffix: str) -> bool:
    """Whether what follows a box is a scale or a percent sign, and not just a unit."""
    number = parse_number(f"1 {suffix}")
    return number is not None and number.value != 1


def _single(answer: Answer, expected: Quantity, terms: Terms) -> Finding | None:
    text = answer.text
    if text.endswith("!") and answer.rule != "boxed":
        # Outside math, "19!" is more often an exclamation. If that reading fails, the factorial is tried.
        exclaimed = parse_number(text.rstrip("!"))
        finding = compare_quantities(exclaimed, expected, terms) if exclaimed else None
        return finding if finding and finding.score else None
    given = parse_number(text)
    if given is None:
        if _DECIMAL_COMMA.fullmatch(text) and (given := parse_number(text.replace(",", "."))):
            limit = 1.0 if given.unit or given.notation else 0.85
            return compare_quantities(given, expected, terms).at_most(limit, "equal if the comma is a decimal point")
        if annotated := _with_annotation(text, expected, terms):
            return annotated
        return different("a range is not a single value") if expected.value >= 0 and parse_range(text) else None
    finding = compare_quantities(given, expected, terms)
    if answer.suffix and not (given.unit or given.notation) and (full := parse_number(f"{text} {answer.suffix}")):
        with_suffix = compare_quantities(full, expected, terms)
        if full.notation not in ("", "percent") or (expected.unit and with_suffix.sure):
            return with_suffix
        return best(finding, with_suffix)
    return finding


def _with_annotation(text: str, expected: Quantity, terms: Terms) -> Finding | None:
    """A measurement with its uncertainty, as in "2.5 ± 0.1 eV", or restated in another unit, as in "45° (π/4)"."""
    if len(text) > _MAX_ANNOTATED_CHARS:
        return None
    if uncertain := _UNCERTAIN.fullmatch(text):
        centre, spread, unit = uncertain.groups()
        given = parse_number(centre + unit)
        if given and (given.unit or "." in spread) and 4 * Fraction(spread) < abs(Fraction(centre)):
            return compare_quantities(given, expected, terms).at_most(0.8, "equal if ± gives an uncertainty")
    elif (restated := _RESTATED.fullmatch(text)) and (given := parse_number(restated[1])) and given.unit:
        other = parse_number(restated[2])
        if (other.unit not in ("", given.unit) if other else given.unit == "degree") and given.letter != "joined":
            finding = compare_quantities(given, expected, terms)
            if other is None:
                return finding.at_most(0.85, "equal, if the brackets give the same angle")
            is_consistent = compare_quantities(other, expected, terms).score
            return finding if is_consistent else finding.at_most(0.45, "the value in brackets differs")
    return None


def _ranges(given_text: str, wanted_text: str, terms: Terms) -> Finding | None:
    wanted = parse_range(wanted_text)
    if wanted is None:
        return None
    if given := parse_range(given_text):
        return worst(*(compare_quantities(a, b, terms) for a, b in zip(given, wanted, strict=True)))
    single = parse_number(given_text)
    if single is None or (single.value < 0 and "-" in wanted_text):
        return None
    above, below = (compare_quantities(single, end, terms).score for end in wanted)
    if above or below or wanted[0].value <= single.value <= wanted[1].value:
        return Finding(0.35, "the reference is a range, and the answer is one value in it")
    return different("the value is outside the reference's range")
