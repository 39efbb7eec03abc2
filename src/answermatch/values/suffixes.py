"""How far a figure goes on in prose: past its ordinal ending, its scale, its percent sign and its unit."""

import re
from functools import cache

from answermatch.values import units
from answermatch.values.language import Language, any_of
from answermatch.values.markup import plain
from answermatch.values.number_words import SCALES
from answermatch.values.text import SIDES, singular
from answermatch.values.value import Value, parse

_POWER = r"\^[{(]?[-−]?\d[})]?|⁻?[¹²³⁴]"
_FURTHER_UNIT = any_of((units.SYMBOLS | units.LETTERS) - {"in", "A", "c", "sq", "cu", "bar"})
_UNIT = (
    r" ?(?:(?:square|cubic|degrees(?! in\b)|basis|percentage|solar|Earth|Jupiter) )?"
    r"(?:(?:[°º](?! in\b)|\\mu)? ?[^\W\d_\u3040-\ud7af]++(?:\\Omega\b)?|[°º€$℃℉]|[米克秒元円度])"
    rf"(?:-in\b|(?:/| per (?:square |cubic )?|[·⋅])°?[A-Za-zµμ秒小时]++|/\([^()\d]{{2,20}}\d?[^()\d]{{0,9}}\)"
    rf"|{_POWER}|°[CF]| squared| cubed| in(?=[\^⁻²])"
    rf"|(?:[ .-]| [·⋅/] | ?\\cdot ?|(?<=[}}¹²³]))(?:{_FURTHER_UNIT}|°[CF])"
    r"(?![A-Za-z\d₀-₉'’_(]| ?[=<>])){0,8}"
)
_NOT_A_UNIT = (
    r" ?(?!in(?:$|[.,;)^/²³]| (?:long|wide|tall|thick|by)\b)|am\b|s\b|(?-i:A)(?! [a-z]))"
    r"(?:<function>|<not>|<or>|<so>|<to>|<subordinate>|<circumstance>|(?:per|more|less|left|total|today|now|again|too)\b)"
)
_BEFORE_A_YEAR = r"(?:<dating>|['’]s) $"
_NEXT_WORD = re.compile(
    r"(?:(?<=[a-z]{2})|(?<=[A-Za-z] [A-Za-z]))-[1-3]\b(?![.,]\d)|(?P<rate> per| an?)?(?P<gap>[ -])(?P<word>[a-z]{3,}+)"
)
_PERIODS = ("second", "minute", "hour", "day", "week", "month", "quarter", "year")


@cache
def _suffix_pattern(language: Language) -> re.Pattern[str]:
    """For the scale and the unit after a figure."""
    scales = any_of([*SCALES, *language.scales])
    return re.compile(
        rf"(?:st|nd|rd|th)\b(?:[ -][Cc]entury(?: (?:BCE?|AD|CE)\b)?)?"
        rf"|(?: (?i:{scales})(?!\w)| \(in (?:{'|'.join(SCALES)})s\)|(?: ?[bm]n|[KkMB])\b)?"
        rf"(?: ?(?:\\?%|per ?cent\b))?(?P<unit>{_UNIT})?"
    )


def unit_end(text: str, written: str, at: int, language: Language) -> int:
    """Any word may be what a number counts, but only a known unit goes with a formula."""
    end = suffix_end(text, at, language)
    unit = text[at:end].strip()
    if unit and Value(written).year and _only_follows_a_year(unit.split()[0], text[max(0, at - 16) : at - 4], language):
        return at
    if not (unit.isalpha() and unit.isascii()) or written.isdigit() or units.meaning(unit) or unit in SCALES:
        return end
    value = parse(written + text[at:end], language)
    return end if value.quantity or value.is_plain else at


def _only_follows_a_year(word: str, lead: str, language: Language) -> bool:
    """As in "the 1974 novel" and "in 1986 following". What so large a number counts is in the plural."""
    is_counted = singular(word) != word or units.meaning(word) or word in SCALES
    is_an_era = word.lower() in SIDES or word in ("BCE", "CE")
    return word.isalpha() and not (is_counted or is_an_era) and language.finds(_BEFORE_A_YEAR, lead)


def suffix_end(text: str, at: int, language: Language) -> int:
    suffix = _suffix_pattern(language).match(text, at)
    if suffix is None or not (unit := suffix["unit"]):
        return suffix.end() if suffix else at
    name = units.as_unit(plain(unit))
    is_known = bool(name and units.meaning(name))
    is_title = name and name[0].isupper() and name[1:].islower() and not is_known
    if name and not is_title and not language.pattern(_NOT_A_UNIT).match(text[suffix.start("unit") :][:30]):
        return _with_next_word(text, suffix.end(), is_known, is_counted=not is_known)
    return _with_next_word(text, suffix.start("unit"), text[suffix.start("unit") - 1] == "%", is_counted=False)


def _with_next_word(text: str, at: int, is_measure: bool, *, is_counted: bool) -> int:
    """Past a word that makes it another quantity: "km south", "miles an hour", "newton-metres", "metric tons"."""
    more = _NEXT_WORD.match(text, at)
    if more is None or not (word := more["word"]):
        return more.end() if more and is_measure else at
    if more["rate"]:
        return more.end() if word in _PERIODS else at
    if is_measure and more["gap"] == " ":
        is_a_product = word[-1] == "s" and text[at - 4 : at].isalpha() and units.meaning(word)  # kilowatt hours
        return more.end() if word in SIDES or is_a_product else at
    return more.end() if (is_measure or is_counted) and units.meaning(word) else at
