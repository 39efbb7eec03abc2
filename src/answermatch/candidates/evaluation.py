"""Selecting from many pools, as given and as constructed, and scoring the picks afterwards."""

import dataclasses
from collections.abc import Mapping, Sequence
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
from answermatch.candidates.own_parser import Parser
from answermatch.candidates.pool import Candidate, Mode, Pick, Pool
from answermatch.candidates.selectors import Selector
from answermatch.candidates.selectors.learned import Learned
from answermatch.candidates.selectors.plain import Majority
from answermatch.candidates.stopping import Stopping
from answermatch.candidates.summary import Arm, Axis, Run, Scored, Stage, Swept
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
    samples: tuple[int, int] = (0, 0)
    """How many were used, and how many there are."""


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
    stop_at: float | None = None
    parser: Parser = field(default_factory=Parser)

    def __post_init__(self) -> None:
        if isinstance(self.selector, Learned):
            self.selector.select([])  # without weights, it says so before any row is read
        if self.stop_at is not None:
            Stopping(self.stop_at, self.selector)

    @property
    def selector(self) -> Selector:
        return self.selectors[self.seeds[0]]

    @property
    def seeds(self) -> list[int]:
        return list(self.selectors)

    def run(self, cases: Sequence[Case]) -> list[Result]:
        pools = [case.pool for case in cases]
        if self.stop_at is not None:
            pools = list(map(Stopping(self.stop_at, self.selector).replay, pools))
        labelled = [index for index, case in enumerate(cases) if case.reference is not None]
        found = self._all_trials(pools, labelled)
        results = []
        for case, pool, own in zip(cases, pools, found, strict=True):
            pick, samples = next(iter(own.values())).pick, (_samples(pool), _samples(case.pool))
            pick = pick if self.stop_at is None else replace(pick, samples=samples[0])
            results.append(Result(pick, pool.task.kind, None, pick.error, samples))
        stages = {}
        for index in (index for index in labelled if not results[index].error):
            try:
                stages[index] = self._stages(cases[index], pools[index], next(iter(found[index].values())))
            except TimeoutError:
                results[index] = replace(results[index], error="--parser took over a second on one candidate")
        answers = [answers_in(found[at].values(), cases[at].pool, own.values()) for at, own in stages.items()]
        graded = grade_answers([cases[index] for index in stages], answers, self.grader)
        for index, verdicts in zip(stages, graded, strict=True):
            reason = first_error([trial for setting, trial in found[index].items() if not setting.over], verdicts)
            scored = None if reason else self._score(cases[index], found[index], verdicts, stages[index])
            results[index] = replace(results[index], scored=scored, error=reason)
        return results

    def _all_trials(self, pools: Sequence[Pool], labelled: Sequence[int]) -> list[dict[Setting, Trial]]:
        """The first of each pool's is its pick."""
        arms: tuple[Arm, ...] = ("constructed", "base") if self.constructor else ("base",)
        builder = self.constructor
        is_idle = builder and builder.rulebook.leaves_pools_alone and not (builder.proposer or self.cap)
        found: list[dict[Setting, Trial]] = [{} for _ in pools]
        for setting in self._settings(arms, max((len(pools[index].candidates) for index in labelled), default=0)):
            # Only the pick itself is of use where there is no reference.
            chosen = range(len(pools)) if setting == Setting(arms[0], self.seeds[0]) else labelled
            if is_idle and setting.arm == "base" and not setting.over:
                made = [found[index][replace(setting, arm="constructed")] for index in chosen]
            else:
                made = self._trials([pools[index] for index in chosen], setting)
            for index, trial in zip(chosen, made, strict=True):
                found[index][setting] = trial
        return found

    def _stages(self, case: Case, taken: Pool, trial: Trial) -> dict[Stage, str | None]:
        """The answer after each stage from the user's pipeline to ours. All but the last take the majority's."""
        picker = self.selector.picker or self.selector if isinstance(self.selector, Learned) else self.selector
        voted: dict[Stage, Sequence[Candidate]] = {"reading": case.pool.candidates}
        if self.stop_at is not None:
            voted["stopping"] = taken.candidates
        if self.constructor:
            voted["construction"] = trial.retained
        stages: dict[Stage, str | None] = {"parser": self.parser.pick(case.pool, case.parsed)}
        last, answer = (trial.retained if isinstance(picker, Majority) else None), trial.pick.answer
        for stage, candidates in voted.items():
            if candidates is not last:
                last, answer = candidates, Majority().pick(Pool(taken.task, tuple(candidates))).answer
            stages[stage] = answer
        if not isinstance(picker, Majority) or (self.cap and not self.constructor):
            stages["selector"] = trial.pick.answer
        return stages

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
        self, case: Case, found: dict[Setting, Trial], verdicts: Mapping[str, Verdict], stages: dict[Stage, str | None]
    ) -> Scored:
        def outcome(setting: Setting) -> Outcome:
            is_built = setting.arm == "constructed" and setting.over != "cap"
            return outcome_of(found[setting], verdicts, outcome(replace(setting, arm="base")) if is_built else None)

        def is_right(answer: str | None) -> bool:
            return answer is not None and verdicts[answer].correct

        runs = []
        for seed in self.seeds:
            names = [str(each) for each in (case.seed, seed if len(self.seeds) > 1 else None) if each is not None]
            runs.append(Run("/".join(names), *(outcome(each) for each in found if each.seed == seed and not each.over)))
        swept = [] if any(trial.pick.error for trial in found.values()) else found
        sweep = [Swept(setting.over, setting.arm, setting.value, outcome(setting)) for setting in swept if setting.over]
        question = None if case.question is None else ascii(case.question)
        firsts = {each.model: each for each in reversed(case.pool.candidates) if each.model is not None}
        confidence = next(iter(found.values())).pick.confidence
        return Scored(
            question,
            tuple(runs),
            right_samples(case.pool, verdicts),
            tuple(sweep),
            tuple([(stage, is_right(answer)) for stage, answer in stages.items()]),
            tuple([(model, is_right(each.answer)) for model, each in firsts.items()]),
            None if confidence is None else round(confidence, 3),
            "pattern" if self.parser.pattern is not None else "usual" if case.parsed is None else "column",
        )


def _samples(pool: Pool) -> int:
    return sum([each.votes for each in pool.candidates])
