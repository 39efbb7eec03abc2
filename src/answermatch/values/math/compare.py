"""Comparing two formulas as text: conditions that trail them, free parameters, and commas that may group digits."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import permutations
from math import gcd

from answermatch.values.finding import Finding, Terms, best, same
from answermatch.values.limits import MAX_VALUE_CHARS
from answermatch.values.markup import unwrap
from answermatch.values.math import shapes
from answermatch.values.math.nodes import Node, ParseError, divide, substitute, variables, walk
from answermatch.values.math.parser import parse
from answermatch.values.math.scalars import real_value
from answermatch.values.math.spelling import has_digit_groups
from answermatch.values.math.structures import Comparer

_CONDITION = re.compile(
    r"(?:\\text\s*\{[ ,(]*|[ (])(?:for|where|with|such that)\b|\\forall|∀"
    r"|(?:[,;(]|\\quad)(?:[ $]|\\[ ,;(]|\\quad){0,9}+[a-zA-Z] ?(?:\\in|∈) ?(?:\\math\w+ ?)?\{?[ZNRℤℕℝ]"
)
_MAY_HAVE_CONDITION = re.compile(r"for|where|with|such|∀|∈|\\in")
_PLAIN_CONDITION = re.compile(r"[<>≤≥≠=]|\\[lgn]e|[1-9]|odd|even|prime|not")
_MAY_HAVE_SIGNS = re.compile(r"\\pm|\\mp|\+[/-]|[^\x00-\x7f]")
_DOMAIN_SUBSCRIPT = re.compile(r"_\{[^{}]*\}")
_PARAMETERS = frozenset({"k", "n", "m", "c", "C", "K", "C_1", "C_2", "c_1", "c_2"})
_INTEGERS = frozenset("knm")
_PI = Node("constant", name="pi")
_WINDOW = 24


@lru_cache(maxsize=16)  # a reference is parsed to tell its kind, and again to be compared
def read_formula(text: str, *, group_digits: bool = True) -> tuple[Node, str]:
    """The formula, and any trailing condition that says more than "for all x" or "k is an integer"."""
    text, condition = unwrap(text), ""
    if _MAY_HAVE_CONDITION.search(text) and (found := _CONDITION.search(text, 0, MAX_VALUE_CHARS)) and found.start():
        condition = text[found.start() :]
        text = text[: found.start()].rstrip(" ,;$").removesuffix("\\").removesuffix("\\quad").rstrip(" ,")
        if not _PLAIN_CONDITION.search(_DOMAIN_SUBSCRIPT.sub("", condition).replace("\\left", "")):
            condition = ""
    node = parse(text, group_digits=group_digits)
    if _MAY_HAVE_SIGNS.search(text):
        node = shapes.expand_signs(node)
    return node, condition and re.sub(r"\\text|\\quad|[\s{}$,.]", "", condition)


def is_formula(text: str) -> bool:
    """Whether the text parses, and is not words or a single run of letters, such as "no" or "ABC"."""
    try:
        node, _ = read_formula(text)
    except ParseError:
        return False
    if node.op in ("constant", "variable"):
        return node.name not in ("e", "i") and (len(text) == 1 or not text.isalpha() or node.op == "constant")
    if node.op == "unit" and node.args[0].number is None and _PI in walk(node):
        return True
    if node.op in ("labelled", "unit") or "words" in [part.op for part in walk(node)]:
        return "\\" in text and any(part.op not in ("words", "list", "brackets") for part in walk(node))
    return not re.fullmatch(r"[A-Za-z ,.'-]*[A-Za-z]{2}[A-Za-z ,.'-]*", text) or node.op in ("function", "negate")


def compare_formulas(answer: str, reference: str, terms: Terms) -> Finding:
    """Raises ParseError or LimitError."""
    (given, given_condition), (wanted, wanted_condition) = read_formula(answer), read_formula(reference)
    # Beside a list, "100,200" is two numbers.
    if wanted.op in ("list", "set") and given.op not in ("list", "set") and has_digit_groups(answer):
        given = read_formula(answer, group_digits=False)[0]
    elif given.op in ("list", "set") and wanted.op not in ("list", "set") and has_digit_groups(reference):
        wanted = read_formula(reference, group_digits=False)[0] if ",0" not in reference else wanted
    comparer = Comparer(terms)
    finding = comparer.compare(given, wanted)
    if finding.score < 1 and (free := variables(given)) & _PARAMETERS:
        finding = best(finding, *_with_parameters_renamed(given, wanted, comparer))
        if finding.score < 1 and free & _INTEGERS and _same_family(given, wanted, comparer):
            finding = same("the same family of angles")
    if given_condition != wanted_condition:
        both = given_condition and wanted_condition
        return finding.at_most(0.45 if both else 0.6, "the formulas agree, but their conditions differ")
    return finding


def _with_parameters_renamed(given: Node, wanted: Node, comparer: Comparer) -> list[Finding]:
    """The integer in kπ and a constant of integration may go by any letter that the question does not use."""
    ours, theirs = variables(given), variables(wanted)
    only_ours, only_theirs = sorted((ours - theirs) & _PARAMETERS), sorted((theirs - ours) & _PARAMETERS)
    if not only_ours or len(only_ours) != len(only_theirs) or len(only_ours) > 2:
        return []
    names = "".join(only_ours + only_theirs).lower()
    if "c" not in names and _PI not in walk(wanted):
        return []
    findings = []
    for order in permutations(only_theirs):
        renamed = substitute(
            given, {old: Node("variable", name=new) for old, new in zip(only_ours, order, strict=True)}
        )
        findings.append(comparer.compare(renamed, wanted).at_most(0.85, "equal once a free parameter is renamed"))
    return findings


def _same_family(given: Node, wanted: Node, comparer: Comparer) -> bool:
    """Whether "π/4 + kπ" and "5π/4 + kπ" run through the same angles as k runs through the integers."""
    if not re.search(r"sin|cos|tan|cot", comparer.terms.question):
        return False
    ours, theirs = _multiples_of_pi(given, comparer), _multiples_of_pi(wanted, comparer)
    return bool(ours) and ours == theirs


def _multiples_of_pi(node: Node, comparer: Comparer) -> set[tuple[int, int]] | None:
    angles = set()
    for item in node.args if node.op in ("list", "set") else (node,):
        split = shapes.split_name(item)
        if split is None or len(names := variables(split[1][-1])) != 1 or not names <= _INTEGERS:
            return None
        name, turns = names.pop(), divide(split[1][-1], _PI)
        values = [real_value(turns, comparer.budget, {name: Fraction(k)}) for k in range(3)]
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
