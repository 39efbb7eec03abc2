"""When two quantities are the same: rounding, tolerance, percentages, scales, units and signs in words."""

import math
import re
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from answermatch.values import units
from answermatch.values.finding import GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, best, different, same, unsure
from answermatch.values.language import Language, either
from answermatch.values.markup import plain
from answermatch.values.number_words import SCALES
from answermatch.values.numbers import Quantity

_EQUAL = same("the values are equal")
_UNEQUAL = different("the values differ")
_WHOLE = unsure(PARTLY, "whole_reference", "the answer rounds to a reference that may be a whole number")
_SPEAKS_OF_PERCENT = r"%|per ?cent|<percent>"
_SPEAKS_OF_BASE = r"\bbase\b|binary|octal|hexadecimal|ternary|进制"
_ASKS_FOR_CHANGE = r"\b(?:change|difference|<rise>|<fall>)\b|δ|\\delta"
_ASKS_FOR_AN_ESTIMATE = r"closest to|most nearly|\b(?:estimate th|(?:roughly|approximately|about) (?:how|what))"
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
_MONEY = ("$", "€", "£", "¥", "USD", "EUR", "GBP", "JPY")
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
    (r"^[Cc]al(?:orie)?s?\b", "kcal", "unknown_unit", "a calorie is the kilocalorie of food"),
    (r"^(?:years?|yrs?)$", "commonyear", "unknown_unit", "a year has 365 days"),
    (r"^ppm$", "mg/L", "unknown_unit", "a litre weighs a kilogram"),
    (r"^(?:oz|ounces?)$", "floz", "unknown_unit", "an ounce is a fluid one"),
)
"""What a unit may also stand for: its pattern, its other spelling, the doubt, and what must be granted."""
_DEGREES = re.compile("°|deg(?:rees?)?")
_RATE = re.compile(r"(?<=\w)(?: ?/ ?| per )([a-z]{4,})$")
"""What both sides are per cancels, though it is no unit: a cycle, a person."""
_SURE_DIGITS, _MOST_ROUNDED_DIGITS = 3, 9
_FLOAT_DIGITS = (16, 17)
_IRRATIONAL_PARTS = 10**60
"""Such a value is known to some 70 digits, of which converting its unit may change the last."""
_ROUGHLY = Fraction(15, 100)
_NEAR = Fraction(3, 1_000)
"""Working with a rounded constant, such as 3.14 or 22/7, moves a result by up to about this share."""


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
    has_a_convention = answer.value * reference.value < 0 and (is_energy or terms.asks("<fall>"))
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
    finding = _converted(answer, reference, terms)
    for pattern, spelling, doubt, granted in _OTHER_UNITS if finding.level < GRANTED else ():
        ours, theirs = re.sub(pattern, spelling, answer.unit), re.sub(pattern, spelling, reference.unit)
        if ours and theirs and (ours, theirs) != (answer.unit, reference.unit):
            respelled = _converted(replace(answer, unit=ours), replace(reference, unit=theirs), terms)
            finding = best(finding, respelled.at_most(GRANTED, doubt, f"equal if {granted}"))
    return finding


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
    finding = _magnitudes(answer, reference, terms)
    if answer.notation == reference.notation:
        may_set_scale = "10" in terms.question or "illion" in terms.question or terms.language.scales
        if finding.level == SAME or answer.unit not in ("", *_MONEY) or answer.notation or not may_set_scale:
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
    as_written = _magnitudes(*((face, reference) if written is answer else (answer, face)), terms) if face else finding
    if as_written.level <= finding.level:
        return finding
    speaks_of_it = {"percent": _SPEAKS_OF_PERCENT, "base": _SPEAKS_OF_BASE}.get(written.notation)
    if speaks_of_it and (written is reference or terms.asks(speaks_of_it)):
        return as_written
    if written.notation == "percent" and terms.asks("<share>"):
        return as_written.at_most(GRANTED, "bare_percentage", "equal if the reference is a percentage")
    if written.unit in _MONEY and written.notation not in ("base", "percent"):
        return as_written.at_most(
            GRANTED, "bare_money", f"equal if the bare figure is in {written.notation}s, as in accounts"
        )
    if terms.question and written.notation != "base":
        return as_written.at_most(
            PARTLY, "bare_digits", f"the digits agree, but only one side is in {written.notation}"
        )
    return finding


def _face(number: Quantity) -> Quantity | None:
    return number.scaled(number.face / number.value) if number.face and number.value else None


def _with_one_unit(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    """Models and references often drop a unit that the question fixes."""
    measured = answer if answer.unit else reference

    def against_bare(other: Quantity) -> Finding:
        return _magnitudes(*((other, reference) if answer.unit else (answer, other)), terms)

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
        as_radians = _magnitudes(*in_degrees, terms)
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
        power = round(_order((reference if answer.unit else answer).value) - _order(measured.value))
        if abs(power) in (2, 3, 6, 9) and against_bare(measured.scaled(Fraction(10) ** power)).level == SAME:
            return unsure(PARTLY, "rescaled", f"equal if the bare number is in another unit than {measured.unit}")
    return finding


def _order(value: Fraction) -> float:
    return math.log10(abs(value.numerator) or 1) - math.log10(value.denominator)


def _converted(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    conversion = units.conversion(answer.unit, reference.unit)
    if conversion == units.UNCHANGED:
        return _in_one_unit(answer, replace(reference, unit=answer.unit), terms)
    if not isinstance(conversion, tuple):
        return _unconverted(answer, reference, terms, is_unknown=conversion)
    factor, offset = conversion
    if offset and terms.asks(_ASKS_FOR_CHANGE) and _magnitudes(answer.scaled(factor), reference, terms).level == SAME:
        return unsure(GRANTED, "temperature_change", "equal as changes of temperature")
    converted = answer.scaled(factor, offset)
    # A conversion makes a round figure inexact, so a whole-number reference is then itself a rounded one.
    is_whole = reference.step is None and reference.value.denominator == 1
    if is_whole and converted.value.denominator > 1 and (offset or _order(factor) % 1):
        reference = replace(reference, step=Fraction(1), digits=min(2, len(str(abs(int(reference.value))))))
    return _magnitudes(converted, reference, terms)


def _unconverted(answer: Quantity, reference: Quantity, terms: Terms, *, is_unknown: bool) -> Finding:
    given, wanted = (
        {w.rstrip("s") for w in re.findall(r"[^\W\d]+(?:\^\{?-?\d)?", s.unit.lower())} for s in (answer, reference)
    )
    finding = _in_one_unit(answer, reference, terms)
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
    has_words = any(len(word) > 3 and word.isalpha() and not units.meaning(word) for word in given ^ wanted)
    if finding.level and (given < wanted or wanted < given or has_words):
        return unsure(PARTLY, "unit_in_part", f"the unit {answer.unit} is only in part {reference.unit}")
    return different(f"{answer.unit} cannot be converted to {reference.unit}")


def _differ_in_powers(given: str, wanted: str) -> bool:
    """As photons/cm^2 and photons/cm^3 do, whatever a photon is."""
    ours, theirs = (sorted(re.findall("[2-9]", unit)) for unit in (given, wanted))
    return bool(ours and theirs) and ours != theirs and re.sub(r"\d", "", given) == re.sub(r"\d", "", wanted)


def _magnitudes(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    if answer.value == reference.value:
        return _EQUAL
    finding = _to_the_digits(answer, reference, terms)
    are_bare = not any(side.notation or side.unit or side.rough or (side.step or 0) > 1 for side in (answer, reference))
    is_exact = terms.tolerance == 0 or (terms.exact_integers and reference.step is None)
    return finding if finding.level or are_bare or is_exact else _as_round_figures(answer, reference) or finding


def _as_round_figures(answer: Quantity, reference: Quantity) -> Finding | None:
    """A figure with a scale or a percent sign is seldom exact, though it be whole. Nor is "about 43 days"."""
    if _is_padded(reference, answer) or (answer.unit not in _MONEY and _is_padded(answer, reference)):
        return unsure(PARTLY, "padded", "the values agree if the last zeros of one only fill its places")
    steps = [_last_place(side) for side in (answer, reference)]
    step, coarse = max(zip(steps, (answer, reference), strict=True), key=lambda each: each[0])
    is_a_measure = coarse is answer and (answer.step or 1) >= 1 and (answer.rough or _is_measured(answer))
    if not is_a_measure and coarse.notation in ("", "base"):
        return None
    digits = len(str(abs(coarse.value) // step)) if step > min(steps) and abs(coarse.value) < 10**30 else 0
    if digits < 2 or 2 * abs(answer.value - reference.value) > step:
        return None
    level = GRANTED if coarse is reference or digits >= _SURE_DIGITS else PARTLY
    return unsure(level, "round_figure", f"the values agree if one was rounded to {digits} digits")


def _last_place(number: Quantity) -> Fraction:
    """The worth of the last digit as it is written, or 0 for a fraction."""
    face = number.face or number.value
    return number.step or (abs(number.value / face) if face and face.denominator == 1 else Fraction(0))


def _to_the_digits(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    tolerance = terms.tolerance
    are_exact = answer.step is None and reference.step is None and not answer.irrational
    if are_exact and tolerance is None:
        return _UNEQUAL
    gap, mean = abs(answer.value - reference.value), (abs(answer.value) + abs(reference.value)) / 2
    if answer.irrational and reference.step is None and gap * _IRRATIONAL_PARTS < mean:
        return _EQUAL
    if tolerance is None:
        finding = _rounded(answer, reference, gap)
        # Two decimals of one length were rounded alike, and an exact reference was not rounded at all. Nor was 368.0.
        are_counts = not reference.unit and answer.step is None and reference.value % 1 == answer.value % 1 == 0
        is_rounded = (
            reference.step and reference.digits <= _MOST_ROUNDED_DIGITS and not (are_counts and reference.step < 1)
        )
        is_irrational = answer.irrational or (reference.irrational and answer.digits > _SURE_DIGITS)
        may_be_worked_roughly = is_irrational or (
            is_rounded and ((answer.step or 1) != reference.step or _is_a_cent_off(answer, reference, gap))
        )
        if not finding.level and may_be_worked_roughly and mean / 10**9 < gap < _NEAR * mean:
            return unsure(PARTLY, "near", "the values are within 0.3%, as if one were worked with rounded figures")
        return finding
    is_whole = reference.value.denominator == 1 and reference.step is None
    if is_whole and (terms.exact_integers or (1000 <= reference.value <= 2100 and terms.asks("^<when>|wh\\w+ year"))):
        return _UNEQUAL
    if gap < tolerance * mean:
        return same("the values agree within the tolerance")
    # Outside a stated tolerance, only a coarse decimal leaves room for doubt.
    rounded = _rounded(answer, reference, gap) if tolerance else _UNEQUAL
    return rounded if not rounded.sure else different("the values differ by more than the tolerance")


def _is_a_cent_off(answer: Quantity, reference: Quantity, gap: Fraction) -> bool:
    """As a large sum of interest is, where a step of the working was rounded."""
    return gap == reference.step and reference.digits > 4 and (answer.unit in _MONEY or reference.unit in _MONEY)


def _is_padded(number: Quantity, other: Quantity) -> bool:
    """Accounts write a sum that was rounded to 6.4 as $6.40, and a speed of 3 × 10^8 m/s is not exact."""
    gap = abs(number.value - other.value)
    if number.unit in _MONEY:
        places = [10 * number.step, 100 * number.step] if number.step and number.value else []
    else:
        is_measure = not number.step and (_is_measured(number) or (other.step or 0) > 1)
        places = [10 ** max(1, math.ceil(_order(2 * gap)))] if is_measure and 100 * gap < abs(number.value) else []
    return any(number.value % place == 0 and 2 * gap <= place for place in places)


def _is_measured(number: Quantity) -> bool:
    """Small sums of money are exact."""
    return abs(number.value) >= 1_000 if number.unit in _MONEY else units.meaning(number.unit) is not None


def _rounded(answer: Quantity, reference: Quantity, gap: Fraction) -> Finding:
    for noisy, whole in ((answer, reference), (reference, answer)):
        is_noise = noisy.digits in _FLOAT_DIGITS and noisy.step and gap < 10 * noisy.step < _NEAR
        if is_noise and whole.step is None and whole.value.denominator == 1:
            return unsure(GRANTED, "near", "equal but for the error of floating point")
    if reference.step is None and reference.value.denominator == 1:
        may_be_rounded = 2 * gap <= 1 and abs(reference.value) >= 20 and _is_measured(reference)
        return _WHOLE if may_be_rounded and (answer.step or answer.irrational) else _UNEQUAL
    coarse, fine = (answer, reference) if (answer.step or 0) > (reference.step or 0) else (reference, answer)
    if coarse.step is None or coarse.step == fine.step or not coarse.value:
        return _UNEQUAL
    if fine.step is None and fine.value.denominator == 1 and coarse.step < 1:
        return _UNEQUAL
    if 2 * gap > coarse.step * (100 if coarse.digits in _FLOAT_DIGITS else 1):  # a float's last digits are noise
        is_cut = gap < coarse.step and coarse.digits >= _SURE_DIGITS and abs(coarse.value) < abs(fine.value)
        return (
            unsure(PARTLY, "cut_short", "a decimal is cut short, not rounded") if is_cut and not fine.step else _UNEQUAL
        )
    if coarse is reference and coarse.step < 1 and reference.value.denominator == 1:
        return _WHOLE
    if coarse.digits >= _SURE_DIGITS:
        return same("the values agree to the digits given")
    level = GRANTED if coarse is reference and coarse.digits > 1 else PARTLY
    doubt = "coarse_reference" if coarse is reference else "coarse_answer"
    return unsure(level, doubt, f"the values agree when rounded, but only to {coarse.digits} of {_SURE_DIGITS} digits")
