"""A formula that is given by cases of a whole number, against another: both are compared at the first few numbers."""

import re

from answermatch.values.finding import GRANTED, SAME, UNKNOWN, Finding, Terms, unsure
from answermatch.values.markup import TEXT_COMMAND, between, top_level
from answermatch.values.math import shapes
from answermatch.values.math.compare import read_formula
from answermatch.values.math.descriptions import clauses
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.members import UNREADABLE, whole_members
from answermatch.values.math.nodes import SCALAR_OPS, Node, ParseError, number_node, substitute, variables
from answermatch.values.math.scalars import compare_scalars

_MAX_CHARS, _LARGEST, _LEAST_COMPARED = 400, 24, 16
_HAS_CASES = re.compile(r"\b(?:even|odd)\b|mod|mid")
_BRACED = re.compile(r"\\begin\{d?cases\}(.+)\\end\{d?cases\}", re.DOTALL)
_OPENS = r"(?:if|for|when|otherwise)\b"
_NEXT_CASE = re.compile(rf"\\\\(?:\[\w+\])?|\n|(?<!\\)(?:;|,(?! ?(?:&|{_OPENS})))(?: and| or)?| and (?=.*{_OPENS})")
_CASE = re.compile(r"([^&]+?),? ?(?:& ?(?:if|for|when)?|\b(?:if|for|when)\b|(?=otherwise))(.+?)[ ,.;]*")
_WHOLE_NAMES = frozenset("kmnN")


def by_cases(given: str, wanted: str, terms: Terms) -> Finding | None:
    """None unless a side has cases, and both have a value for most of the numbers."""
    if len(given) + len(wanted) > _MAX_CHARS or not _HAS_CASES.search(f"{given} {wanted}"):
        return None
    try:
        tables = [_cases(given), _cases(wanted)]
        if not any(tables):
            return None
        ours, theirs = (
            table or dict.fromkeys(range(1, _LARGEST + 1), _formula(text))
            for table, text in zip(tables, (given, wanted), strict=True)
        )
        names = {name for node in {*ours.values(), *theirs.values()} for name in variables(node)}
        shared, budget = sorted(ours.keys() & theirs.keys()), Budget()
        if len(names) > 1 or not names <= _WHOLE_NAMES or len(shared) < _LEAST_COMPARED:
            return None
        for number in shared:
            at = dict.fromkeys(names, number_node(number))
            pair = substitute(ours[number], at), substitute(theirs[number], at)
            if compare_scalars(*pair, terms, budget).level < SAME:
                return unsure(UNKNOWN, "other_members", f"the two formulas differ at {number}")
    except UNREADABLE:
        return None
    return unsure(GRANTED, "same_members", f"the two formulas agree at {len(shared)} whole numbers")


def _formula(text: str) -> Node:
    node, condition = read_formula(text)
    node = shapes.value_of(node)
    if condition or node.op not in SCALAR_OPS:
        raise ParseError("no plain formula")
    return node


def _cases(text: str) -> dict[int, Node]:
    """The formula for each number. The first case that fits it counts."""
    text = TEXT_COMMAND.sub(r" \1 ", braced[1] if (braced := _BRACED.search(text)) else text)
    text = re.sub(r"(?:[ $]|(?<!\\)\\[ ,;]|\\q?quad)+", " ", text.replace("\n", " ") if braced else text)
    pieces = between((cut.span() for cut in top_level(_NEXT_CASE, text)), text)
    cases = [_CASE.fullmatch(piece.strip()) for piece in pieces if piece.strip()]
    table: dict[int, Node] = {}
    if len(cases) < 2 or not all(cases):
        return table
    for formula, condition in (case.groups() for case in cases if case):
        is_rest = condition.strip() in ("otherwise", "else")
        numbers = range(1, _LARGEST + 1) if is_rest else whole_members(clauses(condition), _LARGEST)
        table = dict.fromkeys(numbers, _formula(formula)) | table
    return table
