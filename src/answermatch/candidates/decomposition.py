"""Where a question was lost. This is the one place in which a reference meets a pool, after the pick is made."""

from collections.abc import Iterable, Mapping, Sequence
from math import comb
from typing import Any, Literal, get_args

from msgspec import Struct

from answermatch.candidates.alignment import wrapper
from answermatch.candidates.pool import Candidate, Pick, Pool
from answermatch.grader import Grader
from answermatch.records import Item, Verdict

Loss = Literal[
    "oracle_miss",
    "fragment",
    "mode_mismatch",
    "invalid_final_answer",
    "scaffold_residue",
    "wrapper_drift",
    "dropped_by_cap",
    "selector_miss",
]
LOSSES: tuple[Loss, ...] = get_args(Loss)
_NEAREST_FIRST: tuple[Loss, ...] = (
    "dropped_by_cap",
    "wrapper_drift",
    "scaffold_residue",
    "mode_mismatch",
    "invalid_final_answer",
    "fragment",
)
"""Where several candidates hold the right answer, the one that came nearest to being selectable names the loss."""


class Case(Struct, frozen=True):
    """A pool beside its reference, which only scoring may see."""

    pool: Pool
    reference: Any = None
    kind: str | None = None
    """The row's own kind, for the grader."""
    question: object = None
    """Equal for the pools that answer one question."""
    seed: object = None
    """The seed with which the pool was sampled."""
    parsed: Sequence[Any] | None = None
    """What the user's own parser took from each candidate."""


class Trial(Struct, frozen=True):
    """One pick, the candidates that it was made from, and those that there were before the cap."""

    pick: Pick
    retained: Sequence[Candidate]
    considered: Sequence[Candidate]


class Outcome(Struct, frozen=True):
    correct: bool
    lost: Loss | None = None
    undecided: bool = False
    """The grader is not sure of the pick, and `correct` is its best guess."""

    @property
    def raw_oracle(self) -> bool:
        return self.lost != "oracle_miss"

    @property
    def oracle(self) -> bool:
        return self.lost in (None, "selector_miss")


def answers_in(trials: Iterable[Trial], given: Pool | None = None, more: Iterable[str | None] = ()) -> list[str]:
    found = dict.fromkeys([*([each.answer for each in given.candidates] if given else ()), *more])
    for trial in trials:
        found[trial.pick.answer] = None
        for candidates in (trial.considered, trial.retained, trial.pick.added):
            found.update(dict.fromkeys([candidate.diagnosis.answer for candidate in candidates]))
    # With no answer at all, an empty one still shows whether the reference is usable.
    return [answer for answer in found if answer is not None] or [""]


def grade_answers(cases: Sequence[Case], answers: Sequence[Sequence[str]], grader: Grader) -> list[dict[str, Verdict]]:
    """Each different answer of each pool is graded once, in one batch for the sake of a model matcher."""
    items = [_item(case, answer, grader) for case, own in zip(cases, answers, strict=True) for answer in own]
    graded = iter(grader.settle(items, [grader.apply_rules(item) for item in items]))
    return [{answer: next(graded) for answer in own} for own in answers]


def _item(case: Case, answer: str, grader: Grader) -> Item:
    task, kind = case.pool.task, case.kind or grader.kind
    # Options may be answered by value, though the reference is a letter.
    if task.choices and isinstance(case.reference, str) and len(case.reference) == 1 and case.reference.isupper():
        kind = "choice"
    choices = task.choices if task.choices and kind in ("auto", "choice") else None
    # A wrapper would sway the estimate for free text, which weighs how an answer is set off.
    said = wrapper(answer, task.kind) if grader.strict or task.kind in ("math", "choice") else answer
    return Item(said, case.reference, task.question, choices, kind, "stop")


def outcome_of(trial: Trial, verdicts: Mapping[str, Verdict], base: Outcome | None = None) -> Outcome:
    """`base` is the outcome before construction. What was lost even then is not lost to construction's cap."""

    def is_right(answer: str | None) -> bool:
        return answer is not None and verdicts[answer].correct

    answer = trial.pick.answer
    undecided = answer is not None and verdicts[answer].status == "undecided"
    if is_right(answer):
        return Outcome(True, None, undecided)
    if any(is_right(candidate.answer) for candidate in (*trial.retained, *trial.pick.added)):
        return Outcome(False, "selector_miss", undecided)
    holders = (each.diagnosis for each in (*trial.considered, *trial.pick.added) if is_right(each.diagnosis.answer))
    if base and not base.correct and any(is_right(candidate.answer) for candidate in trial.considered):
        return Outcome(False, "selector_miss", undecided)
    causes = {holder.defect or "dropped_by_cap" for holder in holders}
    return Outcome(False, next((loss for loss in _NEAREST_FIRST if loss in causes), "oracle_miss"), undecided)


def right_samples(pool: Pool, verdicts: Mapping[str, Verdict]) -> tuple[int, int]:
    """How many samples are well formed and right, and how many there are."""
    right = sum(each.votes for each in pool.candidates if each.answer is not None and verdicts[each.answer].correct)
    return right, sum(each.votes for each in pool.candidates)


def pass_at(k: int, right: int, samples: int) -> float:
    """The chance that k of the samples, drawn without replacement, hold a right one. A smaller pool counts whole."""
    k = min(k, samples)
    return 1 - comb(samples - right, k) / comb(samples, k)


def doublings(largest: int) -> list[int]:
    """1, 2, 4 and so on, and the largest itself."""
    return [*(1 << power for power in range((largest - 1).bit_length())), largest] if largest else []
