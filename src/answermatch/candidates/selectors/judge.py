"""A model that reads several candidates side by side and names the best."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from answermatch.candidates import asking
from answermatch.candidates.pool import Candidate, Pick, Pool, Task
from answermatch.candidates.selectors.base import ask_for_each, with_questions
from answermatch.errors import InputError
from answermatch.models.base import Model, Reply, Request, user_request

_CHOSEN = re.compile(r"\bbest(?: attempt)?\W{0,3}(?::|is\b)\W{0,6}(?:attempt\W{0,3})?(\d{1,3})\b", re.IGNORECASE)
_ONLY_A_NUMBER = re.compile(r"\W*(?:attempt\W*)?(\d{1,3})\W*", re.IGNORECASE)

Order = list[Candidate]


@dataclass(frozen=True)
class Judge:
    """A knockout among groups. Each group is shown in several orders, because judges favour some positions."""

    model: Model
    group_size: int = 4
    orders: int = 3
    max_tokens: int = 256
    seed: int = 0

    def __post_init__(self) -> None:
        if self.group_size < 2 or self.orders < 1:
            raise InputError("a judge needs a group size of 2 or more, and at least 1 order")

    def select(self, pools: Sequence[Pool]) -> list[Pick]:
        return with_questions(pools, self._knock_out)

    def _knock_out(self, pools: Sequence[Pool]) -> list[Pick]:
        left = [list(pool.candidates) for pool in pools]
        errors: dict[int, str] = {}
        while contests := [
            (index, group)
            for index, field in enumerate(left)
            if len(field) > 1 and index not in errors
            for group in self._split(field)
        ]:
            shown = [self._orders(group, pools[index].task) for index, group in contests]
            requests = [
                [self._request(order, pools[index].task) for order in orders]
                for (index, _), orders in zip(contests, shown, strict=True)
            ]
            for index, _ in contests:
                left[index] = []
            for (index, group), orders, replies in zip(
                contests, shown, ask_for_each(self.model, requests), strict=True
            ):
                winner = None if (reason := asking.failure(replies)) else _winner(group, orders, replies)
                if winner is None:
                    errors[index] = reason or "the judge's replies name no attempt"
                else:
                    left[index].append(winner)
        return [Pick.failed(errors[at]) if at in errors else Pick.of(field[0]) for at, field in enumerate(left)]

    def _split(self, field: list[Candidate]) -> list[list[Candidate]]:
        count = -(-len(field) // self.group_size)
        return [field[start::count] for start in range(count)]

    def _orders(self, group: list[Candidate], task: Task) -> list[Order]:
        """Rotations of one shuffle, so that no candidate has one place twice. A group that agrees needs none."""
        if len({candidate.answer for candidate in group}) == 1 and (len(group) == 1 or group[0].answer is not None):
            return []
        shuffled = list(group)
        random.Random(f"{self.seed} {task.question!a}").shuffle(shuffled)
        count = min(self.orders, len(group))
        starts = (turn * len(group) // count for turn in range(count))
        return [shuffled[start:] + shuffled[:start] for start in starts]

    def _request(self, order: Order, task: Task) -> Request:
        text = asking.prompt("judge", task, [candidate.text for candidate in order])
        return user_request(text, max_tokens=self.max_tokens, direct=self.max_tokens < 1_024)


def _winner(group: list[Candidate], orders: list[Order], replies: list[Reply]) -> Candidate | None:
    """The most often named, where naming a candidate also supports those with its answer. Votes break a tie."""
    named: Counter[int] = Counter()
    answers: Counter[str | None] = Counter()
    for order, reply in zip(orders, replies, strict=True):
        text = reply.completions[0].text
        numbers = _CHOSEN.findall(text) or ((alone := _ONLY_A_NUMBER.fullmatch(text)) and [alone[1]])
        if numbers and 1 <= int(numbers[-1]) <= len(order):
            chosen = order[int(numbers[-1]) - 1]
            named[id(chosen)] += 1
            answers[chosen.answer] += 1
    if orders and not named:
        return None
    return max(group, key=lambda each: (answers[each.answer], each.answer is not None, named[id(each)], each.votes))
