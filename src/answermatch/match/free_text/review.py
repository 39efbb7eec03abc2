"""The cascade's last stage: a second look, as text, at the rows that the other matchers leave in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from answermatch.match.base import verdict as as_verdict
from answermatch.match.free_text.weights import Weights, shipped_weights
from answermatch.records import Answer, Kind, Reference, Verdict

_VALUE_MATCHERS = frozenset({"number", "math", "date", "reader"})
_UNMARKED = frozenset({None, "conclusion", "bare"})
_MAX_SHOWN_CHARS = 20_000


def is_open(verdict: Verdict, kind: Kind) -> bool:
    """Whether the words of the response may change the verdict. This is all that a plain number pays for free text."""
    if verdict.status == "correct" or kind not in ("auto", "text") or verdict.kind == "choice":
        return False
    if verdict.decided_by == "estimate":
        return True
    if verdict.kind == "text" or verdict.decided_by not in _VALUE_MATCHERS or verdict.state in ("empty", "looping"):
        return False
    # One value was picked from a sentence, and may be the wrong one; or a list of measurements was taken for algebra.
    return verdict.read_by in _UNMARKED or (verdict.kind == "math" and verdict.state == "answered")


@dataclass(frozen=True, slots=True)
class FreeText:
    tolerance: Fraction | None = None
    strict: bool = False
    weights: Weights | None = None

    def review(self, verdict: Verdict, answer: Answer, references: Sequence[Reference]) -> Verdict:
        """`verdict` is the best so far, and `answer` is the response read as text."""
        if answer.state != "answered" or (self.strict and not answer.marked):
            return verdict
        # The rules' patterns take a while to compile, and most runs of math never need them.
        from answermatch.match.free_text.case import Case
        from answermatch.match.free_text.decide import decide
        from answermatch.match.free_text.evidence import Evidence

        evidence = Evidence(Case(answer, references, self.tolerance))
        finding = decide(verdict, evidence, self.weights or shipped_weights())
        if finding is None:
            return verdict
        found = as_verdict(finding, "free_text" if finding.sure else "estimate")
        return replace(
            found,
            score=0.0 if self.strict and not finding.sure else found.score,
            answer=answer.text[:_MAX_SHOWN_CHARS],
            state=answer.state,
            read_by=answer.rule,
            span=answer.span,
            kind=verdict.kind,
        )
