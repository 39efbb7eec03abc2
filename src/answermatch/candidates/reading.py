"""From values as they were given to a diagnosed pool."""

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, get_args

from answermatch.candidates.diagnosis import diagnose
from answermatch.candidates.mode import mode_of
from answermatch.candidates.pool import Candidate, Diagnosis, Mode, Pool, PoolError, Task
from answermatch.extract import options
from answermatch.extract.inputs import UnusableError, choice_texts, finish_reason_of, question_text, response_text
from answermatch.extract.visible import DEFAULT_REASONING_TAGS

MODES: tuple[Mode, ...] = get_args(Mode)


def read_pool(
    candidates: Sequence[Any],
    *,
    question: Any = "",
    choices: Any = None,
    kind: str = "auto",
    scores: Sequence[float] | None = None,
    finish_reasons: Sequence[str | None] | None = None,
    models: Sequence[str | None] | None = None,
    logprobs: Sequence[Any] | None = None,
    strict: bool = False,
    reasoning_tags: Sequence[str] = DEFAULT_REASONING_TAGS,
) -> Pool:
    """Read and diagnose each candidate: a text, a chat, or an object with `text` and what is known of it.

    With the kind "auto", the answer mode is the one in which most candidates answer. Raises PoolError.
    """
    texts = candidate_texts(candidates)
    task = Task(*_asked(question, choices, kind, texts), strict, tuple(reasoning_tags))
    numbers = per_candidate(scores, "score", candidates)
    reasons = per_candidate(finish_reasons, "finish_reason", candidates)
    names, likelihoods = per_candidate(models, "model", candidates), per_candidate(logprobs, "logprob", candidates)
    seen: dict[tuple[str, str | None], Diagnosis] = {}
    pool = []
    for index, (candidate, text, score, reason) in enumerate(zip(candidates, texts, numbers, reasons, strict=True)):
        reason = finish_reason_of(reason, candidate)
        diagnosis = seen.get((text, reason))
        if diagnosis is None:
            diagnosis = seen[text, reason] = diagnose(text, task, reason)
        score, model = None if score is None else as_score(score, index), names[index]
        model, logprob = None if model in (None, "") else str(model), _mean_logprob(likelihoods[index])
        pool.append(Candidate(text, diagnosis, index, score, reason, 1, (), model, logprob))
    return Pool(task, tuple(pool))


def read_task(question: Any, choices: Any = None, kind: str = "auto") -> Task:
    """A question to sample answers to. Raises PoolError."""
    task = Task(*_asked(question, choices, kind, ()))
    if not task.question:
        raise PoolError("the question is empty")
    return task


def _asked(question: Any, choices: Any, kind: str, texts: Sequence[str]) -> tuple[str, tuple[str, ...], Mode]:
    asked = question.strip() if type(question) is str else question_text(question)
    try:
        listed = () if choices is None else tuple(choice_texts(choices))
    except UnusableError as problem:
        raise PoolError(str(problem)) from None
    if kind == "auto":
        kind = "choice" if listed else mode_of(texts, asked) or "text"
    if kind not in MODES:
        raise PoolError(f"pools cannot be of the kind {kind!r}; use one of auto, {', '.join(MODES)}")
    if kind == "choice" and not listed:
        listed = tuple(options.options_in(asked))
    return asked, listed, kind


def candidate_texts(candidates: Any) -> list[str]:
    if candidates is None:
        raise PoolError("the candidates are null; give a list of texts")
    if not isinstance(candidates, list | tuple):
        if not hasattr(candidates, "tolist"):
            raise PoolError(f"the candidates must be a list, not a {type(candidates).__name__}")
        candidates = candidates.tolist()
    if not candidates:
        raise PoolError("the pool is empty; it needs at least one candidate")
    return [value if type(value) is str else _text(value, index) for index, value in enumerate(candidates)]


def _text(value: Any, index: int) -> str:
    if isinstance(value, Mapping) and "role" not in value:
        value = next((value[key] for key in ("text", "response", "completion", "output") if key in value), value)
    if value is None or (isinstance(value, float) and math.isnan(value)):
        raise PoolError(f'candidate {index} is null; drop it, or write "" for a sample that failed')
    try:
        return response_text(value)
    except UnusableError:
        raise PoolError(f"candidate {index} is a {type(value).__name__} with no text in it") from None


def per_candidate(values: Any, name: str, candidates: Sequence[Any]) -> Sequence[Any]:
    """One value for each candidate: from a list beside them, or from the candidates themselves."""
    if values is None:
        return [None if type(value) is not dict else value.get(name) for value in candidates]
    if hasattr(values, "tolist"):
        values = values.tolist()
    if not isinstance(values, list | tuple):
        raise PoolError(f"the {name}s must be a list with one for each candidate")
    if len(values) != len(candidates):
        raise PoolError(f"the pool has {len(candidates)} candidates but {len(values)} {name}s; give one for each")
    return values


def _mean_logprob(value: Any) -> float | None:
    """From a number, or from the tokens' as servers list them. None for any other form."""
    if value is None:
        return None
    if isinstance(value, Mapping):
        value = value.get("content") or value.get("token_logprobs")
    tokens = value if isinstance(value, list | tuple) else [value]
    try:
        found = [
            float(token["logprob"] if isinstance(token, Mapping) else token) for token in tokens if token is not None
        ]
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    return mean if found and math.isfinite(mean := sum(found) / len(found)) else None


def as_score(value: Any, index: int) -> float:
    try:
        score = float(value) if isinstance(value, float | str | Real) else math.nan
    except (ValueError, OverflowError):
        score = math.nan
    if not math.isfinite(score):
        raise PoolError(f"score {index} is {str(value)[:40]!r}, not a finite number")
    return score
