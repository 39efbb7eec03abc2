"""The three-valued outcome of comparing two values."""

from fractions import Fraction

from msgspec import Struct


class Finding(Struct, frozen=True):
    """1.0 and 0.0 are proofs. Anything between is a guess, and ends as `undecided` unless a later rule is sure."""

    score: float
    reason: str

    @property
    def sure(self) -> bool:
        return self.score in (0.0, 1.0)

    def at_most(self, score: float, reason: str) -> "Finding":
        return self if self.score <= score else Finding(score, reason)


class Terms(Struct, frozen=True):
    """What a comparison may take into account besides the two values."""

    question: str = ""
    tolerance: Fraction | None = None


def same(reason: str) -> Finding:
    return Finding(1.0, reason)


def different(reason: str) -> Finding:
    return Finding(0.0, reason)


def best(*findings: Finding) -> Finding:
    return max(findings, key=lambda finding: finding.score)


def worst(*findings: Finding) -> Finding:
    return min(findings, key=lambda finding: finding.score)
