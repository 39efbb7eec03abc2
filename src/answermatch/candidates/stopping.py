"""Early stopping: taking samples only until the leading answer is likely to stay ahead."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from answermatch.candidates.pool import Pool
from answermatch.candidates.selectors import Selector
from answermatch.candidates.selectors.learned import Learned, is_voter
from answermatch.candidates.selectors.plain import Majority
from answermatch.candidates.voting import groups, support, votes_of
from answermatch.errors import InputError

_HORIZON = 256
"""Further samples than these hardly change the chance."""


@lru_cache(maxsize=4_096)
def chance_ahead(votes: tuple[int, ...], taken: int, left: int) -> float:
    """That the first answer still has the most votes after `left` more samples.

    It must hold off each rival, and one not yet seen. Each pair gets its share of the samples to come.
    """
    leader, *rivals = votes
    left = min(left, _HORIZON)
    return math.prod(
        _holds_off(leader, rival, min(left, math.ceil(left * (leader + rival + 2) / (taken + 2))))
        for rival in (*rivals, 0)
    )


@lru_cache(maxsize=16_384)
def _holds_off(leader: int, rival: int, draws: int) -> float:
    """A beta-binomial tail: the split between the two has a flat prior."""
    a, b, enough = leader + 1, rival + 1, (draws - leader + rival) // 2 + 1
    scale = _log_beta(a, b) + math.log(draws + 1)
    return 1 - math.fsum(
        math.exp(_log_beta(a + wins, b + draws - wins) - _log_beta(wins + 1, draws - wins + 1) - scale)
        for wins in range(min(enough, draws + 1))
    )


def _log_beta(a: int, b: int) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


@dataclass(frozen=True)
class Stopping:
    at: float
    selector: Selector | None = None
    """Sampling goes on for as long as this would pick another answer than the leader, or doubts its working."""

    def __post_init__(self) -> None:
        if not 0.5 < self.at < 1:
            raise InputError(f"--stop-at must be above 0.5 and below 1, such as 0.95, not {self.at}")
        if self.selector and not is_voter(self.selector):
            raise InputError("--stop-at needs a selector that votes: majority, weighted, or learned")

    def wanted(self, pool: Pool, limit: int) -> int:
        """The fewest further samples after which it could stop, so that they can be asked for together."""
        taken, left = len(pool.candidates), max(0, limit - len(pool.candidates))
        ranked = sorted(groups(pool.candidates, pool.task.kind), key=support, reverse=True)
        leader, *rivals = list(map(votes_of, ranked)) or [0]
        for more in range(left):
            if chance_ahead((leader + more, *rivals), taken + more, left - more) >= self.at:
                return more or int(not self._agrees(pool, [each.answer for each in ranked[0]]))
        return left

    def _agrees(self, pool: Pool, answers: Sequence[str | None]) -> bool:
        if self.selector is None or isinstance(self.selector, Majority):
            return True
        [pick] = self.selector.select([pool])
        vote = self.selector.vote if isinstance(self.selector, Learned) and not self.selector.picker else None
        is_doubted = bool(vote and vote.picks and vote.reads_working) and (pick.confidence or 0) < 0.5
        return pick.answer in answers and not is_doubted

    def replay(self, pool: Pool) -> Pool:
        """The samples that would have been taken. A pool whose samples were merged has lost their order."""
        if any(each.votes > 1 for each in pool.candidates):
            return pool
        taken = Pool(pool.task, ())
        while more := self.wanted(taken, len(pool.candidates)):
            taken = Pool(pool.task, pool.candidates[: len(taken.candidates) + more])
        return taken
