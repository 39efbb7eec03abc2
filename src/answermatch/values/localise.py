"""Respelling a number or a date of another language as English has it, so that one parser reads them all."""

import re
from decimal import Decimal

from answermatch.values.dates import MONTH_NAMES
from answermatch.values.language import Language, either, with_month
from answermatch.values.markup import standard_characters

_HAN_DIGITS = {
    sign: value
    for value, signs in enumerate(["零〇", "一", "二两兩", "三", "四", "五", "六", "七", "八", "九"])
    for sign in signs
}
_HAN_POWERS = {"十": 1, "百": 2, "백": 2, "千": 3, "천": 3, "万": 4, "萬": 4, "만": 4, "亿": 8, "億": 8, "억": 8}
_HAN_POWERS |= {"兆": 12, "조": 12}
_POWERS = "".join(_HAN_POWERS)
HAN_NUMBER = (
    rf"(?:\d[\d,]{{0,20}}+(?:\.\d{{1,9}})? ?[{_POWERS}]{{1,3}}+){{1,4}}+\d{{0,9}}"
    rf"|[{''.join(_HAN_DIGITS)}十][{''.join(_HAN_DIGITS)}十百千万萬亿億]{{0,20}}+"
)
_HAN_NUMBER = re.compile(HAN_NUMBER)
_HAN_FRACTION = re.compile(r"(?<!\d)(\d++)分[之の](\d++)")
_HAN_PIECE = re.compile(r"[\d.]+|\S")
_SCALE_NAMES = {3: "thousand", 5: "lakh", 6: "million", 7: "crore", 9: "billion", 12: "trillion"}
_SEPARATED = re.compile(r"(?<![\d.,])(\d{1,3}(?:[. ]\d{3})++(?!\d)|\d++)(?:,(\d++))?(?![.,]?\d)")
_DAY_AND_MONTH = re.compile(r"(?:\w{2,4} )?\d\d?\.? (?:de )?([^\W\d]+) (?:de )?\d{4}")


def localised(text: str, language: Language) -> str:
    if not text.isascii():
        text = _HAN_FRACTION.sub(r"\2/\1", _HAN_NUMBER.sub(_han_value, standard_characters(text)))
    if not language.months and (dated := _DAY_AND_MONTH.fullmatch(text)) and dated[1][:3].lower() not in MONTH_NAMES:
        language = with_month(dated[1]) or language
    if language.code == "en":
        return text
    if date := date_pattern(language).search(text):
        month = MONTH_NAMES[language.months[date["month"].lower()] - 1]
        if len(text) - len(date[0]) <= len("dne  года"):
            return " ".join(filter(None, (date["day"], month, date["year"])))
    text = language.pattern(r"^<between> (\S+) <and> (?=\d)|(?<=\d) ?<to> ?(?=\d)").sub(r"\1 to ", text)
    text = language.pattern(r"^<minus> ?(?=\d)").sub("-", text)
    if language.has_decimal_comma:
        text = _SEPARATED.sub(lambda n: re.sub("[. ]", "", n[1]) + (f".{n[2]}" if n[2] else ""), text)
    if (count := language.numbers.get(text.partition(" ")[0].lower())) is not None:
        text = f"{count} {text.partition(' ')[2]}".strip()
    scales = {word: _SCALE_NAMES[power] for word, power in language.scales.items() if power in _SCALE_NAMES}
    text = language.pattern(rf"(?<=\d )(?:{either(list(scales))})").sub(lambda s: scales[s[0].lower()], text)
    return language.pattern(r"(?<=\d) ?<percent>").sub("%", text)


def date_pattern(language: Language) -> re.Pattern[str]:
    """A date with the language's own name for the month."""
    return language.pattern(
        rf"(?:(?<!\d)(?P<day>\d\d?)(?:\.|er|º)? ?(?:de )?)?(?P<month>{either(list(language.months))})[.॰]?"
        r"(?(day)|(?= \w* ?\d{4}))(?:,? (?:de |roku |del |năm |ค\.ศ\. )?(?P<year>\d{3,4})(?!\d))?"
    )


def _han_value(found: re.Match[str]) -> str:
    total = section = digit = Decimal(0)
    for piece in _HAN_PIECE.findall(found[0].replace(",", "")):
        if piece not in _HAN_POWERS:
            digit = digit * 10 + _HAN_DIGITS[piece] if piece in _HAN_DIGITS else Decimal(piece)
        elif _HAN_POWERS[piece] < 4:
            section, digit = section + (digit or 1) * 10 ** _HAN_POWERS[piece], Decimal(0)
        else:
            scale = 10 ** _HAN_POWERS[piece]
            total = (total + section + digit) * scale if total < scale else total + (section + digit) * scale
            section = digit = Decimal(0)
    return format((total + section + digit).normalize(), "f")
