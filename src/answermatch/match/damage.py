"""References that were damaged on their way into a data set, by a careless string literal, a scanner or a cleaner."""

import re

from answermatch.values.latex import with_backslashes
from answermatch.values.markup import PRECISION, plain_spaces
from answermatch.values.math.spelling import unglued

_GLUED_JOIN = re.compile(r"(?:(?<=[\d})\]])(?=(?:or|and)[-\d\\(])|(?=(?:or|and)[a-zA-Z][=(<>])(?<=[\d})\]x]))(or|and)")
_HAN_OR = re.compile(r"(?<=[ -~°²³π])或者?(?=[ -~−±√π])")
_LOST_SUBJECT = re.compile(r"^\$?\\in(?![a-z])")
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d++),(?!0\b)(\d++)(?![.,]\d)")
_PERIOD = re.compile(r"(?<![\d.,])(\d++)[.,](\d*+)\((\d++)\)")
_SMALL_UNIT = re.compile(r"(?<=\d)(?: |(?=..$))([mµμunpke]?)([avwfh])$")
_LOST_UNIT = re.compile(r"(?:\\(?:mathrm|text)\{[ ~]*\}/?|\\,(?=\^))++(?:\^(?:\d|\{\d\}))?")
_MIXED_NUMBER = re.compile(r"(?<![\d.])(\d++)(?:\(\((\d++)\)/\((\d++)\)\)|_(\d++)/(\d++))")
_MAX_CHARS = 300


def mended(text: str) -> str:
    """With the backslashes and spaces that it has plainly lost, and without a remark on its rounding."""
    if not text.isprintable():
        text = plain_spaces(with_backslashes(text))
    text = PRECISION.sub("", text) if ")" in text else text
    text = _HAN_OR.sub(" or ", text) if "或" in text else text
    if "\\" in text:
        text = _LOST_SUBJECT.sub(lambda lost: lost[0].replace("\\", "x \\"), unglued(text))
    return _GLUED_JOIN.sub(r" \1 ", text) if "\\" in text or "=" in text else text


def misprinted(text: str) -> str:
    """What it says if "0,5; 2" has a decimal comma, 0.1(6) a period, "25 ma" a unit and \\mathrm{}^2 a lost one."""
    if len(text) > _MAX_CHARS:
        return text
    text = _PERIOD.sub(r"\1.\2\\overline{\3}", text) if "(" in text else text
    text = _MIXED_NUMBER.sub(r"\1 \2\4/\3\5", text) if "/" in text else text
    text = _LOST_UNIT.sub("", text) if "\\" in text else text
    text = _SMALL_UNIT.sub(lambda unit: f" {unit[1]}{unit[2].upper()}", text)
    is_listed = ";" not in text and (text.count(",") > 1 or text.startswith(("(", "[", "\\{", "\\left")))
    return text if is_listed or "," not in text else _DECIMAL_COMMA.sub(r"\1.\2", text)
