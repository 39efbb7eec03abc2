"""A reward function for each of verl's reward managers, which may call it from threads or from other processes."""

from collections.abc import Mapping, Sequence
from typing import Any

from answermatch.errors import InputError
from answermatch.grader import Grader
from answermatch.integrations.common import warn_once
from answermatch.integrations.rewards import SETTINGS, Scored, near_setting, rewarder_for
from answermatch.records import Kind

__all__ = ["compute_score"]

_FROM_VERL = ("reward_router_address", "reward_model_tokenizer")


class Score(dict[str, Any]):
    """The prime manager takes the first item of whatever is not a number."""

    def __missing__(self, key: object) -> Any:
        if key == 0:
            return self["score"]
        raise KeyError(key)

    def __float__(self) -> float:
        return float(self["score"])


def compute_score(
    data_source: Any = None,
    solution_str: Any = "",
    ground_truth: Any = None,
    extra_info: Mapping[str, Any] | None = None,
    *,
    kind: Kind = "auto",
    tolerance: float | None = None,
    strict: bool = True,
    prefill: str = "",
    grader: Grader | None = None,
    data_sources: Sequence[Any] | None = None,
    solution_strs: Sequence[Any] | None = None,
    ground_truths: Sequence[Any] = (),
    extra_infos: Sequence[Any] | None = None,
    **others: Any,
) -> Any:
    """A dict for one row, or a list of them for the batch manager's `solution_strs`. Raises InputError.

    verl needs a number for every row, so one that could not be graded has the score 0 and `error` 1.
    """
    settings = {"kind": kind, "tolerance": tolerance, "strict": strict, "prefill": prefill, "grader": grader}
    rewarder = rewarder_for(settings | {name: value for name, value in others.items() if _is_a_setting(name)})
    if solution_strs is None:
        return _result(rewarder.score([rewarder.row(solution_str, ground_truth, extras=extra_info)])[0])
    extras = [None] * len(solution_strs) if extra_infos is None else extra_infos
    samples = zip(solution_strs, ground_truths, extras, strict=True)
    return list(map(_result, rewarder.score([rewarder.row(text, truth, extras=each) for text, truth, each in samples])))


def _is_a_setting(name: str) -> bool:
    """verl mixes its own keywords with the user's, and a later verl may add more."""
    if name in SETTINGS or name in _FROM_VERL:
        return name in SETTINGS
    if meant := near_setting(name):
        raise InputError(f"reward_kwargs: answermatch has no setting {name!r}; did you mean {meant}?")
    warn_once(f"answermatch has no setting {name!r}, and ignores it")
    return False


def _result(scored: Scored) -> Score:
    verdict = scored.verdict
    result = Score(
        score=float(scored.reward or 0),
        acc=float(verdict.correct),
        no_answer=float(verdict.status == "no_answer"),
        error=float(verdict.status == "error"),
        pred=verdict.answer or "",
    )
    if scored.is_well_formed is not None:
        result["format"] = float(scored.is_well_formed)
    return result


if __name__ != "answermatch.integrations.verl":
    # Loaded by its path, the function could not be pickled, and the prime manager would give every row 0.
    from answermatch.integrations.verl import compute_score
