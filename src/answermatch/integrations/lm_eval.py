"""A `process_results` hook for the generative tasks of lm-evaluation-harness."""

from collections.abc import Mapping, Sequence
from typing import Any

from answermatch.errors import InputError
from answermatch.grader import Grader
from answermatch.integrations.common import answer_keys, graded

__all__ = ["make_hook", "process_results"]


def make_hook(*, columns: Mapping[str, str] | None = None, metric: str = "answermatch", **settings: Any) -> Any:
    """`columns` says which of a document's fields is which. Other keywords are those of `Grader`."""
    grader = Grader(**settings)

    def process_results(doc: Mapping[str, Any], results: Sequence[Any]) -> dict[str, float]:
        """A document that could not be graded has no metric, which leaves it out of the mean."""
        responses = [results[0]] if isinstance(results[0], str) else results[0]
        if not isinstance(responses, list | tuple) or not all(isinstance(text, str) for text in responses):
            raise InputError("the answermatch hook grades text, so the task needs output_type: generate_until")
        [key] = answer_keys([doc], columns, grader)
        verdicts = graded(grader, [key | {"response": response} for response in responses])
        points = [verdict.correct for verdict in verdicts if verdict.status != "error"]
        return {metric: sum(points) / len(points)} if points else {}

    return process_results


process_results = make_hook()
