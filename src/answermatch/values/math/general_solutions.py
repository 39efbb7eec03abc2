"""Formulas with arbitrary constants, such as antiderivatives, compared by the functions that they run through."""

import re
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import product

from answermatch.values.finding import GRANTED, UNKNOWN, Finding, Terms, same, unsure
from answermatch.values.limits import LimitError
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import Node, variables
from answermatch.values.math.points import points
from answermatch.values.math.scalars import real_value

_CONSTANT = re.compile(r"[ABCDKck](?:_\d)?")
_CALLS_IT_ARBITRARY = r"arbitrary|constant of integration|integration constant"
_ASKS_FOR_INTEGRAL = r"\\int|∫|integra|antiderivative|primitive|积分"
_ASKS_FOR_A_FAMILY = r"differential equation|general solution|y ?'|y\^\{\\prime"
_MAX_CONSTANTS = 4
_STARTS = (0, 4)
"""The variables lie within 1 of the first of these at which both sides are real."""
_DIGITS, _NOISE = Context(prec=60), Decimal("1e-30")

Samples = list[list[Decimal]]
"""The values at some points, for each of several choices of the constants."""


def as_general_solutions(given: Node, wanted: Node, terms: Terms) -> list[Finding]:
    """Any choice of one side's constants must be some choice of the other's. Empty where that is not so."""
    if terms.asks(_ASKS_FOR_A_FAMILY) and (ours := _constants(given, terms)) and (theirs := _constants(wanted, terms)):
        dimensions = _dimensions(given, wanted, ours, theirs)
        if dimensions is None:
            return [unsure(UNKNOWN, "own_symbols", "the formulas differ, but each has constants of its own")]
        return [same("the same functions, as the constants vary")] if len(set(dimensions)) == 1 else []
    if terms.question and not terms.asks(_ASKS_FOR_INTEGRAL):
        return []
    ours, theirs = _added_constant(given, terms), _added_constant(wanted, terms)
    if not (ours or theirs) or _dimensions(given, wanted, ours, theirs) != (len(ours), len(theirs), 1):
        return []
    if not ours:
        return [unsure(GRANTED, "constant_left_out", "the same antiderivative, but without its constant")]
    reason = "the antiderivatives differ by a constant"
    return [same(reason) if terms.question else unsure(GRANTED, "constant_left_out", reason)]


def _constants(formula: Node, terms: Terms) -> set[str]:
    """A letter of the question has a value of its own. The article A is no such letter."""
    found = set(filter(_CONSTANT.fullmatch, variables(formula)))
    return {
        name
        for name in found
        if (name[0] in "cC" and terms.asks(_CALLS_IT_ARBITRARY))
        or not re.search(rf"(?<![a-zA-Z\\])(?!A [a-z]{{3}}){name[0]}(?![a-z]{{2}})", terms.question)
    }


def _added_constant(formula: Node, terms: Terms) -> set[str]:
    if formula.op != "sum" or (last := formula.args[-1]).op != "variable":
        return set()
    if last.name[0] not in ("cCkK" if terms.question else "C"):
        return set()
    return {last.name} & _constants(formula, terms) - set().union(*map(variables, formula.args[:-1]))


def _dimensions(given: Node, wanted: Node, ours: set[str], theirs: set[str]) -> tuple[int, int, int] | None:
    """Of the flat spaces that hold each side's functions, and both sides'. None if a side is not flat."""
    free, count = (variables(given) - ours) | (variables(wanted) - theirs), max(len(ours), len(theirs))
    for start in _STARTS if free and count <= _MAX_CONSTANTS else ():
        ranges = tuple((0, size) for size in range(1, count + 3))
        where = [
            {name: start + value / size for name, value in point.items()}
            for point, (_, size) in zip(points(free, ranges), ranges, strict=True)
        ]
        with localcontext(_DIGITS):
            if (one := _samples(given, ours, where)) and (other := _samples(wanted, theirs, where)):
                own, wanted_size = _rank(one), _rank(other)
                return (
                    (own, wanted_size, _rank(one + other)) if own <= len(ours) and wanted_size <= len(theirs) else None
                )
    return None


def _samples(formula: Node, constants: set[str], where: list[dict[str, Fraction]]) -> Samples:
    """Empty where it has no real value."""
    choices, budget = points(constants, tuple((1, top) for top in range(2, len(constants) + 4))), Budget()
    values = []
    for choice, point in product(choices, where):
        try:
            value = real_value(formula, budget, point | choice)
        except LimitError:
            return []
        if value is None:
            return []
        values.append(Decimal(value.numerator) / value.denominator)
    return [values[at : at + len(where)] for at in range(0, len(values), len(where))]


def _rank(samples: Samples) -> int:
    """Of their differences from the first, by elimination."""
    rows = [[value - first for value, first in zip(row, samples[0], strict=True)] for row in samples[1:]]
    noise, rank = _NOISE * max(abs(value) for row in samples for value in row), 0
    while rows:
        size, at, column = max(
            (abs(value), at, column) for at, row in enumerate(rows) for column, value in enumerate(row)
        )
        if size <= noise:
            break
        pivot, rank = rows.pop(at), rank + 1
        rows = [
            [value - row[column] / pivot[column] * own for value, own in zip(row, pivot, strict=True)] for row in rows
        ]
    return rank
