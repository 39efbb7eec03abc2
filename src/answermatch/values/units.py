"""Units of measure: telling one from a variable or a word that changes the value, and what each is worth."""

import re
import tomllib
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from answermatch.values.number_words import VOCABULARY


class Unit(NamedTuple):
    size: Fraction
    dimension: frozenset[tuple[str, int]]
    zero: Fraction = Fraction(0)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SYMBOLS = _words(
    "mm cm dm km nm pm fm um µm μm in ft yd mi mg kg gm ug µg μg ng lb lbs oz ml mL dL cL kL µL μL cc gal qt ms ns µs "
    "μs ps sec secs min mins hr hrs yr yrs Hz kHz MHz GHz THz kN mN MN Pa kPa MPa GPa hPa atm bar psi ksi mmHg kJ MJ "
    "GJ mJ µJ μJ eV keV MeV GeV TeV cal kcal Btu BTU kW MW GW mW kWh Wh hp mV kV MV mA kA µA μA nC µC μC mC pC pF nF "
    "µF μF uF mF mH µH μH mT Wb kΩ MΩ mol mmol mM µM μM nM amu Da kDa rad deg rpm mph kph kmph dB ppm ppb KB kB MB GB "
    "TB Mbps kbps sq cu Nm ha AU ly Mpc kpc pc Gyr Myr lbf lbm Gpc kyr meV PeV EeV fs pg pM nmol µmol μmol mas Jy mJy "
    "Msun Rsun Lsun Mearth Rearth Mjup Rjup Ω Å bps Hg KJ KW Kg kVA KV HP psf nt Gs cP kw Kw kwh kj hz khz"
)
"""Symbols that are a unit wherever they follow a number, and never a product of variables."""
LETTERS = frozenset("mgshLlNJVWKACFTHMc")
"""One-letter symbols, each of which may be a variable instead."""

CHANGERS = _words("mod modulo factorial root sqrt repeating recurring remainder grand hbar")
"""Words that make another number of the one before them."""
QUALIFIERS = (VOCABULARY - {"second"} | CHANGERS) | _words(
    "or nor not no never neither than least most over under above below between except unless if maybe perhaps "
    "possibly either plus minus times divided multiplied cubed squared power choose "
    "pi tau alpha beta gamma delta theta lambda sigma omega phi sin cos tan cot log exp infinity negative twice "
    "double triple wrong incorrect false impossible undefined isn't is are was were but and to though "
    "although doesn"
)
"""Words that change or withdraw the number beside them, so they can never be dropped as if they were a unit."""
_AFTER_A_UNIT = _words("squared cubed quarter above below")
"""There they belong to it, or give its direction."""

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_DEFINITIONS: dict[str, str] = {
    name: text for part in ("metric", "other") for names, text in _TABLE[part].items() for name in names.split()
}
_DEFINITIONS |= {
    prefix + name: f"1e{power} {name}"
    for prefixes, power in _TABLE["prefixes"].items()
    for names in _TABLE["metric"]
    for at, name in enumerate(names.split())
    for prefix in prefixes.split()
    if (len(prefix) == 1) == (at == 0) or name in ("sec", "mole", "ohm", "gm")
    if prefix + name not in _DEFINITIONS and prefix + name not in ("dB", "hbar", "kgm")
}
_PREFIXES = _words(" ".join([*_TABLE["prefixes"], "K", "MM"]))
_ANY_CASE = {name.lower(): name for name in _DEFINITIONS if len(name) > 3 or name.lower() in ("kj", "kw", "kg", "kv")}
_ANY_CASE |= {name.lower(): name for name in _words("MPa kPa GPa MeV GeV keV Hz kHz MHz kWh V amp")}
_ZEROS = {name: Fraction(zero) for names, zero in _TABLE["zeros"].items() for name in names.split()}
_TEMPERATURE = re.compile(r"(?:°|\bdeg(?:rees?)?\b) ?(C|F|K|R)(?:elsius|entigrade|ahrenheit|elvin)?\b", re.IGNORECASE)
_PERIODS = {"dai": "day", "annual": "year"}
_RESPELLINGS = (
    (re.compile(r" ?\*\* ?(?=-?\d)"), "^"),
    (re.compile(r"\b(mm|cm|in)(?:ches|\.)? (?:of )?(?:Hg|mercury)\b"), r"\1Hg"),
    (re.compile(r"^(?:\^?o([CF])|([CF]) ?°)$"), r"°\1\2"),
    (re.compile(r"^(?:K ?|kil)(?=Ω|[oO]hm)"), "k"),
    (
        re.compile(r"(?<=\w) (hour|dai|week|month|year|annual)ly$"),
        lambda often: f" per {_PERIODS.get(often[1], often[1])}",
    ),
    (re.compile(r"(?<=[gLl]) (?:of )?[A-Z][a-z]?(?:[A-Z][a-z]?|_?\{?\d\}?){1,9}+(?= ?/| per )"), ""),
    (re.compile(r"\bbasis points?\b"), "bps"),
    (re.compile(r"(?<![A-Za-z])[A-Za-z]{2,6}(?=\^\{?-)"), lambda run: _parted(run[0])),
    (re.compile(r"\b(light|percentage|electron|metric|nautical|fluid)[ -](?=year|point|volt|ton|mile|ounce)"), r"\1"),
    (re.compile(r"\b(k|kilo|milli|micro)[ -](?=cal|gram|amp|farad|second|volt|ohm|watt|joule|Ω)"), r"\1"),
    (re.compile(r"\b(lb|kg)_\{? ?([mf])\}?"), r"\1\2"),
    (re.compile(r"\b(k?g) ?-? ?(mole?)\b(?![ ^]*[-{(])"), lambda unit: unit[1][:-1] + "mol"),
)
_FRACTION = re.compile(r"\\[dt]?frac\{([^\\]+?)\}\{([^\\]+)\}")
_HYPHEN = re.compile(
    r"(?<=[^\W_])\.? ?- ?(?=°|(?:[a-zA-Z]{1,3}|hours?|pounds?|met(?:er|re)s?|seconds?|mole|feet|foot|inch)\b)"
)
_PIECE = re.compile(
    r"(°?[^\W\d_]++(?:['-][^\W\d_]{2,}+)?|[°¢$€£])\.?(?: ?\^ ?[{(]? ?(-?\d) ?[})]?|(-?[1-3])\b)?"
    r"|(/)|\)(?:\^\{?(-?\d)\}?)?|[( ·*×]"
)
_VOWEL = re.compile("[aeiouy]|[^\x00-\x7f]", re.IGNORECASE)
_CONSTANTS = frozenset("παβγδεζηθκλνξρστφχψωħℏ")
_SHORT_WORDS = _words("a an of in on at per as by up for the am pm AD BC CE BCE US")
_BODIES = dict.fromkeys(("sun", "solar", "sol", "odot", "☉", "⊙"), "sun") | dict.fromkeys(("jupiter", "jup"), "jup")
_BODIES |= dict.fromkeys(("earth", "oplus", "⊕"), "earth")
_BODY = rf"\\?(?P<body>(?i:{'|'.join(_BODIES)}))"
_MAY_NAME_A_BODY = re.compile(r"[MRL]|r mass|h mass|radi|lumi")
_OF_A_BODY = (
    re.compile(rf"(?<=[\d}})])(?:\\[ ,;]|[ ~])*+(?P<of>[MRL]) ?_?\{{?(?:\\(?:text|mathrm)\{{)?{_BODY}\}}{{0,2}}$"),
    re.compile(rf" {_BODY} (?P<of>mass(?:es)?|radi(?:us|i)|luminosit(?:y|ies))$"),
)
_SUBSTANCE = re.compile(
    r"(?<![^\d ])(?P<unit>(?:[A-Za-z]{1,4}/)?[mkµ]?(?:g|grams?|mol|moles?|[LM]|lit(?:er|re)s?)"
    r"|%|atm|ppm|[cd]m\^\{?3\}?) (?P<of>of )?"
    r"(?P<formula>(?:\(?[A-Z][a-z]?(?:_?\{?\d\d?\}? ?|\)){0,3}+){1,8}+)(?:\^?\{?\d?[+-]\}?)?(?: ?\((?:[slg]|aq)\))?$"
)
_SECOND_MEANINGS = (
    (re.compile(r"€|(?i:euro?s?)"), "$"),  # a cent is a hundredth of more than the dollar
    (re.compile(r"\b(?:lbs?|pounds?)\b"), "lbf"),
    (re.compile(r"(?<=[/ ·(])deg(?:ree)?\b"), "K"),
    (re.compile(r"\bGs\b"), "gauss"),
    (re.compile("¥"), "yuan"),
    (re.compile(" an? "), " per "),
    (re.compile(r"^bps$"), "bit/s"),
    (re.compile(r"^(?:amu|Da|daltons?)$"), "g/mol"),
    (re.compile(r"\b(m(?=s)|rad(?=s)|g(?=m))(?=[sm](?:\^\{?)?-\d)"), r"\1 "),
    (re.compile("^m$"), "mol/kg"),
    (re.compile("^m$"), "min"),
    (re.compile("^mm$"), "mmHg"),
    (re.compile("^(?=[CF]$)"), "°"),
    (re.compile("^(?=(?:minute|second)s?$)"), "arc"),
)
"""What a name may stand for where its first meaning does not convert."""
UNCHANGED = Fraction(1), Fraction(0)
"""The conversion between two names of one unit."""
_MAX_WORDS = 7


def is_word(name: str) -> bool:
    """Whether a run of letters reads as a word rather than a product of variables."""
    if not name.isascii():
        return _CONSTANTS.isdisjoint(name)
    if len(name) < 3 or not _VOWEL.search(name):
        return False
    return name.lower() not in "abcdef uvwxyz" and not set(name.lower()) <= set("abc") | set("xyz") - {"a"}


def with_bodies_named(text: str) -> str:
    """Respell "3 solar masses" and "3 M☉" as "3 Msun"."""
    if not _MAY_NAME_A_BODY.search(text):
        return text
    for pattern in _OF_A_BODY:
        if found := pattern.search(text[-40:]):
            return f"{text.removesuffix(found.group())} {found['of'][0].upper()}{_BODIES[found['body'].lower()]}"
    return text


def substance_in(text: str) -> str:
    """The formula that ends "5 g of NaCl" or "2 mol H2". The K of "mol K" is a unit."""
    found = _SUBSTANCE.search(text, max(0, len(text) - 50))
    is_formula = found and (
        found["of"] or found["unit"] == "%" or re.search(r"\d", found["formula"]) or not meaning(found["formula"])
    )
    return re.sub("[_{} ]", "", found["formula"]) if found and is_formula else ""


def without_substance(text: str) -> str:
    found = _SUBSTANCE.fullmatch(text.strip())
    return " " + found["unit"] if found and substance_in(text) else text


@lru_cache(maxsize=1_024)
def as_unit(text: str, marked: bool = False) -> str | None:
    """The text in a standard spelling, if after a number it only says what is counted. `marked`: it was set as text."""
    text = _TEMPERATURE.sub(lambda found: "°" + found[1].upper(), without_substance(text)).strip(" .")
    if (parts := _FRACTION.fullmatch(text)) and meaning(slashed := f"{parts[1].strip()}/({parts[2].strip()})"):
        text = slashed
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    text = _HYPHEN.sub("·", text)
    if text[:1] == "[" and text[-1] == "]" and meaning(text[1:-1]):
        return as_unit(text[1:-1], True)
    if text[:1] in ("C", "P") and text[1:].isdecimal():  # as in 10C3
        return None
    pieces = list(_PIECE.finditer(text))
    names = [piece[1] for piece in pieces if piece[1]]
    if sum(len(piece[0]) for piece in pieces) < len(text) or not 0 < len(names) <= _MAX_WORDS:
        return None
    for index, name in enumerate(names):
        if name.lower() in QUALIFIERS and not (index and name in _AFTER_A_UNIT):
            return None
        known = name in SYMBOLS or name in LETTERS or name[0] in "°¢$€£"
        known |= name in _DEFINITIONS and (name.isupper() or len(name) > 2)
        is_known = known and (len(name) > 1 or name in LETTERS or not name.isalpha() or not name.isascii())
        if not (is_known or marked or is_word(name) or (name in _SHORT_WORDS and len(names) > 1)):
            return None
    return text


@lru_cache(maxsize=1_024)
def meaning(text: str) -> Unit | None:
    """What a unit is worth. Words, as in "m of rope" or "kg water/s", are passed over. None if it is not known."""
    powers: list[tuple[str, int]] = []
    sign, power, is_past = 1, 1, False
    for name, exponent, bare_exponent, slash, outer in _PIECE.findall(text.replace("US$", "$").replace("US ", "")):
        if slash or name == "per":
            sign, is_past = -1, False
        elif is_past:
            continue
        elif name in ("square", "sq", "cubic", "cu"):
            power = 2 if name[0] == "s" else 3
        elif (name in ("squared", "cubed") or outer) and powers:
            powers[-1] = powers[-1][0], powers[-1][1] * int(outer or (2 if name == "squared" else 3))
        elif name and (known := _names(name)) and not (name == "in" and powers and f" {name} " in text):
            powers += [(each, sign) for each in known[:-1]]
            powers.append((known[-1], sign * power * int(exponent or bare_exponent or 1)))
            power = 1
        elif name and (not powers or (sign < 0 and powers[-1][1] > 0) or (len(name) == 1 and exponent)):
            return None
        elif name and sign < 0:
            break
        elif name:
            is_past = True
    if not powers:
        return None
    unit = _product(Fraction(1), powers)
    return unit._replace(zero=_ZEROS.get(powers[0][0], unit.zero)) if powers == [(powers[0][0], 1)] else unit


def _names(spelling: str) -> list[str]:
    """The unit that a spelling is, or the two that it runs together, as "Nm" does."""
    singular = spelling.removesuffix("s") if len(spelling) > 2 and not spelling.endswith("ss") else spelling
    for name in (spelling, _ANY_CASE.get(spelling.lower()), singular, _ANY_CASE.get(singular.lower())):
        if name in _DEFINITIONS and (name in (spelling, "hr", "yr") or len(name) > 2 or len(name) == len(spelling)):
            return [name]
    return [spelling[:-1], spelling[-1]] if spelling in ("Nm", "Ns", "Js", "kgm", "Vs", "Ωm", "kNm") else []


def _parted(run: str) -> str:
    """The two units of "Nm" or "kJmol", of which a negative power belongs to the second."""
    cuts = (at for at in range(len(run), 0, -1) if run[:at] in _DEFINITIONS and run[at:] in _DEFINITIONS)
    at = next(cuts, 0) if len(_names(run)) != 1 else 0
    return f"{run[:at]} {run[at:]}".lstrip()


def _product(size: Fraction, powers: list[tuple[str, int]]) -> Unit:
    dimension: dict[str, int] = {}
    for name, power in powers:
        unit = _defined(name)
        size *= unit.size**power
        for base, times in unit.dimension:
            dimension[base] = dimension.get(base, 0) + times * power
    return Unit(size, frozenset(entry for entry in dimension.items() if entry[1]))


@lru_cache(maxsize=512)
def _defined(name: str) -> Unit:
    if name in _TABLE["base"]:
        return Unit(Fraction(1), frozenset({(name, 1)}))
    size, *factors = _DEFINITIONS[name].split()
    return _product(Fraction(size), [(each.partition("^")[0], int(each.partition("^")[2] or 1)) for each in factors])


def conversion(source: str, target: str) -> tuple[Fraction, Fraction] | bool:
    """(factor, offset) from one unit to another. False if they cannot be converted, True if one is not known."""
    given, wanted = meaning(source), meaning(target)
    if given is None or wanted is None:
        return True
    if given.dimension == wanted.dimension:
        return _between(given, wanted)
    for spelling, other_meaning in _SECOND_MEANINGS:
        other = [spelling.sub(other_meaning, unit) for unit in (source, target)]
        if other != [source, target] and (other_meaning != "$" or "cent" in source + target):
            given, wanted = map(meaning, other)
            if given and wanted and given.dimension == wanted.dimension:
                return _between(given, wanted)
    return False


def differ_in_size(one: str, other: str) -> bool:
    """Of two names, as "hr" and "min" do. A prefix tells as much of a unit that is not known: "kVAR" is no "VAR"."""
    if isinstance(known := conversion(one, other), tuple):
        return known[0] != 1
    short, long = sorted((one, other), key=len)
    is_a_unit = meaning(short) or short.isupper() or not is_word(short)
    return bool(is_a_unit) and len(short) > 1 and long.removesuffix(short) in _PREFIXES


def _between(given: Unit, wanted: Unit) -> tuple[Fraction, Fraction]:
    return given.size / wanted.size, (given.zero - wanted.zero) / wanted.size
