"""When two quantities are the same: percentages, scales, units and signs in words."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec.structs import replace

from answermatch.values import units
from answermatch.values.finding import GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, best, different, unsure
from answermatch.values.language import Language, either
from answermatch.values.markup import plain
from answermatch.values.number_words import SCALES
from answermatch.values.numbers import Quantity
from answermatch.values.rounding import MONEY, compare_magnitudes, order_of
from answermatch.values.text import singular

_SPEAKS_OF_PERCENT = r"%|per ?cent|<percent>"
_ASKS_FOR_A_PERCENTAGE = r"(?:wh(?:at|ich)|find the|how many|in|as a) (?:is the )?percent[^.?]*+\W*$"
_SPEAKS_OF_BASE = r"\bbase\b|binary|octal|hexadecimal|ternary|进制"
_ASKS_FOR_CHANGE = r"(?:\b(?:change|difference|<rise>|<fall>)\b|δ|\\delta)(?:[^.?]|\.\d){0,200}+(?:\W*$|\?)"
_ASKS_FOR_AN_ESTIMATE = r"closest to|most nearly|\b(?:estimate th|(?:roughly|approximately|about) (?:how|what))"
SIGN_IS_A_CONVENTION = "<fall>|deceleration|retardation|elasticity"
_SETS_UNIT = re.compile(
    r"(?:\bin(?: (?:the )?units? of)?|\b[Uu]nits?(?:(?: of the answer)? is|:)|\b[Hh]ow many|\bto"
    r"|\((?!in |[Uu]nit)|\$(?= ?[a-z]+ions?))"
    r" ?(?:(?:USD|US\$|[$€£]) ?)?(?:10 ?\^ ?[{(]?(?P<power>[+-]?\d\d?)[})]? ?)?"
    rf"(?:(?P<scale>{'|'.join(SCALES)})s?\b(?: of)? ?)?"
    r"(?P<unit>(?:square |cubic )?[°µÅΩA-Za-z]++(?:(?: ?/ ?| per )[A-Za-z]++|\^\{?-?\d\}?)*+)?(?P<end> ?(?:[.,?)]|$))?"
)
_LETTER_NAMES = {"m": "met(?:er|re)", "g": "gram", "s": "second", "h": "hour", "l": "lit(?:er|re)", "n": "newton"}
_LETTER_NAMES |= {"j": "joule", "v": "volt", "w": "watt", "k": "kelvin", "a": "amp|wavelength", "c": "speed|velocity"}
_RADIAN = Fraction(57_295_779_513_082_320_876_798, 10**21)
_PER_MOLE = r" ?(?:/ ?mole?|per mole?|mole?\^?\{?-1\}?)$"
_OTHER_UNITS = (
    (r"(?<=eV)/c(?:\^?\{?2\}?)?$", "", "natural_units", "c is 1"),
    (_PER_MOLE, "", "per_mole", "both are for one mole"),
    (f"(?<=[Jl]){_PER_MOLE}", "/avogadro", "per_mole", "the other is for one particle"),
    (r"^([kKMGTmgt])(?:B|[a-z]{3}bytes?)$", r"\1iB", "binary_prefix", "a kilobyte is 1,024 bytes"),
    (r"^A$", "Å", "unknown_unit", "A stands for Å"),
    (r"^g$", "gn", "unknown_unit", "g is the acceleration of gravity"),
    (r"^Hz$", "rev/s", "unknown_unit", "a frequency may be an angular one"),
    (r"^rad(?:ians?)? ?(?:/ ?|per )s\w*$", "s^-1", "unknown_unit", "a frequency may be an angular one"),
    (r"\btons?\b", "tonne", "unknown_unit", "a ton is 1,000 kg"),
    (r"^(?:Cal|[Cc]alorie)s?\b", "kcal", "unknown_unit", "a calorie is the kilocalorie of food"),
    (r"^cals?\b", "kcal", "lost_prefix", "cal stands for the kilocalorie of food"),
    (r"^(?:years?|yrs?)$", "commonyear", "unknown_unit", "a year has 365 days"),
    (r"(?:Eq|Osm)\b", "mol", "unknown_unit", "each particle counts once"),
    (r"^ppm$", "mg/L", "unknown_unit", "a litre weighs a kilogram"),
    (r"^(?:oz|ounces?)$", "floz", "unknown_unit", "an ounce is a fluid one"),
)
"""What a unit may also stand for: its pattern, its other spelling, the doubt, and what must be granted."""
_DEGREES = re.compile("°|deg(?:rees?)?")
_RATE = re.compile(r"(?<=\w)(?: ?/ ?| per )([a-z]{4,}|day)$")
"""What both sides are per cancels, though it is no unit: a cycle, a person."""
_COUNT_PER = re.compile(r"([a-z]{3,}) ?((?:/|per ).+)")
_ROUGHLY = Fraction(15, 100)


def compare_quantities(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    finding = _compare(answer, reference, terms)
    if answer.direction or reference.direction:
        return _with_directions(finding, answer, reference, terms)
    if answer.otherwise is not None or reference.otherwise is not None:
        return _with_other_separator(finding, answer, reference, terms)
    if finding.level < SAME and {answer.letter, reference.letter} & {"K", "M"}:
        as_units = _compare(_with_letter_as_unit(answer), _with_letter_as_unit(reference), terms)
        finding = best(finding, as_units.at_most(GRANTED, "scale_or_unit", "equal if K or M is a unit, not a scale"))
    if finding.level:
        return finding
    is_estimate = reference.rough or (terms.tolerance is None and terms.asks(_ASKS_FOR_AN_ESTIMATE))
    if is_estimate and _compare(answer, reference, replace(terms, tolerance=_ROUGHLY)).level:
        return unsure(PARTLY, "rough_reference", "the reference is an estimate, and the answer is near it")
    is_angle = answer.unit == reference.unit == "°" and answer.value * reference.value < 0
    if is_angle and abs(answer.value - reference.value) == 360:
        return unsure(PARTLY, "other_sign", "the angles differ by one whole turn")
    # Whether heat given off, a fall or a southern latitude counts as negative is a convention.
    is_energy = reference.unit and isinstance(units.conversion(reference.unit.partition("/")[0], "J"), tuple)
    is_place = any(side.unit.replace(" ", "") in ("°S", "°W") for side in (answer, reference))
    has_a_convention = answer.value * reference.value < 0 and (is_energy or terms.asks(SIGN_IS_A_CONVENTION))
    if (has_a_convention or is_place) and _compare(answer.scaled(Fraction(-1)), reference, terms).level == SAME:
        return unsure(PARTLY, "other_sign", "the values differ only in sign")
    return finding


def _with_letter_as_unit(number: Quantity) -> Quantity:
    face = _face(number) if number.letter in ("K", "M") else None
    return replace(face, unit=number.letter, notation="", letter="", face=None) if face else number


def _with_directions(finding: Finding, answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    """ "Fell by 4%" is -4% of change, and 4% of fall."""
    sizes = _compare(replace(answer, value=abs(answer.value)), replace(reference, value=abs(reference.value)), terms)
    ways = [side.direction or (-1 if side.value < 0 else 0) for side in (answer, reference)]
    if ways[0] * ways[1] < 0:
        return different("one is a rise and the other a fall") if sizes.level else sizes
    if ways[0] == ways[1] or -1 not in ways:
        return sizes
    if answer.value < 0 or reference.value < 0 or terms.asks("<fall>"):
        return finding if ways[0] + ways[1] and not terms.asks("<fall>") else sizes
    return sizes.at_most(GRANTED, "sign_in_words", "one side is a fall or a loss, and the other has no sign")


def _with_other_separator(finding: Finding, answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    if answer.otherwise == reference.otherwise:
        return finding
    one, other = (replace(s, value=s.value if s.otherwise is None else s.otherwise) for s in (answer, reference))
    swapped = best(_compare(one, reference, terms), _compare(answer, other, terms))
    if finding.level or not swapped.level:
        return finding.at_most(GRANTED, "separator", "equal if the separator is read as the language writes it")
    return swapped.at_most(PARTLY, "separator", "equal only if a comma or a point is read the other way")


def _compare(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    if answer.unit == reference.unit:
        return _in_one_unit(answer, reference, terms)
    if any(side.unit in ("°C", "°F", "K") for side in (answer, reference)):  # whose degrees are no angle
        answer, reference = (replace(s, unit="") if _DEGREES.fullmatch(s.unit) else s for s in (answer, reference))
    if not (answer.unit and reference.unit):
        return _with_one_unit(answer, reference, terms)
    rate = _RATE.search(answer.unit)
    if rate and (other := _RATE.search(reference.unit)) and rate[1] == other[1]:
        answer, reference = (replace(side, unit=_RATE.sub("", side.unit)) for side in (answer, reference))
    if rates := _as_rates(answer, reference, terms):
        return rates
    finding = _converted(answer, reference, terms)
    for pattern, spelling, doubt, granted in _OTHER_UNITS if finding.level < GRANTED else ():
        ours, theirs = re.sub(pattern, spelling, answer.unit), re.sub(pattern, spelling, reference.unit)
        if ours and theirs and (ours, theirs) != (answer.unit, reference.unit):
            respelled = _converted(replace(answer, unit=ours), replace(reference, unit=theirs), terms)
            finding = best(finding, respelled.at_most(GRANTED, doubt, f"equal if {granted}"))
    return finding


def _as_rates(answer: Quantity, reference: Quantity, terms: Terms) -> Finding | None:
    """What is counted in "cells/mL" is no unit, but what it is per converts as one."""
    (ours, given), (theirs, wanted) = map(_counted, (answer.unit, reference.unit))
    if not (ours or theirs) or given == wanted or not isinstance(units.conversion(given, wanted), tuple):
        return None
    finding = _converted(replace(answer, unit=given), replace(reference, unit=wanted), terms)
    reason = f"equal if {answer.unit} and {reference.unit} count the same things"
    return finding if ours == theirs else finding.at_most(GRANTED, "unknown_unit", reason)


def _counted(unit: str) -> tuple[str, str]:
    found = None if units.meaning(unit) else _COUNT_PER.fullmatch(unit)
    return (singular(found[1]), found[2]) if found else ("", unit)


@lru_cache(maxsize=64)
def asked_unit(question: str, language: Language) -> Quantity | None:
    """What a bare 1 stands for where the question says "in mm", "in units of 10^5 Pa" or "(in USD millions)"."""
    end = question[-300:]
    for found in reversed(list(_SETS_UNIT.finditer(plain(end)))):
        size = Fraction(10) ** int(found["power"] or 0) * SCALES.get(found["scale"], 1)
        unit = found["unit"] or ""
        is_set = (found["end"] is not None and found[0][0] != "(") or "many" in found[0]
        unit = unit if units.meaning(unit) and (is_set or size != 1) and unit not in ("A", "C", "B", "S", "c") else ""
        if unit or size != 1:
            return Quantity(size, unit=unit)
    named = language.pattern(rf"(?<![\d\s百千])\s?({either(list(language.scales))})") if language.scales else None
    powers = [language.scales[word.lower()] for word in named.findall(end)] if named else []
    return Quantity(Fraction(10) ** max(powers)) if powers else None


def _as_asked(answer: Quantity, reference: Quantity, terms: Terms) -> Finding | None:
    """Compares with the barer side taken in the question's unit and scale. None if the question sets neither."""
    asked = asked_unit(terms.question, terms.language) if terms.question else None
    if asked is None:
        return None
    given, wanted = (bool(side.unit) + bool(side.notation) for side in (answer, reference))
    bare, full = (answer, reference) if given < wanted else (reference, answer)
    if asked.value == 1 and (bare.unit or not isinstance(units.conversion(asked.unit, full.unit), tuple)):
        return None
    filled = replace(bare.scaled(asked.value), unit=asked.unit if full.unit and asked.unit else full.unit)
    filled = replace(filled, notation=full.notation, face=bare.value if full.notation else None)
    return _compare(*((filled, full) if bare is answer else (full, filled)), replace(terms, question=""))


def _in_one_unit(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    finding = compare_magnitudes(answer, reference, terms)
    if answer.notation == reference.notation:
        if not finding.level and _is_its_share(answer, reference, terms):
            return unsure(GRANTED, "bare_percentage", "equal if the reference is a percentage, and the answer a share")
        may_set_scale = "10" in terms.question or "illion" in terms.question or terms.language.scales
        if finding.level == SAME or answer.unit not in ("", *MONEY) or answer.notation or not may_set_scale:
            return finding
        return best(finding, _as_asked(answer, reference, terms) or finding)
    if answer.notation and reference.notation:
        return finding
    written = answer if answer.notation else reference
    if finding.level == SAME:
        is_unconverted = written is reference and written.notation == "base" and terms.asks(_SPEAKS_OF_BASE)
        return different("the value is not in the base that is asked for") if is_unconverted else finding
    if written.notation not in ("percent", "base") and (asked := _as_asked(answer, reference, terms)):
        return best(finding, asked)
    face = _face(written)
    as_written = (
        compare_magnitudes(*((face, reference) if written is answer else (answer, face)), terms) if face else finding
    )
    if as_written.level <= finding.level:
        return finding
    speaks_of_it = {"percent": _SPEAKS_OF_PERCENT, "base": _SPEAKS_OF_BASE}.get(written.notation)
    if speaks_of_it and (written is reference or terms.asks(speaks_of_it)):
        return as_written
    if written.notation == "percent" and terms.asks("<share>"):
        return as_written.at_most(GRANTED, "bare_percentage", "equal if the reference is a percentage")
    if written.notation == "base" and not terms.question:
        return as_written.at_most(PARTLY, "bare_digits", "the digits agree, but only one side names a base")
    if written.unit in MONEY and written.notation not in ("base", "percent"):
        return as_written.at_most(
            GRANTED, "bare_money", f"equal if the bare figure is in {written.notation}s, as in accounts"
        )
    if terms.question and written.notation != "base":
        return as_written.at_most(
            PARTLY, "bare_digits", f"the digits agree, but only one side is in {written.notation}"
        )
    return finding


def _is_its_share(answer: Quantity, reference: Quantity, terms: Terms) -> bool:
    is_bare = not (answer.notation or units.meaning(answer.unit))
    return 100 * answer.value == reference.value and answer.value < 1 and is_bare and terms.asks(_ASKS_FOR_A_PERCENTAGE)


def _face(number: Quantity) -> Quantity | None:
    return number.scaled(number.face / number.value) if number.face and number.value else None


def _with_one_unit(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    """Models and references often drop a unit that the question fixes."""
    measured = answer if answer.unit else reference

    def against_bare(other: Quantity) -> Finding:
        return compare_magnitudes(*((other, reference) if answer.unit else (answer, other)), terms)

    finding = _in_one_unit(answer, reference, terms)
    share = units.meaning(measured.unit) if "percent" in (answer.notation, reference.notation) else None
    if share and not share.dimension:
        return against_bare(measured.scaled(share.size))
    if share and finding.level and not measured.notation:
        return finding.at_most(UNKNOWN, "unknown_unit", f"one figure is a percentage, and the other in {measured.unit}")
    if asked := _as_asked(answer, reference, terms):
        if asked.level == SAME or finding.level < SAME:
            return best(asked, finding)
        # "250 m" is not the 250 of "in mm".
        if measured is answer and not answer.notation:
            return finding.at_most(PARTLY, "other_unit", f"the question asks for another unit than {answer.unit}")
    if finding.level < SAME and units.meaning(measured.unit) == units.meaning("°"):
        in_degrees = (answer, reference.scaled(_RADIAN)) if answer.unit else (answer.scaled(_RADIAN), reference)
        as_radians = compare_magnitudes(*in_degrees, terms)
        return best(finding, as_radians)
    if not measured.notation and (face := _face(measured)):
        return best(finding, against_bare(face))
    if (measured.letter or measured.unit == "mg") and measured.unit and finding.level:
        letter, small = measured.unit[0], measured.unit[0].lower()
        if re.search(rf"(?:\$|\\\( ?){letter}(?![a-zA-Z])|\b{letter} ?[=<>]|terms of|mass {letter}\b", terms.question):
            return finding.at_most(UNKNOWN, "variable_as_unit", f"{letter} seems to be a variable here, not a unit")
        if measured.letter == "joined" and not terms.asks(rf"\d ?{small}\b|{_LETTER_NAMES.get(small, '$^')}"):
            # Coefficients are seldom decimals, and a reference is seldom an answer with a variable added.
            is_measure = measured is reference and (measured.step or measured.value > 99 or letter.isupper())
            level = GRANTED if is_measure else UNKNOWN
            return finding.at_most(level, "variable_as_unit", f"{letter} may be a variable or a unit")
    if not finding.level and measured.value and units.meaning(measured.unit) and asked is None and terms.question:
        power = round(order_of((reference if answer.unit else answer).value) - order_of(measured.value))
        if abs(power) in (2, 3, 6, 9) and against_bare(measured.scaled(Fraction(10) ** power)).level == SAME:
            return unsure(PARTLY, "rescaled", f"equal if the bare number is in another unit than {measured.unit}")
    return finding


def _converted(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    conversion = units.conversion(answer.unit, reference.unit)
    if conversion == units.UNCHANGED:
        return _in_one_unit(answer, replace(reference, unit=answer.unit), terms)
    if not isinstance(conversion, tuple):
        return _unconverted(answer, reference, terms, is_unknown=conversion)
    factor, offset = conversion
    if (
        offset
        and terms.asks(_ASKS_FOR_CHANGE)
        and compare_magnitudes(answer.scaled(factor), reference, terms).level == SAME
    ):
        return unsure(GRANTED, "temperature_change", "equal as changes of temperature")
    converted = answer.scaled(factor, offset)
    # A conversion makes a round figure inexact, so a whole-number reference is then itself a rounded one.
    is_whole = reference.step is None and reference.value.denominator == 1
    if is_whole and converted.value.denominator > 1 and (offset or order_of(factor) % 1):
        reference = replace(reference, step=Fraction(1), digits=min(2, len(str(abs(int(reference.value))))))
    elif is_whole and converted.step is None and converted.value.denominator > 1 and answer.value.denominator == 1:
        converted = replace(converted, step=factor, digits=len(str(abs(answer.value))))  # 6563 Å is 656.3 nm
    return compare_magnitudes(converted, reference, terms)


def _unconverted(answer: Quantity, reference: Quantity, terms: Terms, *, is_unknown: bool) -> Finding:
    given, wanted = (
        {w.rstrip("s") for w in re.findall(r"[^\W\d]+(?:\^\{?-?\d)?", s.unit.lower())} for s in (answer, reference)
    )
    finding = _in_one_unit(answer, reference, terms)
    if finding.level and is_unknown and (names := _other_sizes(answer.unit, reference.unit)):
        return unsure(UNKNOWN, "unknown_unit", "the figures agree, but one is in {} and the other in {}".format(*names))
    has_a_factor = finding.level and given > wanted and any(word[1:2] in "^" for word in given - wanted - {"a", ""})
    if is_unknown and not (has_a_factor or _differ_in_powers(answer.unit, reference.unit)):
        if (given >= wanted and (wanted or finding.level)) or (
            not finding.level and not (units.meaning(answer.unit) or units.meaning(reference.unit))
        ):
            return finding
        if not finding.level:
            return unsure(UNKNOWN, "unknown_unit", f"{answer.unit} is not known to convert to {reference.unit}")
        reason = f"the values agree, but one counts {answer.unit} and the other {reference.unit}"
        return finding.at_most(GRANTED, "unknown_unit", reason)
    if finding.level and (period := _asked_period(answer.unit, reference.unit, terms)):
        return finding.at_most(GRANTED, "unknown_unit", f"equal if both are per {period}, as the question has it")
    has_words = any(len(word) > 3 and word.isalpha() and not units.meaning(word) for word in given ^ wanted)
    if finding.level and (given < wanted or wanted < given or has_words):
        return unsure(PARTLY, "unit_in_part", f"the unit {answer.unit} is only in part {reference.unit}")
    return different(f"{answer.unit} cannot be converted to {reference.unit}")


def _asked_period(given: str, wanted: str, terms: Terms) -> str | None:
    """The week of "hours per week" against "hours", where the question asks how many there are each week."""
    short, long = sorted((given, wanted), key=len)
    rate = _RATE.search(long)
    is_the_rest = rate and units.conversion(long[: rate.start()], short) == units.UNCHANGED
    return rate[1] if rate and is_the_rest and terms.asks(rf"\b(?:per|an?|each|every|one) {rate[1]}\b") else None


def _other_sizes(given: str, wanted: str) -> tuple[str, str] | None:
    ours, theirs = (set(re.findall(r"[^\W\d_]+", unit)) for unit in (given, wanted))
    pairs = product(sorted(ours - theirs), sorted(theirs - ours))
    return next((pair for pair in pairs if units.differ_in_size(*pair)), None)


def _differ_in_powers(given: str, wanted: str) -> bool:
    """As photons/cm^2 and photons/cm^3 do, whatever a photon is."""
    ours, theirs = (sorted(re.findall("[2-9]", unit)) for unit in (given, wanted))
    return bool(ours and theirs) and ours != theirs and re.sub(r"\d", "", given) == re.sub(r"\d", "", wanted)
