"""Selecting from many pools, as given and as constructed, and scoring the picks afterwards."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from answermatch.candidates.construction import Constructor
from answermatch.candidates.decomposition import (
    Case,
    Outcome,
    Trial,
    answers_in,
    doublings,
    grade_answers,
    outcome_of,
    right_samples,
)
from answermatch.candidates.pool import Pick, Pool
from answermatch.candidates.selectors import Selector
from answermatch.candidates.summary import Arm, Axis, Scored, Tally
from answermatch.errors import InputError
from answermatch.grader import Grader
from answermatch.records import Verdict


class Setting(Struct, frozen=True):
    """One way to run a pool: the run proper under some seed, or a point of a sweep."""

    arm: Arm
    seed: int
    over: Axis | None = None
    value: int = 0


class Result(Struct, frozen=True):
    pick: Pick
    outcome: Outcome | None = None
    base: Outcome | None = None
    error: str | None = None
    """Why there is no outcome though the row may have a reference."""


def trials(pools: Sequence[Pool], selector: Selector, constructor: Constructor | None, cap: int | None) -> list[Trial]:
    """Without a constructor, the cap keeps the first candidates."""
    if constructor is None:
        kept = [Pool(pool.task, pool.candidates[:cap]) for pool in pools] if cap else pools
        picks = _picks(selector, kept)
        return [
            Trial(pick, own.candidates, pool.candidates) for pick, own, pool in zip(picks, kept, pools, strict=True)
        ]
    built = constructor.construct_many(pools)
    made = iter(_picks(selector, [each.pool for each in built if not each.error]))
    return [
        Trial(Pick.failed(each.error) if each.error else next(made), each.pool.candidates, each.considered)
        for each in built
    ]


def _picks(selector: Selector, pools: Sequence[Pool]) -> list[Pick]:
    picks = list(selector.select(pools))
    if len(picks) != len(pools) or not all(isinstance(pick, Pick) for pick in picks):
        raise InputError(f"the selector {type(selector).__name__} must return one Pick for each pool")
    return picks


def first_error(found: Sequence[Trial], verdicts: Mapping[str, Verdict]) -> str | None:
    reasons = [trial.pick.error for trial in found] + [v.reason for v in verdicts.values() if v.status == "error"]
    return next(filter(None, reasons), None)


@dataclass(kw_only=True)
class Evaluation:
    """Give it batches of cases, then read `tally`. A case's result is that of the first seed."""

    selector: Callable[[int], Selector]
    """Makes the selector for a seed."""
    constructor: Constructor | None = None
    grader: Grader = field(default_factory=Grader)
    cap: int | None = None
    """For the pools as given. A constructor has its own."""
    seeds: Sequence[int] = (0,)
    sweep: bool = False
    tally: Tally = field(default_factory=Tally)

    def run(self, cases: Sequence[Case]) -> list[Result]:
        arms: tuple[Arm, ...] = ("constructed", "base") if self.constructor else ("base",)
        found: list[dict[Setting, Trial]] = [{} for _ in cases]
        labelled = [index for index, case in enumerate(cases) if case.reference is not None]
        for setting in self._settings(arms, max((len(cases[index].pool.candidates) for index in labelled), default=0)):
            # Only the pick itself is of use where there is no reference.
            chosen = range(len(cases)) if setting == Setting(arms[0], self.seeds[0]) else labelled
            for index, trial in zip(chosen, self._trials([cases[at].pool for at in chosen], setting), strict=True):
                found[index][setting] = trial
        results = [Result(pick := next(iter(own.values())).pick, error=pick.error) for own in found]
        labelled = [index for index in labelled if not results[index].error]
        answers = [answers_in(found[index].values()) for index in labelled]
        graded = grade_answers([cases[index] for index in labelled], answers, self.grader)
        for index, verdicts in zip(labelled, graded, strict=True):
            results[index] = self._score(cases[index], found[index], verdicts, arms)
        return results

    def _settings(self, arms: Sequence[Arm], largest: int) -> list[Setting]:
        settings = [Setting(arm, seed) for seed in self.seeds for arm in arms]
        axes: tuple[Axis, ...] = ("samples", "cap") if self.sweep else ()
        return settings + [
            Setting(arm, self.seeds[0], over, value) for over in axes for arm in arms for value in doublings(largest)
        ]

    def _trials(self, pools: Sequence[Pool], setting: Setting) -> list[Trial]:
        if setting.over == "samples":
            pools = [Pool(pool.task, pool.candidates[: setting.value]) for pool in pools]
        constructor = self.constructor if setting.arm == "constructed" else None
        if constructor:
            book = replace(constructor.rulebook, cap=setting.value) if setting.over == "cap" else constructor.rulebook
            constructor = dataclasses.replace(constructor, rulebook=book, seed=setting.seed)
        cap = setting.value if setting.over == "cap" else self.cap
        return trials(pools, self.selector(setting.seed), constructor, cap)

    def _score(
        self, case: Case, found: dict[Setting, Trial], verdicts: Mapping[str, Verdict], arms: Sequence[Arm]
    ) -> Result:
        pick = found[Setting(arms[0], self.seeds[0])].pick
        if reason := first_error([trial for setting, trial in found.items() if not setting.over], verdicts):
            return Result(pick, error=reason)
        tally = self.tally
        question = len(tally.scored) if case.question is None else repr(case.question)
        for seed in self.seeds:
            names = [str(each) for each in (case.seed, seed if len(self.seeds) > 1 else None) if each is not None]
            outcomes = [outcome_of(found[Setting(arm, seed)], verdicts) for arm in arms]
            tally.scored.append(Scored(question, "/".join(names), *outcomes))
        tally.samples[right_samples(case.pool, verdicts)] += 1
        swept = {setting: trial for setting, trial in found.items() if setting.over}
        if not any(trial.pick.error for trial in swept.values()):
            sizes: dict[tuple[Axis, Arm], dict[int, Outcome]] = {}
            for setting, trial in swept.items():
                sizes.setdefault((setting.over or "cap", setting.arm), {})[setting.value] = outcome_of(trial, verdicts)
            for line, outcomes_by_size in sizes.items():
                tally.sweeps[line].append(outcomes_by_size)
        first = tally.scored[-len(self.seeds)]
        return Result(pick, first.outcome, first.base)
