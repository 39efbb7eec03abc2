"""The form that a question asks its answer to have."""

import re
from collections.abc import Callable

from answermatch.values import units
from answermatch.values.finding import TOLD, Terms
from answermatch.values.limits import LimitError
from answermatch.values.math.compare import read_formula
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import Node, ParseError, variables, walk, whole_number
from answermatch.values.math.work import factors, is_prime, machinery, undone, unsigned
from answermatch.values.quantities import asked_unit
from answermatch.values.value import Value

_FRACTION = re.compile(r"frac|/|\bover\b")
_MIXED_NUMBER = re.compile(r"-?\d+ ?(?:\\frac| \d+/\d)")


def formula_of(value: Value) -> Node | None:
    try:
        return read_formula(value.text)[0]
    except (ParseError, LimitError):
        return None


def _is_simplified(value: Value, node: Node) -> bool:
    return not undone(node, Budget())


def _is_common_fraction(value: Value, node: Node) -> bool:
    is_fraction = _FRACTION.search(value.text) and not _MIXED_NUMBER.match(value.text) and "." not in value.text
    return bool(is_fraction) and _is_simplified(value, node)


def _is_expanded(value: Value, node: Node) -> bool:
    brackets = [
        unsigned(arg)
        for part in walk(node)
        if part.op in ("product", "power")
        for arg in part.args[: 1 if part.op == "power" else None]
    ]
    return not any(each.op == "sum" for each in brackets) and "a sum" not in undone(node, Budget())


def _factor_count(node: Node) -> int:
    above = factors(node)[0]
    return sum((whole_number(each.args[1]) or 1) if each.op == "power" else 1 for each in above)


def _is_in_primes(value: Value, node: Node) -> bool:
    above, below = factors(node)
    bases = [whole_number(each.args[0] if each.op == "power" else each) for each in above]
    return not below and all(base and is_prime(base) for base in bases)


def _is_rationalised(value: Value, node: Node) -> bool:
    def has_root_below(part: Node) -> bool:
        if part.op == "power" and factors(part.args[1])[1]:
            return bool(factors(part.args[0])[1]) or any(each.op == "negate" for each in walk(part.args[1]))
        return part.op == "invert" and machinery(part)["a root"] > 0

    return not any(map(has_root_below, walk(node)))


def _has_degrees(node: Node) -> bool:
    return any(part.op == "degrees" or part.name.strip().startswith("deg") for part in walk(node))


_FORMS: dict[str, tuple[str, Callable[[Value, Node], bool]]] = {
    "in lowest terms": (rf"lowest terms|simplest|simplif|reduced f[or]|{TOLD}reduce\b", _is_simplified),
    "a common fraction": (r"(?:(?:common|improper) fraction|as a fraction)(?!,? or| of\b)", _is_common_fraction),
    "a mixed number": (r"(?:as|to) a mixed number", lambda value, node: _MIXED_NUMBER.match(value.text) is not None),
    "a decimal": (
        r"(?<!or )(?:as a decimal|in decimal form)(?!,? or)",
        lambda value, node: not re.search(r"frac|/|%|sqrt|\^", value.text),
    ),
    "exact": (
        r"\bexact (?:value|answer|form|length|area|volume|solution)",
        lambda value, node: (
            not any(part.number and part.number.digits > 2 and part.number.value % 1 for part in walk(node))
        ),
    ),
    "a percentage": (
        r"as a percent",
        lambda value, node: bool(value.quantity and value.quantity.value >= 1) or "%" in value.text,
    ),
    "expanded": (rf"{TOLD}expand\b|expanded form|multiply out", _is_expanded),
    "a product of primes": (r"prime factori[sz]ation|product of (?:its )?prime", _is_in_primes),
    "in radians": (r"(?:in|to|into) radians?\b(?!/| per)", lambda value, node: not _has_degrees(node)),
    "in degrees": (
        r"(?:in|to|into) degrees?\b",
        lambda value, node: _has_degrees(node) or ("pi" not in value.text and "π" not in value.text),
    ),
    "in scientific notation": (
        r"in scientific notation",
        lambda value, node: re.match(r"-?[1-9](?:\.\d+)?(?:\D+10|e)", value.text) is not None,
    ),
    "written out in digits": (r"in standard (?:notation|form)", lambda value, node: "10^" not in value.text),
    "rationalised": (r"rationali[sz]e[^.?]*denominator|rationali[sz]e ?[:$]", _is_rationalised),
    "solved for y": (r"slope.intercept", lambda value, node: not value.sides or "y" in value.sides),
    "in partial fractions": (r"partial fraction", lambda value, node: node.op == "sum"),
}
"""Each form, the words that ask for it, and whether a value has it. It is wanted only if the reference has it too."""
_FACTORED = rf"{TOLD}factor\b|factori[sz](?:e|ation)|factored form"
_ROUNDED = r"\b(?:decimal places?|to \w+ (?:decimals|significant)|nearest (?:\w+th|cent))\b"
_ASKS_FOR_BASE = r"\bbase\b|binary|octal|hexadecimal"
_IN_BASE = re.compile(r"(?:_|base)\D{0,3}(\d+)\W*$")
_CONVERTED = rf"{TOLD}(?:convert|express)\b[^.?]{{0,80}}\b(?:to|into|in) (?!terms|simplest|lowest|scientific|decimal)"
_REQUESTS = (*(asks for asks, _ in _FORMS.values()), _FACTORED, _ROUNDED, _CONVERTED, _ASKS_FOR_BASE)
MAY_ASK_FOR_A_FORM = "|".join(_REQUESTS).replace(TOLD, "")
"""A template whose matches each begin with a word."""


def wrong_form(answer: Value, reference: Value, terms: Terms) -> str | None:
    """Raises LimitError."""
    given, wanted = answer.quantity, reference.quantity
    if given and wanted and given.unit and terms.asks(_CONVERTED):
        other = wanted.unit or (asked.unit if (asked := asked_unit(terms.question, terms.language)) else "")
        if isinstance(conversion := units.conversion(given.unit, other), tuple) and conversion != units.UNCHANGED:
            return f"the question asks for {other}, not {given.unit}"
    if _base(answer) and _base(reference) not in (None, _base(answer)) and terms.asks(_ASKS_FOR_BASE):
        return f"the answer is not in base {_base(reference)}, as the question asks"
    is_alike = given and wanted and given.unit == wanted.unit and given.notation == wanted.notation
    is_unrounded = not given or (is_alike and wanted and given.value != wanted.value)
    if wanted and wanted.step and is_unrounded and terms.tolerance is None and terms.asks(_ROUNDED):
        return "the answer is not rounded as the question asks"
    ours, theirs = formula_of(answer), formula_of(reference)
    if ours is None or theirs is None:
        return None
    for name, (asks, has_form) in _FORMS.items():
        if terms.asks(asks) and has_form(reference, theirs) and not has_form(answer, ours):
            return f"the answer is not {name}, as the question asks"
    if terms.asks(_FACTORED) and not wanted and variables(theirs) and _factor_count(ours) < _factor_count(theirs):
        return "the answer is not fully factored, as the question asks"
    return None


def _base(value: Value) -> int | None:
    """The base that a number says it is in."""
    found = _IN_BASE.search(value.text) if value.quantity and value.quantity.notation == "base" else None
    return int(found[1]) if found else None
