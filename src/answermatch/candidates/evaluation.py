"""Selecting from many pools, as given and as constructed, and scoring the picks afterwards."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from answermatch.candidates.construction import Constructor
from answermatch.candidates.decomposition import (
    Case,
    Trial,
    answers_in,
    doublings,
    grade_answers,
    outcome_of,
    right_samples,
)
from answermatch.candidates.pool import Mode, Pick, Pool
from answermatch.candidates.selectors import Selector
from answermatch.candidates.summary import Arm, Axis, Run, Scored, Swept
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
    kind: Mode | None = None
    scored: Scored | None = None
    error: str | None = None
    """Why there is no score though the row may have a reference."""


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


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """Picks from cases and scores the picks. A case's pick is that of the first seed."""

    selectors: Mapping[int, Selector]
    """The selector for each seed."""
    constructor: Constructor | None = None
    grader: Grader = field(default_factory=Grader)
    cap: int | None = None
    """For the pools as given. A constructor has its own."""
    sweep: bool = False

    @property
    def seeds(self) -> list[int]:
        return list(self.selectors)

    def run(self, cases: Sequence[Case]) -> list[Result]:
        arms: tuple[Arm, ...] = ("constructed", "base") if self.constructor else ("base",)
        found: list[dict[Setting, Trial]] = [{} for _ in cases]
        labelled = [index for index, case in enumerate(cases) if case.reference is not None]
        for setting in self._settings(arms, max((len(cases[index].pool.candidates) for index in labelled), default=0)):
            # Only the pick itself is of use where there is no reference.
            chosen = range(len(cases)) if setting == Setting(arms[0], self.seeds[0]) else labelled
            for index, trial in zip(chosen, self._trials([cases[at].pool for at in chosen], setting), strict=True):
                found[index][setting] = trial
        picks = [next(iter(own.values())).pick for own in found]
        results = [Result(pick, case.pool.task.kind, None, pick.error) for pick, case in zip(picks, cases, strict=True)]
        labelled = [index for index in labelled if not results[index].error]
        answers = [answers_in(found[index].values()) for index in labelled]
        graded = grade_answers([cases[index] for index in labelled], answers, self.grader)
        for index, verdicts in zip(labelled, graded, strict=True):
            reason = first_error([trial for setting, trial in found[index].items() if not setting.over], verdicts)
            scored = None if reason else self._score(cases[index], found[index], verdicts, arms)
            results[index] = replace(results[index], scored=scored, error=reason)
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
        return trials(pools, self.selectors[setting.seed], constructor, cap)

    def _score(
        self, case: Case, found: dict[Setting, Trial], verdicts: Mapping[str, Verdict], arms: Sequence[Arm]
    ) -> Scored:
        runs = []
        for seed in self.seeds:
            names = [str(each) for each in (case.seed, seed if len(self.seeds) > 1 else None) if each is not None]
            runs.append(Run("/".join(names), *(outcome_of(found[Setting(arm, seed)], verdicts) for arm in arms)))
        swept = [(setting, trial) for setting, trial in found.items() if setting.over]
        sweep = [
            Swept(setting.over, setting.arm, setting.value, outcome_of(trial, verdicts))
            for setting, trial in ([] if any(trial.pick.error for _, trial in swept) else swept)
            if setting.over
        ]
        question = None if case.question is None else ascii(case.question)
        return Scored(question, tuple(runs), right_samples(case.pool, verdicts), tuple(sweep))
