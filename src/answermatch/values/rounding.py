"""When two figures in one unit are the same: rounding, significant digits and tolerance."""

import math
from fractions import Fraction

from answermatch.values import units
from answermatch.values.finding import GRANTED, PARTLY, UNKNOWN, Finding, Terms, different, same, unsure
from answermatch.values.numbers import Quantity

_EQUAL = same("the values are equal")
_UNEQUAL = different("the values differ")
_WHOLE = unsure(PARTLY, "whole_reference", "the answer rounds to a reference that may be a whole number")
_NOISY = unsure(GRANTED, "near", "equal but for the error of floating point")
MONEY = ("$", "€", "£", "¥", "USD", "EUR", "GBP", "JPY")
_SURE_DIGITS, _MOST_ROUNDED_DIGITS = 3, 9
_FLOAT_DIGITS, _PRINTED_DIGITS = (16, 17), (15, 16, 17)
"""Of a float in Python, and also as SymPy and spreadsheets print one."""
_LOST = Fraction(1, 10**12)
"""A few steps in floating point move a result by up to about this share."""
_IRRATIONAL_PARTS = 10**60
"""Such a value is known to some 70 digits, of which converting its unit may change the last."""
_NEAR = Fraction(3, 1_000)
"""Working with a rounded constant, such as 3.14 or 22/7, moves a result by up to about this share."""


def order_of(value: Fraction) -> float:
    return math.log10(abs(value.numerator) or 1) - math.log10(value.denominator)


def compare_magnitudes(answer: Quantity, reference: Quantity, terms: Terms) -> Finding:
    if answer.value == reference.value:
        return _EQUAL
    finding = _to_the_digits(answer, reference, terms)
    are_bare = not any(side.notation or side.unit or side.rough or (side.step or 0) > 1 for side in (answer, reference))
    is_exact = terms.tolerance == 0 or (terms.exact_integers and reference.step is None)
    return finding if finding.level or are_bare or is_exact else _as_round_figures(answer, reference) or finding


def _as_round_figures(answer: Quantity, reference: Quantity) -> Finding | None:
    """A figure with a scale or a percent sign is seldom exact, though it be whole. Nor is "about 43 days"."""
    if _is_padded(reference, answer) or (answer.unit not in MONEY and _is_padded(answer, reference)):
        return unsure(PARTLY, "padded", "the values agree if the last zeros of one only fill its places")
    steps = [_last_place(side) for side in (answer, reference)]
    step, coarse = max(zip(steps, (answer, reference), strict=True), key=lambda each: each[0])
    is_a_measure = coarse is answer and (answer.step or 1) >= 1 and (answer.rough or _is_measured(answer))
    if not is_a_measure and coarse.notation in ("", "base"):
        return None
    digits = len(str(abs(coarse.value) // step)) if step > min(steps) and abs(coarse.value) < 10**30 else 0
    if digits < 2 or 2 * abs(answer.value - reference.value) > step:
        return None
    level = GRANTED if coarse is reference or coarse.rough or digits >= _SURE_DIGITS else PARTLY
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
    return gap == reference.step and reference.digits > 4 and (answer.unit in MONEY or reference.unit in MONEY)


def _is_padded(number: Quantity, other: Quantity) -> bool:
    """Accounts write a sum that was rounded to 6.4 as $6.40, and a speed of 3 × 10^8 m/s is not exact."""
    gap = abs(number.value - other.value)
    if number.unit in MONEY:
        places = [10 * number.step, 100 * number.step] if number.step and 25 * gap < abs(number.value) else []
    else:
        is_measure = not number.step and (_is_measured(number) or (other.step or 0) > 1)
        places = [10 ** max(1, math.ceil(order_of(2 * gap)))] if is_measure and 100 * gap < abs(number.value) else []
    return any(number.value % place == 0 and 2 * gap <= place for place in places)


def _is_measured(number: Quantity) -> bool:
    """Small sums of money are exact."""
    return abs(number.value) >= 1_000 if number.unit in MONEY else units.meaning(number.unit) is not None


def _rounded(answer: Quantity, reference: Quantity, gap: Fraction) -> Finding:
    for noisy, short in ((answer, reference), (reference, answer)):
        is_noise = noisy.digits in _FLOAT_DIGITS and noisy.step and gap < 10 * noisy.step < _NEAR
        if is_noise and (short.digits < _SURE_DIGITS if short.step else short.value.denominator == 1):
            return _NOISY
    if reference.step is None and reference.value.denominator == 1:
        may_be_rounded = 2 * gap <= 1 and abs(reference.value) >= 20 and _is_measured(reference)
        return _WHOLE if may_be_rounded and (answer.step or answer.irrational) else _UNEQUAL
    coarse, fine = (answer, reference) if (answer.step or 0) > (reference.step or 0) else (reference, answer)
    if coarse.step is None or coarse.step == fine.step or not coarse.value:
        return _UNEQUAL
    if fine.step is None and fine.value.denominator == 1 and coarse.step < 1:
        return _UNEQUAL
    if 2 * gap > coarse.step * (100 if coarse.digits in _FLOAT_DIGITS else 1):  # a float's last digits are noise
        if coarse.digits in _PRINTED_DIGITS and not fine.step and coarse.step < _NEAR and gap < _LOST * abs(fine.value):
            return _NOISY
        is_cut = gap < coarse.step and coarse.digits >= _SURE_DIGITS and abs(coarse.value) < abs(fine.value)
        return (
            unsure(PARTLY, "cut_short", "a decimal is cut short, not rounded") if is_cut and not fine.step else _UNEQUAL
        )
    if coarse is reference and coarse.step < 1 and reference.value.denominator == 1:
        return _WHOLE
    if coarse.digits >= _SURE_DIGITS:
        return same("the values agree to the digits given")
    with_one_digit, with_more = (PARTLY, GRANTED) if coarse is reference else (UNKNOWN, PARTLY)
    level = with_more if coarse.digits > 1 else with_one_digit
    doubt = "coarse_reference" if coarse is reference else "coarse_answer"
    return unsure(level, doubt, f"the values agree when rounded, but only to {coarse.digits} of {_SURE_DIGITS} digits")
