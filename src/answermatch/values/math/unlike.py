"""Formulas whose difference proves nothing, since they are not of one sort, or a part of one is no formula."""

import re
from collections.abc import Iterator

from answermatch.values import units
from answermatch.values.finding import GRANTED, PARTLY, UNKNOWN, Finding, Terms, unsure
from answermatch.values.markup import plain
from answermatch.values.math.compare import compare_formulas, read_formula
from answermatch.values.math.nodes import SCALAR_OPS, Node, variables, walk
from answermatch.values.math.regions import is_clearly_region
from answermatch.values.math.shapes import items_of, value_of
from answermatch.values.math.solutions import as_tuples
from answermatch.values.math.unknowns import usual_order
from answermatch.values.math.work import unsigned
from answermatch.values.numbers import DIGIT_RUN
from answermatch.values.value import CALLED

_WITH_ITS_WORKING = re.compile(r"(-?[\d.,/]{1,20}+)(?: \(|: )([-+*/×÷^ \d.,]{3,90}+)\)?")
"""A number, and then the sum that gives it or the things that it counts."""
_MEASURE = re.compile(
    r"(?:.*[=≈] ?)?(-?) ?(?:\\?\$)?(\d{1,9}+(?:,\d{3}){0,3}+(?:\.\d{1,9}+)?|\.\d{1,9}+)"
    r"(?: ?(?:[×x*]|\\times) ?10\^\{?(-?\d\d?)\}?)?((?:[^\d+=<>]|(?<=[\^{-])\d|(?<=[A-Za-z]/)10++(?= ?[a-z]))*+)"
)
_IN_SOME_UNIT = re.compile(r"-?[\d.,]++(?: ?× ?10\^\S++)? ([A-Za-z]{1,3})")
_UNIT_LIKE = re.compile(r"\\(?:text|mathrm)|(?<![\\a-z])(?![a-dx-z]{2}|pi|sqrt|l[no])[a-zA-Z]{2}|^ [^\W\dx]$")
_NO_UNIT = re.compile(rf"^ ?\^|\\(?:sqrt|pi)\b|[π√]|^ ?[eE]-\d|\b(?:sin|cos|tan|l(?:n|og)|f?or|and)\b|\b{CALLED}")
_UNREAD = {
    "a condition": re.compile(r"\b(?:is|are|all|any|every|if|odd|even|prime|multiples?)\b|\\[pb]?mod"),
    "a part that we cannot compute": re.compile(r"(?:dots|\.\.\.|…).*\w|\d ?(?:\\angle|∠)"),
}
_SINGLE, _REGION, _WHOLE_BOUND = "a single value", "a region or an array", "a bound on an integer"
_OF_A_LINE = frozenset({"relation", "sum", "product", "negate", "variable"})
_WHOLE_NAMES = frozenset("kmn")
_ROUNDING = 0.01


def as_unlike(given: str, wanted: str, terms: Terms) -> Iterator[Finding]:
    """Raises ParseError or LimitError."""
    if worked := _WITH_ITS_WORKING.fullmatch(given):
        working = str(worked[2].count(",") + 1) if ", " in worked[2] else worked[2]
        if compare_formulas(worked[1], working, terms).level:
            yield compare_formulas(worked[1], wanted, terms).at_most(GRANTED, "aside", "equal but for its working")
    if _are_one_measure(given, wanted):
        yield unsure(PARTLY, "unread_unit", "the figures agree, but what follows them could not be read as units")
    yield from _of_other_sorts(given, wanted, terms)


def _of_other_sorts(given: str, wanted: str, terms: Terms) -> Iterator[Finding]:
    """A difference is proof only between like and like, or against a bare number."""
    one, other = read_formula(given)[0], read_formula(wanted)[0]
    if len({found[1] if (found := _IN_SOME_UNIT.fullmatch(text)) else "" for text in (given, wanted)}) > 1 and all(
        map(_MEASURE.fullmatch, (given[:200], wanted[:200]))
    ):
        yield unsure(UNKNOWN, "unlike", "the sides differ, unless the letters after a figure are a unit")
    if unsigned(one).number or unsigned(other).number or _are_solutions(one, other, terms.question):
        return
    if _are_lines([*items_of(one), *items_of(other)]):
        return
    ours, theirs = _makings(one, given, terms), _makings(other, wanted, terms)
    if unshared := ours ^ theirs | ours & {*_UNREAD, _WHOLE_BOUND}:
        reason = f"the sides differ, which is no proof where one has {min(unshared)}"
        fewer, more = sorted((set(DIGIT_RUN.findall(text)) for text in (given, wanted)), key=len)
        if fewer and fewer <= more and "symbols" not in unshared:
            yield unsure(UNKNOWN, "other_layout", reason)
        elif {one.op, other.op} != {"list", "brackets"} or len(one.args) != len(other.args):
            yield unsure(UNKNOWN, "unlike", reason)


def _are_solutions(one: Node, other: Node, question: str) -> bool:
    """In numbers, for unknowns whose order is known. Tuples and named values are then alike."""
    names = sorted(variables(one) | variables(other))
    tables = as_tuples(one, other, question) if len(names) < 2 or usual_order(names, question) else None
    return tables is not None and not any(map(variables, tables[0] + tables[1]))


def _are_lines(items: list[Node]) -> bool:
    """Plain equations in the same two unknowns. One is like another, whether or not it is solved for either."""
    names = variables(items[0])
    if len(names) != 2 or any(item.name != "=" or variables(item) != names for item in items):
        return False
    parts = [part for item in items for part in walk(item)]
    is_rounded = any(part.number and part.number.step for part in parts)
    is_multiplied = any(part.op == "product" and sum(map(bool, map(variables, part.args))) > 1 for part in parts)
    return not (is_rounded or is_multiplied) and all(part.op in _OF_A_LINE or not variables(part) for part in parts)


def _makings(node: Node, text: str, terms: Terms) -> set[str]:
    """What the values of an answer are, and what they are made of."""
    makings = set()
    for item in items_of(node):
        value = value_of(item)
        sort, names = _sort(value), variables(value)
        makings |= {sort, *(part.name for part in walk(value) if part.op == "unknown" and part.name not in "fg")}
        if names and sort != _REGION:
            makings.add("symbols")
        elif not _WHOLE_NAMES.isdisjoint(names) and terms.asks("integer"):
            makings.add(_WHOLE_BOUND)
    if is_clearly_region(node) and "symbols" not in makings:
        makings.discard(_SINGLE)  # a point of the region
    return makings | {name for name, pattern in _UNREAD.items() if pattern.search(text[-200:])}


def _are_one_measure(given: str, wanted: str) -> bool:
    """As "53.4eu" and "53.4 eu/mol" are, where the parser takes a unit for variables."""
    ours, theirs = (_MEASURE.fullmatch(text) if len(text) < 200 else None for text in (given, wanted))
    if not (ours and theirs and ours.group(1, 3) == theirs.group(1, 3)):
        return False
    rests = [rest for rest in (ours[4], theirs[4]) if rest.strip()]
    if len({powers for rest in rests if (powers := frozenset(DIGIT_RUN.findall(rest)) - {"1"})}) > 1:
        return False
    conversion = units.conversion(plain(ours[4]), plain(theirs[4]))
    if conversion is not True and (conversion, ours[2]) != (units.UNCHANGED, theirs[2]):  # both units were read
        return False
    one, other = (float("0" + found[2].replace(",", "")) for found in (ours, theirs))
    is_near = abs(one - other) <= _ROUNDING * other * ("." in ours[2] + theirs[2])
    return is_near and bool(rests) and all(_UNIT_LIKE.search(rest) and not _NO_UNIT.search(rest) for rest in rests)


def _sort(node: Node) -> str:
    if node.op in SCALAR_OPS:
        return _SINGLE
    if is_clearly_region(node) or node.op in ("brackets", "matrix"):
        return _REGION
    return {"relation": "an equation", "words": "words"}.get(node.op, f"a {node.op}")
