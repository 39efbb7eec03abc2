"""Adding outcomes up: the decomposition, and constructed against base."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from answermatch.candidates.decomposition import LOSSES, Loss, Outcome, doublings, pass_at
from answermatch.candidates.manifest import Manifest
from answermatch.models.usage import Usage
from answermatch.stats.confidence import Confidence, stated

Axis = Literal["samples", "cap"]
Arm = Literal["base", "constructed"]
Stage = Literal["parser", "reading", "stopping", "construction", "selector"]
_SHARES_ANSWERED = (1.0, 0.9, 0.75, 0.5, 0.25, 0.1)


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


class StageFigures(Struct, frozen=True, kw_only=True):
    """One stage of the way from the user's pipeline to ours, against the stage before it."""

    stage: Stage
    correct: int
    final: float
    wins: int | None = None
    losses: int | None = None
    p_value: float | None = None


class Answered(Struct, frozen=True):
    """The picks whose confidence is at least `confidence`."""

    share: float
    confidence: float
    accuracy: float


class PoolSummary(Figures, kw_only=True):
    """The figures at the top are those of the constructed pools, where there are any."""

    rows: int = 0
    errors: int = 0
    scored: int = 0
    """The pools that have a reference. `questions` counts each of them once for every seed."""
    selector: str = ""
    kind: str = ""
    pass_at_k: dict[str, float] = {}
    base: Figures | None = None
    change: Change | None = None
    seeds: list[SeedFigures] = []
    sweep: list[SweepPoint] = []
    parser: str = "usual"
    """The first stage's: usual, pattern or column."""
    stages: list[StageFigures] = []
    models: dict[str, float] = {}
    """The accuracy of each model's first candidate, over all pools, the best first."""
    samples_used: float | None = None
    confidence: Confidence | None = None
    answered: list[Answered] = []
    usage: dict[str, Usage] = {}
    manifest: Manifest | None = None


class Run(Struct, frozen=True, array_like=True):
    """A pool's outcome under one seed, beside that of the pool as given where it was constructed."""

    seed: str
    outcome: Outcome
    base: Outcome | None = None


class Swept(Struct, frozen=True, array_like=True):
    over: Axis
    arm: Arm
    value: int
    outcome: Outcome


class Scored(Struct, frozen=True, array_like=True):
    """All that a summary needs of one pool. Most pools are alike in this, so a count of them stays small."""

    question: str | None
    """Equal for the pools that answer one question. None for a pool that stands alone."""
    runs: tuple[Run, ...]
    samples: tuple[int, int]
    """How many of its samples are right, and how many there are."""
    sweep: tuple[Swept, ...] = ()
    stages: tuple[tuple[Stage, bool], ...] = ()
    models: tuple[tuple[str, bool], ...] = ()
    confidence: float | None = None
    parser: str = "usual"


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


def _change(runs: Sequence[tuple[Hashable, Run]]) -> Change | None:
    """The seeds of one question are not independent, so the test takes each question's mean."""
    pairs = [(run.outcome, run.base) for _, run in runs if run.base]
    if not pairs:
        return None
    from answermatch.stats.paired import paired_test

    after, before = zip(*pairs, strict=True)
    test = paired_test(
        [outcome.correct for outcome in after],
        [outcome.correct for outcome in before],
        clusters=[question for question, _ in runs],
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


def summarise(pools: Counter[Scored], **facts: Any) -> PoolSummary:
    outcomes: Counter[Outcome] = Counter()
    bases: Counter[Outcome] = Counter()
    rated: Counter[tuple[float, bool]] = Counter()
    models: Counter[str] = Counter()
    seeds = set()
    for pool, count in pools.items():
        if pool.confidence is not None:
            rated[pool.confidence, pool.runs[0].outcome.correct] += count
        for model, is_right in pool.models:
            models[model] += count * is_right
        for run in pool.runs:
            seeds.add(run.seed)
            outcomes[run.outcome] += count
            if run.base:
                bases[run.base] += count
    runs = list(_by_question(pools.elements())) if bases or len(seeds) > 1 else []
    return PoolSummary(
        **asdict(figures(outcomes)),
        scored=pools.total(),
        pass_at_k=_pass_at_k(pools),
        base=figures(bases) if bases else None,
        change=_change(runs),
        seeds=_seeds(runs),
        sweep=_sweep(pools),
        parser=min((pool.parser for pool in pools), default="usual"),
        stages=_stages(pools) if pools else [],
        models={name: models[name] / pools.total() for name in sorted(models, key=lambda name: (-models[name], name))},
        confidence=stated(rated) if rated else None,
        answered=_answered(rated),
        **facts,
    )


def _stages(pools: Counter[Scored]) -> list[StageFigures]:
    """A question with several pools is won or lost by their sum, and an exact sign test needs no more."""
    from answermatch.stats.paired import mcnemar

    found: list[StageFigures] = []
    for at, (stage, _) in enumerate(next(iter(pools)).stages):
        correct = sum(count for pool, count in pools.items() if pool.stages[at][1])
        found.append(StageFigures(stage=stage, correct=correct, final=correct / pools.total()))
        if at:
            changes: Counter[Hashable] = Counter()
            for number, pool in enumerate(pools.elements()):
                if change := pool.stages[at][1] - pool.stages[at - 1][1]:
                    changes[number if pool.question is None else pool.question] += change
            wins, losses = len(+changes), len(-changes)
            found[-1] = replace(found[-1], wins=wins, losses=losses, p_value=mcnemar(wins, losses))
    return found


def _answered(rated: Counter[tuple[float, bool]]) -> list[Answered]:
    points, taken, right = [], 0, 0
    for confidence in sorted({confidence for confidence, _ in rated}, reverse=True):
        right += rated[confidence, True]
        taken += rated[confidence, True] + rated[confidence, False]
        points.append(Answered(taken / rated.total(), confidence, right / taken))
    reached = [next(point for point in points if point.share >= share) for share in _SHARES_ANSWERED if points]
    return list(dict.fromkeys(reached))


def _by_question(pools: Iterable[Scored]) -> Iterator[tuple[Hashable, Run]]:
    for number, pool in enumerate(pools):
        for run in pool.runs:
            yield number if pool.question is None else pool.question, run


def _pass_at_k(pools: Counter[Scored]) -> dict[str, float]:
    samples: Counter[tuple[int, int]] = Counter()
    for pool, count in pools.items():
        samples[pool.samples] += count
    return {
        str(k): math.fsum(count * pass_at(k, *pool) for pool, count in samples.items()) / samples.total()
        for k in doublings(max((size for _, size in samples), default=0))
    }


def _seeds(runs: Sequence[tuple[Hashable, Run]]) -> list[SeedFigures]:
    by_seed = defaultdict(list)
    for question, run in runs:
        by_seed[run.seed].append((question, run))
    # A column of seeds that differ from row to row does not make runs.
    if len(by_seed) < 2 or len({question for question, _ in runs}) == len(runs):
        return []
    return [_seed_figures(seed, own) for seed, own in by_seed.items()]


def _seed_figures(seed: str, runs: Sequence[tuple[Hashable, Run]]) -> SeedFigures:
    final, found = figures(Counter(run.outcome for _, run in runs)).final, _change(runs)
    if found is None:
        return SeedFigures(seed=seed, final=final)
    base = figures(Counter(run.base for _, run in runs if run.base)).final
    return SeedFigures(
        seed=seed, final=final, base_final=base, wins=found.wins, losses=found.losses, p_value=found.p_value
    )


def _sweep(pools: Counter[Scored]) -> list[SweepPoint]:
    """At a size beyond its own, a pool counts as it does at its largest."""
    values = doublings(max((point.value for pool in pools for point in pool.sweep), default=0))
    outcomes: defaultdict[tuple[Axis, Arm, int], Counter[Outcome]] = defaultdict(Counter)
    for pool, count in pools.items():
        lines: defaultdict[tuple[Axis, Arm], dict[int, Outcome]] = defaultdict(dict)
        for point in pool.sweep:
            lines[point.over, point.arm][point.value] = point.outcome
        for (over, arm), sizes in lines.items():
            for value in values:
                outcomes[over, arm, value][sizes.get(value) or sizes[max(sizes)]] += count
    points = []
    for over, arm, value in sorted(outcomes):
        found = figures(outcomes[over, arm, value])
        shares = {name: getattr(found, name) for name in ("raw_oracle", "oracle", "conversion", "final")}
        points.append(SweepPoint(over=over, value=value, arm=arm, **shares))
    return points
