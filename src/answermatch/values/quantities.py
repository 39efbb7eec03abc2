"""When two quantities are the same: rounding, tolerance, percentages, scales and units."""

import re
from fractions import Fraction

from msgspec.structs import replace

from answermatch.values import units
from answermatch.values.finding import Finding, Terms, best, different, same
from answermatch.values.numbers import Quantity

_EQUAL = same("the values are equal")
_UNEQUAL = different("the values differ")
_SPEAKS_OF_PERCENT = re.compile(r"%|per ?cent|百分|prozent|pourcent|porcent|процент", re.IGNORECASE)
_SPEAKS_OF_BASE = re.compile(r"\bbase\b|binary|octal|hexadecimal|ternary|进制", re.IGNORECASE)
_ASKS_FOR_YEAR = re.compile(r"\b(?:wh(?:at|ich) year|^when)\b", re.IGNORECASE)
_LETTER_NAMES = {"m": "met(?:er|re)", "g": "gram", "s": "second", "h": "hour", "l": "lit(?:er|re)", "n": "newton"}
_LETTER_NAMES |= {"j": "joule", "v": "volt", "w": "watt", "k": "kelvin", "a": "amp"}
_RADIAN = Fraction(57_295_779_513_082_320_876_798, 10**21)
_SURE_DIGITS = 3
_ROUGHLY = Fraction(15, 100)
_OVER_C = re.compile(r"(?<=eV)/c(?:\^?\{?2\}?)?$")
_ENERGY = re.compile(r"[kMG]?(?:J|eV|cal)\b|(?:kilo)?(?:joule|calorie)|Btu", re.IGNORECASE)


def compare_quantities(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    finding = _compare(answer, reference, terms)
    if finding.score:
        return finding
    if reference.rough and _compare(answer, reference, Terms(terms.question, _ROUGHLY)).score:
        return Finding(0.45, "the reference is an estimate, and the answer is near it")
    # Whether heat given off counts as negative is a convention.
    if _ENERGY.match(reference.unit) and _compare(answer.scaled(Fraction(-1)), reference, terms).score == 1:
        return Finding(0.2, "the energies differ only in sign")
    return finding


def _compare(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    if answer.unit != reference.unit:
        if answer.unit and reference.unit:
            return _converted(answer, reference, terms)
        return _one_unit(answer, reference, terms)
    return _in_one_unit(answer, reference, terms)


def _in_one_unit(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    finding = _magnitudes(answer, reference, terms)
    if answer.notation == reference.notation:
        return finding
    if finding.score == 1 and reference.notation == "base" and _SPEAKS_OF_BASE.search(terms.question):
        return Finding(0.2, "the value is right, but not in the base of the reference")
    if finding.score == 1 or (answer.notation and reference.notation):
        return finding
    if reference.notation:
        if _may_be_dropped(reference.notation, terms.question, in_reference=True) and (face := _face(reference)):
            return best(finding, _magnitudes(answer, face, terms))
    elif _may_be_dropped(answer.notation, terms.question, in_reference=False) and (face := _face(answer)):
        return best(finding, _magnitudes(face, reference, terms))
    return finding


def _may_be_dropped(notation: str, question: str, *, in_reference: bool) -> bool:
    """Whether the bare digits mean the same, as 35 does for 35% when a percentage was asked for."""
    if notation == "percent":
        return in_reference or bool(_SPEAKS_OF_PERCENT.search(question))
    if notation == "base":
        return in_reference or bool(_SPEAKS_OF_BASE.search(question))
    return bool(re.search(rf"(?:\bin|how many|\(|\$) ?(?:[\w$]+ )?(?<![\d.] ){notation}s?\b", question, re.IGNORECASE))


def _face(number: Quantity) -> Quantity | None:
    return number.scaled(number.face / number.value) if number.face and number.value else None


def _one_unit(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    """Models often drop a unit that the question already fixes."""
    measured = answer if answer.unit else reference
    if measured.unit == "bps" and "percent" in (answer.notation, reference.notation):
        share = measured.scaled(Fraction(1, 10_000))
        return _magnitudes(*((share, reference) if answer.unit else (answer, share)), terms)
    finding = _in_one_unit(answer, reference, terms)
    if measured.unit == "degree" and finding.score < 1:
        in_degrees = (answer, reference.scaled(_RADIAN)) if answer.unit else (answer.scaled(_RADIAN), reference)
        as_radians = _magnitudes(*in_degrees, terms)
        return as_radians if as_radians.score == 1 else finding
    if measured.face and not measured.notation and (face := _face(measured)):
        return best(finding, _magnitudes(*((face, reference) if answer.unit else (answer, face)), terms))
    if measured.letter and finding.score:
        letter = "h" if measured.unit == "hour" else measured.unit[0]
        name = _LETTER_NAMES.get(letter.lower(), "$^")
        if re.search(rf"(?:\$|\\\( ?){letter}(?![a-zA-Z])|\b{letter} ?[=<>]|terms of", terms.question):
            return finding.at_most(0.2, f"{letter} seems to be a variable here, not a unit")
        if measured.letter == "joined" and not re.search(rf"\d ?{letter}\b|{name}", terms.question):
            return finding.at_most(0.45, f"{letter} may be a variable or a unit")
    return finding


def _converted(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    given, wanted = (set(re.findall(r"[^\W\d]+", unit.lower())) for unit in (answer.unit, reference.unit))
    conversion = units.conversion(answer.unit, reference.unit)
    if conversion is False and (_OVER_C.search(answer.unit) or _OVER_C.search(reference.unit)):
        energies = [replace(side, unit=_OVER_C.sub("", side.unit)) for side in (answer, reference)]
        return _compare(energies[0], energies[1], terms).at_most(0.9, "the values agree in units where c is 1")
    if conversion is False:
        finding = _magnitudes(answer, reference, terms)
        if finding.score and (given < wanted or wanted < given):
            return Finding(0.45, f"the unit {answer.unit} is only in part {reference.unit}")
        return different(f"{answer.unit} cannot be converted to {reference.unit}")
    if conversion is True:
        finding = _in_one_unit(answer, reference, terms)
        if {word.rstrip("s") for word in given} >= {word.rstrip("s") for word in wanted}:
            return finding
        if not finding.score:
            return Finding(0.05, f"the values differ, and {answer.unit} is not known to convert to {reference.unit}")
        return finding.at_most(0.75, f"the values agree, but one counts {answer.unit} and the other {reference.unit}")
    factor, offset = conversion
    converted = answer.scaled(factor, offset)
    # A conversion makes a round figure inexact, so a whole-number reference is then itself a rounded one.
    if reference.step is None and converted.value.denominator > 1 and 10**9 % (factor + offset).denominator:
        reference = replace(reference, step=Fraction(1), digits=min(2, len(str(abs(int(reference.value))))))
    return _magnitudes(converted, reference, terms)


def _magnitudes(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    if answer.value == reference.value:
        return _EQUAL
    tolerance = terms.tolerance
    if tolerance is None and answer.step is None and reference.step is None:
        return _UNEQUAL
    gap = abs(answer.value - reference.value)
    if tolerance is not None:
        if 2 * gap < tolerance * (abs(answer.value) + abs(reference.value)):
            if reference.value.denominator == 1 and 1000 <= reference.value <= 2100 and _is_year(terms):
                return _UNEQUAL
            return same("the values agree within the tolerance")
        # Outside a stated tolerance, only a coarse decimal leaves room for doubt.
        rounded = _rounded(answer, reference, gap) if tolerance else _UNEQUAL
        return rounded if not rounded.sure else different("the values differ by more than the tolerance")
    return _rounded(answer, reference, gap)


def _is_year(terms: Terms) -> bool:
    return bool(_ASKS_FOR_YEAR.search(terms.question))


def _rounded(answer: Quantity, reference: Quantity, gap: Fraction) -> Finding:
    if reference.step is None and reference.value.denominator == 1:
        return _UNEQUAL
    coarse, fine = (answer, reference) if (answer.step or 0) > (reference.step or 0) else (reference, answer)
    if coarse.step is None or coarse.step == fine.step or not coarse.value:
        return _UNEQUAL
    if fine.step is None and fine.value.denominator == 1 and coarse.step < 1:
        return _UNEQUAL
    if 2 * gap > coarse.step:
        if (
            gap < coarse.step
            and coarse.digits >= _SURE_DIGITS
            and abs(coarse.value) < abs(fine.value)
            and not fine.step
        ):
            return Finding(0.45, "the decimal is cut short rather than rounded")
        return _UNEQUAL
    if coarse is reference and reference.step and reference.step < 1 and reference.value.denominator == 1:
        return Finding(0.4, "the answer rounds to a reference that may be a whole number")
    if coarse.digits >= _SURE_DIGITS:
        return same("the values agree to the digits given")
    score = (0.25, 0.7)[coarse.digits > 1] if coarse is reference else (0.1, 0.4)[coarse.digits > 1]
    return Finding(score, f"the values agree when rounded, but to fewer than {_SURE_DIGITS} digits")
