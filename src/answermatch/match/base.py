"""What a matcher is."""

from typing import Protocol, runtime_checkable

from answermatch.records import Answer, Reference, Verdict
from answermatch.values.finding import Finding

MAX_SHOWN_CHARS = 20_000
"""Of the answer that a verdict holds."""


@runtime_checkable
class Matcher(Protocol):
    """Returns a verdict, or None to pass. An `undecided` verdict is a guess that a later matcher may overrule."""

    def match(self, answer: Answer, reference: Reference) -> Verdict | None: ...


def verdict(finding: Finding, decided_by: str) -> Verdict:
    score = finding.score
    return Verdict(
        "correct" if score == 1 else "undecided" if score else "incorrect", score, decided_by, finding.reason
    )
