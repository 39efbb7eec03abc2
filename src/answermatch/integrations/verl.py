"""A reward function for verl, which may load this file by its path and call it from threads."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from answermatch.files.frames import plain
from answermatch.grader import Grader
from answermatch.integrations.common import after_prefill, graded
from answermatch.records import Kind

__all__ = ["compute_score"]

_FROM_EXTRA_INFO = ("question", "choices", "kind", "tools", "schema")


@lru_cache(maxsize=16)
def _grader(kind: Kind, tolerance: float | None, strict: bool) -> Grader:
    return Grader(kind=kind, tolerance=tolerance, strict=strict)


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
    **_: Any,
) -> dict[str, Any]:
    """verl needs a number for every row, so one that could not be graded has the score 0 and `error` 1."""
    # Search tasks wrap their accepted answers in an object.
    is_wrapped = isinstance(ground_truth, Mapping) and list(ground_truth) == ["target"]
    row = {name: (extra_info or {}).get(name) for name in _FROM_EXTRA_INFO}
    row["reference"] = plain(ground_truth["target"]) if is_wrapped else ground_truth
    row["response"] = after_prefill(prefill, solution_str)
    [verdict] = graded(grader or _grader(kind, tolerance, strict), [row])
    return {
        "score": float(verdict.score or 0),
        "acc": float(verdict.correct),
        "no_answer": float(verdict.status == "no_answer"),
        "error": float(verdict.status == "error"),
        "pred": verdict.answer or "",
    }
