"""Two descriptions of a set of numbers, such as "n ≡ 1 (mod 3)" and "n = 3k + 1", compared by listing their members."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from answermatch.values.finding import GRANTED, UNKNOWN, Finding, Terms, same, unsure
from answermatch.values.limits import LimitError
from answermatch.values.markup import INEQUALITY
from answermatch.values.math.descriptions import LARGEST_LISTED, Clause, clauses, has_a_class
from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import PI, Node, ParseError, number_node, variables
from answermatch.values.math.regions import (
    EVERYTHING,
    Bound,
    NotARegionError,
    Region,
    RegionReader,
    complement,
    intersection,
    union,
)

_MAX_CHARS, _MAX_STEPS, _LEAST_WINDOW, _LEAST_SEEN = 300, 60, 14, 4
_OF_A_SET = re.compile(r"equiv|≡|mid|\d ?[|∣] ?[a-z]$|mathbb|[∈ℕ]|\\in ?[ZN]|dots|\.\.\.|…")
_MAY_NAME_A_SET = re.compile(r"(?:[Aa]ll|[Aa]ny|[Ee]very|[b-z]) |.*(?:numbers|integers)|.*[\\$]")
_ANGLES = re.compile(r"(?=.*(?<![a-z\\])[kmn](?![a-zA-Z])).*(?:pi|π|(?:circ|°)(?!\W*[CFK]))")
_DOMAIN = re.compile(
    r"(?:\b(?:odd|even|positive|non-?negative) )*\b(?:integers?|natural numbers?|prime(?: number)?s?) (?:\$|\\\()? ?"
    r"([a-zA-Z])\b(?: ?(?:\\geq?(?:slant)?|[≥>]) ?\d+)?"
)
_FREE = frozenset({"k", "m", "n", "t", "l", "kappa"})
_DIGITS, _NUDGE = 7, 1e-9
_PI = Fraction(math.pi)
UNREADABLE = (ParseError, NotARegionError, LimitError, OverflowError)


class _NarrowWindowError(NotARegionError):
    """Too little of the set lies in it to tell the rest."""


class _Members(NamedTuple):
    region: Region
    is_whole: bool
    is_endless: bool
    """It goes on beyond the window in which it was listed."""


def describes_a_set(text: str) -> bool:
    """In words. A bare "odd" may as well describe a function."""
    if len(text) > _MAX_CHARS or not (
        text.startswith("\\mathbb") or (_MAY_NAME_A_SET.match(text) and has_a_class(text))
    ):
        return False
    try:
        _members(clauses(text), LARGEST_LISTED, Budget())
    except UNREADABLE:
        return False
    return True


def by_members(given: str, wanted: str, terms: Terms) -> Finding | None:
    """None unless one side shows that it is a set, since 2n + 1 may be a term as well."""
    both = f"{given}\n{wanted}"
    if len(both) > _MAX_CHARS:
        return None
    are_angles, is_worded = bool(_ANGLES.match(given) and _ANGLES.match(wanted)), has_a_class(both)
    may_count = re.search(INEQUALITY, both) and terms.asks("integer|natural")
    if not (are_angles or is_worded or may_count or _OF_A_SET.search(both)):
        return None
    figures = [] if are_angles else re.findall(r"\d{1,9}", both)
    try:
        try:
            ours, theirs = _listed(given, wanted, _LEAST_WINDOW + 2 * max(map(int, figures), default=0), terms)
        except _NarrowWindowError:
            ours, theirs = _listed(given, wanted, LARGEST_LISTED, terms)
    except UNREADABLE:
        return None
    if ours != theirs and is_worded:
        return unsure(UNKNOWN, "other_members", "the two descriptions do not fit the same numbers")
    if not ours or ours != theirs:
        return None
    if are_angles and terms.asks(r"(?:sin|cos|tan|cot)(?:[xy]|e|ine|gent)?(?![a-z])"):
        return same("the same family of angles")
    return unsure(GRANTED, "same_members", "both describe the same numbers, as far as we listed them")


def whole_members(described: list[Clause], largest: int) -> list[int]:
    """From 1 up to the largest. Raises any of UNREADABLE."""
    region = _members(described, largest, Budget()).region
    return [each for each in range(1, largest + 1) if any(_place(low) < each < _place(high) for low, high in region)]


def _listed(given: str, wanted: str, window: int, terms: Terms) -> list[list[tuple[float, float]]]:
    """The members of each that the question allows, such as its "positive integers n"."""
    described, budget = [clauses(text) for text in (given, wanted)], Budget()
    subjects = {each[0].subject for each in described} - {""}
    sides = [_members(each, window, budget) for each in described]
    stated = next((each[0] for each in _DOMAIN.finditer(terms.question[-600:]) if subjects <= {each[1]}), "")
    is_count = subjects == {"n"} and any(side.is_endless for side in sides)
    domain = _members(clauses(stated or ("positive integers" if is_count else "reals")), window, budget)
    is_endless = any(side.is_endless for side in (*sides, domain))
    if len(subjects) > 1 or (is_endless and window > LARGEST_LISTED):
        raise NotARegionError
    shown = [(Bound(-window, -1, PI), Bound(window, 1, PI))] if is_endless else EVERYTHING
    return [_ends(intersection([s.region, domain.region, shown]), s.is_whole or domain.is_whole) for s in sides]


def _place(bound: Bound) -> float:
    """A little outside a closed end, and inside an open one."""
    return float(bound.position) + bound.side * _NUDGE


def _ends(region: Region, is_whole: bool) -> list[tuple[float, float]]:
    """Of each interval, or of each run of whole numbers."""
    ends = [(_place(low), _place(high)) for low, high in region]
    if not (is_whole or all(low.position == high.position and not low.position % 1 for low, high in region)):
        return ends
    runs: list[tuple[float, float]] = []
    for low, high in ends:
        first, last = low if math.isinf(low) else math.ceil(low), high if math.isinf(high) else math.floor(high)
        if first <= last:
            runs.append((runs.pop()[0] if runs and runs[-1][1] + 1 == first else first, last))
    return runs


def _members(described: list[Clause], window: int, budget: Budget) -> _Members:
    """A clause about a free integer, as "k ≥ 2" is, limits the values that it takes in the others."""
    free = {name for each in described for node, _ in each.conditions for name in variables(node) - {each.subject}}
    own = [each for each in described if each.subject not in free]
    if not own or not free <= _FREE or len({each.subject for each in own} - {""}) > 1:
        raise NotARegionError
    limits = dict.fromkeys(free, EVERYTHING)
    for each in described:
        if each.subject in free:
            limits[each.subject] = _joined(limits[each.subject], _region(each, limits, window, budget), each.join, True)
    total, before = [] if own[0].join != "but" else EVERYTHING, own[0]
    for each in own:
        if before.join == "but" and each.join == "and" and not each.subject:
            each = each._replace(join="but")
        are_listed = each.is_listed and before.is_listed
        total, before = _joined(total, _region(each, limits, window, budget), each.join, not are_listed), each
    is_endless = bool(free) or any(each.has_primes for each in own)
    return _Members(total, any(each.is_whole for each in own), is_endless)


def _joined(total: Region, region: Region, join: str, may_narrow: bool) -> Region:
    """An "and" narrows in "n > 3 and n is even", and widens in "1 and all primes"."""
    shared = intersection([total, complement(region) if join == "but" else region])
    return shared if join in ("but", "where") or (join == "and" and may_narrow and shared) else union(total + region)


def _region(clause: Clause, limits: dict[str, Region], window: int, budget: Budget) -> Region:
    regions = []
    for node, is_denied in clause.conditions:
        free = variables(node) - {clause.subject}
        if len(free) > 1:
            raise NotARegionError
        region = _run(node, min(free), limits[min(free)], window, budget) if free else _read(node, {}, budget)
        ends = [abs(_place(end)) for piece in region for end in piece]
        if not (free or clause.has_primes) and any(window + 1 < end < math.inf for end in ends):
            raise _NarrowWindowError
        regions.append(complement(region) if is_denied else region)
    return intersection(regions)


def _run(node: Node, name: str, limit: Region, window: int, budget: Budget) -> Region:
    """The members for each value of a free integer, out to the window on both sides."""
    pieces: Region = []
    seen = 0
    for steps in (range(_MAX_STEPS), range(-1, -_MAX_STEPS, -1)):
        for step in steps:
            region = _read(node, {name: number_node(step)}, budget)
            if all(low.position > window or high.position < -window for low, high in region):
                break
            seen += 1
            if any(_place(low) < step < _place(high) for low, high in limit):
                pieces += region
    if seen < _LEAST_SEEN:
        raise _NarrowWindowError
    return union(pieces)


def _read(node: Node, values: dict[str, Node], budget: Budget) -> Region:
    region = RegionReader(budget).read(_filled(node, values))
    return [(_rounded(low), _rounded(high)) for low, high in region]


def _rounded(bound: Bound) -> Bound:
    return Bound(round(float(bound.position), _DIGITS), bound.side, bound.node)


def _filled(node: Node, values: dict[str, Node]) -> Node:
    """With a fraction for π, so that no member needs ball arithmetic."""
    if not node.args:
        return number_node(_PI) if node == PI else values.get(node.name, node)
    args = tuple(_filled(arg, values) for arg in node.args)
    return Node("product", (*args, number_node(_PI / 180))) if node.op == "degrees" else Node(node.op, args, node.name)
