"""A reward function for slime's --custom-rm-path."""

import asyncio
from collections.abc import Sequence
from typing import Any

from answermatch.integrations.rewards import Rewarder, rewarder_for

__all__ = ["reward"]

_FINISH_REASONS = {"completed": "stop", "truncated": "length"}


async def reward(args: Any, sample: Any, **_: Any) -> Any:
    """A number for a sample, or a list of them for a list. A row that cannot be graded gets 0.

    The settings are `args.answermatch`, which slime reads from the file of --custom-config-path. With --reward-key,
    each reward is a dict that has the number under that key.
    """
    is_group = isinstance(sample, list | tuple)
    rewards = await asyncio.to_thread(_rewards, args, sample if is_group else [sample])
    return rewards if is_group else rewards[0]


def _rewards(args: Any, samples: Sequence[Any]) -> list[Any]:
    rewarder = rewarder_for(getattr(args, "answermatch", None) or {})
    scored = rewarder.score([_row(rewarder, sample) for sample in samples])
    if keys := list(filter(None, (getattr(args, name, None) for name in ("reward_key", "eval_reward_key")))):
        return [dict.fromkeys(keys, float(each.reward or 0)) | each.metrics() for each in scored]
    return [float(each.reward or 0) for each in scored]


def _row(rewarder: Rewarder, sample: Any) -> dict[str, Any]:
    status = getattr(sample, "status", None)
    row = rewarder.row(
        sample.response, sample.label, getattr(sample, "prompt", None), getattr(sample, "metadata", None)
    )
    return row | {"finish_reason": _FINISH_REASONS.get(str(getattr(status, "value", status)))}
