"""The solutions for several unknowns as a table, whether they are named, share a value or stand in tuples."""

import re
from itertools import permutations, product
from typing import NamedTuple

from answermatch.values.math.nodes import Node, variables
from answermatch.values.math.shapes import items_of, name_of, split_name
from answermatch.values.math.unknowns import asked_order

Row = tuple[Node, ...]


class _Table(NamedTuple):
    names: list[str]
    """Empty for bare tuples."""
    rows: list[Row]


def as_tuples(answer: Node, reference: Node, question: str) -> tuple[list[Node], list[Node]] | None:
    """Each side's solutions, with the unknowns in one order. None unless one side names them, and both have as many."""
    if "relation" not in {item.op for node in (answer, reference) for item in items_of(node)}:
        return None
    ours, theirs = _table(answer), _table(reference)
    if not (ours and theirs) or len({len(row) for row in ours.rows + theirs.rows}) > 1 or len(ours.rows[0]) < 2:
        return None
    if ours.names and theirs.names:
        if sorted(ours.names) != sorted(theirs.names):
            return None
        ours = _in_order(ours, theirs.names)
    elif order := asked_order(ours.names + theirs.names, question):
        ours, theirs = (_in_order(side, order) if side.names else side for side in (ours, theirs))
    given, wanted = ([Node("brackets", row, "()") for row in dict.fromkeys(side.rows)] for side in (ours, theirs))
    return given, wanted


def one_by_one(items: Row) -> Row:
    """With "a = 2, b = 2, c = 3" for "a = b = 2, c = 3"."""
    spread: list[Node] = []
    for item in items:
        shared = _assigned(item) if len(item.args) > 2 and len(items) > 1 else []
        own = [Node("relation", (Node("variable", name=name), value), "=") for name, value in shared]
        spread += own if len(own) > 1 else [item]
    return tuple(spread)


def _in_order(table: _Table, names: list[str]) -> _Table:
    return _Table(names, [tuple(row[table.names.index(name)] for name in names) for row in table.rows])


def _table(node: Node) -> _Table | None:
    items = items_of(node)
    tables = [_of_tuples(item) for item in items]
    if items and all(tables):
        named = {tuple(each.names) for each in tables if each and each.names}
        rows = [row for each in tables if each for row in each.rows]
        return _Table(list(*named), rows) if len(named) < 2 else None
    values = [_assigned(item) for item in items]
    return _of_assignments([pair for each in values for pair in each]) if items and all(values) else None


def _of_tuples(item: Node) -> _Table | None:
    """(1, 2), (x, y) = (1, 2), (x, y) ∈ {(1, 2), (3, 4)}, or {x, y} = {1, 2}."""
    if item.op == "brackets" and item.name == "()":
        return _Table([], [item.args])
    if item.op != "relation" or item.name not in ("=", "∈"):
        return None
    head, value = item.args
    names = [name for arg in head.args if (name := name_of(arg))] if head.op in ("brackets", "set") else []
    if not names or len(names) < len(head.args):
        return None
    if head.op == "set":
        is_small = value.op == "set" and len(value.args) == len(names) <= 4
        return _Table(names, list(permutations(value.args))) if is_small else None
    tuples = items_of(value)
    is_whole = tuples and all(each.op == "brackets" and len(each.args) == len(names) for each in tuples)
    return _Table(names, [each.args for each in tuples]) if is_whole else None


def _assigned(item: Node) -> list[tuple[str, Node]]:
    """Each name of "x = y = 1", with the value."""
    named = split_name(item) if item.op == "relation" and "≈" not in item.name else None
    if not (named and named[0]):
        return []
    value = named[1][-1]
    names = [name_of(side) or "" for side in item.args[: len(item.args) - len(named[1])]]
    return [(name, value) for name in names] if all(names) and variables(value).isdisjoint(names) else []


def _of_assignments(pairs: list[tuple[str, Node]]) -> _Table | None:
    """One solution after another, or else each unknown with all its values, as in "x = 1, y = ±2"."""
    letters = {name[0] for name, _ in pairs}
    if 1 < len(letters) < len(pairs) > 3 and all(re.fullmatch(r"._\d", name) for name, _ in pairs):
        pairs = [(name[0], value) for name, value in pairs]  # x_1, y_1, x_2, y_2
    names = list(dict.fromkeys(name for name, _ in pairs))
    if len(names) == len(pairs):
        return _Table(names, [tuple(value for _, value in pairs)])
    names.sort()
    groups = [dict(pairs[at : at + len(names)]) for at in range(0, len(pairs), len(names))]
    if all(len(group) == len(names) for group in groups):
        return _Table(names, [tuple(group[name] for name in names) for group in groups])
    columns = [[value for name, value in pairs if name == own] for own in names]
    if len(names) > 4 or max(map(len, columns)) > 2:
        return None
    return _Table(names, list(product(*columns)))
