"""Where two formulas are evaluated. The points depend only on the formulas, so that verdicts repeat."""

import zlib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from answermatch.values.math.nodes import Node, variables, walk, whole_number

Point = dict[str, Fraction]

POSITIVE_RANGES = ((1, 4), (0, 1), (5, 40), (0, 3))
_SIGNED_RANGES = ((-1, 0), (-9, -1), (-4, 4), (-3, 3))
_WIDE_RANGES = ((0, 2), (2, 9), (9, 20), (40, 200), (1000, 9000), (-30, -9), (-9000, -1000), (-20, 20), (-9, 9))
_STEPPED = frozenset({"floor", "ceil", "mod", "gcd", "lcm", "factorial", "double_factorial", "binomial"})
_PIECEWISE = frozenset({"abs", "max", "min", "sign"})
_NEAR, _FAR_IN_A_SERIES, _MAX_LANDMARKS = 6, 30, 4


def points(names: set[str], ranges: tuple[tuple[int, int], ...]) -> Iterator[Point]:
    for low, high in ranges:
        yield {name: _coordinate(name, low, high) for name in names}


@lru_cache(maxsize=1024)
def _coordinate(name: str, low: int, high: int) -> Fraction:
    return Fraction(low * 10_007 + (high - low) * (_draw(f"{low}{name}{high}") % 10_006 + 1), 10_007)


def _draw(key: str) -> int:
    # CRC-32 is linear, so it is squared to keep different variables unrelated.
    return (zlib.crc32(key.encode()) ** 2) >> 20


def _whole_points(names: set[str], starts: Iterable[int]) -> list[Point]:
    found = []
    for turn, start in enumerate(starts):
        order = sorted(names, key=lambda name: (_draw(f"{turn}{name}"), name))
        found.append({name: Fraction(start + place * (1 + turn % 3)) for place, name in enumerate(order)})
    return found


def usual_points(names: set[str], leaves: list[Node]) -> tuple[list[Point], list[Point]]:
    """Those at which the formulas must agree, and any with negative values, where they may be unused."""
    functions = {node.name for node in leaves if node.op == "function"}
    alternating = any(node.op == "power" and node.args[0].op == "negate" and variables(node.args[1]) for node in leaves)
    counts, small = bool(functions & _STEPPED or alternating), range(2, 14)
    if any(node.op == "series" for node in leaves):
        return _whole_points(names, small[:6]), []
    if counts and (functions & _STEPPED - {"floor", "ceil"} or not names & {"x", "y", "t"}):
        return _whole_points(names, small), []
    if counts or functions & _PIECEWISE:
        return [*points(names, POSITIVE_RANGES + _SIGNED_RANGES + _WIDE_RANGES), *_whole_points(names, small)], []
    if functions or any(node.op == "power" and whole_number(node.args[1]) is None for node in leaves):
        return list(points(names, POSITIVE_RANGES)), list(points(names, _SIGNED_RANGES))
    return list(points(names, POSITIVE_RANGES[:3])), []


def far_points(names: set[str], leaves: list[Node]) -> list[Point]:
    """Those at and past the formulas' own numbers. ⌊n/20⌋ is 0 and √((x - 50)²) is 50 - x at every small value."""
    turning = list(filter(_may_turn, leaves))
    inner = (whole_number(part) or 0 for node in turning for part in walk(node))
    series = sum(node.op == "series" for node in leaves)
    landmarks = sorted({size for size in inner if size > _NEAR and not (series and size > _FAR_IN_A_SERIES)})
    starts = [start for size in landmarks[-_MAX_LANDMARKS:] for start in (size - 1, size, 2 * size + 1)]
    if any(node.name in _PIECEWISE for node in turning):
        starts += [-start for start in starts[-1:]]
    return _whole_points(names, starts) if series < 3 else []


def _may_turn(node: Node) -> bool:
    if node.op == "power":
        return node.args[1].op in ("invert", "product") and bool(variables(node.args[0]))
    return node.op == "function" and (node.name in _STEPPED or node.name in _PIECEWISE)
