"""The arithmetic that a candidate's working states, and whether it holds."""

import re
from functools import lru_cache
from typing import NamedTuple

from answermatch.values.limits import LimitError
from answermatch.values.math.compare import read_formula
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import ParseError, variables
from answermatch.values.math.scalars import real_value
from answermatch.values.numbers import DIGITS

MAX_STEPS = 12
"""The last ones are checked."""

# Matched against the text before an equals sign, backwards, so that no search is needed for its start.
_BEFORE = re.compile(
    r"(?:[-+*/^×÷·−(){}$%\d! ]++|(?<=\d)(?:\.|,(?=\d))|(?:(?<=[\d$(])|(?<=[\d$(] ))x(?= ?[\d)%])"
    r"|(?:semit|todc|vid|carfd?|trqs|tfel|thgir|ip)\\)++(?P<command>[a-z]++\\)?"
)
_RESULT = re.compile(
    rf" ?\$?(-?(?>{DIGITS}))(?! ?(?:[-+*/^×÷·−(%!]|x ?[\d$]|\\(?:times|cdot|div|d?frac|sqrt|pi|%))|[a-z]\b)"
)
_PAIR = re.compile(r"([\d.]++) ?([-+*/]) ?([\d.]++)")
_OPERATION = re.compile(r"[\d)%}] ?(?:[-+*/^×÷·−x!]|\\[tcd])|\\d?frac|\\sqrt")
_PLAIN = str.maketrans({"x": "*", "×": "*", "−": "-", "÷": "/", "$": None, ",": None})


class Step(NamedTuple):
    formula: str
    result: float
    holds: bool


def steps_in(working: str) -> list[Step]:
    """Each "formula = number" whose formula is whole and has no variable."""
    sides = working.rsplit("=", MAX_STEPS)
    steps = []
    for at in range(1, len(sides)):
        if (result := _RESULT.match(sides[at])) and (before := _BEFORE.match(back := sides[at - 1][:-100:-1])):
            formula = before[0][::-1]
            # In "2y + 3 = 7" and "4 boxes * 3 = 12", the figures are only the end of the formula.
            is_whole = formula[0] == " " or not back[before.end() : before.end() + 1].isalpha()
            if is_whole and not before["command"] and (value := _value(formula)) is not None:
                stated = result[1].replace(",", "")
                places = len(stated.partition(".")[2])
                slack = 10.0**-places if places else 0.5 * (value % 1 > 0)
                steps.append(Step(formula, float(stated), abs(value - float(stated)) <= slack + 1e-9 * abs(value)))
    return steps


def _value(formula: str) -> float | None:
    formula = formula.translate(_PLAIN).strip()
    try:
        if pair := _PAIR.fullmatch(formula):  # most steps, at a twentieth of the evaluator's cost
            a, sign, b = float(pair[1]), pair[2], float(pair[3])
            return a + b if sign == "+" else a - b if sign == "-" else a * b if sign == "*" else a / b
        return _evaluated(formula) if formula[:1] not in "-+*/^)}" and _OPERATION.search(formula) else None
    except (ValueError, ArithmeticError, ParseError, LimitError):
        return None


@lru_cache(maxsize=4_096)
def _evaluated(formula: str) -> float | None:
    node = read_formula(formula)[0]
    value = None if variables(node) else real_value(node, Budget())
    return None if value is None else float(value)
