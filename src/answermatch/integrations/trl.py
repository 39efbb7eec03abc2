"""A reward function for TRL's GRPOTrainer and RLOOTrainer."""

from collections.abc import Mapping, Sequence
from typing import Any

from answermatch.grader import Grader
from answermatch.integrations.common import after_prefill, answer_keys, graded

__all__ = ["Reward", "reward"]

_TRAINER_LISTS = ("completion_ids", "environments")


class Reward:
    """Gives each completion its score, or None where it could not be graded.

    `columns` says which of the data set's columns is which, as in {"reference": "gold"}. `prefill` is what a chat
    template puts before the completion, such as "<think>". Other keywords are those of `Grader`, with `strict` on.
    """

    def __init__(
        self,
        *,
        columns: Mapping[str, str] | None = None,
        prefill: str = "",
        name: str = "answermatch",
        strict: bool = True,
        **settings: Any,
    ) -> None:
        self.grader = Grader(strict=strict, **settings)
        self.__name__ = name
        self._columns = dict(columns or {})
        self._prefill = prefill

    def __call__(
        self, prompts: Sequence[Any] | None = None, completions: Sequence[Any] | None = None, **others: Any
    ) -> list[float | None]:
        if completions is None:
            # TRL's own reward functions take the completions first, and people try ours by hand the same way.
            prompts, completions = None, prompts or ()
        lists = {
            name: values
            for name, values in others.items()
            if hasattr(values, "__len__") and not isinstance(values, str | Mapping) and name not in _TRAINER_LISTS
            if len(values) == len(completions)
        }
        if prompts is not None:
            lists["prompt"] = prompts
        records = [{name: values[index] for name, values in lists.items()} for index in range(len(completions))]
        rows = [
            key | {"response": after_prefill(self._opening(record.get("prompt")), completion)}
            for key, record, completion in zip(answer_keys(records, self._columns), records, completions, strict=True)
        ]
        return [verdict.score for verdict in graded(self.grader, rows)]

    def _opening(self, prompt: Any) -> str:
        """A prompt that ends by opening a reasoning block makes the completion start inside it."""
        if isinstance(prompt, list) and prompt and prompt[-1].get("role") == "assistant":
            prompt = prompt[-1].get("content")
        ending = prompt.rstrip() if isinstance(prompt, str) else ""
        tags = (f"<{name}>" for name in self.grader.reasoning_tags)
        return self._prefill or next((tag for tag in tags if ending.endswith(tag)), "")


reward = Reward()
