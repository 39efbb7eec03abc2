"""A scorer for Inspect, which finds it by entry point as answermatch/grade."""

from typing import Any

from answermatch.errors import InputError
from answermatch.files.logs.inspect import CUT_OFF
from answermatch.grader import Grader
from answermatch.records import Kind, Verdict

try:
    import anyio.to_thread
    from inspect_ai.scorer import CORRECT, INCORRECT, NOANSWER, Score, accuracy, scorer, stderr
except ImportError as missing:
    raise ImportError("the Inspect scorer needs the inspect extra: pip install inspect-ai") from missing

__all__ = ["grade"]


def _row(state: Any, target: Any) -> dict[str, Any]:
    output = state.output
    # A solver that shuffles the options puts the response back into their first order.
    choices = sorted(state.choices or (), key=lambda choice: choice.original_position)
    calls = output.message.tool_calls if output.choices else None
    message = {
        "role": "assistant",
        "content": output.completion,
        "tool_calls": [{"function": {"name": call.function, "arguments": call.arguments}} for call in calls or ()],
    }
    return {
        "response": [message] if calls else output.completion,
        "reference": target.text if len(target) == 1 else list(target),
        "question": _question(state),
        "choices": [choice.value for choice in choices] or None,
        "finish_reason": "length" if output.choices and output.stop_reason in CUT_OFF else "stop",
    }


def _question(state: Any) -> str:
    if isinstance(state.input, str):
        return state.input
    return next((str(message.text) for message in reversed(state.input) if message.role == "user"), "")


def _score(verdict: Verdict, signature: str) -> Any:
    value = NOANSWER if verdict.status == "no_answer" else CORRECT if verdict.correct else INCORRECT
    metadata = {name: getattr(verdict, name) for name in ("status", "score", "state", "decided_by")}
    return Score(
        # Inspect leaves NaN out of its metrics.
        value=float("nan") if verdict.status == "error" else value,
        answer=verdict.answer,
        explanation=verdict.reason,
        metadata=metadata | {"signature": signature},
    )


@scorer(metrics=[accuracy(), stderr()])  # type: ignore[untyped-decorator]
def grade(
    kind: Kind = "auto",
    tolerance: float | None = None,
    strict: bool = False,
    matcher: str | None = None,
    matcher_model: str | None = None,
) -> Any:
    """Grade the model's output against the target. The arguments are those of `answermatch grade`."""
    settings: dict[str, Any] = {}
    if matcher is not None:
        from answermatch.match.judges import load_matcher

        settings["matcher"] = load_matcher(matcher, name=matcher_model)
    elif matcher_model is not None:
        raise InputError("matcher_model needs matcher, the server's base URL")
    grader = Grader(kind=kind, tolerance=tolerance, strict=strict, **settings)

    async def score(state: Any, target: Any) -> Any:
        [verdict] = await anyio.to_thread.run_sync(grader.grade_many, [_row(state, target)])
        return _score(verdict, grader.signature)

    return score
