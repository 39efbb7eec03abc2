"""Numbers and measurements inside phrases, such as "4.02 g of Ag and 1.19 g of Cu"."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from answermatch.match.estimate.case import Case
from answermatch.match.estimate.dates import as_date, find_dates
from answermatch.match.estimate.lexicon import FUNCTION_WORDS
from answermatch.values import units
from answermatch.values.finding import Terms
from answermatch.values.number_words import SCALES, SINGLE_WORDS
from answermatch.values.numbers import Quantity, parse_number
from answermatch.values.quantities import compare_quantities

Agreement = Literal["same", "rounded", "rescaled", "near", "other"]
_ORDER: tuple[Agreement, ...] = ("same", "rounded", "rescaled", "near", "other")

_SPELLED = "|".join(word for word in SINGLE_WORDS if word not in ("first", "second"))
_UNIT_NAME = r"[A-Za-zµμΩ°]{1,14}+(?: ?\^ ?[{(]?-?\d[})]?)?"
_FIGURE = re.compile(
    r"(?=[-.\d$€£¥₹U]|\b[A-Za-z])"  # only a shortcut past the places where no figure starts
    r"(?P<number>(?:(?<![^\s(=:~≈])-)?(?:(?:US\$|[$€£¥₹] ?)-?)?(?<![A-Z\d._^{])(?<!\^-)(?<!\{-)"
    r"(?:(?:\d{1,3}(?:,\d{3})++(?!\d)|\d{1,40}+)(?:\.\d{1,40}+)?|\.\d{1,40}+)"
    r"(?:[eE][+-]?\d{1,2}(?!\d)| ?[×x*·] ?10 ?\^ ?[{(]? ?[+-]?\d{1,2}(?!\d)(?: ?[})])?|/\d{1,9}+(?![./]))?"
    rf"(?!(?:,\d)*+-[a-z(]{{4}}(?<!inch|year)|\d)|\b(?i:{_SPELLED})\b(?! of\b)|\b(?:once|twice)\b)"
    rf"(?P<scale> ?(?:{'|'.join(SCALES)}|bn|mn)s?\b|[KMB]\b| ?(?:%|per ?cent\b))?"
    rf"(?P<unit>[ -]?(?:degrees? (?=[CFK]))?{_UNIT_NAME}"
    rf"(?:(?: ?[/·] ?| per |-| (?=[A-Za-z]{{1,3}}\^)){_UNIT_NAME}){{0,4}})?"
)
_NAMED_UNIT = re.compile(
    r"(?:kilo|milli|centi|micro|nano|pico|mega|giga)?(?:met(?:er|re)|gram"
    r"|lit(?:er|re)|second|joule|watt|volt|amp(?:ere)?"
    r"|farad|coulomb|newton|hertz|ohm|pascal|mole|calorie|byte)s?|(?:inch"
    r"|feet|foot|mile|yard|pound|ounce|ton|minute|hour|day"
    r"|week|month|year|degree|kelvin|radian|gallon|dollar|euro|cent)(?:e?s)?|°[CFK]?|Ω"
)
_ITEM_NUMBER = re.compile(r"(?:^|(?<=\s))(?:\(\d\d?\)|\d\d?\))(?= )|^\d\d?\.(?= )", re.MULTILINE)
_ROUGH = re.compile(r"\b(?:about|around|approx\w*|roughly)\b|~", re.IGNORECASE)
_CONVERTED = re.compile(r"(\S{1,20} ?[A-Za-z°]{0,12}) \(\d[^()]{1,30}\)")
"""A measurement with its conversion in brackets."""
_TIMES = {"once": "1", "twice": "2"}
_WORD = re.compile(r"[^\W\d_]{2,}")
_ASKED_SCALE = re.compile(r"\b(thousand|million|billion)s\b", re.IGNORECASE)
_OPERATOR = re.compile(r"[\\^+*/]|\w\(|=(?! ?[-$]?\d)")
_LONG_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{4,}")
_NO_FIGURE = re.compile(r"\b(?:10-[KQ]|8-K|[Pp]age \d+|\d[ -]year(?= av)|FY ?\d\d(?:\d\d)?|\d decimals?)\b")
_RESCALINGS = tuple(Fraction(10) ** power for power in (-9, -6, -3, -2, 2, 3, 6, 9))
_ROUNDING_SLIP = Fraction(1, 100)
_NEAR = Fraction(8, 100)
_LARGE = 1_000
_MAX_FIGURES, _MAX_ALIASES = 24, 6


class Figure(NamedTuple):
    at: int
    end: int
    quantity: Quantity


class FigureEvidence(NamedTuple):
    """How the answer's figures meet those of one reference."""

    reference: str
    wanted: list[Figure]
    given: list[Figure]
    """The answer's, less those that it only repeats from the question."""
    table: list[list[Agreement]]
    """For each wanted figure, its agreement with each given one."""
    rest: str
    """The reference without its figures and their units."""

    @property
    def other_words(self) -> int:
        return sum(word.lower() not in FUNCTION_WORDS for word in _WORD.findall(self.rest))

    @property
    def best(self) -> list[Agreement]:
        return [min(row, key=_ORDER.index, default="other") for row in self.table]

    @property
    def is_in_range(self) -> bool:
        """Whether the reference is a rough figure, and the answer's first two lie on either side of it."""
        if len(self.wanted) > 1 or len(self.given) < 2 or not _ROUGH.search(self.reference):
            return False
        return self.given[0].quantity.value < self.wanted[0].quantity.value < self.given[1].quantity.value

    @property
    def in_order(self) -> bool:
        """Whether the answer has the same figures and no others, one for one."""
        return len(self.given) == len(self.wanted) and all(row[at] == "same" for at, row in enumerate(self.table))


def find_figures(text: str) -> list[Figure]:
    """Those at both ends, where there are many."""
    for pattern in (_ITEM_NUMBER, _NO_FIGURE):
        text = pattern.sub(lambda item: " " * len(item.group()), text)
    found = list(islice(_FIGURE.finditer(text), 2_000))
    if len(found) > _MAX_FIGURES:
        found = found[: _MAX_FIGURES // 2] + found[-_MAX_FIGURES // 2 :]
    return [figure for hit in found if (figure := _figure(hit))]


def _figure(hit: re.Match[str]) -> Figure | None:
    number = _TIMES.get(hit["number"], hit["number"].lower()) + (hit["scale"] or "")
    unit = (hit["unit"] or "").lstrip(" -")
    name = re.split(r"[ /·^-]", unit)[0]
    is_unit = name != "in" and (name in units.SYMBOLS or name in units.LETTERS or _NAMED_UNIT.fullmatch(name))
    if is_unit and (measured := parse_number(f"{number} {unit.replace('-', ' ')}")):
        return Figure(hit.start(), hit.end(), replace(measured, letter=""))
    quantity = parse_number(number)
    return Figure(hit.start(), max(hit.end("number"), hit.end("scale")), quantity) if quantity else None


def _undated(text: str) -> list[Figure]:
    """Without the parts of dates. "1500 metres" is no year."""
    figures = find_figures(text)
    dates = find_dates(text) if figures else []
    return [f for f in figures if f.quantity.unit or not any(date.at <= f.at < date.end for date in dates)]


@lru_cache(maxsize=4_096)
def _known_figures(text: str) -> list[Figure]:
    return _undated(text) or find_figures(text)


def is_word_problem(question: str) -> bool:
    """Whether the question gives figures to calculate with."""
    return sum(question[figure.end - 1].isdigit() or question[figure.at].isdigit() for figure in _undated(question)) > 1


def is_formula(text: str) -> bool:
    return len(_OPERATOR.findall(text)) > len(_LONG_WORD.findall(text)) and any(map(str.isalnum, text))


def compare_figures(case: Case) -> FigureEvidence | None:
    """For the reference that is met best. None unless one has a figure that is no date."""
    with_figures = (a.text for a in case.aliases if _known_figures(a.text) and not as_date(a.text))
    references = list(islice(with_figures, _MAX_ALIASES))
    references += [own[1] for text in references if (own := _CONVERTED.fullmatch(text)) and _known_figures(own[1])]
    if not references:
        return None
    asked = {figure.quantity.value for figure in _known_figures(case.question.text)}
    has_dates_too = not all(map(_undated, references)) or any("century" in text for text in references)
    given = (find_figures if has_dates_too else _undated)(case.answer.text)
    found = [_evidence(reference, given, asked, case.terms) for reference in references]
    return min(found, key=lambda e: (sum(map(_ORDER.index, e.best)) / len(e.best), e.other_words))


def _evidence(reference: str, given: list[Figure], asked: set[Fraction], terms: Terms) -> FigureEvidence:
    wanted = _known_figures(reference)
    repeated = asked - {figure.quantity.value for figure in wanted}
    given = [figure for figure in given if figure.quantity.value not in repeated]
    table = [[_agreement(figure.quantity, one.quantity, terms) for figure in given] for one in wanted]
    ends = [0, *(at for figure in wanted for at in figure[:2]), len(reference)]
    rest = " ".join(reference[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True))
    return FigureEvidence(reference, wanted, given, table, rest)


def _agreement(given: Quantity, wanted: Quantity, terms: Terms) -> Agreement:
    readings = [given, *_in_asked_scale(given, wanted, terms.question)]
    score = max(compare_quantities(reading, wanted, terms).score for reading in readings)
    if score == 1:
        return "same"
    if score >= 0.25 or (terms.tolerance is None and any(_is_padded(wanted, reading) for reading in readings)):
        return "rounded"
    if not wanted.value or (given.unit and wanted.unit and given.unit != wanted.unit):
        return "other"
    ratios = [reading.value / wanted.value for reading in readings]
    gap = min(abs(ratio - 1) for ratio in ratios)
    # A stated tolerance has already said how far off a figure may be.
    if terms.tolerance is None and gap < _ROUNDING_SLIP and (given.step or wanted.step or given.face):
        return "rounded"
    may_be_scaled = given.face or wanted.face or _ASKED_SCALE.search(terms.question)
    if may_be_scaled and any(abs(ratios[0] * factor - 1) < _ROUNDING_SLIP for factor in _RESCALINGS):
        return "rescaled"
    is_count = wanted.value < _LARGE and not (wanted.step or wanted.unit or wanted.notation)
    return "near" if gap < _NEAR and terms.tolerance is None and not is_count else "other"


def _is_padded(wanted: Quantity, given: Quantity) -> bool:
    """Whether the reference is the answer rounded and then filled up with a zero, as 0.60 is for 0.587."""
    step = wanted.step
    if not step or step >= 1 or given.notation != wanted.notation or wanted.value % (10 * step):
        return False
    return abs(given.value - wanted.value) <= min(5 * step, abs(wanted.value) / 10)


def _in_asked_scale(given: Quantity, wanted: Quantity, question: str) -> list[Quantity]:
    """ "$1.2 billion" is 1200 where the question asks for millions and the reference is bare."""
    asked = None if wanted.notation else _ASKED_SCALE.search(question)
    if asked is None or given.notation == "percent":
        return []
    return [replace(given.scaled(Fraction(1, SCALES[asked[1].lower()])), notation="", face=None)]
