"""What the readers of logs share."""

import logging
import math
import string
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from answermatch.files.cells import structure
from answermatch.files.ratings import read_rating
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import NothingToGradeError, Source

_log = logging.getLogger(__name__)

Records = Iterable[tuple[int, Record]]
_MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError)


@dataclass(frozen=True, slots=True)
class Log:
    """A tool's layout of records, in whatever format they are saved."""

    claims: Callable[[Mapping[str, Any]], bool]
    """Gets a file's first record."""
    rows: Callable[[Records, Source], Records]


def share(value: Any) -> float | None:
    """A tool's score from 0 to 1, or None for a metric of another sort, such as a perplexity."""
    try:
        return read_rating(value)
    except ValueError:
        return None


def logged(tool: str, scores: Mapping[str, Any], answer: Any = None, error: str | None = None) -> dict[str, Any]:
    """The first of `scores` is the one that verdicts are compared with."""
    shares = {name: found for name, value in scores.items() if (found := share(value)) is not None}
    entry = {"tool": tool, "score": next(iter(shares.values()), None), "scores": shares}
    return entry | present(answer=answer, error=error)


def present(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def identity(task: str | None, key: Any) -> dict[str, Any]:
    """Tools number each task's questions from the start, so only task and number together name a question."""
    return present(id=key, item=f"{task}/{key}" if task else key, task=task)


def parsed(value: Any) -> Any:
    """A list or an object that a tool has turned into text."""
    return structure(value, value) if isinstance(value, str) and value[:1] in ("[", "{") else value


def likeliest(logprobs: Sequence[float]) -> int:
    return max(range(len(logprobs)), key=lambda index: -math.inf if math.isnan(logprobs[index]) else logprobs[index])


def ranked_options(choices: Sequence[str], pick: int, right: Sequence[int]) -> dict[str, Any]:
    """The row for a question that was scored by each option's likelihood. Any of `right` earns the point."""
    gold = pick if pick in right else right[0]
    if len(choices) > len(string.ascii_uppercase):
        return {"kind": "exact", "reference": choices[gold], "response": f"<answer>{choices[pick]}</answer>"}
    letters = string.ascii_uppercase[: len(choices)]
    return {"kind": "choice", "choices": choices, "reference": letters[gold], "response": f"Answer: {letters[pick]}"}


def converted(record: Record, tool: str, convert: Callable[[dict[str, Any]], dict[str, Any]]) -> Record:
    """One record of an unexpected shape costs only its own row."""
    if isinstance(record, Broken):
        return record
    try:
        return convert(record)
    except NothingToGradeError:
        raise
    except _MISSHAPEN as problem:
        cause = f"it has no {problem}" if isinstance(problem, KeyError) else str(problem)
        return Broken(repr(record)[:2000], f"not a record as {tool} writes them: {cause}")


def once(records: Records, source: Source, key: Callable[[dict[str, Any]], object]) -> Iterator[tuple[int, Record]]:
    """Leave out what an earlier log of this run holds too, as a copy or a retry does. A key of None is always new."""
    repeats = given = 0
    for line, record in records:
        if isinstance(record, dict) and (name := key(record)) is not None:
            if (mark := hash(repr(name))) in source.seen:
                repeats += 1
                continue
            source.seen.add(mark)
        given += 1
        yield line, record
    if repeats and not given:
        raise NothingToGradeError(f"{source.name}: every response in it was already read from an earlier log")
    if repeats:
        _log.info("%s: %s of its responses were already read, and count once", source.name, f"{repeats:,}")
