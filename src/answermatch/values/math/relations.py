"""Equations and inequalities: the same up to moving terms and scaling."""

from fractions import Fraction
from itertools import product

from answermatch.values.finding import (
    GRANTED,
    SAME,
    UNKNOWN,
    Finding,
    Terms,
    different,
    same,
    unsure,
)
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import SCALAR_OPS, Node, divide, minus, number_node, substitute, variables, walk
from answermatch.values.math.points import points
from answermatch.values.math.scalars import compare_scalars, real_value

_FLIPPED = {">": "<", "≥": "≤"}
_ZERO = number_node(0)
_RANGES = ((2, 5), (0, 2), (6, 40), (-8, -1), (-5, 4))
"""Where the factor between two relations is found. It is then checked at other points."""


def ascending(relation: Node) -> Node:
    """The same relation written with <, ≤ and =."""
    signs = relation.name.replace("≈", "=").split()
    if any(sign in _FLIPPED for sign in signs) and all(sign in _FLIPPED or sign == "=" for sign in signs):
        return Node("relation", relation.args[::-1], " ".join(_FLIPPED.get(sign, sign) for sign in reversed(signs)))
    return Node("relation", relation.args, " ".join(signs))


def compare_two_sided(answer: Node, reference: Node, budget: Budget) -> Finding:
    """Both are relations with two scalar sides, already ascending."""
    if not all(side.op in SCALAR_OPS for side in answer.args + reference.args):
        return unsure(UNKNOWN, "not_compared", "the relations could not be compared")
    if answer.name != reference.name:
        return different("the relations differ")
    given, wanted = minus(*answer.args), minus(*reference.args)
    names = variables(given) | variables(wanted)
    if names and any(not variables(side) or _is_identity(side, budget) for side in (given, wanted)):
        return different("one side says nothing about its variables, and the other does")
    ratio = divide(given, wanted)
    for point in points(names, _RANGES) if names else ():
        if (factor := real_value(ratio, budget, point)) is None:
            continue
        fixed = substitute(ratio, {name: number_node(value) for name, value in point.items()})
        scaled = Node("product", (fixed, wanted))
        if factor and compare_scalars(given, scaled, Terms(), budget).level == SAME:
            if factor < 0 and answer.name in ("<", "≤"):
                return different("the inequality points the other way")
            return same("the relations are the same up to scaling")
        break
    if not names:
        return unsure(UNKNOWN, "not_compared", "the relations have no variable and their sides differ")
    if answer.name == "=" and _same_solutions(given, wanted, names, budget):
        return unsure(GRANTED, "same_solutions", "the equations have the same solutions wherever both are defined")
    may_cancel = answer.name != "=" and _share_a_root(given, wanted, names, budget)
    if _is_polynomial(given) and _is_polynomial(wanted) and not may_cancel:
        return different("the relations are not multiples of each other")
    return unsure(UNKNOWN, "not_multiples", "the relations are not multiples of each other")


def _is_identity(residual: Node, budget: Budget) -> bool:
    if real_value(residual, budget, next(points(variables(residual), _RANGES))) and not any(
        part.name == "log" for part in walk(residual)
    ):
        return False
    return compare_scalars(residual, _ZERO, Terms(), budget).level == SAME


def _is_polynomial(node: Node) -> bool:
    for part in walk(node):
        if part.op in ("invert", "function", "unknown") and variables(part):
            return False
        if part.op == "power" and part.args[1].number is None and variables(part):
            return False
    return True


def _same_solutions(given: Node, wanted: Node, names: set[str], budget: Budget) -> bool:
    """Catches xy = 1 against y = 1/x: one is linear in a variable, and what it solves to satisfies the other."""
    are_polynomials = _is_polynomial(given) and _is_polynomial(wanted)
    for name, (one, other) in product(sorted(names)[:4], ((given, wanted), (wanted, given))):
        solved = solve_linear(one, name, budget)
        has_no_other = not any(part.op == "power" and name in variables(part) for part in walk(other))
        is_telling = solved and not _is_identity(solved, budget)  # a common factor of 0 solves any equation
        if solved and is_telling and has_no_other and not (are_polynomials and not solve_linear(other, name, budget)):
            return compare_scalars(substitute(other, {name: solved}), _ZERO, Terms(), budget).level == SAME
    return False


def _share_a_root(given: Node, wanted: Node, names: set[str], budget: Budget) -> bool:
    """As a² < 4b² and a < 2b do. The factor between them may be known to be positive."""
    return any(
        compare_scalars(substitute(other, {name: solved}), _ZERO, Terms(), budget).level == SAME
        for name, (one, other) in product(sorted(names)[:4], ((given, wanted), (wanted, given)))
        if (solved := solve_linear(one, name, budget))
    )


def solve_linear(residual: Node, name: str, budget: Budget) -> Node | None:
    """The value of `name` at which the residual is zero, if the residual is linear in it."""
    if name not in variables(residual):
        return None
    at_zero, at_one = (substitute(residual, {name: number_node(Fraction(n))}) for n in (0, 1))
    slope = minus(at_one, at_zero)
    line = Node("sum", (at_zero, Node("product", (slope, Node("variable", name=name)))))
    if compare_scalars(residual, line, Terms(), budget).level < SAME:
        return None
    return divide(minus(_ZERO, at_zero), slope)
