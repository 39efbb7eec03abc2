"""Comparing a value with its reference, field by field."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from answermatch.extract.inputs import UnusableError
from answermatch.files.columns import MISSING
from answermatch.match.fields.schema import VALUE_KINDS, Rule, Shape
from answermatch.match.fields.shortlist import Shortlist
from answermatch.match.structured.pairing import pair_up
from answermatch.match.structured.paths import ROOT, Steps, child, inside
from answermatch.match.structured.values import Differences, difference, exact_number, identity, type_of
from answermatch.records import Verdict

Loosely = Callable[[Any, Any, Rule], Verdict]
"""Grades a given value against an expected one under an x-match kind."""

_MAX_EXPONENT = 5_000
_MAX_TRIALS = 50_000


@dataclass(slots=True)
class Comparison:
    """Collects what differs. Where a value is MISSING, each field of the reference below it counts as missed."""

    loosely: Loosely
    closed: bool = False
    """Whether fields that the reference lacks are differences, as a call's arguments are."""
    differences: list[tuple[str, str, Any, Any]] = field(default_factory=list)
    """The path, the problem, and the expected and given values."""
    fields: dict[str, bool] = field(default_factory=dict)
    sets: dict[str, Counter[str]] = field(default_factory=dict)
    values: int = 0
    matched: int = 0
    chance: float = 1.0
    """Of a match in all the fields about which no rule is sure."""

    @property
    def is_wrong(self) -> bool:
        return any(problem != "unsure" for _, problem, _, _ in self.differences)

    def compare(self, expected: Any, given: Any, shape: Shape, path: str = ROOT, name: str = ROOT) -> None:
        """`name` is the path without its positions, under which a field's results are pooled."""
        if shape.rule.kind == "ignore":
            return
        kind, before = type_of(expected), len(self.differences)
        is_container = kind in ("object", "array")
        if is_container and given is not MISSING and type_of(given) != kind:
            self.differences.append((path, "type", expected, given))
            given = MISSING
        if kind == "object":
            self._object(expected, given, shape, path, name)
        elif kind == "array":
            (self._set if shape.is_set(expected) else self._list)(expected, given, shape, path, name)
        else:
            self._plain(expected, given, shape.rule, path)
        if not (kind == "object" and expected) and not name.endswith("[]"):
            same = given is not MISSING and len(self.differences) == before
            self.fields[name] = self.fields.get(name, True) and same

    def _plain(self, expected: Any, given: Any, rule: Rule, path: str) -> None:
        self.values += 1
        if given is MISSING:
            return
        problem = None
        if identity(expected) != identity(given):
            types = type_of(expected), type_of(given)
            if rule.kind in VALUE_KINDS and not {"null", "object", "array"} & set(types):
                problem = self._loose_problem(expected, given, rule)
            elif types[0] != types[1]:
                problem = "type"
            elif types[0] != "number" or not _within(expected, given, rule):
                problem = "value"
        if problem:
            self.differences.append((path, problem, expected, given))
        self.matched += not problem

    def _loose_problem(self, expected: Any, given: Any, rule: Rule) -> str | None:
        verdict = self.loosely(expected, given, rule)
        if verdict.status == "undecided":
            self.chance *= verdict.score or 0.0
            return "unsure"
        return None if verdict.status == "correct" else "value"

    def _object(self, expected: dict[str, Any], given: Any, shape: Shape, path: str, name: str) -> None:
        for key, value in expected.items():
            inner, own = MISSING if given is MISSING else given.get(key, MISSING), shape.field(key, value)
            if inner is MISSING and given is not MISSING and own.rule.kind != "ignore":
                self.differences.append((child(path, key), "missing", value, MISSING))
            self.compare(value, inner, own, child(path, key), child(name, key))
        for key in () if given is MISSING or not (shape.nodes or self.closed) else given:
            if key in expected:
                continue
            if shape.forbids(key) or (self.closed and shape.field(key, given[key]).rule.kind != "ignore"):
                self.differences.append(
                    (child(path, key), "extra" if self.closed else "forbidden", MISSING, given[key])
                )
                self.values += 1

    def _list(self, expected: list[Any], given: Any, shape: Shape, path: str, name: str) -> None:
        before, items = len(self.differences), [] if given is MISSING else given
        for index, value in enumerate(expected):
            inner = items[index] if index < len(items) else MISSING
            if inner is MISSING and given is not MISSING:
                self.differences.append((child(path, index), "missing", value, MISSING))
            self.compare(value, inner, shape.item(index, value), child(path, index), child(name, None))
        for index in range(len(expected), len(items)):
            self.differences.append((child(path, index), "extra", MISSING, items[index]))
            self.values += 1
        differs = len(self.differences) > before and len(items) == len(expected)
        if differs and Counter(map(identity, items)) == Counter(map(identity, expected)):
            self.differences[before:] = [(path, "order", expected, given)]

    def _set(self, expected: list[Any], given: Any, shape: Shape, path: str, name: str) -> None:
        wanted, items = _distinct(expected), [] if given is MISSING else _distinct(given)
        shapes = [shape.item(index, value) for index, value in enumerate(wanted)]
        pairs = self._pairs(wanted, items, shapes, path)
        if given is not MISSING:
            taken = set(pairs.values())
            self.differences += [
                (path, "missing", value, MISSING) for at, value in enumerate(wanted) if at not in pairs
            ]
            self.differences += [(path, "extra", MISSING, value) for at, value in enumerate(items) if at not in taken]
        self.sets.setdefault(name, Counter()).update(shared=len(pairs), given=len(items), expected=len(wanted))
        self.values += len(wanted) + len(items) - len(pairs)
        self.matched += len(pairs)

    def _pairs(self, wanted: list[Any], items: list[Any], shapes: list[Shape], path: str) -> dict[int, int]:
        trials: dict[tuple[int, int], Comparison] = {}

        def trial(left: int, right: int) -> Comparison:
            if (left, right) not in trials:
                if len(trials) >= _MAX_TRIALS + len(wanted):
                    raise UnusableError(
                        f"the set at {path} is too large to pair up loosely ({len(wanted):,} items against "
                        f"{len(items):,}); give its items a field that is compared strictly"
                    )
                trials[left, right] = self._alone(wanted[left], items[right], shapes[left])
            return trials[left, right]

        options = list(map(Shortlist(items).of, wanted, shapes))
        pairs = pair_up(options, lambda left, right: not trial(left, right).differences)
        if len(pairs) < len(wanted):
            pairs = pair_up(options, lambda left, right: not trial(left, right).is_wrong)
        for left, right in pairs.items():
            if trial(left, right).differences:
                self.differences.append((path, "unsure", wanted[left], items[right]))
                self.chance *= trial(left, right).chance
        return pairs

    def _alone(self, expected: Any, given: Any, shape: Shape, path: str = ROOT) -> "Comparison":
        comparison = Comparison(self.loosely, self.closed)
        comparison.compare(expected, given, shape, path)
        return comparison

    def differences_at(
        self, expected: Any, given: Any, shape: Shape, steps: Steps, path: str = ROOT
    ) -> Differences | None:
        """How the two differ at a path, or None if the reference has nothing there."""
        if not steps and given is MISSING:
            return [difference(path, "missing", expected)]
        if not steps:
            return [difference(*entry) for entry in self._alone(expected, given, shape, path).differences]
        step, rest = steps[0], steps[1:]
        if isinstance(step, str) and isinstance(expected, list) and step.isdecimal():
            step = int(step)
        if step is None:
            return self._in_each_item(expected, given, shape, rest, path) if isinstance(expected, list) else None
        value = inside(expected, step)
        if value is MISSING:
            return None
        inner = shape.field(step, value) if isinstance(step, str) else shape.item(step % len(expected), value)
        return self.differences_at(value, inside(given, step), inner, rest, child(path, step))

    def _in_each_item(
        self, expected: list[Any], given: Any, shape: Shape, rest: Steps, path: str
    ) -> Differences | None:
        def against(index: int, item: Any) -> Differences | None:
            inner = shape.item(index, expected[index])
            return self.differences_at(expected[index], item, inner, rest, child(path, index))

        places = range(len(expected))
        if expected and all(against(index, MISSING) is None for index in places):
            return None
        if not isinstance(given, list):
            return [difference(path, "missing" if given is MISSING else "type", expected, given)]
        if len(given) != len(expected):
            return [difference(path, "length", len(expected), len(given))]
        pairs = {}
        if shape.is_set(expected):
            pairs = pair_up([places] * len(places), lambda index, at: not against(index, given[at]))
        free = iter(sorted(set(places) - set(pairs.values())))
        return [found for index in places if index not in pairs for found in against(index, given[next(free)]) or ()]


def _distinct(items: list[Any]) -> list[Any]:
    return list({identity(item): item for item in items}.values())


def _within(expected: Any, given: Any, rule: Rule) -> bool:
    """Whether the difference over the two values' mean is under the tolerance."""
    tolerance = None if rule.exact_integers and isinstance(expected, int) else rule.tolerance
    numbers = exact_number(expected), exact_number(given)
    if not tolerance or not all(number.is_finite() and abs(number.adjusted()) < _MAX_EXPONENT for number in numbers):
        return False
    left, right = map(Fraction, numbers)
    return abs(left - right) < tolerance * abs(left + right) / 2
