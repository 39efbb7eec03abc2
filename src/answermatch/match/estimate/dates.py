"""Dates, years and periods inside sentences."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from answermatch.match.estimate.case import Case
from answermatch.values.dates import MONTH, Moment, find_moments

Agreement = Literal["same", "vaguer", "within", "same_year", "next_year", "other", "absent"]
_ORDER: tuple[Agreement, ...] = ("same", "vaguer", "within", "same_year", "next_year", "other", "absent")

_YEAR = r"(?:1\d{3}|20\d\d)"
_PERIOD = re.compile(
    rf"(?<![\d.,$])(?:(?P<start>{_YEAR})(?: ?- ?| to | and | until | through )(?P<end>{_YEAR}|\d\d)(?!\d)"
    rf"|(?P<decade>{_YEAR})'?s\b|(?P<year>{_YEAR})(?![\d%]|[.,]\d)|(?P<century>\d\d?)(?:st|nd|rd|th)[ -]century(?! B))",
    re.IGNORECASE,
)
_HAS_MONTH = re.compile(rf"{MONTH}|\d[-/.]\d\d?[-/.]\d", re.IGNORECASE)
_AFTER_A_YEAR = re.compile(r"\W*(?:(?:AD|CE|season|onwards?|present)\W*)?", re.IGNORECASE)
_BEFORE_A_DATE = ("in", "on", "the", "of", "from", "year", "ad", "ce", "between")
_UNBOUNDED = re.compile(r"\b(?:before|after|prior|by|until|since|around|about|approx\w*|circa|ca?)\b|~", re.IGNORECASE)
_MAX_DATES = 30
_MAX_OTHER_WORDS = 2


class Date(NamedTuple):
    """A day, a month or a year, or the years from `year` to `until`."""

    at: int
    end: int
    year: int | None
    month: int | None = None
    day: int | None = None
    until: int | None = None
    is_loose: bool = False
    """A reference says more than the date, as "late 1968" and "before 1592" do."""


class DateEvidence(NamedTuple):
    best: Agreement
    """Of any date in the answer."""
    first: Agreement
    """Of the first date that the question does not give."""
    place: Date | None
    is_exact: bool
    """Every reference is a date, and none is a bound or an approximation."""


def find_dates(text: str) -> list[Date]:
    found = [_date(*hit) for hit in find_moments(text) if hit[0].month] if _HAS_MONTH.search(text) else []
    found = found[:_MAX_DATES]
    for period in _PERIOD.finditer(text):
        if len(found) < 2 * _MAX_DATES:
            found += [d for d in _periods(period) if d.until or not any(f.at <= d.at < f.end for f in found if f.month)]
    return sorted(found, key=lambda date: date.at)


def _date(moment: Moment, at: int, end: int) -> Date:
    return Date(at, end, moment.year, moment.month, moment.day)


def _periods(found: re.Match[str]) -> list[Date]:
    at, end = found.span()
    if found["year"]:
        return [Date(at, end, int(found["year"]))]
    if found["century"]:
        start = int(found["century"]) * 100 - 100
        return [Date(at, end, start, until=start + 99)]
    if found["decade"]:
        start = int(found["decade"])
        return [Date(at, end, start, until=start + (9 if start % 100 or start == 2000 else 99))]
    start, until = int(found["start"]), int((found["start"][:2] + found["end"])[-4:])
    ends = [Date(at, at + 4, start), Date(found.start("end"), end, until)]
    return [Date(at, end, start, until=until), *ends] if until > start else ends[: 1 + (len(found["end"]) == 4)]


@lru_cache(maxsize=4_096)
def as_date(text: str) -> Date | None:
    """The date that a reference is, give or take a word or two such as "late" or "season"."""
    found = find_dates(text) if len(text) < 60 else []
    if not found:
        return None
    date = found[0]
    before, after = text[: date.at], text[date.end :]
    if not date.month and not date.until and not _AFTER_A_YEAR.fullmatch(after):
        return None  # "1500 metres"
    rest = [word for word in re.findall(r"\w+", f"{before} {after}".lower()) if word not in _BEFORE_A_DATE]
    return date._replace(is_loose=bool(rest)) if len(rest) <= _MAX_OTHER_WORDS else None


def compare_dates(case: Case) -> DateEvidence | None:
    """None unless a reference is a date."""
    wanted = [date for alias in case.aliases[:20] if (date := as_date(alias.text))]
    if not wanted:
        return None
    is_exact = len(wanted) == len(case.aliases) and not any(_UNBOUNDED.search(alias.text) for alias in case.aliases)
    asked = {date[2:] for date in find_dates(case.question.text)} - {date[2:] for date in wanted if date.month}
    given = [date for date in find_dates(case.answer.text) if date[2:] not in asked]
    if not given:
        return DateEvidence("absent", "absent", None, is_exact)
    found = [min((_agreement(date, reference) for reference in wanted), key=_ORDER.index) for date in given]
    return DateEvidence(min(found, key=_ORDER.index), found[0], given[0], is_exact)


def _agreement(given: Date, wanted: Date) -> Agreement:
    if given.until or wanted.until:
        if (given.year, given.until) == (wanted.year, wanted.until):
            return "same"
        if given.year is None or wanted.year is None:
            return "other"
        overlap = given.year <= (wanted.until or wanted.year) and wanted.year <= (given.until or given.year)
        return "within" if overlap else "other"
    pairs = [(a, b) for a, b in zip(given[2:5], wanted[2:5], strict=True) if b is not None]
    if all(a == b for a, b in pairs):
        return "within" if wanted.is_loose else "same"
    if all(a in (b, None) for a, b in pairs) and any(a is not None for a, _ in pairs):
        return "vaguer"
    if given.year is None or wanted.year is None:
        return "other"
    return "same_year" if given.year == wanted.year else "next_year" if abs(given.year - wanted.year) == 1 else "other"
