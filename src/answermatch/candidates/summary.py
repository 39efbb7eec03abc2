"""Adding outcomes up: the decomposition, and constructed against base."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict

from answermatch.candidates.decomposition import LOSSES, Loss, Outcome, doublings, pass_at
from answermatch.candidates.manifest import Manifest
from answermatch.models.usage import Usage

Axis = Literal["samples", "cap"]
Arm = Literal["base", "constructed"]


class Figures(Struct, kw_only=True):
    """Shares are fractions, or None where there is nothing to divide by."""

    questions: int
    raw_oracle: float | None
    oracle: float | None
    conversion: float | None
    final: float | None
    interface_tax: float | None
    lost: dict[Loss, int]
    undecided: int


class Change(Struct, frozen=True, kw_only=True):
    """Constructed minus base."""

    oracle: float
    conversion: float | None
    final: float
    wins: int
    losses: int
    p_value: float
    test: str
    interval: tuple[float, float]


class SeedFigures(Struct, frozen=True, kw_only=True):
    seed: str
    final: float | None
    base_final: float | None = None
    wins: int | None = None
    losses: int | None = None
    p_value: float | None = None


class SweepPoint(Struct, frozen=True, kw_only=True):
    over: Axis
    value: int
    arm: Arm
    raw_oracle: float | None
    oracle: float | None
    conversion: float | None
    final: float | None


class PoolSummary(Figures, kw_only=True):
    """The figures at the top are those of the constructed pools, where there are any."""

    rows: int = 0
    errors: int = 0
    selector: str = ""
    kind: str = ""
    pass_at_k: dict[str, float] = {}
    base: Figures | None = None
    change: Change | None = None
    seeds: list[SeedFigures] = []
    sweep: list[SweepPoint] = []
    usage: dict[str, Usage] = {}
    manifest: Manifest | None = None


class Scored(Struct, frozen=True):
    question: Hashable
    seed: str
    outcome: Outcome
    base: Outcome | None = None


def figures(outcomes: Counter[Outcome]) -> Figures:
    total = outcomes.total()
    raw, covered, right, undecided = (
        sum(count for outcome, count in outcomes.items() if getattr(outcome, name))
        for name in ("raw_oracle", "oracle", "correct", "undecided")
    )
    return Figures(
        questions=total,
        raw_oracle=raw / total if total else None,
        oracle=covered / total if total else None,
        conversion=right / covered if covered else None,
        final=right / total if total else None,
        interface_tax=(raw - covered) / total if total else None,
        lost={loss: sum(count for outcome, count in outcomes.items() if outcome.lost == loss) for loss in LOSSES},
        undecided=undecided,
    )


def change(scored: Sequence[Scored]) -> Change | None:
    """The seeds of one question are not independent, so the test takes each question's mean."""
    pairs = [(each.outcome, each.base) for each in scored if each.base]
    if not pairs:
        return None
    from answermatch.stats.paired import paired_test

    after, before = zip(*pairs, strict=True)
    test = paired_test(
        [outcome.correct for outcome in after],
        [outcome.correct for outcome in before],
        clusters=[each.question for each in scored],
    )
    ours, theirs = figures(Counter(after)), figures(Counter(before))
    return Change(
        oracle=(ours.oracle or 0) - (theirs.oracle or 0),
        conversion=None
        if ours.conversion is None or theirs.conversion is None
        else ours.conversion - theirs.conversion,
        final=(ours.final or 0) - (theirs.final or 0),
        wins=test.wins,
        losses=test.losses,
        p_value=test.p_value,
        test=test.test,
        interval=test.interval,
    )


class Tally:
    def __init__(self) -> None:
        self.scored: list[Scored] = []
        self.samples: Counter[tuple[int, int]] = Counter()
        """Pools by their right samples and all of their samples."""
        self.sweeps: defaultdict[tuple[Axis, Arm], list[dict[int, Outcome]]] = defaultdict(list)
        """For each pool, its outcome at each size up to its own."""

    def summary(self, **facts: Any) -> PoolSummary:
        bases = Counter(each.base for each in self.scored if each.base)
        return PoolSummary(
            **asdict(figures(Counter(each.outcome for each in self.scored))),
            pass_at_k=self._pass_at_k(),
            base=figures(bases) if bases else None,
            change=change(self.scored),
            seeds=self._seeds(),
            sweep=self._sweep(),
            **facts,
        )

    def _pass_at_k(self) -> dict[str, float]:
        return {
            str(k): sum(count * pass_at(k, *pool) for pool, count in self.samples.items()) / self.samples.total()
            for k in doublings(max((samples for _, samples in self.samples), default=0))
        }

    def _seeds(self) -> list[SeedFigures]:
        by_seed = defaultdict(list)
        for each in self.scored:
            by_seed[each.seed].append(each)
        # A column of seeds that differ from row to row does not make runs.
        if len(by_seed) < 2 or len({each.question for each in self.scored}) == len(self.scored):
            return []
        return [_seed_figures(seed, scored) for seed, scored in by_seed.items()]

    def _sweep(self) -> list[SweepPoint]:
        points = []
        for (over, arm), pools in sorted(self.sweeps.items()):
            for value in doublings(max(max(sizes) for sizes in pools)):
                found = figures(Counter(sizes.get(value) or sizes[max(sizes)] for sizes in pools))
                shares = {name: getattr(found, name) for name in ("raw_oracle", "oracle", "conversion", "final")}
                points.append(SweepPoint(over=over, value=value, arm=arm, **shares))
        return points


def _seed_figures(seed: str, scored: Sequence[Scored]) -> SeedFigures:
    final, found = figures(Counter(each.outcome for each in scored)).final, change(scored)
    if found is None:
        return SeedFigures(seed=seed, final=final)
    base = figures(Counter(each.base for each in scored if each.base)).final
    return SeedFigures(
        seed=seed, final=final, base_final=base, wins=found.wins, losses=found.losses, p_value=found.p_value
    )
