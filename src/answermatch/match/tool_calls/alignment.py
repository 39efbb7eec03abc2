"""Which call answers which wanted call, and where a response first goes wrong."""

import re
from collections.abc import Sequence
from typing import Any

from answermatch.extract.inputs import UnusableError
from answermatch.match.fields.compare import Comparison
from answermatch.match.fields.schema import Shape, load_schema
from answermatch.match.fields.shortlist import Shortlist
from answermatch.match.fields.verdict import loosely
from answermatch.match.structured.calls.call import Call
from answermatch.match.structured.calls.tools import Tools, spellings
from answermatch.match.structured.pairing import pair_up
from answermatch.match.structured.settings import Settings
from answermatch.match.structured.values import Differences, difference, text_of
from answermatch.match.tool_calls.wanted import Wanted, allowed_differences

MAX_COMPARISONS = 20_000
_NEAREST_AMONG = 8


class Alignment:
    """`pairs` maps each wanted call to one that equals it, and `near` maps the others to a call of the same tool."""

    def __init__(self, wanted: Sequence[Wanted], calls: Sequence[Call], tools: Tools, settings: Settings) -> None:
        """Raises UnusableError."""
        self._wanted, self._calls, self._tools, self._settings = wanted, calls, tools, settings
        self._compared: dict[tuple[int, int], Differences] = {}
        self._shapes: dict[int, tuple[dict[str, Any], Shape]] = {}
        self._shortlists: dict[str, Shortlist] = {}
        self._first_wanted, self._first_call = _first_copies(wanted), _first_copies(calls)
        places: dict[str, list[int]] = {}
        for at, call in enumerate(calls):
            places.setdefault(call.name, []).append(at)
        self._named = {
            name: sorted(at for spelling in spellings(name) for at in places.get(spelling, ()))
            for name in {call.name for call in wanted}
        }
        options = [self._options(left) for left in range(len(wanted))]
        self.pairs = pair_up(options, lambda left, right: not self.differences(left, right))
        self.near = self._nearest()

    def in_order(self, allows_extra: bool) -> tuple[int, int]:
        """How many wanted calls are made in their order, and the place of the call at which that ends."""
        done = last = 0
        for at, call in enumerate(self._calls):
            is_named = done < len(self._wanted) and call.name in spellings(self._wanted[done].name)
            if is_named and not self.differences(done, at):
                done, last = done + 1, at + 1
            elif not allows_extra:
                break
        return done, last

    def differences(self, left: int, right: int) -> Differences:
        if self._wanted[left].takes_anything or self._settings.tool_names_only:
            return []
        left, right = self._first_wanted[left], self._first_call[right]
        if (left, right) not in self._compared:
            if len(self._compared) >= MAX_COMPARISONS + _NEAREST_AMONG * len(self._wanted):
                raise UnusableError(
                    f"pairing {len(self._calls):,} calls with {len(self._wanted):,} wanted ones is past the limit of "
                    f"{MAX_COMPARISONS:,} comparisons; give the reference's calls exact arguments, or split the row"
                )
            self._compared[left, right] = self._compare(left, self._calls[right])
        return self._compared[left, right]

    def _compare(self, left: int, call: Call) -> Differences:
        wanted = self._wanted[left]
        if wanted.has_alternatives:
            return allowed_differences(wanted, call.arguments, self._tools)
        expected, shape = self._expected(left)
        comparison = Comparison(loosely, closed=True)
        comparison.compare(expected, self._tools.with_defaults(wanted.name, call.arguments), shape, wanted.name)
        return [difference(*entry) for entry in comparison.differences]

    def _expected(self, left: int) -> tuple[dict[str, Any], Shape]:
        if left not in self._shapes:
            wanted = self._wanted[left]
            expected = self._tools.with_defaults(wanted.name, wanted.arguments)
            schema = _schema(self._tools.schema(wanted.name))
            self._shapes[left] = (
                expected,
                Shape.of(schema, expected, self._settings.tolerance, self._settings.exact_integers),
            )
        return self._shapes[left]

    def _options(self, left: int) -> list[int]:
        wanted = self._wanted[left]
        named = self._named[wanted.name]
        if len(named) < 2 or wanted.takes_anything or wanted.has_alternatives or self._settings.tool_names_only:
            return named
        if wanted.name not in self._shortlists:
            given = [self._tools.with_defaults(wanted.name, self._calls[at].arguments) for at in named]
            self._shortlists[wanted.name] = Shortlist(given)
        return sorted(named[at] for at in self._shortlists[wanted.name].of(*self._expected(left)))

    def _nearest(self) -> dict[int, int]:
        near: dict[int, int] = {}
        taken = set(self.pairs.values())
        for left, wanted in enumerate(self._wanted):
            free = [] if left in self.pairs else [at for at in self._named[wanted.name] if at not in taken]
            if free:
                near[left] = min(free[:_NEAREST_AMONG], key=lambda right: len(self.differences(left, right)))
                taken.add(near[left])
        return near


def _first_copies(calls: Sequence[Wanted | Call]) -> list[int]:
    """A model that loops makes the same call many times, and that is compared once."""
    first: dict[str, int] = {}
    return [first.setdefault(repr(call), at) for at, call in enumerate(calls)]


def _schema(parameters: dict[str, Any]) -> Any:
    """Checking a schema is slow, and most say nothing about how to compare."""
    text = text_of(parameters)
    if "uniqueItems" not in text and "x-match" not in text:
        return None
    standard = {"dict": "object", "float": "number", "tuple": "array", "any": "string"}
    return load_schema(re.sub(r'(?<="type":")\w+(?=")', lambda name: standard.get(name[0], name[0].lower()), text))
