"""What a comparison keeps of each graded row, and how rows are sorted into systems and questions."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from answermatch.records import Status, Verdict
from answermatch.stats.bootstrap import Floats

PAIRING_COLUMNS = ("item", "id", "question")
POSITION = "position"


def as_name(value: Any) -> str | None:
    """A cell as a name, so that 7, 7.0 and " 7" from different formats are equal. None if it is blank."""
    if value is None:
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() or None


def _digest(value: Any) -> int | None:
    return None if (name := as_name(value)) is None else hash(name)


def question_of(fields: Mapping[str, Any]) -> object:
    """A value that is equal for the rows that answer one question, and so must be resampled together."""
    if (item := as_name(fields.get("item"))) is not None:
        return item
    if (question := _digest(fields.get("question"))) is not None:
        return question, _digest(fields.get("reference"))
    return as_name(fields.get("id")) or object()


class Outcome(Struct, frozen=True, gc=False):
    """One graded row, without its text."""

    model: str | None
    run: str
    """The file or protocol that it belongs to."""
    group: str | None
    """The slice that it belongs to."""
    item: str | None
    id: str | None
    question: int | None
    reference: int | None
    status: Status
    correct: bool
    signature: str | None

    @classmethod
    def of(
        cls,
        fields: Mapping[str, Any],
        verdict: Verdict,
        signature: str | None = None,
        *,
        run: str = "",
        group: str | None = None,
    ) -> "Outcome":
        get = fields.get
        return cls(
            as_name(get("model")),
            run,
            group,
            as_name(get("item")),
            as_name(get("id")),
            _digest(get("question")),
            _digest(get("reference")),
            verdict.status,
            verdict.correct,
            as_name(signature),
        )


class Scores(Struct, frozen=True):
    """One system's results, with one entry for each question that has a graded row."""

    questions: NDArray[np.int64]
    """Sorted codes, which mean the same for all the systems that were scored together."""
    correct: Floats
    answered: Floats
    samples: NDArray[np.int64]
    references: NDArray[np.int64]
    """A digest of the question's reference, or 0."""
    errors: int


def pairing_column(systems: Iterable[Sequence[Outcome]]) -> str:
    """The first of item, id and question that every system has. Failing that, rows pair up in their order."""
    systems = [rows for rows in systems if any(row.status != "error" for row in rows)]
    for column in PAIRING_COLUMNS:
        if all(any(getattr(row, column) is not None for row in rows) for rows in systems):
            return column
    return POSITION


def score_systems(systems: Mapping[str, Sequence[Outcome]], column: str) -> dict[str, Scores]:
    codes: dict[object, int] = {}
    return {name: _scores(rows, _keys(name, rows, column), codes) for name, rows in systems.items()}


def _keys(system: str, rows: Sequence[Outcome], column: str) -> list[object]:
    if column == POSITION:
        # With the reference in the key, files in different orders fail to pair, and do not pair wrongly.
        return [(position, row.reference) for position, row in enumerate(rows)]
    keys: list[object] = [getattr(row, column) for row in rows]
    for position, row in enumerate(rows):
        if keys[position] is None:
            keys[position] = ("id", row.id) if row.id is not None else ("unpaired", system, position)
    return keys


def _scores(rows: Sequence[Outcome], keys: Sequence[object], codes: dict[object, int]) -> Scores:
    graded = [
        (codes.setdefault(key, len(codes)), row.correct, row.status != "no_answer", row.reference or 0)
        for row, key in zip(rows, keys, strict=True)
        if row.status != "error"
    ]
    code, correct, answered, reference = np.array(graded, dtype=np.int64).reshape(-1, 4).T
    questions, first, inverse, samples = np.unique(code, return_index=True, return_inverse=True, return_counts=True)
    return Scores(
        questions=questions,
        correct=np.bincount(inverse, correct) / samples,
        answered=np.bincount(inverse, answered) / samples,
        samples=samples,
        references=reference[first],
        errors=len(rows) - len(graded),
    )
