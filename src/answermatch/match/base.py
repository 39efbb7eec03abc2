"""What a matcher is, and what the built-in comparisons give."""

from typing import Any, Protocol, runtime_checkable

from msgspec import Struct

from answermatch.records import Answer, Reference, Verdict
from answermatch.values.finding import Finding

MAX_SHOWN_CHARS = 20_000
"""Of the answer that a verdict holds."""

Signals = dict[str, float]


@runtime_checkable
class Matcher(Protocol):
    """Returns a verdict, or None to pass. An `undecided` verdict is a guess that a later matcher may overrule."""

    def match(self, answer: Answer, reference: Reference) -> Verdict | None: ...


class Compared(Struct, frozen=True):
    finding: Finding
    decided_by: str
    answer: Answer
    signals: Signals = {}
    """What the estimate weighs, where the finding is not sure."""
    details: dict[str, Any] | None = None
