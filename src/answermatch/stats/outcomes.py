"""What a comparison keeps of each graded row, and how rows are sorted into systems and questions."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace
from numpy.typing import NDArray

from answermatch.records import Status, Verdict
from answermatch.stats.bootstrap import Floats
from answermatch.stats.identity import Identity, identity_of, without_instructions
from answermatch.stats.names import as_name

PAIRING_COLUMNS = ("item", "id", "question")
POSITION = "position"


class Outcome(Struct, frozen=True, gc=False):
    """One graded row, without its text."""

    model: str | None
    run: str
    """The file or protocol that it belongs to."""
    group: str | None
    """The slice that it belongs to."""
    identity: Identity
    status: Status
    correct: bool
    signature: str | None
    question: int = 0
    """A code that `paired` gives to the rows of every system that answer one question."""

    @classmethod
    def of(
        cls,
        fields: Mapping[str, Any],
        verdict: Verdict,
        signature: str | None = None,
        *,
        run: str = "",
        trust_item: bool = False,
    ) -> "Outcome":
        identity = identity_of(fields, trust_item=trust_item)
        model = as_name(fields.get("model"))
        return cls(model, run, None, identity, verdict.status, verdict.correct, as_name(signature))


class Scores(Struct, frozen=True):
    """One system's results, with one entry for each question that has a graded row."""

    questions: NDArray[np.int64]
    """Sorted codes, which mean the same for all the systems that were paired."""
    correct: Floats
    answered: Floats
    samples: NDArray[np.int64]
    references: NDArray[np.int64]
    """A digest of the question's reference, or 0."""
    errors: int

    def at(self, places: NDArray[np.intp]) -> "Scores":
        return replace(self, **{name: each[places] for name, each in asdict(self).items() if name != "errors"})


class Pairing(Struct, frozen=True):
    systems: dict[str, list[Outcome]]
    column: str
    reused: int
    """The values of the column that stand for several questions within a system."""


def paired(systems: Mapping[str, Sequence[Outcome]]) -> Pairing:
    """Gives each row the code of its question."""
    asked = {name: without_instructions([row.identity for row in rows]) for name, rows in systems.items()}
    column = _column(asked[name] for name, rows in systems.items() if any(row.status != "error" for row in rows))
    labels = {name: _labels(systems[name], asked[name], column) for name in systems}
    reused: set[Hashable] = set()
    for name in systems:
        meanings = {(label, row.content) for label, row in zip(labels[name], asked[name], strict=True)}
        reused.update(label for label, count in Counter(label for label, _ in meanings).items() if count > 1)
    codes: dict[Hashable, int] = {}
    coded = {
        name: [
            replace(row, question=codes.setdefault((label, said.content) if label in reused else label, len(codes)))
            for row, said, label in zip(rows, asked[name], labels[name], strict=True)
        ]
        for name, rows in systems.items()
    }
    return Pairing(coded, column, len(reused) if column in ("item", "id") else 0)


def _column(systems: Iterable[Sequence[Identity]]) -> str:
    """The first of item, id and question that every system has. Failing that, rows pair up in their order."""
    systems = list(systems)
    for column in PAIRING_COLUMNS:
        if all(any(getattr(row, column) for row in rows) for rows in systems):
            return column
    return POSITION


def _labels(rows: Sequence[Outcome], asked: Sequence[Identity], column: str) -> list[Hashable]:
    """What each row pairs on. Samples with ids of their own take the least of them."""
    if column == POSITION:
        # With the reference in the key, files in different orders fail to pair, and do not pair wrongly.
        return [(position, row.reference) for position, row in enumerate(asked)]
    keys = [row.key for row in asked]
    least: dict[Hashable, bytes] = {}
    for key, row in zip(keys, asked, strict=True):
        if value := getattr(row, column):
            least[key] = min(least.get(key, value), value)
    labels: list[Hashable] = []
    unnamed: Counter[Hashable] = Counter()
    for key, outcome in zip(keys, rows, strict=True):
        if key is None:
            unnamed[content := outcome.identity.content] += 1
            labels.append((content, unnamed[content]))
        else:
            labels.append(least.get(key, key))
    return labels


def scores_of(rows: Sequence[Outcome]) -> Scores:
    graded = [
        (row.question, row.correct, row.status != "no_answer", row.identity.reference)
        for row in rows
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
