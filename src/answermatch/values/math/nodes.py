"""The syntax tree of a formula."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from answermatch.values.numbers import Quantity


class Node(Struct, frozen=True):
    """One operation or leaf.

    Scalars: number, variable, constant, sum, product, negate, invert, power, function, unknown (a function
    with no definition), plus_minus, degrees, unit, series (a finite sum or product) and its index.
    Structures: list, set, brackets, matrix, row, ratio, relation, and, union, intersection, difference, builder,
    labelled, words, quantified, cases and each piece of them.
    """

    op: str
    args: tuple["Node", ...] = ()
    name: str = ""
    """A variable's or function's name, a pair of brackets, or a relation's signs with spaces between."""
    number: Quantity | None = None


SCALAR_OPS = frozenset(
    {"number", "variable", "constant", "sum", "product", "negate", "invert", "power", "function", "unknown"}
    | {"degrees", "unit", "series", "index"}
)
INFINITY = Node("constant", name="inf")
PI = Node("constant", name="pi")


class ParseError(Exception):
    """The text is not a formula that we read."""


def walk(node: Node) -> list[Node]:
    """The node and all that it holds, level by level."""
    nodes = [node]
    for part in nodes:
        nodes += part.args
    return nodes


def variables(node: Node) -> set[str]:
    return {leaf.name for leaf in walk(node) if leaf.op == "variable"}


def substitute(node: Node, values: Mapping[str, Node]) -> Node:
    if node.op == "variable":
        return values.get(node.name, node)
    return Node(node.op, tuple(substitute(arg, values) for arg in node.args), node.name) if node.args else node


def replaced(node: Node, old: Node, new: Node) -> Node:
    if node == old:
        return new
    return Node(node.op, tuple(replaced(arg, old, new) for arg in node.args), node.name) if node.args else node


def number_node(value: int | Fraction) -> Node:
    return Node("number", number=Quantity(Fraction(value)))


def whole_number(node: Node) -> int | None:
    number = node.number
    return int(number.value) if number and number.step is None and number.value.denominator == 1 else None


def joined(op: str, items: list[Node], name: str = "") -> Node:
    return items[0] if len(items) == 1 else Node(op, tuple(items), name)


def negate(node: Node) -> Node:
    return node.args[0] if node.op == "negate" else Node("negate", (node,))


def minus(left: Node, right: Node) -> Node:
    return Node("sum", (left, negate(right)))


def divide(top: Node, bottom: Node) -> Node:
    return Node("product", (top, Node("invert", (bottom,))))


def infinity_sign(node: Node) -> int:
    """1 for infinity, -1 for its negative, 0 for anything else."""
    if node.op == "negate":
        return -infinity_sign(node.args[0])
    return int(node == INFINITY)
