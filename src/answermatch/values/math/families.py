"""Answers with a free parameter: a symbol of their own, the integer in kπ, and a constant of integration."""

import re
from fractions import Fraction
from itertools import permutations, product
from math import gcd

from answermatch.values.finding import GRANTED, PARTLY, SAME, Finding, same, unsure
from answermatch.values.math import shapes
from answermatch.values.math.nodes import PI, Node, divide, joined, minus, number_node, substitute, variables, walk
from answermatch.values.math.scalars import real_value
from answermatch.values.math.structures import Comparer

_INTEGERS = frozenset("knm")
_CONSTANTS = frozenset({"c", "C", "K"})
_NUMBERED_CONSTANT = re.compile(r"[cC]_\d")
_MAX_RENAMED = 3
_ASKS_FOR_INTEGRAL = re.compile(r"\\int|∫|integra|antiderivative|primitive|积分", re.IGNORECASE)
_WINDOW = 24
_IF_PERIODIC = "the same family of angles, if the parameter is any integer"


def as_families(given: Node, wanted: Node, comparer: Comparer) -> list[Finding]:
    """The ways in which two formulas that differ as they stand may still run through the same values."""
    ours, theirs = variables(given), variables(wanted)
    findings = _renamed(given, wanted, comparer)
    if ours & _INTEGERS and theirs & _INTEGERS and _same_angles(given, wanted, comparer):
        finding, is_periodic = same("the same family of angles"), comparer.terms.asks("sin|cos|tan|cot")
        findings.append(finding if is_periodic else finding.at_most(GRANTED, "parameter_renamed", _IF_PERIODIC))
    if _CONSTANTS & (ours | theirs) and _ASKS_FOR_INTEGRAL.search(comparer.terms.question):
        findings += _antiderivatives(given, wanted, comparer)
    return findings


def _antiderivatives(given: Node, wanted: Node, comparer: Comparer) -> list[Finding]:
    (ours, has_constant), (theirs, wants_constant) = _without_constant(given), _without_constant(wanted)
    gap = minus(ours, theirs)
    names = variables(gap) & set("xtuyz") or variables(gap)
    if not (has_constant or wants_constant) or len(names) != 1 or not variables(ours):
        return []
    finding = comparer.compare(gap, substitute(gap, {names.pop(): number_node(Fraction(5, 4))}))
    if finding.level < SAME:
        return []
    if wants_constant and not has_constant:
        return [unsure(GRANTED, "constant_left_out", "the same antiderivative, but without its constant")]
    return [same("the antiderivatives differ by a constant")]


def _without_constant(node: Node) -> tuple[Node, bool]:
    if node.op != "sum" or node.args[-1].op != "variable" or node.args[-1].name not in _CONSTANTS:
        return node, False
    return joined("sum", list(node.args[:-1])), True


def _renamed(given: Node, wanted: Node, comparer: Comparer) -> list[Finding]:
    """A symbol may go by any letter, unless it is a coordinate. It is less likely to where the question names it."""
    values = [split[1][-1] if (split := shapes.split_name(node)) else node for node in (given, wanted)]
    ours, theirs = map(variables, values)
    shared = {name for name in ours & theirs if not _NUMBERED_CONSTANT.fullmatch(name)}
    old, new = sorted(ours - shared), sorted(theirs - shared)
    if not 0 < len(old) == len(new) <= _MAX_RENAMED or {*old, *new} <= set("xyz") or not values[1].args:
        return []
    has_accent = any(" " in name or "^" in name for name in old + new)
    is_name = len(walk(values[1])) < 4 and new[0].isupper()  # room 12B is not room 12C
    if has_accent or is_name or comparer.terms.asks("<identifier>"):
        return []
    asked = re.findall(r"[a-zA-Z]+(?:_\w+)?", comparer.terms.question[-2_000:].replace("{", ""))
    level, doubt = (GRANTED, "parameter_renamed") if set(new).isdisjoint(asked) else (PARTLY, "symbol_renamed")
    for order in permutations(new):
        renamed = substitute(given, {one: Node("variable", name=other) for one, other in zip(old, order, strict=True)})
        if (finding := comparer.compare(renamed, wanted)).level >= GRANTED:
            return [finding.at_most(level, doubt, f"equal if {', '.join(old)} is renamed {', '.join(order)}")]
    return []


def _same_angles(given: Node, wanted: Node, comparer: Comparer) -> bool:
    """Whether "π/4 + kπ" and "5π/4 + kπ" run through the same angles as k runs through the integers."""
    ours, theirs = _multiples_of_pi(given, comparer), _multiples_of_pi(wanted, comparer)
    return bool(ours) and ours == theirs


def _multiples_of_pi(node: Node, comparer: Comparer) -> set[tuple[int, int]] | None:
    angles = set()
    # Even and odd k are taken apart, for the sake of (-1)^k.
    for item, parity in product(node.args if node.op in ("list", "set") else (node,), (0, 1)):
        split = shapes.split_name(item)
        if split is None or len(names := variables(split[1][-1])) != 1 or not names <= _INTEGERS:
            return None
        name, turns = names.pop(), divide(split[1][-1], PI)
        values = [real_value(turns, comparer.budget, {name: Fraction(2 * k + parity)}) for k in range(3)]
        start, second, third = (None if value is None else value.limit_denominator(10_000) for value in values)
        if start is None or second is None or third is None or third - second != second - start:
            return None
        step = abs(second - start)
        if step < Fraction(1, 12) or any(
            abs((v or 0) - r) > 1e-30 for v, r in zip(values, (start, second), strict=False)
        ):
            return None
        unit = start.denominator * step.denominator
        first, stride = int(start % step * unit), int(step * unit)
        angles |= {(n // gcd(n, unit), unit // gcd(n, unit)) for n in range(first, _WINDOW * unit, stride)}
    return angles
