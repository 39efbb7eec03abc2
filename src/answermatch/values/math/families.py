"""Answers with a free parameter: a symbol of their own, or an arbitrary constant."""

import re
from itertools import permutations

from answermatch.values.finding import GRANTED, PARTLY, SAME, UNKNOWN, Finding, unsure
from answermatch.values.math.constants import spelled_out
from answermatch.values.math.general_solutions import as_general_solutions
from answermatch.values.math.nodes import SCALAR_OPS, Node, minus, negate, number_node, substitute, variables, walk
from answermatch.values.math.shapes import value_of
from answermatch.values.math.structures import Comparer
from answermatch.values.math.writing import written

_PARAMETERS = frozenset("kmnt")
_NUMBERED_CONSTANT = re.compile(r"[cC]_\d")
_ASKS_FOR_ALL = r"\ball\b|general"
"""Only then is a constant free, so that its negative does as well."""
_CONSTANTS = _PARAMETERS | frozenset("abcABC")
_MAX_RENAMED = 3


def as_families(given: Node, wanted: Node, comparer: Comparer) -> list[Finding]:
    """The ways in which two formulas that differ as they stand may still run through the same values."""
    ours, theirs = variables(given), variables(wanted)
    full = (spelled_out(given, wanted), spelled_out(wanted, given)) if ours != theirs else (given, wanted)
    findings = _renamed(*full, comparer)  # ħ is no other name for h
    if full != (given, wanted):
        findings.append(comparer.compare(*full).at_most(GRANTED, "parameter_renamed", "equal by usual definitions"))
    if given.op == wanted.op == "brackets" and len(ours) == len(theirs) == 1:
        findings += _shifted(given, wanted, comparer)
    return findings + as_general_solutions(value_of(given), value_of(wanted), comparer.terms)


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


def _renamed(given: Node, wanted: Node, comparer: Comparer) -> list[Finding]:
    """A symbol may go by any letter, unless it is a coordinate. It is less likely to where the question names it."""
    values = value_of(given), value_of(wanted)
    ours, theirs = map(variables, values)
    shared = {name for name in ours & theirs if not _NUMBERED_CONSTANT.fullmatch(name)}
    old, new = sorted(ours - shared), sorted(theirs - shared)
    if not 0 < len(old) == len(new) <= _MAX_RENAMED or {*old, *new} <= set("xyz") or not values[1].args:
        return []
    has_accent = any(re.search(r"[ ^|']|_\w+[-+]", name) for name in old + new)
    is_name = len(walk(values[1])) < 4 and (new[0].isupper() or not (shared or new[0] in _PARAMETERS))  # as 12B or 2p
    if has_accent or is_name or "O" in old + new or comparer.terms.asks("<identifier>"):
        return []
    asked = re.findall(r"[a-zA-Z]+(?:_\w+)?", comparer.terms.question[-2_000:].replace("{", ""))
    level, doubt = (GRANTED, "parameter_renamed") if set(new).isdisjoint(asked) else (PARTLY, "symbol_renamed")
    if _is_like_any_other(values[1], old, new):
        level, doubt = UNKNOWN, "other_symbols"
    names = [Node("variable", name=name) for name in new]
    is_free = level == GRANTED and len(new) == 1 and shared and comparer.terms.asks(_ASKS_FOR_ALL)
    for order in (*permutations(names), *([(negate(names[0]),)] if is_free else [])):
        renamed = substitute(given, dict(zip(old, order, strict=True)))
        if (finding := comparer.compare(renamed, wanted)).level >= GRANTED:
            reason = f"equal if {', '.join(old)} is renamed {', '.join(map(written, order))}"
            return [finding.at_most(level, doubt, reason)]
    return []


def _is_like_any_other(formula: Node, old: list[str], new: list[str]) -> bool:
    """Other letters turn one mere product into any other, as mgh into qEd. A script, a case or a constant may vary."""
    ours, theirs = ({name.partition("_")[0].lower() for name in side} for side in (old, new))
    is_a_constant = len(old) == 1 and {*old, *new} <= _CONSTANTS
    is_a_product = formula.op in SCALAR_OPS and all(part.op != "sum" for part in walk(formula))
    return is_a_product and ours != theirs and not is_a_constant and 2 * len(new) >= len(variables(formula))
