"""The cascade's last stage: a second look, as text, at the rows that the other matchers leave in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from answermatch.match.base import MAX_SHOWN_CHARS
from answermatch.match.base import verdict as as_verdict
from answermatch.match.estimate.case import Case
from answermatch.match.estimate.decide import decide
from answermatch.match.estimate.evidence import Evidence
from answermatch.match.estimate.scope import needs_words
from answermatch.match.estimate.weights import Weights, shipped_weights
from answermatch.records import Answer, Reference, Verdict

_SHIPPED = shipped_weights()


@dataclass(frozen=True, slots=True)
class FreeText:
    tolerance: Fraction | None = None
    strict: bool = False
    weights: Weights | None = None

    def review(self, verdict: Verdict, answer: Answer, references: Sequence[Reference]) -> Verdict:
        """`verdict` is the best so far, and `answer` is the response read as text."""
        if answer.state != "answered" or (self.strict and not answer.marked):
            return verdict
        if not needs_words(verdict, answer, references):
            return verdict
        evidence = Evidence(Case(answer, references, self.tolerance))
        decision = decide(verdict, evidence, self.weights or _SHIPPED)
        if decision is None:
            return verdict
        finding, decided_by = decision
        found = as_verdict(finding, decided_by)
        return replace(
            found,
            score=0.0 if self.strict and not finding.sure else found.score,
            answer=answer.text[:MAX_SHOWN_CHARS],
            state=answer.state,
            read_by=answer.rule,
            span=answer.span,
            kind=verdict.kind,
        )
