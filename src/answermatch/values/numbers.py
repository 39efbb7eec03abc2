"""Reading one written number, with its scale, percent sign, currency or unit."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from answermatch.values import units
from answermatch.values.language import ENGLISH, any_of
from answermatch.values.latex import usual_latex
from answermatch.values.limits import MAX_VALUE_CHARS
from answermatch.values.markup import is_surely_formula, plain, unwrap
from answermatch.values.number_words import PHRASE, SCALES, parse_words


class Quantity(Struct, frozen=True):
    value: Fraction
    step: Fraction | None = None
    """The worth of the last digit of a decimal, which may have been rounded. None for an exact value."""
    digits: int = 0
    """A decimal's significant digits."""
    unit: str = ""
    notation: str = ""
    """"percent", a scale word or "base": what sets the value apart from the digits as written."""
    face: Fraction | None = None
    """The digits as written, where there is a notation; for "1 hour 30 minutes", the 1.5."""
    letter: str = ""
    """"spaced" or "joined" when the unit is one bare letter, which may be a variable. K or M where that
    letter was read as a scale, and may be kelvins or molar."""
    rough: bool = False
    """Written as an estimate, as in "about 40"."""
    irrational: bool = False
    """The value of a formula, to many digits."""
    direction: int = 0
    """-1 where words make it a fall or a loss, and 1 for a rise."""
    otherwise: Fraction | None = None
    """What the digits stand for if their comma or point is read the other way."""

    def scaled(self, factor: Fraction, offset: Fraction | int = 0) -> "Quantity":
        return replace(self, value=self.value * factor + offset, step=self.step and self.step * abs(factor))

    def under(self, notation: str, factor: Fraction) -> "Quantity":
        return replace(self.scaled(factor), notation=notation, face=self.value)


CURRENCY = r"(?:US\$|R\$|[$€£¥₹₩₽₺]|R[sp]\.?|USD|EUR|GBP|INR)"
DIGITS = r"(?:\d{1,3}(?:(?:,\d\d)*,\d{3})++(?!\d)|\d++)(?:\.\d++)?|\.\d++"
DIGIT_RUN = re.compile(r"\d+")
EXPONENT = (
    r"(?: ?[×*·] ?1| (?=[eE][+-]\d\d|(?-i:E)[+-]\d))?[eE]([+-]?\d{1,4})(?!\d)"
    r"| ?[×x*·] ?10 ?(?:\^|\*\*) ?[{(]? ?([+-]?\d{1,4})(?![\d./])(?: ?[})])?"
)

HEIGHT = r"(\d)['’′] ?(\d\d?)(?:[\"”″]|'')"

_HEIGHT = re.compile(f"^{HEIGHT}")
_FEET_AND_INCHES = re.compile(r"\d ?(?:foot|feet|ft) (?:\d|1[01])")
_ROUGHLY = r"about|approximately|approx\.?|around|roughly|close to|ca?\.(?= ?\d)|[≈~]"
ROUGHLY_BEFORE = re.compile(rf"^(?:{_ROUGHLY})(?: |(?<=~)(?=-?[\d.\\]))", re.IGNORECASE)
_NUMBER = re.compile(
    rf"(?:(?-i:pH|pKa) ?(?:of )?)?(?:(?:({_ROUGHLY})|exactly|=) ?)?([+-]?) ?(?:({CURRENCY}) ?([+-]?) ?)?"
    r"(?:(?:(\d++)(?: and | |-))?(\d++)(?: ?/ ?| over (?!\d++ [a-z]+s\b))(\d++)(?![.,]\d)"
    r"|(\d{1,3}(?:\.\d{3})++,\d++|\d{1,3}(?:\.\d{3}){2,}+|0,\d++|\d++,(?:\d\d?|\d{4,})(?= ?[%€]| [^\W\d]))"
    r"|(\d{1,3}(?:[ '_]\d{3})++(?![\d/])(?:\.\d++)?"
    rf"|{DIGITS})(?:{EXPONENT})?)(?:\.\.\.|…)?(.*)",
    re.IGNORECASE | re.ASCII,
)
_BASE = re.compile(
    r"(?P<minus>-)?0(?P<prefix>[xbo])(?P<code>[0-9a-f]+)"
    r"|\(?(?P<digits>\d[0-9A-F]*|(?-i:[A-F]+\d[0-9A-F]*|[A-F]{2,}))\)?"
    r"(?: ?_ ?\{? ?\(?|,? \(?(?:in )?base[ -])(?P<base>\d\d?)\)? ?\}?",
    re.IGNORECASE | re.ASCII,
)
_SHORT_SCALES = {"k": "thousand", "m": "million", "mm": "million", "mn": "million", "mln": "million"}
_SHORT_SCALES |= {"b": "billion", "bn": "billion", "t": "trillion", "tn": "trillion"}
_SCALE = re.compile(
    rf" ?(?:(?:\(in )?({'|'.join(SCALES)})s?\b\)?|({'|'.join(_SHORT_SCALES)})\b(?![/^]))", re.IGNORECASE
)
_PERCENT = re.compile(r" ?(?:%|per ?cent\b|pct\b|\((?:in )?(?:%|percent)\))", re.IGNORECASE)
_ORDINAL = re.compile(r"(?:\^\{? ?)?(?:st|nd|rd|th)\b\}?")
_TO = any_of(ENGLISH.words("to"))
_RANGE = re.compile(rf"between (.+?) and (.+)|(?:from )?(.*?[\d%a-z])(?: {_TO} | ?(?:--?|~) ?)([$€£]?\d.*)", re.I)
_FACTORS_OF_A_FRACTION = re.compile(r"frac.*[\d}] ?(?=[a-z]{0,2}[A-Z])([A-Za-z]{3})$")
_YEARS = re.compile(r"(1\d|20)(\d\d)(?:-| ?-- ?)(\d\d)(?![\d.,])")
_MEASURE = re.compile(r"(\d{1,9}(?:\.\d{1,9})?) ?([a-zA-Z]+)\.?", re.ASCII)
_MEASURES = re.compile(rf"{_MEASURE.pattern}(?:,? ?(?:and )?{_MEASURE.pattern}){{1,3}}(?: [a-z]+)?", re.ASCII)
_PLAIN_FRACTION = re.compile(r"-?\\frac\{(\d++)\}\{([1-9]\d*+)\}", re.ASCII)
_CODED_FRACTION = re.compile(r"(?:\w+\.)?(?:Fraction|Rational)\((-?\d++), ?(\d++)\)")
_SPLIT_MATH = re.compile(r"\d\}? {0,2}\$\s?\$? ?(?:10\^|[\\{^A-Za-z])")
_LOST_TIMES = re.compile(r"(?<=\d)(?:(?: ?\$){1,2}\s?| )(?=10\^)")
_BRACKETED_FRACTION = re.compile(r"(?<=\d) ?\((\d+) ?/ ?(\d+)\)|^\((\d+) ?/ ?(\d+)\)(?= [a-zA-Z])")
_LOST_POWER = re.compile(r"\.\d++ ?[×x] ?10(?=-\d\d?(?: ?[A-Za-z]|$)|[1-9]\d ?[A-Za-z])|[×x] ?10(?=-\d\d? [A-Za-z])")
_BARE_POWER = re.compile(rf"^(?:(?:{_ROUGHLY}) ?)?(?=10\^[{{(]?[+-]?\d{{1,3}}[}})]?(?:$| [^\W\d_]))")
_ACCOUNTING_LOSS = re.compile(rf"(?:([$€£])\(({DIGITS})\)|\(([$€£]?)({DIGITS})\)(?= [a-z]+ion\b|%))(%|(?: [a-z]+)?)")
_NO_PAIR = re.compile(r"^\([^\d,]*[$€£¥₹][^$]*$|,0\d\d|,\d{3} [A-Za-z]")
_ONE_IN = re.compile(r"(?:1|[Oo]ne) (?:chance )?in ([\w ,-]{1,30})")
_PLACES_IN_WORDS = re.compile(r"(?<=point)(?: (?!\w*illion|thousand|hundred)\w+)+$")
_OF_ONE = re.compile("^(?: of)? an?(?= )")
_SEPARATORS = str.maketrans("", "", ", '_")
_HUNDREDTH = Fraction(1, 100)


def decimal(digits: str, exponent: int | None = None) -> Quantity:
    """The quantity that a run of digits with at most one point stands for."""
    whole, point, places = digits.partition(".")
    if not point and exponent is None:
        return Quantity(Fraction(int(whole)))
    shift = (exponent or 0) - len(places)
    top, bottom = (10**shift, 1) if shift >= 0 else (1, 10**-shift)
    value, step = Fraction(int(whole + places) * top, bottom), Fraction(top, bottom)
    if not places and shift >= 0:
        return Quantity(value)
    return Quantity(value, step, len((whole + places).lstrip("0")))


def parse_number(text: str) -> Quantity | None:
    """The quantity that the whole text stands for, or None if it is anything more or less than one number."""
    if len(text) > MAX_VALUE_CHARS:
        return None
    if text.isdigit() and text.isascii():
        return Quantity(Fraction(int(text)))
    return _written_number(text)


@lru_cache(maxsize=512)  # one text is parsed to tell its kind, to read it and to compare it
def _written_number(text: str) -> Quantity | None:
    if fraction := _PLAIN_FRACTION.fullmatch(text := usual_latex(text)):
        value = Fraction(int(fraction[1]), int(fraction[2]))
        return Quantity(-value if text[0] == "-" else value)
    text = units.with_bodies_named(_CODED_FRACTION.sub(r"\1/\2", text) if text.endswith(")") else text)
    if "10" in text and ("x" in text or "×" in text):
        text = re.sub(r"(?<=10)[-−][ ^]?(?=\d)", "-", text)
        text = _LOST_POWER.sub(r"\g<0>^", text)
    if is_surely_formula(text):
        return None
    marked = "\\text" in text or "\\mathrm" in text
    if not marked and (letters := _FACTORS_OF_A_FRACTION.search(text)) and not units.meaning(letters[1]):
        return None
    is_split = text.count("$") > 1 and _SPLIT_MATH.search(text)
    text = _LOST_TIMES.sub(" × ", text) if "10^" in text else text
    text = text.replace("$", " ") if is_split else text
    text = unwrap(plain(unwrap(text)))
    if "/" in text and "(" in text:
        text = _BRACKETED_FRACTION.sub(lambda f: f" {f[1] or f[3]}/{f[2] or f[4]}", text).strip()
    if (chance := _ONE_IN.fullmatch(text)) and (odds := parse_number(chance[1])) and odds.value > 0 and not odds.unit:
        return Quantity(1 / odds.value)
    text = _HEIGHT.sub(r"\1 ft \2 in", text) if "'" in text or "′" in text else text
    text = f"{text} in" if text[-1:].isdigit() and _FEET_AND_INCHES.fullmatch(text) else text
    if text[:1] in ("△", "▲"):  # a loss, in Japanese accounts
        text = "-" + text[1:]
    elif text[1:] == "-":  # a charge
        text = "-" + text[0]
    if "(" in text and (loss := _ACCOUNTING_LOSS.fullmatch(text)):
        size = _written_number("".join(loss.groups("")))
        return size and replace(size, direction=-1)
    if text[:1] == "(" and text[-1:] == ")" and ("," not in text or _NO_PAIR.search(text)):
        text = text[1:-1].strip()
    if ("_" in text or "base" in text or text.startswith(("0", "-0"))) and (based := _BASE.fullmatch(text)):
        return _in_base(based)
    found = _NUMBER.fullmatch(_BARE_POWER.sub(r"\g<0>1×", text) if "10^" in text else text)
    if found is None:
        return _in_words(text)
    rough, sign, currency, inner_sign, whole, top, bottom, european, digits, power, tens, rest = found.groups()
    if top:
        if not int(bottom) or (whole and int(top) >= int(bottom)):
            return None
        number = Quantity(int(whole or 0) + Fraction(int(top), int(bottom)))
    elif european:
        number = decimal(european.replace(".", "").replace(",", "."))
    else:
        number = decimal(digits.translate(_SEPARATORS), int(power or tens) if power or tens else None)
    if (sign == "-") != (inner_sign == "-"):
        number = replace(number, value=-number.value)
    if rough or (sign == "+" and rest == "%"):
        number = replace(number, rough=bool(rough), direction=int(sign == "+"))
    return with_suffix(number, rest, currency or "", marked=marked) or _in_mixed_units(text)


def with_suffix(number: Quantity, rest: str, currency: str = "", *, marked: bool = False) -> Quantity | None:
    """Apply what follows the digits. None if it is not a scale, a percent sign or a unit."""
    if not rest and not currency:
        return number
    if ordinal := _ORDINAL.match(rest):
        rest = rest[ordinal.end() :]
    while (scale := _SCALE.match(rest)) and number.value.numerator.bit_length() < 100:
        word, short = scale.groups()
        # Without a currency, "5m" is metres and "2k" is algebra.
        if short and not (currency or short in ("bn", "mn", "mln") or (short in "KMB" and rest[0] != " ")):
            break
        name = (word or _SHORT_SCALES[short.lower()]).lower()
        number, rest = number.under(name, Fraction(SCALES[name])), rest[scale.end() :]
        if short in ("K", "M") and not (currency or rest):
            return replace(number, letter=short)
    if percent := _PERCENT.match(rest):
        number, rest = number.under("percent", _HUNDREDTH), rest[percent.end() :]
        rest = "" if units.without_substance("%" + rest) == " %" else rest
    written = rest.strip().removesuffix("(approx.)").rstrip()
    if written == "times":
        return number
    unit = written and units.as_unit(written, marked)
    if unit is None:
        return None
    if currency or number.notation == "percent":
        unit = currency.rstrip(".")
    if not unit:
        return number
    bare = not marked and unit[0] in units.LETTERS and (len(unit) == 1 or unit[1] == "^") and " " not in written
    return replace(number, unit=unit, letter="" if not bare else "spaced" if rest[0] == " " else "joined")


def parse_range(text: str) -> tuple[Quantity, Quantity] | None:
    """The ends of "5-7 kg", "5 to 7" or "between 5 and 7"."""
    found = _RANGE.fullmatch(unwrap(plain(text))) if len(text) < 80 and not is_surely_formula(text) else None
    if found is None:
        return None
    low, high = parse_number(found[1] or found[3]), parse_number(found[2] or found[4])
    if low is None or high is None or "joined" in (low.letter, high.letter):
        return None
    if (years := _YEARS.match(found[0])) and (years[2] < years[3] or years[2] + years[3] == "9900"):
        high = replace(high, value=low.value + (high.value - low.value) % 100)
    if high.face and not low.notation:
        low = low.under(high.notation, high.value / high.face)
    unit = low.unit or high.unit
    low, high = replace(low, unit=unit), replace(high, unit=high.unit or unit)
    return (low, high) if low.value < high.value else None


def _in_base(found: re.Match[str]) -> Quantity | None:
    digits = found["code"] or found["digits"]
    base = {"x": 16, "b": 2, "o": 8}[found["prefix"].lower()] if found["prefix"] else int(found["base"])
    try:
        value = Fraction(int((found["minus"] or "") + digits, base))
    except ValueError:
        return None
    return Quantity(value, notation="base", face=Fraction(int(digits)) if digits.isdigit() and value >= 0 else None)


def _in_mixed_units(text: str) -> Quantity | None:
    """A measure such as "1 hour 30 minutes", in its smallest unit. Its face is the same measure in its largest."""
    if not _MEASURES.fullmatch(text) or text.rpartition(" ")[2] in units.QUALIFIERS:
        return None
    amounts, names = zip(*_MEASURE.findall(text), strict=True)
    if "." in "".join(amounts[:-1]):
        return None  # nobody adds a smaller unit to a decimal
    known = [unit for name in names if (unit := units.meaning(name))]
    if len(known) < len(names) or any(a.dimension != b.dimension or a.size <= b.size for a, b in pairwise(known)):
        return None
    terms = [Fraction(amount) * unit.size for amount, unit in zip(amounts, known, strict=True)]
    if any(term >= larger.size for term, larger in zip(terms[1:], known, strict=False)):
        return None  # "2 m, 300 cm" is two lengths
    return Quantity(sum(terms) / known[-1].size, unit=names[-1], face=sum(terms) / known[0].size)


def _in_words(text: str) -> Quantity | None:
    text, rough = ROUGHLY_BEFORE.subn("", text.removeprefix("the ").removeprefix("The "))
    phrase = PHRASE.match(text) if text[:1].isalpha() else None
    value = parse_words(phrase.group()) if phrase else None
    if phrase is None or value is None:
        return None
    rest = _OF_ONE.sub("", text[phrase.end() :]) if value < 1 else text[phrase.end() :]
    if rest != rest.lower():  # "Three Gorges Dam" is a name
        return None
    number = Quantity(value, rough=bool(rough))
    if places := _PLACES_IN_WORDS.search(phrase[0]):
        step = Fraction(1, 10 ** places[0].count(" "))
        number = replace(number, step=step, digits=len(str(abs(value) // step)))
    return with_suffix(number, rest) or (_measure_in_words(text) if len(text) < 200 else None)


def _measure_in_words(text: str) -> Quantity | None:
    """As "two hours and ten minutes" and "five foot nine" are."""
    digits = PHRASE.sub(lambda phrase: str(parse_words(phrase[0])), text)
    return _in_mixed_units(f"{digits} in" if _FEET_AND_INCHES.fullmatch(digits) else digits)
