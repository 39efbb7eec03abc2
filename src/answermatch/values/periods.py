"""Two values of which one is a date, a time or a range."""

import re
from fractions import Fraction

from answermatch.values import units
from answermatch.values.dates import Moment, compare_moments
from answermatch.values.finding import GRANTED, PARTLY, UNKNOWN, Finding, Terms, best, different, same, unsure, worst
from answermatch.values.numbers import Quantity, parse_number, parse_range
from answermatch.values.quantities import compare_quantities
from answermatch.values.text import opposite, words_of
from answermatch.values.value import Value

ASKS_FOR_A_RATIO = r"\bratios?\b|odds|比"
_ASKS_FOR_TWO = r"interval|range|domain|bounds|limits|values|vector|list|array|coordinates"
_DECIMALS = re.compile(r"\[(-?\d++\.\d++), ?(-?\d++\.\d++)\]")
_NARROW = Fraction(1, 5)
_SEASON = re.compile(r"[12]\d{3}/\d\d(?:\d\d)?")


def as_dates(answer: Value, reference: Value, terms: Terms) -> Finding | None:
    def moment(value: Value) -> Moment | None:
        year = value.text.rstrip("年년")
        return value.moment or (Moment(int(year)) if len(year) in (3, 4) and year.isdecimal() else None)

    given, wanted = moment(answer), moment(reference)
    if given and wanted:
        if not (given.month or given.year) and terms.asks(ASKS_FOR_A_RATIO):
            return None
        if not (given.month or wanted.month or wanted.seconds is not None):
            return None
        finding = compare_moments(given, wanted, terms)
        if finding.level and (days := _other_weekdays(answer.text, reference.text)):
            reason = "the dates agree, but {} is not {}".format(*map(str.title, days))
            return finding.at_most(UNKNOWN, "other_frame", reason)
        return finding
    clock, other = (given, reference) if given else (wanted, answer)
    if clock and clock.year and other.ends:
        year = Value(str(clock.year), Quantity(Fraction(clock.year)))
        return as_ranges(*((year, reference) if given else (answer, year)), terms)
    if (
        clock
        and not clock.month
        and other.text.isdecimal()
        and ((clock.seconds or 0) / 3600 - int(other.text[:9])) % 12 == 0
    ):
        return unsure(GRANTED, "twelve_hour", "equal if the bare number is the hour")
    seconds = other.quantity and other.quantity.unit and units.conversion(other.quantity.unit, "s")
    if clock and clock.seconds is not None and other.quantity and isinstance(seconds, tuple):
        # A duration on a clock may be hours and minutes, or minutes and seconds.
        length, shown = other.quantity.value * seconds[0], Fraction(f"{clock.seconds:.6f}")
        if length == shown:
            return same("the same length of time")
        return (
            unsure(GRANTED, "duration", "equal as minutes and seconds")
            if 60 * length == shown
            else different("the lengths of time differ")
        )
    return (
        unsure(UNKNOWN, "date_and_number", "one side is a date and the other is not") if clock and clock.month else None
    )


def _other_weekdays(given: str, wanted: str) -> tuple[str, str] | None:
    return opposite(set(words_of(given).words), set(words_of(wanted).words)) if "day" in wanted else None


def _as_season(value: Value) -> Value:
    """Beside a range, 1998/99 is no fraction."""
    ends = parse_range(value.text.replace("/", "-")) if _SEASON.fullmatch(value.text) else None
    return Value(value.text, ends=ends) if ends and ends[1].value - ends[0].value == 1 else value


def in_narrow_interval(answer: Value, reference: Value, terms: Terms) -> Finding | None:
    """A key may give the decimals that it accepts as "[3.1, 3.3]"."""
    found = _DECIMALS.fullmatch(reference.text)
    low, high = map(parse_number, found.groups()) if found else (None, None)
    if not (low and high and 0 < high.value - low.value < abs(low.value) * _NARROW):
        return None
    if terms.wants_several or terms.asks(_ASKS_FOR_TWO):
        return None
    return as_ranges(answer.result, Value("", ends=(low, high)), terms)


def as_ranges(answer: Value, reference: Value, terms: Terms) -> Finding | None:
    answer, reference = (_as_season(side) for side in (answer, reference))
    given, ends = answer.quantity, reference.ends
    if given and answer.ends and reference.quantity:
        finding = compare_quantities(given, reference.quantity, terms)
        return (
            finding
            if answer.ends == ends
            else finding.at_most(GRANTED, "uncertainty", "equal if ± gives an uncertainty")
        )
    if answer.ends and ends:
        finding = worst(*(compare_quantities(a, b, terms) for a, b in zip(answer.ends, ends, strict=True)))
        overlap = answer.ends[0].value < ends[1].value and ends[0].value < answer.ends[1].value
        return finding if finding.level or not overlap else unsure(PARTLY, "ranges_overlap", "the ranges overlap")
    if given and ends and not (given.value < 0 and "-" in reference.text[1:]):
        conversion = units.conversion(given.unit, ends[0].unit) if given.unit and ends[0].unit else True
        size = given.scaled(*conversion).value if isinstance(conversion, tuple) else given.value
        if conversion is False or not ends[0].value <= size <= ends[1].value:
            outside = different("the value is outside the reference's range")
            return (
                best(outside, compare_quantities(given, reference.quantity, terms)) if reference.quantity else outside
            )
        if reference.quantity:
            return same("the value is in the range that the reference accepts")
        return unsure(PARTLY, "in_range", "the reference is a range, and the answer is one value in it")
    if answer.ends and reference.quantity and reference.quantity.value >= 0:
        if reference.year and answer.ends[0].value <= reference.year <= answer.ends[1].value:
            return unsure(PARTLY, "year_in_range", "the answer is a span of years that holds the reference")
        if " to " in answer.text and answer.ends[0].value == answer.ends[1].value * reference.quantity.value:
            return unsure(GRANTED, "share_in_words", f"equal if {answer.text[:40]} is a ratio")
        return different("a range is not a single value")
    return None
