"""A fitted vote, as a rulebook holds it: weights that turn evidence into each answer's chance of being right."""

import math

from msgspec import Struct

from answermatch.candidates.learning.evidence import MODEL, OF_WORKING, Evidence, evidence_for
from answermatch.candidates.pool import Pool
from answermatch.candidates.voting import Group

Scales = dict[str, tuple[float, float]]
_MAX_DEVIATIONS = 4.0


class VoteCheck(Struct, frozen=True):
    """The fitted vote against the majority. Each question was picked by weights that were fitted without it."""

    questions: int
    majority: float
    learned: float
    wins: int
    losses: int
    p_value: float
    best_source: str | None = None
    """The model or the position that is right most often on its own."""
    best_source_alone: float | None = None


class Vote(Struct, frozen=True, kw_only=True):
    weights: dict[str, float]
    scales: Scales = {}
    """The mean and the deviation of scores and log-probabilities."""
    picks: bool = True
    """False where the check showed no gain. The majority then picks, and the weights only give its confidence."""
    stop_at: float | None = None
    """Of the early stopping under which it was fitted."""
    check: VoteCheck | None = None

    def __post_init__(self) -> None:
        if not all(abs(weight) < 1e6 for weight in self.weights.values()):
            raise ValueError("a weight is not a number below a million")

    @property
    def needs_models(self) -> bool:
        return any(name.startswith(MODEL) for name in self.weights)

    @property
    def reads_working(self) -> bool:
        return not OF_WORKING.isdisjoint(self.weights)

    def chances(self, pool: Pool, by_answer: list[Group]) -> list[float]:
        """What they lack of 1 is the chance that no answer is right."""
        weight = self.weights.get
        merits = [
            sum([weight(name, 0.0) * value for name, value in scaled(evidence, self.scales).items()])
            for evidence in evidence_for(pool, by_answer, working=self.reads_working)
        ]
        top = max([0.0, *merits])
        odds = [math.exp(merit - top) for merit in merits]
        total = sum(odds) + math.exp(-top)
        return [own / total for own in odds]


def scaled(evidence: Evidence, scales: Scales) -> Evidence:
    return evidence | {
        name: max(-_MAX_DEVIATIONS, min(_MAX_DEVIATIONS, (evidence[name] - mean) / (deviation or 1)))
        for name, (mean, deviation) in scales.items()
        if name in evidence
    }
