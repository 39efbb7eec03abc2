"""Which items of a set could match an item of the reference, found without trying every pair."""

from collections.abc import Hashable, Iterator
from typing import Any

from answermatch.files.columns import MISSING
from answermatch.match.fields.schema import Shape
from answermatch.match.structured.paths import inside
from answermatch.match.structured.values import identity

Probe = tuple[tuple[str | int, ...], bool]
"""The way to a part that must match strictly, and whether that part is a set."""

_MAX_PROBES = 32


class Shortlist:
    def __init__(self, items: list[Any]) -> None:
        self._items = items
        self._exact = {identity(item): at for at, item in enumerate(items)}
        self._indexes: dict[tuple[Probe, ...], dict[Hashable, list[int]]] = {}

    def of(self, expected: Any, shape: Shape) -> list[int]:
        """The positions of the items that have all of its strict parts, an exact copy first."""
        probes = tuple(probe for probe, _ in zip(_probes(expected, shape, ()), range(_MAX_PROBES), strict=False))
        if probes not in self._indexes:
            index = self._indexes[probes] = {}
            for at, item in enumerate(self._items):
                index.setdefault(_key(item, probes), []).append(at)
        found = self._indexes[probes].get(_key(expected, probes), [])
        exact = self._exact.get(identity(expected))
        return found if exact is None else [exact, *(at for at in found if at != exact)]


def _probes(value: Any, shape: Shape, steps: tuple[str | int, ...]) -> Iterator[Probe]:
    if isinstance(value, dict):
        for key in sorted(value):
            yield from _probes(value[key], shape.field(key, value[key]), (*steps, key))
    elif not isinstance(value, list):
        yield from [(steps, False)] * shape.is_strict
    elif shape.rule.kind == "ignore":
        return
    elif not shape.is_set(value):
        for at, item in enumerate(value):
            yield from _probes(item, shape.item(at, item), (*steps, at))
    elif all(not isinstance(item, dict | list) and shape.item(at, item).is_strict for at, item in enumerate(value)):
        yield steps, True


def _key(value: Any, probes: tuple[Probe, ...]) -> Hashable:
    parts: list[Hashable] = []
    for steps, is_set in probes:
        part = value
        for step in steps:
            part = inside(part, step)
        if is_set and isinstance(part, list):
            parts.append(frozenset(map(identity, part)))
        else:
            parts.append(None if part is MISSING else identity(part))
    return tuple(parts)
