"""Reward functions for TRL's GRPOTrainer and RLOOTrainer."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.files.frames import plain
from answermatch.integrations import form
from answermatch.integrations.common import answer_keys
from answermatch.integrations.prompts import after_prefill, opening_of, question_of
from answermatch.integrations.rewards import Rewarder, as_mapping

__all__ = ["FormatReward", "Reward", "format_reward", "reward"]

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
        self._rewarder = Rewarder(prefill=prefill, strict=strict, **settings)
        self.grader = self._rewarder.grader
        self.__name__ = name
        self._columns = dict(columns or {})

    def __call__(
        self, prompts: Sequence[Any] | None = None, completions: Sequence[Any] | None = None, **others: Any
    ) -> list[float | None]:
        records, completions = _records(prompts, completions, others)
        for record in records:
            # A data set that was made for verl.
            if "ground_truth" in (truth := as_mapping(record.get("reward_model"))):
                record.setdefault("reference", truth["ground_truth"])
        rows = []
        keys = answer_keys(records, self._columns, self.grader)
        for key, record, completion in zip(keys, records, completions, strict=True):
            extras = {**as_mapping(record.get("extra_info")), **{name: v for name, v in key.items() if v is not None}}
            prompt = record.get("prompt")
            row = self._rewarder.row(completion, key["reference"], prompt, extras)
            rows.append(row | {"question": None} if self._columns.get("question") == "" else row)
        scored = self._rewarder.score(rows)
        if callable(log_metric := others.get("log_metric")) and scored:
            metrics = [each.metrics() for each in scored]
            for name in metrics[0]:
                log_metric(f"{self.__name__}/{name}", fmean(each[name] for each in metrics))
        return [each.reward for each in scored]


class FormatReward:
    """Gives 1 to a completion that marks one final answer, right or wrong. It needs no reference.

    With `reasoning`, the completion must also open with one reasoning block that holds something.
    """

    def __init__(
        self,
        *,
        reasoning: bool = False,
        prefill: str = "",
        name: str = "answermatch_format",
        reasoning_tags: Sequence[str] = DEFAULT_REASONING_TAGS,
    ) -> None:
        self.__name__ = name
        self._reasoning, self._prefill = reasoning, prefill
        self._tags = Rewarder(reasoning_tags=reasoning_tags).grader.reasoning_tags

    def __call__(
        self, prompts: Sequence[Any] | None = None, completions: Sequence[Any] | None = None, **others: Any
    ) -> list[float]:
        records, completions = _records(prompts, completions, {})
        return [
            float(self._fits(record.get("prompt"), each)) for record, each in zip(records, completions, strict=True)
        ]

    def _fits(self, prompt: Any, completion: Any) -> bool:
        response = after_prefill(self._prefill or opening_of(prompt, self._tags), completion)
        is_ordered = not self._reasoning or form.reasons_first(response, self._tags)
        return is_ordered and form.marks_one_answer(response, question_of(prompt), self._tags)


def _records(prompts: Any, completions: Any, others: Mapping[str, Any]) -> tuple[list[dict[str, Any]], Sequence[Any]]:
    """The data set's rows, from those of the keywords that have a value for each completion."""
    if completions is None:
        # TRL's own reward functions take the completions first, and people try ours by hand the same way.
        prompts, completions = None, () if prompts is None else prompts
    lists = {
        name: plain(values) for name, values in (*others.items(), ("prompt", prompts)) if name not in _TRAINER_LISTS
    }
    columns = {
        name: values
        for name, values in lists.items()
        if isinstance(values, Sequence) and not isinstance(values, str | bytes) and len(values) == len(completions)
    }
    return [{name: values[at] for name, values in columns.items()} for at in range(len(completions))], completions


reward = Reward()
format_reward = FormatReward()
