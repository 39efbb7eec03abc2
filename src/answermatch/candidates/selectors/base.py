"""The selector protocol."""

from collections.abc import Callable, Sequence
from typing import Protocol, runtime_checkable

from answermatch.candidates.construction import NO_QUESTION
from answermatch.candidates.pool import Pick, Pool
from answermatch.models.base import Model, Reply, Request


@runtime_checkable
class Selector(Protocol):
    def select(self, pools: Sequence[Pool]) -> list[Pick]:
        """One pick for each pool. It takes many pools so that a model can work on them together."""


def ask_for_each(model: Model, requests: Sequence[Sequence[Request]]) -> list[list[Reply]]:
    """Send every pool's requests as one batch, and hand the replies back by pool."""
    flat = [request for own in requests for request in own]
    replies = iter(model.generate(flat) if flat else ())
    return [[next(replies) for _ in own] for own in requests]


def with_questions(pools: Sequence[Pool], select: Callable[[Sequence[Pool]], list[Pick]]) -> list[Pick]:
    """Fail the pools that have no question to show a model, and select from the rest."""
    picks = iter(select([pool for pool in pools if pool.task.question]))
    return [next(picks) if pool.task.question else Pick.failed(NO_QUESTION) for pool in pools]
