"""Selective moderation, after ReSolve: a model steps in only where the candidates do not agree."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from answermatch.candidates import asking
from answermatch.candidates.asking import Decoding
from answermatch.candidates.construction import NO_QUESTION
from answermatch.candidates.pool import Candidate, Pick, Pool
from answermatch.candidates.selectors.plain import Majority, spokesman
from answermatch.candidates.voting import groups, support, votes_of
from answermatch.errors import InputError
from answermatch.models.base import Model, sample_seed

_ATTEMPTS_SHOWN = 4


@dataclass(frozen=True)
class Resolve:
    """The model reads one derivation for each answer and solves again, until it reaches an answer that it was shown.

    Its own earlier solutions are among those shown. If the rounds run out, its last answer stands.
    """

    model: Model
    rounds: int = 3
    max_tokens: int = 512
    seed: int = 0

    def __post_init__(self) -> None:
        if self.rounds < 1:
            raise InputError(f"the rounds must be 1 or more, not {self.rounds}")

    def select(self, pools: Sequence[Pool]) -> list[Pick]:
        picks = Majority().select(pools)
        disputed = [index for index, pool in enumerate(pools) if len(groups(pool.candidates, pool.task.kind)) != 1]
        for index in disputed:
            if not pools[index].task.question:
                picks[index] = Pick.failed(NO_QUESTION)
        disputed = [index for index in disputed if not picks[index].error]
        for turn in range(self.rounds):
            if not disputed:
                break
            # The first try is the model's best. Later ones are sampled, or they might only repeat it.
            decoding = Decoding(1, self.max_tokens, 0.7 if turn else 0.0)
            seed = sample_seed(self.seed, turn) if turn else 0
            prompts = [_prompt(pools[index], picks[index].added) for index in disputed]
            replies = self.model.generate([decoding.request(text, seed) for text in prompts])
            unsettled = []
            for index, reply in zip(disputed, replies, strict=True):
                if reason := asking.failure([reply]):
                    picks[index] = Pick.failed(reason)
                    continue
                solution = asking.new_candidates(reply, pools[index].task)[0]
                picks[index], is_settled = _after(solution, pools[index], picks[index])
                unsettled += [] if is_settled else [index]
            disputed = unsettled
        return picks


def _prompt(pool: Pool, added: tuple[Candidate, ...]) -> str:
    ranked = sorted(groups(pool.candidates, pool.task.kind), key=support, reverse=True)
    shown = [spokesman(group) for group in ranked] or sorted(
        pool.candidates, key=lambda c: c.diagnosis.form != "partial"
    )
    return asking.prompt("moderate", pool.task, [each.diagnosis.working for each in (*shown[:_ATTEMPTS_SHOWN], *added)])


def _after(solution: Candidate, pool: Pool, before: Pick) -> tuple[Pick, bool]:
    added = (*before.added, solution)
    if solution.answer is None:
        return replace(before, added=added), False
    [group] = (group for group in groups((*pool.candidates, *added), pool.task.kind) if group[-1] is solution)
    return replace(Pick.of(group[0], votes=votes_of(group)), added=added), len(group) > 1
