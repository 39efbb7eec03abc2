"""From labelled rows to weights for the free-text estimate, with a cross-validated account of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from msgspec import Struct

from answermatch.errors import InputError
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.files.labels import read_draw
from answermatch.files.ratings import LABEL, OwnValues, read_rating
from answermatch.files.rows import Row
from answermatch.grader import Grader
from answermatch.match.estimate.fitting import FOLDS, Example, Recorder, cross_validate, fit_weights
from answermatch.match.estimate.weights import Weights, shipped_weights
from answermatch.records import Item
from answermatch.stats.agreement import scotts_pi
from answermatch.stats.calibration import calibration

FIT_COLUMNS = Columns(required=(*ITEM_COLUMNS.required, LABEL), optional=(*ITEM_COLUMNS.optional, "verdict", "draw"))
MIN_ROWS = 20
MAX_PROBLEMS = 5


class Quality(Struct, frozen=True):
    scotts_pi: float | None
    accuracy: float
    brier: float | None
    """Of the undecided rows' scores, as is the next."""
    calibration_error: float | None


class Fit(Struct, frozen=True):
    rows: int
    """Those with a label and a verdict."""
    unlabelled: int
    errors: int
    first_errors: list[str]
    decided: int
    decided_accuracy: float | None
    fitted_rows: int
    """The undecided rows whose score the weights set."""
    questions: int
    folds: int
    before: Quality
    cross_validated: Quality
    improves: bool
    """Whether the cross-validated Brier score is better than that of the starting weights."""
    fingerprint: str


class Gathered(Struct):
    examples: list[Example] = []
    unlabelled: int = 0
    errors: list[str] = []


def gather(
    rows: Iterable[Row],
    grader: Grader,
    on_progress: Callable[[int, None], object] | None = None,
    own: OwnValues | None = None,
) -> Gathered:
    """Grade each labelled row afresh, so that its features are those of this version."""
    if grader.strict:
        raise InputError("strict grading gives an estimate no credit, so there is nothing to fit; leave out --strict")
    recorder, found = Recorder({}), Gathered()
    grader = replace(grader, weights=recorder)
    for row, label in labelled(rows, found, own):
        item = Item.from_row(row.fields)
        verdict = grader.apply_rules(item)
        features = recorder.take(verdict)
        if verdict.score is None:
            found.errors.append(f"{row.source}, line {row.line}: {verdict.reason}")
        else:
            group = group_of(item)
            found.examples.append(Example(label, group, verdict.status != "undecided", verdict.score, features))
        if on_progress:
            on_progress(len(found.examples), None)
    return found


def group_of(item: Item) -> str:
    return " ".join(str(item.question or item.reference).casefold().split())


def labelled(rows: Iterable[Row], found: Gathered, own: OwnValues | None) -> Iterator[tuple[Row, int]]:
    for row in rows:
        place = f"{row.source}, line {row.line}"
        read_draw(row)  # a label from the page, whose format may be newer than this version
        try:
            rating = read_rating(row.fields.get(LABEL), own)
        except ValueError as problem:
            found.errors.append(f"{place}: {problem}")
            continue
        is_item = all(column in row.fields for column in ITEM_COLUMNS.required)
        if row.problem and (rating is not None or not is_item):
            found.errors.append(f"{place}: {row.problem}")
        elif rating is None:
            found.unlabelled += 1
        else:
            yield row, int(rating >= 0.5)


def quality(examples: Sequence[Example], scores: Sequence[float]) -> Quality:
    labels, accepted = [example.label for example in examples], [int(score >= 0.5) for score in scores]
    guesses = calibration(labels, [None if e.is_sure else score for e, score in zip(examples, scores, strict=True)])
    right = sum(label == guess for label, guess in zip(labels, accepted, strict=True))
    return Quality(
        scotts_pi(labels, accepted),
        right / len(labels),
        *((guesses.brier, guesses.expected_error) if guesses else (None, None)),
    )


def fit(found: Gathered, start: Weights | None = None) -> tuple[Weights, Fit]:
    """Raises InputError if there is too little to learn from."""
    examples = found.examples
    start = Weights({name: (start or shipped_weights()).values.get(name, 0.0) for name in shipped_weights().values})
    teaching = [example for example in examples if example.teaches]
    questions = len({example.group for example in teaching})
    if len(teaching) < MIN_ROWS or questions < FOLDS:
        trouble = f"; {len(found.errors)} could not be used, such as {found.errors[0]}" if found.errors else ""
        raise InputError(
            f"fitting needs labels on at least {MIN_ROWS} rows from {FOLDS} questions that the estimate scores; of "
            f"{len(examples):,} labelled rows there are {len(teaching)} from {questions}{trouble}"
        )
    weights = fit_weights(examples, start)
    before = quality(examples, [example.scored(start) for example in examples])
    after = quality(examples, cross_validate(examples, start))
    decided = [example.label == example.score for example in examples if example.is_sure]
    return weights, Fit(
        rows=len(examples),
        unlabelled=found.unlabelled,
        errors=len(found.errors),
        first_errors=found.errors[:MAX_PROBLEMS],
        decided=len(decided),
        decided_accuracy=sum(decided) / len(decided) if decided else None,
        fitted_rows=len(teaching),
        questions=questions,
        folds=FOLDS,
        before=before,
        cross_validated=after,
        improves=(after.brier or 0) < (before.brier or 0),
        fingerprint=weights.fingerprint,
    )
