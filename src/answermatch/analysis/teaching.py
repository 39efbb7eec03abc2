"""From labelled rows to an adapter for the matcher `local`, with an account of it on questions held out."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from answermatch.analysis.fitting import MAX_PROBLEMS, Gathered, Quality, group_of, labelled, quality
from answermatch.errors import InputError
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.files.ratings import BY_LABEL, LABEL, VERDICT, OwnValues
from answermatch.files.rows import Row
from answermatch.grader import Grader
from answermatch.match.estimate.fitting import FOLDS, Example, cross_validate, fit_weights
from answermatch.match.judges import local
from answermatch.match.judges.small.adapter import Adapter
from answermatch.match.judges.small.encoder import load_network
from answermatch.match.judges.small.pairs import Pair
from answermatch.match.judges.tasks import Criterion, Matching
from answermatch.models.base import ModelError
from answermatch.models.in_process import devices
from answermatch.records import Item, Verdict

if TYPE_CHECKING:
    from answermatch.match.judges.small.network import Network

TEACHING_COLUMNS = Columns(ITEM_COLUMNS.required, (*ITEM_COLUMNS.optional, LABEL, VERDICT, "draw"))
MIN_ROWS, MIN_QUESTIONS = 50, 4 * FOLDS
_HELD_OUT_ONE_IN = 4
_ENOUGH_LESSONS, _MOST_PASSES = 1_000, 4
_BATCH = 16
_TEACHERS = (Matching.name, Criterion.name, BY_LABEL)


class Taught(Struct, frozen=True):
    rows: int
    """Those with a label, or with a large model's verdict."""
    unlabelled: int
    errors: int
    first_errors: list[str]
    trained_rows: int
    passes: int
    held_out_rows: int
    held_out_questions: int
    no_model: Quality
    """On the held-out rows, as are the next two."""
    before: Quality
    after: Quality
    improves: bool
    """Whether the Brier score is better than both that of the starting adapter and that with no model."""
    fingerprint: str


class _Case(NamedTuple):
    label: int
    group: str
    verdict: Verdict
    texts: Pair


def _with_stored_labels(rows: Iterable[Row]) -> Iterator[Row]:
    """Where a row has no label, a large model's verdict stands in. The grader's own guesses teach it nothing."""
    for row in rows:
        stored = row.fields.get(VERDICT)
        is_taught = isinstance(stored, dict) and stored.get("decided_by") in _TEACHERS
        if is_taught and row.fields.get(LABEL) in (None, "") and row.fields[VERDICT].get("status") != "undecided":
            row = replace(row, fields={**row.fields, LABEL: stored})
        yield row


def _examples(network: "Network", cases: Sequence[_Case]) -> list[Example]:
    """A row that `local` would leave alone keeps its estimate."""
    asked = list(dict.fromkeys(case.texts for case in cases if local.is_doubtful(case.verdict)))
    margins = {asked[at]: round(found, 2) for at, found, _ in network.scored(asked, _BATCH) if found is not None}
    if len(margins) < len(asked):
        raise ModelError(devices.NO_MEMORY_TO_TRAIN)
    return [
        Example(label, group, False, 1.0, local.features(verdict, margins[texts]))
        if local.is_doubtful(verdict)
        else Example(label, group, False, verdict.score or 0.0, None)
        for label, group, verdict, texts in cases
    ]


def teach(
    rows: Iterable[Row],
    grader: Grader,
    start: Adapter,
    *,
    own: OwnValues | None = None,
    device: str | None = None,
    seed: int = 0,
    on_progress: Callable[[int, float | None], object] = lambda rows, share: None,
) -> tuple[Adapter, Taught]:
    """Raises InputError if there is too little to learn from, before any download."""
    found, cases, count = Gathered(), [], 0
    for row, label in labelled(_with_stored_labels(rows), found, own):
        verdict = grader.apply_rules(item := Item.from_row(row.fields))
        count += verdict.score is not None
        if verdict.score is None:
            found.errors.append(f"{row.source}, line {row.line}: {verdict.reason}")
        elif texts := local.texts(item, verdict, grader.reasoning_tags):
            cases.append(_Case(label, group_of(item), verdict, texts))
    chance, groups = random.Random(seed), sorted({case.group for case in cases})
    _check_enough(cases, len(groups), count, found)
    held = set(chance.sample(groups, len(groups) // _HELD_OUT_ONE_IN))
    tested = [case for case in cases if case.group in held]
    lessons = list(dict.fromkeys((case.texts, case.label) for case in cases if case.group not in held))
    passes = min(_MOST_PASSES, max(1, _ENOUGH_LESSONS // len(lessons)))
    course = [lesson for _ in range(passes) for lesson in chance.sample(lessons, len(lessons))]

    network = load_network(device)
    from answermatch.match.judges.small.training import train

    with devices.training():
        network.adapt(start.tensors)
        before = _examples(network, tested)
        for seen, _ in train(network, course, seed):
            on_progress(seen, seen / len(course))
        tensors = Adapter.of(network.adapter, start.join).tensors
        network.adapt(tensors)  # as it will be stored
    after = _examples(network, tested)
    adapter = Adapter(tensors, fit_weights(after, start.join))
    scores = (
        [case.verdict.score or 0.0 for case in tested],
        [example.scored(start.join) for example in before],
        cross_validate(after, start.join, seed),
    )
    plain, old, new = (quality(after, each) for each in scores)
    return adapter, Taught(
        rows=count,
        unlabelled=found.unlabelled,
        errors=len(found.errors),
        first_errors=found.errors[:MAX_PROBLEMS],
        trained_rows=len(lessons),
        passes=passes,
        held_out_rows=len(tested),
        held_out_questions=len(held),
        no_model=plain,
        before=old,
        after=new,
        improves=(new.brier or 0) < min(old.brier or 0, plain.brier or 0),
        fingerprint=adapter.fingerprint,
    )


def _check_enough(cases: Sequence[_Case], questions: int, count: int, found: Gathered) -> None:
    if len(cases) < MIN_ROWS or questions < MIN_QUESTIONS:
        trouble = f"; {len(found.errors)} could not be used, such as {found.errors[0]}" if found.errors else ""
        raise InputError(
            f"training needs a label, or a large model's verdict, on at least {MIN_ROWS} undecided answers in words, "
            f"from {MIN_QUESTIONS} questions; of {count:,} labelled rows there are {len(cases)} from {questions}"
            f"{trouble}. `fit` with no --matcher needs fewer"
        )
    if len({case.label for case in cases}) < 2:
        raise InputError("every undecided row has the same label; training needs both matches and mismatches")
