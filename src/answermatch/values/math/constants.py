"""Symbols that physics defines by others, as ħ is h/2π."""

from functools import cache

from answermatch.values.math.nodes import Node, substitute, variables
from answermatch.values.math.parser import parse

_DEFINITIONS = {
    "hbar": ["h/(2π)"],
    "k k_e K": ["1/(4π ε_0)"],
    "beta": ["1/(k T)", "1/(k_B T)", "v/c"],
    "gamma": ["1/√(1 - v^2/c^2)", "1/√(1 - β^2)"],
    "omega": ["2π f", "2π ν"],
    "c": ["1/√(μ_0 ε_0)"],
}


@cache
def _meanings() -> list[tuple[str, Node]]:
    return [(name, parse(text)) for names, texts in _DEFINITIONS.items() for name in names.split() for text in texts]


def spelled_out(formula: Node, other: Node) -> Node:
    """With each such symbol that the other formula lacks defined in symbols that it has."""
    ours, theirs = variables(formula), variables(other)
    own = ours - theirs
    return substitute(formula, {name: node for name, node in _meanings() if name in own and variables(node) <= theirs})
