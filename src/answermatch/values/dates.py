"""Dates and clock times, each with only the fields that were written."""

import calendar
import re

from msgspec import Struct
from msgspec.structs import replace

from answermatch.values.finding import GRANTED, PARTLY, UNKNOWN, Finding, Terms, best, different, same, unsure, worst
from answermatch.values.markup import is_surely_formula, plain, unwrap


class Moment(Struct, frozen=True):
    year: int | None = None
    month: int | None = None
    day: int | None = None
    seconds: float | None = None
    """Since midnight."""
    twelve_hour: bool = False
    """The time has no am or pm, and could be either."""
    swappable: bool = False
    """Written as 03/04/2021, and taken month first."""
    offset: int | None = None
    """Seconds ahead of UTC."""
    any_century: bool = False
    """The year is written with two digits."""


MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
)
_NTH = r"(?:\^?\{? ?(?:st|nd|rd|th)\}?)?"
_WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thur?s?|fri|sat(?:ur)?|sun)(?:day)?\b[,.]? (?:the )?)?"
_DATE = (
    r"(?P<y1>\d{4}) ?[-/.年년] ?(?P<m1>\d\d?) ?[-/.月월] ?(?P<d1>\d\d?)(?!\d)[日일]?"
    r"|(?P<y6>\d{4})[年년] ?(?P<m6>\d\d?)[月월]"
    r"|(?P<first>\d\d?)(?P<sep>[-/]|\. ?)(?P<second>\d\d?)(?P=sep)(?P<y2>\d{4}|(?<=/)\d\d)(?!\d)"
    rf"|(?P<d3>\d\d?){_NTH}\.?[ -](?:of )?(?P<m3>{MONTH})(?:\.? ?,?[ -]?(?P<y3>\d{{3,4}})(?!\d))?"
    rf"|(?P<m4>{MONTH})\.? (?:the )?(?P<d4>\d\d?)(?![\d:]){_NTH}(?:(?: ?, ?| )(?:of |in |AD )?(?P<y4>\d{{3,4}})(?!\d))?"
    rf"|(?P<m5>{MONTH})\.?(?: ?, ?| of | )(?P<y5>\d{{4}})(?!\d)"
)
_ZONES = {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2, "JST": 9}
_HALF = r"(?:[ap]\.? ?m\b\.?|in the (?:morning|afternoon|evening)\b)"
_TIME = (
    rf"(?:(?P<hour>\d\d?)(?:(?: ?: ?|(?-i:h)|\.(?=\d\d ?{_HALF}))"
    r"(?P<minute>[0-5]\d(?:\.\d{1,3})?)(?::(?P<sec>[0-5]\d(?:\.\d{1,6})?))?(?![\d:])"
    rf"|(?= ?(?:{_HALF}|o'clock)))"
    rf"(?: ?o'clock)?(?: ?(?P<half>{_HALF}))?|(?:12 )?(?P<named>noon|midnight)\b)"
    rf"(?P<zone>Z\b| ?(?:UTC|GMT)\b(?:[+-]\d\d?(?::\d\d)?)?| (?-i:{'|'.join(_ZONES)})\b|(?<=:\d\d:\d\d)[+-]\d\d:\d\d)?"
)
MOMENT = re.compile(rf"(?:{_WEEKDAY}(?:{_DATE}))?(?:(?:T|,? (?:at )?)?(?<!\d){_TIME})?", re.IGNORECASE)
_LEAD = re.compile(r"(?:(?:on|in|at|the) )*", re.IGNORECASE)
_DAY_FIRST = re.compile(r"dd[-/.]mm", re.IGNORECASE)
_MONTH_FIRST = re.compile(r"mm[-/.]dd", re.IGNORECASE)
MAY_HOLD_ONE = re.compile(
    r"(?-i:(?=[\dADFJMNOSadfjmnos]))"
    rf"(?:\d(?: ?[-/.] ?\d\d? ?[-/.] ?\d| ?: ?\d\d| ?[年년]|h\d\d| ?{_HALF}| ?o.clock)|\b(?:{MONTH}|noon|midnight))",
    re.IGNORECASE,
)
_DAY = 86_400


def parse_moment(text: str) -> Moment | None:
    """The date or time that the whole text stands for."""
    if len(text) > 100 or is_surely_formula(text):
        return None
    text = plain(unwrap(text))
    if not MAY_HOLD_ONE.search(text):
        return None
    text = unwrap(_LEAD.sub("", text, count=1))
    found = MOMENT.fullmatch(text)
    return _moment(found) if found and text else None


def _moment(found: re.Match[str]) -> Moment | None:
    def field(letter: str) -> str | None:
        return next((value for name, value in groups.items() if value and len(name) == 2 and name[0] == letter), None)

    groups = found.groupdict()
    year_text, month_text, day_text = field("y"), field("m"), field("d")
    year, day = int(year_text) if year_text else None, int(day_text) if day_text else None
    month = None
    if month_text:
        month = int(month_text) if month_text.isdigit() else _month_number(month_text)
    swappable = False
    if groups["first"]:
        month, day = int(groups["first"]), int(groups["second"])
        if month > 12 or ("." in groups["sep"] and day <= 12):
            month, day = day, month
        else:
            swappable = day <= 12 and day != month
        if year is not None and year < 100:
            year += 2000 if year < 50 else 1900
    if month is not None and not 1 <= month <= 12:
        return None
    if month and day is not None and not 1 <= day <= calendar.monthrange(year or 2000, month)[1]:
        return None
    seconds, twelve_hour = _clock(groups)
    if seconds is not None and seconds > _DAY:
        return None
    return Moment(year, month, day, seconds, twelve_hour, swappable, _offset(groups["zone"]), len(year_text or "") == 2)


def _month_number(name: str) -> int:
    return next((index for index, short in enumerate(MONTH_NAMES, 1) if name.casefold().startswith(short)), 0)


def _clock(groups: dict[str, str | None]) -> tuple[float | None, bool]:
    if groups["named"]:
        return 12 * 3600 if groups["named"].lower() == "noon" else 0, False
    written, half = groups["hour"], groups["half"]
    if not written:
        return None, False
    hour = int(written)
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half[0] not in "aA" and "morning" not in half.lower())
    twelve_hour = not half and 1 <= hour <= 12 and written[0] != "0"
    return hour * 3600 + float(groups["minute"] or 0) * 60 + float(groups["sec"] or 0), twelve_hour


def _offset(zone: str | None) -> int | None:
    if not zone:
        return None
    if zone.strip() in _ZONES:
        return _ZONES[zone.strip()] * 3600
    shift = re.search(r"([+-])(\d+)(?::(\d+))?", zone)
    return (int(shift[2]) * 3600 + int(shift[3] or 0) * 60) * (-1 if shift[1] == "-" else 1) if shift else 0


def compare_moments(answer: Moment, reference: Moment, terms: Terms) -> Finding:
    """The answer must give every field that the reference gives, and may give more."""
    if reference.seconds is None:
        return _dates(answer, reference, terms)
    if reference.day and not reference.seconds and answer.seconds is None:
        return _dates(answer, reference, terms).at_most(GRANTED, "misprint", "equal if midnight only fills a timestamp")
    if answer.offset is not None and reference.offset is not None and answer.offset != reference.offset:
        period = None if answer.year and reference.year else _DAY
        gap = _instant(answer) - _instant(reference)
        return different("the times differ") if (gap % period if period else gap) else same("the same instant")
    clock = _times(answer, reference, terms)
    return worst(clock, _dates(answer, reference, terms)) if reference.month else clock


def _instant(moment: Moment) -> float:
    midnight = calendar.timegm((moment.year or 2000, moment.month or 1, moment.day or 1, 0, 0, 0))
    return midnight + (moment.seconds or 0) - (moment.offset or 0)


def _times(answer: Moment, reference: Moment, terms: Terms) -> Finding:
    if answer.seconds is None or reference.seconds is None:
        return unsure(UNKNOWN, "no_time", "the answer gives no time of day")
    gap = (answer.seconds - reference.seconds) % _DAY
    if gap == 0:
        return same("the same time")
    if gap == _DAY // 2 and (answer.twelve_hour or reference.twelve_hour) and not terms.asks("24[- ]h"):
        return unsure(GRANTED, "twelve_hour", "the same time on a twelve-hour clock, but one side has no am or pm")
    return different("the times differ")


def _dates(answer: Moment, reference: Moment, terms: Terms) -> Finding:
    gap = answer.year - reference.year if answer.year and reference.year else 0
    if gap and not gap % 100 and (answer.any_century or reference.any_century):
        finding = _dates(replace(answer, year=reference.year), reference, terms)
        return finding.at_most(GRANTED, "day_first", "the same date if a year of two digits is in another century")
    if answer.swappable == reference.swappable or _MONTH_FIRST.search(terms.question):
        return _fields(answer, reference, terms)
    swapped = _fields(_swap(answer), _swap(reference), terms)
    if _DAY_FIRST.search(terms.question):
        return swapped
    return best(
        _fields(answer, reference, terms),
        swapped.at_most(GRANTED, "day_first", "the same date only if the day is written first"),
    )


def _swap(moment: Moment) -> Moment:
    return Moment(moment.year, moment.day, moment.month) if moment.swappable else moment


def _fields(answer: Moment, reference: Moment, terms: Terms) -> Finding:
    missing = []
    for name in ("year", "month", "day"):
        given, wanted = getattr(answer, name), getattr(reference, name)
        if wanted is not None and given is None:
            missing.append(name)
        elif wanted is not None and given != wanted:
            return different(f"the {name} differs")
    if not missing:
        return same("the same date")
    lacks = f"the answer gives no {' or '.join(missing)}"
    if not ((answer.year and reference.year) or (answer.month and reference.month)):
        return unsure(UNKNOWN, "no_field", lacks)
    asked = {name for name in ("year", "month", "day") if terms.asks(f"<{name}>")}
    if not asked.isdisjoint(missing):
        return unsure(PARTLY, "no_asked_field", f"{lacks}, which the question asks for")
    return unsure(GRANTED if asked else PARTLY, "no_field", lacks)
