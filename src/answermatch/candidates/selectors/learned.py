"""Picking by a fitted vote, and giving a pick its confidence."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from answermatch.candidates.learning.vote import Vote
from answermatch.candidates.pool import Pick, Pool
from answermatch.candidates.selectors.base import Selector
from answermatch.candidates.selectors.plain import Majority, Weighted, spokesman
from answermatch.candidates.voting import groups, support, votes_of
from answermatch.errors import InputError

_NO_MODELS = Pick.failed("the rulebook weighs each candidate by its model, and the pool has no `models`")


@dataclass(frozen=True)
class Learned:
    """The answer that is likeliest to be right. Without a vote, it can only be calibrated."""

    vote: Vote | None = None
    picker: Selector | None = None
    """Another voter, whose picks only get their confidence from the vote."""

    def select(self, pools: Sequence[Pool]) -> list[Pick]:
        if self.vote is None:
            raise InputError("the selector learned needs --rulebook FILE, from `calibrate --selector learned`")
        picks = self.picker.select(pools) if self.picker else [None] * len(pools)
        return [_pick(self.vote, pool, pick) for pool, pick in zip(pools, picks, strict=True)]


def _pick(vote: Vote, pool: Pool, made: Pick | None) -> Pick:
    if made and made.error:
        return made
    if all(each.model is None for each in pool.candidates) and vote.needs_models:
        return made or _NO_MODELS
    if not (by_answer := groups(pool.candidates, pool.task.kind)):
        return replace(made or Pick.of(pool.candidates[0], votes=0), confidence=0.0)
    ranked = list(zip(by_answer, vote.chances(pool, by_answer), strict=True))
    if made:
        chance = sum(own for group, own in ranked if any(each.answer == made.answer for each in group))
    else:
        winner, chance = max(ranked, key=lambda pair: (pair[1] * vote.picks, support(pair[0])))
        made = Pick.of(spokesman(winner), votes=votes_of(winner))
    return replace(made, confidence=round(chance, 4))


def is_voter(selector: Selector) -> bool:
    return isinstance(selector, Majority | Weighted | Learned)
