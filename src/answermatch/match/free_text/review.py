"""The cascade's last stage."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from answermatch.match.free_text.weights import Weights
from answermatch.records import Answer, Kind, Reference, Verdict


def is_open(verdict: Verdict, kind: Kind) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class FreeText:
    tolerance: Fraction | None = None
    strict: bool = False
    weights: Weights | None = None

    def review(self, verdict: Verdict, answer: Answer, references: Sequence[Reference]) -> Verdict:
        return verdict
