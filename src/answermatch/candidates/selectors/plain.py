"""The selectors that need no model. Every tie goes to the earlier candidate."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from answermatch.candidates.hygiene import score_of
from answermatch.candidates.pool import Candidate, Pick, Pool
from answermatch.candidates.voting import Group, groups, support, votes_of
from answermatch.errors import InputError

DEFAULT_MARGIN = 0.1


class _OneAtATime:
    def select(self, pools: Sequence[Pool]) -> list[Pick]:
        return [self.pick(pool) for pool in pools]

    def pick(self, pool: Pool) -> Pick:
        raise NotImplementedError


class _ByScore(_OneAtATime):
    def select(self, pools: Sequence[Pool]) -> list[Pick]:
        return [self.pick(pool) if has_scores(pool) else _NO_SCORES for pool in pools]


_NO_SCORES = Pick.failed("this selector needs scores, one for each candidate, and the pool has none")


def has_scores(pool: Pool) -> bool:
    return any(candidate.score is not None for candidate in pool.candidates)


class First(_OneAtATime):
    def pick(self, pool: Pool) -> Pick:
        return Pick.of(pool.candidates[0])


class Majority(_OneAtATime):
    """The answer with the most votes, where answers that are the same vote together."""

    def pick(self, pool: Pool) -> Pick:
        by_answer = groups(pool.candidates, pool.task.kind)
        if not by_answer:
            return Pick.of(pool.candidates[0], votes=0)
        winner = max(by_answer, key=support)
        return Pick.of(spokesman(winner), votes=votes_of(winner))


def spokesman(group: Group) -> Candidate:
    """The member that spells the answer as most of its group does, and that needed no mending if one did not."""
    if len(group) == 1:
        return group[0]
    spellings: dict[str | None, int] = {}
    for member in group:
        spellings[member.diagnosis.answer] = spellings.get(member.diagnosis.answer, 0) + member.votes
    return max(group, key=lambda member: (spellings[member.diagnosis.answer], member.diagnosis.marked))


class BestScore(_ByScore):
    """The highest score, even if that candidate has no answer."""

    def pick(self, pool: Pool) -> Pick:
        best = max(pool.candidates, key=score_of)
        return Pick.of(best, score=best.score)


class Weighted(_ByScore):
    """A vote in which each sample weighs its score. Where any is negative, scores are logits, and weigh exp(score)."""

    def pick(self, pool: Pool) -> Pick:
        by_answer = groups(pool.candidates, pool.task.kind)
        if not by_answer:
            return Pick.of(max(pool.candidates, key=score_of), votes=0)
        scores = [[score for member in group for score in _scores(member)] for group in by_answer]
        everyone = [score for own in scores for score in own]
        if everyone and min(everyone) < 0:
            top = max(everyone)
            scores = [[math.exp(score - top) for score in own] for own in scores]
        # Scaled, so that a sum of huge scores cannot overflow.
        weights = [math.fsum(score / 1024 for score in own) for own in scores]
        winner = by_answer[max(range(len(by_answer)), key=lambda at: (weights[at], support(by_answer[at])))]
        best = max(winner, key=score_of)
        return Pick.of(best, votes=votes_of(winner), score=best.score)


def _scores(candidate: Candidate) -> tuple[float, ...]:
    if candidate.score is None:
        return candidate.merged_scores
    if candidate.merged_scores:
        return (candidate.score, *candidate.merged_scores)
    return (candidate.score,) * candidate.votes


@dataclass(frozen=True)
class Rescue(_ByScore):
    """The highest score, unless that candidate has no answer and a well-formed one is within the margin of it."""

    margin: float = DEFAULT_MARGIN

    def __post_init__(self) -> None:
        if not self.margin >= 0:
            raise InputError(f"the margin must be 0 or more, not {self.margin}")

    def pick(self, pool: Pool) -> Pick:
        best = max(pool.candidates, key=score_of)
        sound = max((each for each in pool.candidates if each.answer is not None), key=score_of, default=best)
        chosen = sound if score_of(best) - score_of(sound) <= self.margin + 1e-12 else best
        return Pick.of(chosen, score=chosen.score)
