"""The records that every layer shares."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

from msgspec import Struct

Status = Literal["correct", "incorrect", "no_answer", "undecided", "error"]
State = Literal["answered", "cut_off", "looping", "refused", "empty", "hedged", "no_final_answer", "wrong_mode"]
Kind = Literal[
    "auto", "number", "math", "choice", "text", "date", "exact", "fields", "set", "list", "tool_calls", "code", "patch"
]

STATUSES: tuple[Status, ...] = get_args(Status)
STATES: tuple[State, ...] = get_args(State)
KINDS: tuple[Kind, ...] = get_args(Kind)
STRUCTURED_KINDS = frozenset({"fields", "set", "list", "tool_calls", "code", "patch"})


class Item(Struct, frozen=True):
    """One thing to grade, with its values as they were given. The grader checks their types."""

    response: Any
    reference: Any
    question: Any = None
    choices: Any = None
    kind: Any = None
    finish_reason: Any = None
    tools: Any = None
    schema: Any = None
    row: Mapping[str, Any] | None = None
    """The whole input row, for matchers that read further columns."""

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Item":
        get = row.get
        return cls(
            get("response"),
            get("reference"),
            get("question"),
            get("choices"),
            get("kind"),
            get("finish_reason"),
            get("tools"),
            get("schema"),
            row,
        )


class Answer(Struct, frozen=True):
    """What a response commits to."""

    text: str
    state: State = "answered"
    rule: str | None = None
    """The reading rule that found the text, such as "boxed" or "conclusion"."""
    span: tuple[int, int] | None = None
    """Where the answer stands in the response, in characters."""
    marked: bool = False
    """Whether the response itself marked the text as its answer."""
    parts: tuple[str, ...] = ()
    """The separately marked parts of an answer, when there are several."""
    body: str = ""
    """The response without its reasoning blocks, template residue and run-on questions."""
    note: str | None = None
    """Why the state is not "answered"."""
    suffix: str = ""
    """A unit or scale word that stands just outside the marker, as in "\\boxed{5} cm"."""


class Reference(Struct, frozen=True):
    """One accepted answer, with the question that gives it meaning."""

    text: str
    kind: Kind = "auto"
    question: str = ""
    choices: Sequence[str] = ()
    aliases: Sequence[str] = ()
    """Every accepted answer to this question, where there may be several."""
    parts: tuple[str, ...] = ()
    """The boxes of a worked solution that has several."""


class Verdict(Struct, frozen=True):
    """The outcome of grading one response."""

    status: Status
    score: float | None
    """The chance of a match: 1.0 or 0.0 where a rule is sure, an estimate otherwise, None for an error."""
    decided_by: str
    reason: str
    answer: str | None = None
    state: State | None = None
    read_by: str | None = None
    span: tuple[int, int] | None = None
    kind: Kind | None = None
    details: dict[str, Any] | None = None

    @property
    def correct(self) -> bool:
        """Whether the score is at least 0.5. An undecided verdict counts by its best guess."""
        return self.score is not None and self.score >= 0.5


def error(reason: str, decided_by: str = "input") -> Verdict:
    return Verdict("error", None, decided_by, reason)
