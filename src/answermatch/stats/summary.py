"""What `grade` reports. A figure that only some runs have is left out of the JSON of the others."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from answermatch.records import Status
from answermatch.stats.confidence import Confidence
from answermatch.stats.gates import Gate
from answermatch.stats.intervals import Share
from answermatch.stats.samples import Samples


class Lost(Struct, frozen=True):
    """The graded rows that earned no point."""

    wrong: int
    cut_off: int
    no_answer: int
    undecided: int
    """Only those whose best guess is no match."""


class Attempts(Struct, frozen=True):
    """The graded rows in three classes. An undecided row counts by its best guess."""

    correct: int
    incorrect: int
    not_attempted: int
    accuracy_when_attempted: float | None
    interval: tuple[float, float] | None
    f_score: float | None
    """The harmonic mean of the accuracy and the accuracy when attempted."""


class Averages(Struct, frozen=True):
    micro: Share
    """Every row counts alike."""
    macro: Share
    """Every slice counts alike."""


class Figures(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rows: int
    graded: int
    """All rows but the errors: the denominator of the accuracy."""
    credited: int
    """Correct rows, and undecided ones whose best guess is a match."""
    errors: int
    questions: int
    accuracy: float | None
    interval: tuple[float, float] | None
    """Over questions."""
    accuracy_range: tuple[float, float] | None
    """The accuracy if every undecided row were wrong, and if every one were right."""
    largely_guessed: bool
    """Whether so many rows are undecided that the range says more than the accuracy."""
    statuses: dict[Status, int]
    lost: Lost
    no_answer_states: dict[str, int]
    decided_by: dict[str, int]
    attempts: Attempts
    samples: Samples | None = None
    confidence: Confidence | None = None
    slices: "dict[str, Figures]" = {}
    averages: Averages | None = None


class Summary(Figures, frozen=True, kw_only=True):
    models: dict[str, Figures]
    sections: dict[str, Mapping[str, Any]]
    notes: list[str]
    signature: str
    sliced_by: list[str] = []
    gate: Gate | None = None

    @property
    def apart(self) -> Mapping[str, Figures]:
        """Each model's figures, since pooled ones describe none of them. A sole model goes without a name."""
        return self.models if len(self.models) > 1 else {"": self}
