"""Whether two answers say the same, when neither is the reference."""

from answermatch.values.dates import parse_moment
from answermatch.values.finding import Terms
from answermatch.values.limits import LimitError
from answermatch.values.math.compare import compare_formulas, is_formula
from answermatch.values.math.nodes import ParseError
from answermatch.values.numbers import parse_number
from answermatch.values.quantities import compare_quantities
from answermatch.values.text import normalise

_TERMS = Terms()


def same_answer(one: str, other: str) -> bool:
    """Symmetric: true only if each would surely be accepted with the other as the reference."""
    if one == other:
        return True
    if (moment := parse_moment(one)) and (other_moment := parse_moment(other)):
        return all(getattr(moment, f) == getattr(other_moment, f) for f in ("year", "month", "day", "seconds"))
    if (a := parse_number(one)) and (b := parse_number(other)):
        return compare_quantities(a, b, _TERMS).score == 1 == compare_quantities(b, a, _TERMS).score
    try:
        if (a or is_formula(one)) and is_formula(other):
            return compare_formulas(one, other, _TERMS).score == 1 == compare_formulas(other, one, _TERMS).score
    except (ParseError, LimitError):
        return False
    return normalise(one) == normalise(other)
