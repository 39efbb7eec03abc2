"""Answers with a free parameter: a symbol of their own, and a constant of integration."""

import re
from fractions import Fraction
from itertools import permutations

from answermatch.values.finding import GRANTED, PARTLY, SAME, UNKNOWN, Finding, same, unsure
from answermatch.values.math import shapes
from answermatch.values.math.nodes import Node, joined, minus, negate, number_node, substitute, variables, walk
from answermatch.values.math.structures import Comparer

_PARAMETERS = frozenset("kmnt")
_CONSTANTS = frozenset({"c", "C", "K"})
_NUMBERED_CONSTANT = re.compile(r"[cC]_\d")
_ASKS_FOR_A_FAMILY = r"differential equation|general solution|y ?'|y\^\{\\prime"
_MAX_RENAMED = 3
_MAY_ASK_FOR_INTEGRAL = re.compile(r"\A\Z|\\int|∫|integra|antiderivative|primitive|积分", re.IGNORECASE)


def as_families(given: Node, wanted: Node, comparer: Comparer) -> list[Finding]:
    """The ways in which two formulas that differ as they stand may still run through the same values."""
    ours, theirs = variables(given), variables(wanted)
    findings = _renamed(given, wanted, comparer)
    if given.op == wanted.op == "brackets" and len(ours) == len(theirs) == 1:
        findings += _shifted(given, wanted, comparer)
    have_constants = all(any(name[0] in _CONSTANTS for name in side) for side in (ours, theirs))
    if have_constants and comparer.terms.asks(_ASKS_FOR_A_FAMILY):
        findings.append(unsure(UNKNOWN, "own_symbols", "the formulas differ, but each has constants of its own"))
    if _CONSTANTS & (ours | theirs) and _MAY_ASK_FOR_INTEGRAL.search(comparer.terms.question):
        findings += _antiderivatives(given, wanted, comparer)
    return findings


def _shifted(given: Node, wanted: Node, comparer: Comparer) -> list[Finding]:
    """The points (k + 1, 2k) are the points (k, 2k - 2), unless the question names the k."""
    [ours], [theirs] = variables(given), variables(wanted)
    if not {ours, theirs} <= _PARAMETERS or comparer.terms.asks(rf"(?<![\\a-z]){theirs}(?![a-z])"):
        return []
    name = Node("variable", name=theirs)
    for moved in (minus(start, number_node(step)) for start in (name, negate(name)) for step in range(-2, 3)):
        if comparer.compare(substitute(given, {ours: moved}), wanted).level == SAME:
            return [unsure(GRANTED, "parameter_renamed", f"the same points, as {theirs} runs through its values")]
    return []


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
    reason = "the antiderivatives differ by a constant"
    return [same(reason) if comparer.terms.question else unsure(GRANTED, "constant_left_out", reason)]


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
    has_accent = any(re.search(r"[ ^|']|_\w+[-+]", name) for name in old + new)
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
