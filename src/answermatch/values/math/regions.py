"""Sets of real numbers, however they are written: intervals, inequalities, unions, set-builder notation."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple

from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import INFINITY, SCALAR_OPS, Node, infinity_sign, negate, variables
from answermatch.values.math.points import points
from answermatch.values.math.scalars import real_value

_MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "=", "≠": "≠"}
_ECCENTRICITY = Node("constant", name="e")
_GRID = 1 << 200


class Bound(NamedTuple):
    position: Fraction | float
    side: int
    """-1 for just before the position and 1 for just after, which tells an open end from a closed one."""
    node: Node


Region = list[tuple[Bound, Bound]]
"""Disjoint intervals in increasing order."""


class NotARegionError(Exception):
    pass


def _key(bound: Bound) -> tuple[Fraction | float, int]:
    return bound.position, bound.side


_LOWEST, _HIGHEST = Bound(-math.inf, 1, negate(INFINITY)), Bound(math.inf, -1, INFINITY)
EVERYTHING = [(_LOWEST, _HIGHEST)]


def is_clearly_region(node: Node) -> bool:
    """False for what may be something else, such as (1, 2) or a list of numbers."""
    if node.op == "relation":
        return not set(node.name.split()) <= {"=", "≈"}
    if node.op == "brackets":
        return node.name in ("(]", "[)") or (len(node.args) == 2 and any(map(infinity_sign, node.args)))
    if node.op == "list":
        return any(map(is_clearly_region, node.args))
    return node.op in ("union", "intersection", "difference", "builder", "and") or node.name == "reals"


def _is_subject(node: Node) -> bool:
    return node.op == "variable" or (node.op == "unknown" and all(arg.op == "variable" for arg in node.args))


class RegionReader:
    """Reads a formula as a region, and notes the variable that it bounds."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.subjects: set[str] = set()
        self.movable: set[Node] = set()
        """The ends that have parameters."""

    def whole(self, node: Node) -> Region:
        """Where an end with a parameter is swallowed, as in A ∩ B, other values of it would give another region."""
        region = self.read(node)
        if not self.movable <= {end.node for piece in region for end in piece}:
            raise NotARegionError
        return region

    def read(self, node: Node) -> Region:
        match node.op:
            case "labelled":
                return self.read(node.args[0])
            case "constant" if node.name in ("reals", "empty"):
                return EVERYTHING if node.name == "reals" else []
            case "variable" if node.name == "R":
                return EVERYTHING
            case "brackets" if len(node.args) == 2 and node.name != "⟨⟩":
                low = self.bound(node.args[0], -1 if node.name[0] == "[" else 1)
                high = self.bound(node.args[1], 1 if node.name[1] == "]" else -1)
                if _key(low) >= _key(high):
                    raise NotARegionError
                return [(low, high)]
            case "list":
                return self.listed(node.args)
            case "set" | "union":
                return union([piece for arg in node.args for piece in self.read(arg)])
            case "and" | "intersection":
                return intersection([self.read(arg) for arg in node.args])
            case "difference":
                return intersection([self.read(node.args[0]), complement(self.read(node.args[1]))])
            case "builder":
                subjects = set(self.subjects)
                region = intersection([self.read(node.args[1]), self.read(node.args[2])])
                self.subjects = subjects
                return region
            case "relation":
                return self.relation(node.args, node.name.split())
        return [(self.bound(node, -1), self.bound(node, 1))]

    def listed(self, items: tuple[Node, ...]) -> Region:
        """A comma means "or", but "and" before an exception, and "x ≠ 1, 2" excepts both."""
        if len({item.name for item in items if item.op == "labelled"}) > 1:
            raise NotARegionError  # but several, each under its name
        kept, excepted, excepting = [], [], False
        for item in items:
            excepting = item.name == "≠" or (excepting and item.op in SCALAR_OPS)
            if excepting:
                excepted.append(self.read(item) if item.name == "≠" else complement(self.read(item)))
            else:
                kept.append(self.read(item))
        either = union([piece for region in kept for piece in region]) if kept else EVERYTHING
        if len(kept) > 1 and not complement(either):
            either = intersection(kept)  # "x > 1, x < 3" would otherwise say nothing
        elif any(map(intersection, combinations(kept, 2))):
            raise NotARegionError  # as a domain and a range are two sets
        return intersection([either, *excepted])

    def relation(self, operands: tuple[Node, ...], signs: list[str]) -> Region:
        if operands[0].name == "abs" and len(signs) == 1 and signs[0] in "<≤>≥" and operands[0].op == "function":
            inner, limit = operands[0].args[0], operands[1]
            sides = [self.relation((inner, limit), signs), self.relation((negate(limit), inner), signs)]
            return intersection(sides) if signs[0] in "<≤" else union([*sides[0], *sides[1]])
        candidates = [index for index, operand in enumerate(operands) if _is_subject(operand)]
        if len(operands) == 3 and (1 in candidates or operands[1] == _ECCENTRICITY):
            candidates = [1]
        elif len(names := {each.name for each in operands} - {"y", "z"}) == len(candidates) == 2 and "x" in names:
            candidates = [int(operands[1].name == "x")]  # the other letter is a parameter
        if len(candidates) != 1 or (len(operands) > 2 and candidates != [1]) or len(operands) > 3:
            raise NotARegionError
        at = candidates[0]
        name = operands[at].name
        self.subjects.add(re.sub(r"_\d$", "", name) if signs == ["="] else name)  # roots may be numbered
        regions = []
        for index, (sign, (left, right)) in enumerate(zip(signs, pairwise(operands), strict=True)):
            other = right if index == at else left
            if name in variables(other) and other.op != "builder":
                raise NotARegionError
            regions.append(self.condition(sign if index == at else _MIRRORED.get(sign, ""), other))
        if len(regions) == 2 and not intersection(regions):
            raise NotARegionError
        return intersection(regions)

    def condition(self, sign: str, other: Node) -> Region:
        if sign in ("=", "∈"):
            return self.read(other)
        if sign in ("≠", "∉"):
            return complement(self.read(other))
        if sign in ("<", "≤"):
            return [(_LOWEST, self.bound(other, 1 if sign == "≤" else -1))]
        if sign in (">", "≥"):
            return [(self.bound(other, -1 if sign == "≥" else 1), _HIGHEST)]
        raise NotARegionError

    def bound(self, node: Node, side: int) -> Bound:
        if sign := infinity_sign(node):
            return _HIGHEST if sign > 0 else _LOWEST
        bare = node.args[0] if node.op == "unit" else node
        # Ends with parameters are put in order at one arbitrary point, and compared as formulas afterwards.
        position = real_value(bare, self.budget, next(points(names := variables(bare), ((1, 4),))))
        if names:
            self.movable.add(node)
        if position is None:
            raise NotARegionError
        if position.denominator > _GRID:
            position = Fraction(round(position * _GRID), _GRID)
        return Bound(position, side, node)


def union(pieces: Region) -> Region:
    merged: Region = []
    for low, high in sorted(pieces, key=lambda piece: _key(piece[0])):
        if merged and _key(low) <= _key(merged[-1][1]):
            merged[-1] = merged[-1][0], max(merged[-1][1], high, key=_key)
        else:
            merged.append((low, high))
    return merged


def complement(region: Region) -> Region:
    edges = [_LOWEST, *(bound for piece in region for bound in piece), _HIGHEST]
    return [(low, high) for low, high in zip(edges[::2], edges[1::2], strict=True) if _key(low) < _key(high)]


def intersection(regions: Iterable[Region]) -> Region:
    return complement(union([piece for region in regions for piece in complement(region)]))
