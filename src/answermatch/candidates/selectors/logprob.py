"""Selectors that read a model's first-token probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from answermatch.candidates import asking
from answermatch.candidates.pool import Candidate, Pick, Pool, Task
from answermatch.candidates.selectors.base import Selector, ask_for_each, with_questions
from answermatch.candidates.selectors.plain import BestScore, Majority, spokesman
from answermatch.candidates.voting import groups, support
from answermatch.extract import options
from answermatch.models.base import Model, Reply
from answermatch.models.logprobs import label_masses


@dataclass(frozen=True)
class Verifier:
    """Scores each candidate by the chance that the model calls it right, and hands the scores to another selector."""

    model: Model
    then: Selector = BestScore()  # noqa: RUF009
    keep_scores: bool = False
    """Ask only about the pools in which some candidate has no score. Two scales do not mix, so all get new ones."""

    def select(self, pools: Sequence[Pool]) -> list[Pick]:
        is_scored = [self.keep_scores and all(each.score is not None for each in pool.candidates) for pool in pools]
        picks = iter(with_questions([pool for pool, done in zip(pools, is_scored, strict=True) if not done], self._ask))
        return [
            self.then.select([pool])[0] if done else next(picks) for pool, done in zip(pools, is_scored, strict=True)
        ]

    def _ask(self, pools: Sequence[Pool]) -> list[Pick]:
        requests = [
            [asking.first_token_request(asking.prompt("verify", pool.task, [each.text])) for each in pool.candidates]
            for pool in pools
        ]
        return list(map(self._pick, pools, ask_for_each(self.model, requests)))

    def _pick(self, pool: Pool, replies: list[Reply]) -> Pick:
        if reason := asking.failure(replies):
            return Pick.failed(reason)
        chances = [asking.chance_of_yes(reply) for reply in replies]
        if all(chance is None for chance in chances):
            return Pick.failed("neither Yes nor No is among the verifier's likeliest tokens; does it give logprobs?")
        scored = (
            replace(candidate, score=chance, merged_scores=())
            for candidate, chance in zip(pool.candidates, chances, strict=True)
        )
        return self.then.select([Pool(pool.task, tuple(scored))])[0]


@dataclass(frozen=True)
class OptionLogprob:
    """The candidate whose option the model finds likeliest, without seeing any working.

    Where the question has no options, the pool's different answers are offered as options.
    """

    model: Model

    def select(self, pools: Sequence[Pool]) -> list[Pick]:
        return with_questions(pools, self._ask)

    def _ask(self, pools: Sequence[Pool]) -> list[Pick]:
        ballots = [_ballot(pool) for pool in pools]
        requests = [
            [asking.first_token_request(asking.prompt("options", task))] if len(lettered) > 1 else []
            for task, lettered in ballots
        ]
        replies = ask_for_each(self.model, requests)
        return [
            _likeliest(lettered, own[0]) if own else Majority().pick(pool)
            for pool, (_, lettered), own in zip(pools, ballots, replies, strict=True)
        ]


def _ballot(pool: Pool) -> tuple[Task, dict[str, Candidate]]:
    """The question to put, and the candidate that stands for each letter, the most voted first."""
    ranked = sorted(groups(pool.candidates, pool.task.kind), key=support, reverse=True)
    speakers = [spokesman(group) for group in ranked[: asking.TOP_LOGPROBS]]
    if pool.task.kind == "choice":
        return pool.task, {each.answer: each for each in speakers if each.answer and len(each.answer) == 1}
    task = replace(pool.task, choices=tuple(each.answer or "" for each in speakers))
    return task, {options.letter(index): each for index, each in enumerate(speakers)}


def _likeliest(lettered: dict[str, Candidate], reply: Reply) -> Pick:
    if reason := asking.failure([reply]):
        return Pick.failed(reason)
    top = reply.completions[0].top_logprobs
    if not any(label_masses(top, [options.letter(index) for index in range(options.MAX_OPTIONS)])):
        return Pick.failed("no option's letter is among the model's likeliest tokens; does it give logprobs?")
    masses = dict(zip(lettered, label_masses(top, list(lettered)), strict=True))
    best = max(masses, key=masses.__getitem__)
    return Pick.of(lettered[best], score=masses[best])
