"""How well each aspect of an answer tells good responses from bad ones."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from answermatch.records import Verdict
from answermatch.stats.intervals import wilson_interval

NEARLY_ALWAYS = 0.95
Flag = Literal["nearly_always_passes", "nearly_always_fails", "never_judged"]


class Separation(Struct, frozen=True):
    rows: int
    """Those on which the aspect was judged."""
    good: int
    bad: int
    passes: float | None
    passes_good: float | None
    passes_bad: float | None
    separation: float | None
    """The pass rate of good rows less that of bad ones (Youden's J): 1 is perfect, and 0 tells nothing."""
    interval: tuple[float, float] | None
    precision: float | None
    """The share of good rows among those that pass."""
    flag: Flag | None


class Separations(Struct, frozen=True):
    label: str
    rows: int
    good: int
    bad: int
    unlabelled: int
    errors: int
    aspects: dict[str, Separation]
    verdict: Separation
    """The same figures for the verdict as a whole."""
    signature: str


class SeparationTally:
    def __init__(self) -> None:
        self.unlabelled = self.errors = 0
        self._verdicts: Counter[tuple[bool, bool]] = Counter()
        self._aspects: dict[str, Counter[tuple[bool, bool]]] = {}

    def add(self, is_good: bool, verdict: Verdict) -> None:
        self._verdicts[is_good, verdict.correct] += 1
        for name, passed in _outcomes(verdict):
            counts = self._aspects.setdefault(name, Counter())
            if passed is not None:
                counts[is_good, passed] += 1

    def summary(self, label: str, signature: str) -> Separations:
        whole = separation(self._verdicts)
        aspects = {name: separation(counts) for name, counts in self._aspects.items()}
        return Separations(
            label, whole.rows, whole.good, whole.bad, self.unlabelled, self.errors, aspects, whole, signature
        )


def _outcomes(verdict: Verdict) -> Iterator[tuple[str, bool | None]]:
    """The named aspects; failing those, the stages of a tool call or the fields."""
    details = verdict.details or {}
    if "aspects" in details:
        yield from ((name, aspect["passed"]) for name, aspect in details["aspects"].items())
    else:
        yield from (details.get("funnel") or details.get("fields", {})).items()


def separation(counts: Counter[tuple[bool, bool]]) -> Separation:
    """From the counts of (is good, passed). The interval is Newcombe's, for a difference of two proportions."""
    kept, slipped = counts[True, True], counts[False, True]
    good, bad = kept + counts[True, False], slipped + counts[False, False]
    passes = _share(kept + slipped, good + bad)
    gap = interval = None
    if good and bad:
        (good_low, good_high), (bad_low, bad_high) = wilson_interval(kept, good), wilson_interval(slipped, bad)
        gap = kept / good - slipped / bad
        below = math.hypot(kept / good - good_low, bad_high - slipped / bad)
        above = math.hypot(good_high - kept / good, slipped / bad - bad_low)
        interval = gap - below, gap + above
    rates = passes, _share(kept, good), _share(slipped, bad)
    return Separation(good + bad, good, bad, *rates, gap, interval, _share(kept, kept + slipped), _flag(*rates))


def _flag(passes: float | None, *by_label: float | None) -> Flag | None:
    """Where bad rows are rare, an aspect that catches them passes nearly always and is no worse for it."""
    if passes is None:
        return "never_judged"
    rates = [rate for rate in by_label if rate is not None]
    if max(rates) - min(rates) >= 0.5:
        return None
    if max(passes, 1 - passes) < NEARLY_ALWAYS:
        return None
    return "nearly_always_passes" if passes > 0.5 else "nearly_always_fails"


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
