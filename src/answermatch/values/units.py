"""Units of measure: telling one from a variable or a word that changes the value, and converting with Pint."""

import re
import threading
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import Any

from answermatch.values.number_words import VOCABULARY


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SYMBOLS = _words(
    "mm cm dm km nm pm fm um µm μm in ft yd mi mg kg ug µg μg ng lb lbs oz ml mL dL cL kL µL μL cc gal qt ms ns µs μs "
    "ps sec secs min mins hr hrs yr yrs Hz kHz MHz GHz THz kN mN MN Pa kPa MPa GPa hPa atm bar psi ksi mmHg kJ MJ GJ "
    "mJ eV keV MeV GeV TeV cal kcal Btu BTU kW MW GW mW kWh Wh hp mV kV MV mA kA µA μA nC µC μC mC pF nF µF μF uF mF "
    "mH µH μH mT Wb kΩ MΩ mol mmol mM µM μM nM amu Da kDa rad deg rpm mph kph kmph dB ppm ppb KB kB MB GB TB Mbps "
    "kbps sq cu Nm ha AU ly Mpc kpc pc Gyr Myr lbf lbm Gpc kyr meV PeV EeV fs pg pM nmol µmol μmol mas Jy mJy "
    "Msun Rsun Lsun Mearth Rearth Mjup Rjup Ω Å bps Hg"
)
LETTERS = frozenset("mgshLlNJVWKACFTHM")
"""One-letter symbols, each of which may be a variable instead."""

EPONYMS = _words(
    "Kelvin Celsius Fahrenheit Joule Newton Watt Volt Ampere Amp Ohm Hertz Pascal Tesla Gauss Coulomb Farad Henry "
    "Weber Dalton Debye Angstrom Torr Hartree Calorie"
)
"""Unit names that are often written with a capital, and so are no sign of a title."""

QUALIFIERS = VOCABULARY - {"second"} | _words(
    "or nor not no never neither than least most over under above below between except unless if maybe perhaps "
    "possibly either plus minus times divided multiplied mod modulo factorial root sqrt cubed squared power choose "
    "pi tau alpha beta gamma delta theta lambda sigma omega phi sin cos tan cot log exp infinity negative twice "
    "hbar double triple wrong incorrect false impossible isn't is are was were but and to"
)
"""Words that change or withdraw the number beside them, so they can never be dropped as if they were a unit."""

_CURRENCIES = {
    "usd": ("$", "us$", "usd", "dollar", "dollars", "us dollars", "bucks"),
    "eur": ("€", "eur", "euro", "euros"),
    "gbp": ("£", "gbp", "pounds sterling"),
    "yen": ("¥", "jpy", "yen", "yuan", "cny", "rmb", "元"),
    "inr": ("₹", "rs", "rs.", "inr", "rupee", "rupees"),
    "cent": ("¢", "cent", "cents"),
}
_CURRENCY = {spelling: code for code, spellings in _CURRENCIES.items() for spelling in spellings}
_SPELLINGS = {
    "°": "degree", "degrees": "degree", "deg": "degree", "°C": "degC", "°F": "degF", "°K": "K", "lbs": "lb",
    "secs": "s", "mins": "min", "hrs": "hour", "h": "hour", "yrs": "year", "kmph": "kph", "ml": "mL",
    "celsius": "degC", "fahrenheit": "degF", "centigrade": "degC", "KB": "kB", "AU": "au", "lbm": "lb",
    "mm Hg": "mmHg", "basis points": "bps", "basis point": "bps", "Å": "angstrom",
    "米": "m", "厘米": "cm", "千米": "km", "公里": "km", "克": "g", "千克": "kg",
    "秒": "s", "分钟": "min", "小时": "hour", "度": "degree",
}  # fmt: skip
_MIXED_SYSTEMS = (
    {"week": 604_800, "day": 86_400, "hour hr h": 3_600, "minute min": 60, "second sec s": 1},
    {"year yr": 12, "month": 1},
    {"mile mi": 63_360, "yard yd": 36, "foot feet ft": 12, "inch inches in": 1},
    {"stone": 224, "pound lb": 16, "ounce oz": 1},
    {"km": 100_000, "meter metre m": 100, "centimeter centimetre cm": 1},
    {"kilogram kg": 1_000, "gram g": 1},
    {"dollar euro": 100, "cent": 1},
)
_TEMPERATURE = re.compile(r"(?:°|\bdeg(?:rees?)?\b) ?(C|F|K)(?:elsius|entigrade|ahrenheit|elvin)?\b", re.IGNORECASE)
_PIECE = re.compile(
    r"(°?[^\W\d_]++(?:['-][^\W\d_]{2,}+)?|°|¢)\.?(?: ?\^ ?[{(]? ?(-?\d) ?[})]?|(-?[1-3])\b)?|([/()])|[ ·*×]"
)
_VOWEL = re.compile("[aeiouy]|[^\x00-\x7f]", re.IGNORECASE)
_CONSTANTS = frozenset("παβγδεζηθκλνξρστφχψωħℏ")
_SHORT_WORDS = _words("a an of in on at per as by up for the am pm AD BC CE BCE")
_AMOUNTS = _words("g mg kg gram grams mol mmol mole moles mL L M")
_BODIES = dict.fromkeys(("sun", "solar", "sol", "odot", "☉", "⊙"), "sun") | dict.fromkeys(("jupiter", "jup"), "jup")
_BODIES |= dict.fromkeys(("earth", "oplus", "⊕"), "earth")
_BODY = rf"\\?(?P<body>(?i:{'|'.join(_BODIES)}))"
_MAY_NAME_A_BODY = re.compile(r"[MRL]|r mass|h mass|radi|lumi")
_OF_A_BODY = (
    re.compile(rf"(?<=[\d}})])(?:\\[ ,;]|[ ~])*+(?P<of>[MRL]) ?_?\{{?(?:\\(?:text|mathrm)\{{)?{_BODY}\}}{{0,2}}$"),
    re.compile(rf" {_BODY} (?P<of>mass(?:es)?|radi(?:us|i)|luminosit(?:y|ies))$"),
)
_ASTRONOMICAL = (
    "Msun = 1.98841e30 kg", "Rsun = 6.957e8 m", "Lsun = 3.828e26 W",
    "Mearth = 5.9722e24 kg", "Rearth = 6.371e6 m", "Mjup = 1.89813e27 kg", "Rjup = 7.1492e7 m",
)  # fmt: skip
_POUND = re.compile(r"\b(?:lbs?|pounds?)\b")
_HYPHEN = re.compile(r"\b(ft|foot|in|inch|lbf?|k?N|kW|kg)-(?=(?:ft|in|lb[fs]?|pounds?|m|hr?)\b)")
_INCH = re.compile(r"(?<=[/·])in\b|\bin(?=[\^/·])|(?<=sq )in\b")
_MAX_WORDS = 7
_LOCK = threading.Lock()


def is_word(name: str) -> bool:
    """Whether a run of letters reads as a word rather than a product of variables."""
    if not name.isascii():
        return _CONSTANTS.isdisjoint(name)
    if len(name) < 3 or not _VOWEL.search(name):
        return False
    return name.lower() not in "abcdef uvwxyz" and not set(name.lower()) <= set("abc") | set("xyz") - {"a"}


def is_unit(text: str, *, marked: bool = False) -> bool:
    """Whether the text after a number only says what is counted. `marked`: it was set as text, not as math."""
    names, end = [], 0
    text = _HYPHEN.sub(r"\1·", text) if "-" in text else text
    for piece in _PIECE.finditer(text):
        if piece.start() != end:
            return False
        end = piece.end()
        if piece[1]:
            names.append(piece[1])
    if end != len(text) or not 0 < len(names) <= _MAX_WORDS:
        return False
    for index, name in enumerate(names):
        if name.lower() in QUALIFIERS and not (index and name in ("squared", "cubed")):
            return False
        known = name in SYMBOLS or name in LETTERS or name[0] in "°¢" or name.lower() in _CURRENCY
        known = known or (name == "c" and index == 1 and names[0].endswith("eV"))
        is_substance = index > 0 and name[0].isupper() and names[0] in _AMOUNTS
        if not (known or marked or is_substance or is_word(name) or (name in _SHORT_WORDS and len(names) > 1)):
            return False
    return True


def with_bodies_named(text: str) -> str:
    """Respell "3 solar masses" and "3 M☉" as "3 Msun"."""
    if not _MAY_NAME_A_BODY.search(text):
        return text
    for pattern in _OF_A_BODY:
        if found := pattern.search(text[-40:]):
            return f"{text.removesuffix(found.group())} {found['of'][0].upper()}{_BODIES[found['body'].lower()]}"
    return text


def canonical(unit: str) -> str:
    unit = _TEMPERATURE.sub(lambda found: "°" + found[1].upper(), unit).strip(" .")
    return _CURRENCY.get(unit.lower()) or _SPELLINGS.get(unit) or unit


def sizes_in_one_system(names: Sequence[str]) -> list[int] | None:
    """The relative sizes of units that make up one measure, such as feet and inches. They must come largest first."""
    for system in _MIXED_SYSTEMS:
        by_name = {name: size for spellings, size in system.items() for name in spellings.split()}
        sizes = [by_name.get(name.lower(), by_name.get(name.lower().removesuffix("s"), 0)) for name in names]
        if all(sizes) and all(larger > smaller for larger, smaller in pairwise(sizes)):
            return sizes
    return None


def conversion(source: str, target: str) -> tuple[Fraction, Fraction] | bool:
    """(factor, offset) from one canonical unit to another. False if they cannot be converted, True if unknown."""
    if source in _CURRENCIES and target in _CURRENCIES:
        if "cent" not in (source, target):
            return False
        return Fraction(1, 100) if source == "cent" else Fraction(100), Fraction(0)
    found = _physical_conversion(source, target)
    if found is False and _POUND.search(f"{source} {target}"):
        # Engineers write lb for a force too.
        return _physical_conversion(_POUND.sub("lbf", source), _POUND.sub("lbf", target))
    return found


def _physical_conversion(source: str, target: str) -> tuple[Fraction, Fraction] | bool:
    with _LOCK:
        registry = _registry()
        given, wanted = _lookup(source, registry), _lookup(target, registry)
        if given is None or wanted is None:
            return True
        try:
            zero, one = (registry.Quantity(Fraction(n), given).to(wanted).magnitude for n in (0, 1))
        except (TypeError, ValueError, ArithmeticError):  # Pint's dimension and offset errors are TypeErrors
            return False
    return Fraction(one) - Fraction(zero), Fraction(zero)


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    for definition in _ASTRONOMICAL:
        registry.define(definition)
    return registry


def _lookup(unit: str, registry: Any) -> Any:
    """Build the unit piece by piece, so that no response text reaches Pint's expression parser."""
    powers: dict[str, int] = {}
    sign, power, last = 1, 1, ""
    unit = _INCH.sub("inch", _HYPHEN.sub(r"\1·", unit.replace("Nm", "N m")))
    for name, exponent, bare_exponent, operator in _PIECE.findall(unit):
        if operator == "/" or name == "per":
            sign = -1
        elif name in ("square", "sq", "cubic", "cu"):
            power = 2 if name[0] == "s" else 3
        elif name in ("squared", "cubed") and last:
            powers[last] *= 2 if name == "squared" else 3
        elif name in ("of", "in", "at", "for") and powers:
            break
        elif name:
            if not (found := _name(name, registry)):
                return None
            last = found
            powers[last] = powers.get(last, 0) + sign * power * int(exponent or bare_exponent or 1)
            power = 1
    if len(powers) > 1:
        powers = {f"delta_{name}" if name.startswith("degree_") else name: n for name, n in powers.items()}
    return registry.Unit(registry.UnitsContainer({name: n for name, n in powers.items() if n})) if powers else None


def _name(spelling: str, registry: Any) -> str | None:
    spelling = _SPELLINGS.get(spelling, spelling)
    for candidate in (spelling, spelling.lower()) if len(spelling) > 3 else (spelling,):
        if len(candidate) < 30 and (found := registry.parse_unit_name(candidate)):
            try:
                return str(registry.get_name(found[0][0] + found[0][1]))
            except (AttributeError, TypeError):  # a prefix on a unit that takes none
                return None
    return None
