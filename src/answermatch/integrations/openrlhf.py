"""A reward function for OpenRLHF, which loads this file by its path."""

import re
from collections.abc import Sequence
from typing import Any

from answermatch.errors import InputError
from answermatch.integrations.common import warn_once
from answermatch.integrations.rewards import Rewarder, Scored
from answermatch.records import error

__all__ = ["Reward", "reward_func"]

_TAIL_CHARS = 40


class Reward:
    """Takes the settings that all the rewards share."""

    def __init__(self, **settings: Any) -> None:
        self._rewarder = Rewarder(**settings)

    def __call__(
        self, queries: Sequence[str], prompts: Sequence[str], labels: Sequence[Any], **_: Any
    ) -> dict[str, Any]:
        return rewards(self._rewarder, queries, prompts, labels)


def rewards(
    rewarder: Rewarder, queries: Sequence[str], prompts: Sequence[str], labels: Sequence[Any]
) -> dict[str, Any]:
    """`scores` is for OpenRLHF's filter, and so leaves the format out. A row that cannot be graded gets 0."""
    if not len(queries) == len(prompts) == len(labels):
        raise InputError(f"there are {len(queries)} queries, {len(prompts)} prompts and {len(labels)} labels")
    responses = list(map(_response, queries, prompts))
    # With no text to read, a row still gets the keys that all the others have.
    samples = zip(responses, labels, prompts, strict=True)
    scored = rewarder.score([rewarder.row(text or "", label, prompt) for text, label, prompt in samples])
    scored = [_lost(each) if text is None else each for each, text in zip(scored, responses, strict=True)]
    metrics = [each.metrics() for each in scored]
    return {
        "rewards": [float(each.reward or 0) for each in scored],
        "scores": [float(each.verdict.score or 0) for each in scored],
        "extra_logs": {name: [each[name] for each in metrics] for name in (metrics[0] if metrics else ())},
    }


def _response(query: Any, prompt: Any) -> str | None:
    """A query is the prompt and the response, decoded together. The prompt may have lost its start, or some spaces."""
    if not isinstance(query, str) or not isinstance(prompt, str):
        return None
    if query.startswith(prompt):
        return query[len(prompt) :]
    tail = re.compile(r"\s*+".join(map(re.escape, "".join(prompt.split())[-_TAIL_CHARS:])))
    ends = [found.end() for found in tail.finditer(query)]
    times = len(tail.findall(prompt))
    return query[ends[times - 1 if times <= len(ends) else 0] :] if ends else None


def _lost(scored: Scored) -> Scored:
    """Grading the whole query would pay for an example answer in the prompt."""
    cause = "the query does not hold the end of its prompt, so the response cannot be found"
    warn_once(f"answermatch could not grade a row: {cause}")
    return scored._replace(verdict=error(cause), reward=None)


reward_func = Reward()
