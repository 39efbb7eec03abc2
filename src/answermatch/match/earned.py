"""The right value may still be a wrong answer: it copies the question, leaves work undone, or has a false step."""

import re
from fractions import Fraction
from itertools import pairwise

from msgspec.structs import replace

from answermatch.match.form import MAY_ASK_FOR_A_FORM, formula_of, wrong_form
from answermatch.match.restated import formulas_of, only_restated, shapes
from answermatch.values import units
from answermatch.values.compare import ROUGHLY, compare_values, is_name, without_letter
from answermatch.values.finding import DIFFERENT, PARTLY, SAME, Finding, Terms, different, unsure
from answermatch.values.formulas import compact
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import SCALAR_OPS, Node, variables, walk
from answermatch.values.math.work import canonical, machinery, undone, unsigned
from answermatch.values.parts import split
from answermatch.values.value import Value, parse

_ASKS_TO_WORK = r"\b(?:simplify|solve|evaluate|compute|calculate|expand|factor\w*|rationali[sz]e|what is|value of)\b"
_ASKS_TO_REWRITE = r"\b(?:(?:re)?write|convert|express|decomposition)\b(?! (?:your|the) (?:final )?(?:answer|result))"
_ASKS_FOR_AN_EQUATION = r"(?:logarithmic|exponential) (?:form|equation)"
_ASKS_ANY = (
    rf"(?<![a-z])(?=[a-z]{{2}})(?:{MAY_ASK_FOR_A_FORM}|{_ASKS_TO_WORK}|{_ASKS_TO_REWRITE}|{_ASKS_FOR_AN_EQUATION})"
)
_OR = re.compile(r"\\text ?\{ ?or ?\}| ?\bor\b", re.IGNORECASE)
_FRACTION = re.compile(r"-?\\frac|[-\d]+/")
_ANY_BASE = re.compile(r"log(?! ?_)")
_ROUGH_TOLERANCE = Fraction(2, 100)
_LARGE = 10**6


def unearned(answer: Value, reference: Value, terms: Terms, *, strict: bool) -> Finding | None:
    """Why an answer that equals the reference is wrong all the same. Raises LimitError."""
    if answer.text == reference.text:
        return None
    is_checked = strict or terms.asks(_ASKS_ANY)
    if not (is_checked or answer.sides or terms.question) or compact(answer.text) == compact(reference.text):
        return None
    if strict and len(set(map(compact, answer.sides))) < len(answer.sides):
        return different("the chain says only that a value equals itself")
    wrong = _false_step(answer, reference, terms) if strict or answer.sides else None
    if strict and wrong:
        return wrong
    doubt = unsure(PARTLY, "unproved_step", wrong.reason) if wrong and wrong.sure else None
    fault = _in_another_form(answer, reference, terms, strict) if is_checked else None
    return fault or doubt or (only_restated(answer, reference, terms) if terms.question else None)


def _in_another_form(answer: Value, reference: Value, terms: Terms, strict: bool) -> Finding | None:
    if reference.sides and reference.quantity and terms.asks(_ASKS_FOR_AN_EQUATION):
        is_same = shapes(answer.sides) == shapes(reference.sides)
        return None if is_same else different("the answer is not the equation that the question asks for")
    answer = _without_label(answer, terms)
    if strict and "=" in answer.text:
        ours, theirs = ([part.value for part in split(side.text, terms.language)] for side in (answer, reference))
        if all(map(_gives_an_unknown, theirs)) and any(each.sides and not _is_solved(each) for each in ours):
            return different("the equation is not solved")
    wanted = parse(reference.sides[-1]) if reference.sides and _is_solved(reference) else reference
    faults = [_fault(each, wanted, terms, strict) for each in _results(answer, wanted)]
    return different(faults[-1]) if all(faults) and faults[-1] else None


def _without_label(answer: Value, terms: Terms) -> Value:
    answer = without_letter(answer, terms.language)
    first, *others = split(answer.text, terms.language)
    return answer if others or not (first.label and first.is_whole) else first.value


def _gives_an_unknown(value: Value) -> bool:
    return bool(value.sides) and _is_solved(value) and len(variables(formula_of(value) or Node(""))) == 1


def _is_solved(value: Value) -> bool:
    ends = [formula_of(parse(side)) for side in (value.sides[0], value.sides[-1])]
    return (
        len(value.sides) > 2
        or any(end is None or end.op in ("variable", "unknown", "constant") for end in ends)
        or not any(end and variables(end) for end in ends[: 1 if value.quantity else 2])
    )


def _results(value: Value, reference: Value) -> list[Value]:
    """What a chain offers as the answer. One side that is worked out is enough. An equation stays whole."""
    if not value.sides:
        return [value]
    if not _is_solved(value):  # "tan x = 2" has matched a constant by its end
        return [parse(value.sides[-1]) if _is_constant(reference) else value]
    if len(value.sides) == 2 and is_name(value.sides[1]) and not is_name(value.sides[0]):
        return [parse(value.sides[0])]
    return [parse(side) for side in value.sides[1:]] + (
        [parse(value.sides[0])] if re.match(r"[-\d]|\\(?:frac|sqrt)", value.text) else []
    )[:1]


def _false_step(answer: Value, reference: Value, terms: Terms) -> Finding | None:
    """Every = of a chain between constants, and every ≈ anywhere, must be true. Symbols may lead to the figure."""
    sides = answer.sides[1:] if answer.sides[:1] in (("e",), ("i",)) else answer.sides  # an eccentricity, a current
    steps = list(pairwise(side for side in map(parse, sides) if _is_constant(side)))
    text = answer.text[opening.end() :] if (opening := ROUGHLY.match(answer.text)) else answer.text
    for part in split(_OR.sub(",", text), terms.language) if ROUGHLY.search(text) else ():
        *before, after = map(parse, ROUGHLY.split(part.value.text))
        exact = parse(before[-1].sides[-1]) if before and before[-1].sides else before[-1] if before else None
        if exact and _is_constant(exact):
            steps.append((exact, after))
        elif reference.quantity and after.quantity and compare_values(after, reference.result, terms).level == SAME:
            continue
        elif exact and (before[-1].sides or not is_name(exact.text) or exact.text.startswith(("\\pm", "\\mp"))):
            return unsure(PARTLY, "unproved_step", f"{exact.text[:40]} is not shown to be near {after.text[:40]}")
    for one, other in steps:
        if one.quantity and other.quantity and units.conversion(one.quantity.unit, other.quantity.unit) is False:
            continue  # an energy may be given as a frequency or a field
        is_rough = ROUGHLY.search(answer.text) and not (one.text.isdigit() and other.text.isdigit())
        loose = replace(terms, question="%", tolerance=_ROUGH_TOLERANCE if is_rough else terms.tolerance)
        level = max(compare_values(one, other, loose).level, compare_values(other, one, loose).level)
        if level == DIFFERENT:
            return different(f"the sides of the chain are not equal: {one.text[:40]} and {other.text[:40]}")
        if level < PARTLY or (_ANY_BASE.search(one.text) and not _ANY_BASE.search(other.text)):
            return unsure(PARTLY, "unproved_step", f"{one.text[:40]} is not shown to equal {other.text[:40]}")
    return None


def _is_constant(side: Value) -> bool:
    node = None if side.is_plain else formula_of(side)
    is_known = node and node.op in SCALAR_OPS and not any(part.op in ("variable", "unknown") for part in walk(node))
    return side.is_plain or bool(is_known)


def _fault(answer: Value, reference: Value, terms: Terms, strict: bool) -> str | None:
    if compact(answer.text) == compact(reference.text):
        return None
    if fault := wrong_form(answer, reference, terms):
        return fault
    ours, theirs = formula_of(answer), formula_of(reference)
    if ours and ours.args and canonical(ours) in shapes((reference.text, *reference.sides[-1:])):
        return None
    # A unit, a word or a label is no formula.
    parts = split(answer.text, terms.language)
    values = (part.value.result if len(parts) > 1 and is_name(part.label) else part.value for part in parts)
    is_figure = all(value.is_plain and not _FRACTION.match(value.text) for value in values)
    may_have_work = (strict and not is_figure) or (not answer.is_plain and terms.asks(_ASKS_TO_WORK))
    is_worked_on = ours and unsigned(ours).args and may_have_work
    if is_worked_on or terms.asks(_ASKS_TO_REWRITE):
        asked = formulas_of(terms)
        is_copy = compact(answer.text) in map(compact, asked) and compact(reference.text) not in map(compact, asked)
        is_rearranged = is_worked_on and ours and theirs and canonical(ours) in shapes(asked) - {canonical(theirs)}
        if (is_copy and (is_worked_on or not answer.text.isdigit())) or is_rearranged:
            return "the answer only repeats a formula of the question"
    return _left_undone(ours, theirs, terms) if strict and ours and theirs and not is_figure else None


def _left_undone(answer: Node, reference: Node, terms: Terms) -> str | None:
    budget = Budget()
    left = undone(answer, budget) - undone(reference, budget)
    ours, theirs = machinery(answer), machinery(reference)
    is_exact = not any(part.number and part.number.step for part in walk(reference))
    is_large = (number := unsigned(reference).number) is not None and number.value >= _LARGE
    # Where the reference has what the answer does without, they are two forms, and not one step apart.
    if is_exact and not is_large and (theirs - ours).keys() <= {"a variable"}:
        left |= {name for name in +ours if not theirs[name] and name != "a variable"}
    if answer.op in SCALAR_OPS and ours["a variable"] > 2 * theirs["a variable"] + 1 - (not theirs["a variable"]):
        left.add("a formula that can be simplified")
    has_brackets = any(part.op == "power" and part.args[0].op == "sum" for part in walk(reference))
    is_longer = ours["a quotient"] and ours["a variable"] > theirs["a variable"] and not has_brackets
    if is_longer and theirs["a quotient"] and terms.asks("simplif|lowest terms"):
        left.add("a fraction that can be reduced")
    if answer.op == "relation" and len(variables(answer)) == 1 and "=" not in answer.name:
        is_solved = any(arg.op in ("variable", "unknown") for arg in answer.args)
        if not is_solved and (reference.op != "relation" or any(arg.op == "variable" for arg in reference.args)):
            left.add("an inequality to solve")
    return f"the answer is not worked out: it still has {min(left)}" if left else None
