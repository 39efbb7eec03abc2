"""An answer with the right value may still not be the one asked for: the work is left undone, or the form is wrong."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from answermatch.values import units
from answermatch.values.compare import compact, compare_values, is_name
from answermatch.values.finding import DIFFERENT, PARTLY, Finding, Terms, different, unsure
from answermatch.values.limits import LimitError
from answermatch.values.math.compare import read_formula
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import SCALAR_OPS, Node, ParseError, variables, walk, whole_number
from answermatch.values.math.work import canonical, factors, is_prime, machinery, undone, unsigned
from answermatch.values.parts import split
from answermatch.values.quantities import asked_unit
from answermatch.values.scanner import scan
from answermatch.values.value import Value, parse

_ASKS_TO_REWRITE = r"\b(?:simplify|solve|evaluate|compute|calculate|expand|factor\w*|rationali[sz]e|what is|value of)\b"
_FRACTION = re.compile(r"frac|/")
_MIXED_NUMBER = re.compile(r"-?\d+ ?(?:\\[dt]?frac| \d+/\d)")
_ROUGHLY = re.compile(r"≈|\\(?:approx|simeq|thickapprox|doteq)(?![a-z])")
_OR = re.compile(r"\\text ?\{ ?or ?\}|\bor\b", re.IGNORECASE)
_ANY_BASE = re.compile(r"log(?! ?_)")
_ROUGH_TOLERANCE = Fraction(2, 100)
_MAX_FORMULAS = 12


def _formula(value: Value) -> Node | None:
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


def _has_degrees(node: Node) -> bool:
    return any(part.op == "degrees" or part.name.strip().startswith("deg") for part in walk(node))


_FORMS: dict[str, tuple[str, Callable[[Value, Node], bool]]] = {
    "in lowest terms": (r"lowest terms|simplest|simplif|\breduce", _is_simplified),
    "a common fraction": (r"(?:(?:common|improper) fraction|as a fraction)(?!,? or)", _is_common_fraction),
    "a mixed number": (r"as a mixed number", lambda value, node: _MIXED_NUMBER.match(value.text) is not None),
    "a decimal": (
        r"(?<!or )(?:as a decimal|in decimal form)(?!,? or)",
        lambda value, node: not re.search(r"frac|/|%|sqrt|\^", value.text),
    ),
    "expanded": (r"\bexpand|multiply out", _is_expanded),
    "a product of primes": (r"prime factori[sz]ation|product of (?:its )?prime", _is_in_primes),
    "in radians": (r"(?:in|to|into) radians?\b", lambda value, node: not _has_degrees(node)),
    "in degrees": (
        r"(?:in|to|into) degrees?\b",
        lambda value, node: _has_degrees(node) or ("pi" not in value.text and "π" not in value.text),
    ),
    "in scientific notation": (
        r"in scientific notation",
        lambda value, node: re.match(r"-?[1-9](?:\.\d+)?\D+(?:10|e)", value.text) is not None,
    ),
    "rationalised": (
        r"rationali[sz]e",
        lambda value, node: not any(machinery(part)["a root"] for part in walk(node) if part.op == "invert"),
    ),
}
"""Each form, the words that ask for it, and whether a value has it. It is wanted only if the reference has it too."""
_FACTORED = r"\bfactor(?:i[sz]e|ed form)?\b(?! of| is| by)|factori[sz]ation"
_ROUNDED = r"\b(?:decimal places?|nearest (?:\w+th|cent))\b"
_ASKS_FOR_BASE = r"\bbase\b|binary|octal|hexadecimal"
_IN_BASE = re.compile(r"(?:_|base)\D{0,3}(\d+)\W*$")
_CONVERTED = r"\b(?:convert|express)\b[^.?]{0,80}\b(?:to|into|in) "
_ANY_FORM = "|".join(
    [*(asks for asks, _ in _FORMS.values()), _FACTORED, _ROUNDED, _CONVERTED, _ASKS_FOR_BASE, _ASKS_TO_REWRITE]
)


def unearned(answer: Value, reference: Value, terms: Terms, *, strict: bool) -> Finding | None:
    """Why an answer that equals the reference is wrong all the same. Raises LimitError."""
    if (
        answer.text == reference.text
        or not (strict or terms.asks(_ANY_FORM))
        or compact(answer.text) == compact(reference.text)
    ):
        return None
    if strict and (wrong := _false_step(answer, terms)):
        return wrong
    wanted = parse(reference.sides[-1]) if reference.sides and _is_solved(reference) else reference
    faults = [_fault(each, wanted, terms, strict) for each in _results(answer)]
    if not strict or not (
        reference.sides and len(variables(_formula(reference) or Node(""))) == 1 and _is_solved(reference)
    ):
        return different(faults[-1]) if all(faults) and faults[-1] else None
    if answer.sides and not _is_solved(answer):
        return different("the equation is not solved")
    return different(faults[-1]) if all(faults) and faults[-1] else None


def _is_solved(value: Value) -> bool:
    ends = [_formula(parse(side)) for side in (value.sides[0], value.sides[-1])]
    return (
        len(value.sides) > 2
        or any(end is None or end.op in ("variable", "unknown", "constant") for end in ends)
        or bool(value.quantity and not re.search(r"(?<![\\a-z])[a-z]", value.sides[0]))
    )


def _results(value: Value) -> list[Value]:
    """What a chain offers as the answer. One side that is worked out is enough. An equation stays whole."""
    if not value.sides or not _is_solved(value):
        return [value]
    return [parse(side) for side in value.sides[1:]] + (
        [parse(value.sides[0])] if re.match(r"[-\d]|\\(?:d?frac|sqrt)", value.text) else []
    )[:1]


def _false_step(answer: Value, terms: Terms) -> Finding | None:
    """Every = of a chain between constants, and every ≈ anywhere, must be true."""
    if len(set(map(compact, answer.sides))) < len(answer.sides):
        return different("the chain says only that a value equals itself")
    steps = list(pairwise(side for side in map(parse, answer.sides) if _is_constant(side)))
    for part in split(_OR.sub(",", answer.text), terms.language) if _ROUGHLY.search(answer.text) else ():
        *before, after = map(parse, _ROUGHLY.split(part.value.text))
        exact = parse(before[-1].sides[-1]) if before and before[-1].sides else before[-1] if before else None
        if exact and _is_constant(exact):
            steps.append((exact, after))
        elif exact and (before[-1].sides or not is_name(exact.text) or exact.text.startswith(("\\pm", "\\mp"))):
            return unsure(PARTLY, "unproved_step", f"{exact.text[:40]} is not shown to be near {after.text[:40]}")
    loose = replace(
        terms, question="%", tolerance=_ROUGH_TOLERANCE if _ROUGHLY.search(answer.text) else terms.tolerance
    )
    for one, other in steps:
        level = max(compare_values(one, other, loose).level, compare_values(other, one, loose).level)
        if level == DIFFERENT:
            return different(f"the sides of the chain are not equal: {one.text[:40]} and {other.text[:40]}")
        if level < PARTLY or (_ANY_BASE.search(one.text) and not _ANY_BASE.search(other.text)):
            return unsure(PARTLY, "unproved_step", f"{one.text[:40]} is not shown to equal {other.text[:40]}")
    return None


def _is_constant(side: Value) -> bool:
    return side.is_plain or bool((node := _formula(side)) and node.op in (*SCALAR_OPS, "unit") and not variables(node))


def _fault(answer: Value, reference: Value, terms: Terms, strict: bool) -> str | None:
    given, wanted = answer.quantity, reference.quantity
    if given and wanted and given.unit and terms.asks(_CONVERTED):
        other = wanted.unit or (asked.unit if (asked := asked_unit(terms.question, terms.language)) else "")
        if isinstance(conversion := units.conversion(given.unit, other), tuple) and conversion != units.UNCHANGED:
            return f"the question asks for {other}, not {given.unit}"
    if _base(answer) and _base(reference) not in (None, _base(answer)) and terms.asks(_ASKS_FOR_BASE):
        return f"the answer is not in base {_base(reference)}, as the question asks"
    is_unrounded = not given or (
        wanted and given.unit == wanted.unit and given.notation == wanted.notation and given.value != wanted.value
    )
    if wanted and wanted.step and is_unrounded and terms.tolerance is None and terms.asks(_ROUNDED):
        return "the answer is not rounded as the question asks"
    ours, theirs = _formula(answer), _formula(reference)
    if (
        ours is None
        or theirs is None
        or (
            canonical(ours) == canonical(theirs)
            and "." not in answer.text + reference.text
            and not _MIXED_NUMBER.match(answer.text)
            and not _MIXED_NUMBER.match(reference.text)
        )
    ):
        return None
    for name, (asks, has_form) in _FORMS.items():
        if terms.asks(asks) and has_form(reference, theirs) and not has_form(answer, ours):
            return f"the answer is not {name}, as the question asks"
    if terms.asks(_FACTORED) and variables(theirs) and _factor_count(ours) < _factor_count(theirs):
        return "the answer is not fully factored, as the question asks"
    is_checked = unsigned(ours).args and (strict or (terms.asks(_ASKS_TO_REWRITE) and not answer.is_plain))
    if is_checked and canonical(ours) in _formulas_of(terms) and canonical(theirs) not in _formulas_of(terms):
        return "the answer only repeats a formula of the question"
    if strict and given and given.unit and answer.is_plain and not _FRACTION.search(answer.text.split(" ")[0]):
        return None  # its unit is no formula
    return _left_undone(ours, theirs) if strict else None


def _base(value: Value) -> int | None:
    """The base that a number says it is in."""
    found = _IN_BASE.search(value.text) if value.quantity and value.quantity.notation == "base" else None
    return int(found[1]) if found else None


def _formulas_of(terms: Terms) -> Iterator[object]:
    found = [each.value for each in scan(terms.question[-1_500:], terms.language) if not each.value.text.isdigit()]
    for value in found[-_MAX_FORMULAS:]:
        for text in (value.text, *value.sides):
            if node := _formula(Value(text)):
                yield canonical(node)


def _left_undone(answer: Node, reference: Node) -> str | None:
    budget = Budget()
    left = undone(answer, budget) - undone(reference, budget)
    ours, theirs = machinery(answer), machinery(reference)
    is_exact = not any(part.number and part.number.step for part in walk(reference))
    is_large = (number := unsigned(reference).number) is not None and number.value >= 10**6
    left |= {
        name for name in ours if ours[name] and not theirs[name] and name != "a variable" and is_exact and not is_large
    }
    if answer.op in SCALAR_OPS and ours["a variable"] > 2 * theirs["a variable"] + 1 - (not theirs["a variable"]):
        left.add("a formula that can be simplified")
    if answer.op == "relation" and len(variables(answer)) == 1 and "=" not in answer.name:
        is_solved = any(arg.op in ("variable", "unknown") for arg in answer.args)
        if not is_solved and (reference.op != "relation" or any(arg.op == "variable" for arg in reference.args)):
            left.add("an inequality to solve")
    return f"the answer is not worked out: it still has {min(left)}" if left else None
