"""What the plug-ins share: finding a reference among another tool's columns, and telling of errors."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from answermatch.files.columns import Columns
from answermatch.files.frames import table_rows
from answermatch.grader import Grader
from answermatch.records import Verdict

_log = logging.getLogger(__name__)
_KEY_COLUMNS = Columns(("reference",), ("question", "choices", "kind", "tools", "schema"))


def answer_keys(records: Iterable[Mapping[str, Any]], columns: Mapping[str, str] | None) -> list[dict[str, Any]]:
    """Each record's reference, question and so on, under those names. Raises InputError if there is no reference."""
    rows = table_rows(records, mapping=columns, columns=_KEY_COLUMNS)
    return [{name: row.fields.get(name) for name in _KEY_COLUMNS.wanted} for row in rows]


def graded(grader: Grader, rows: Sequence[Mapping[str, Any]]) -> list[Verdict]:
    """No trainer shows our reasons, so each cause of an error is logged once."""
    verdicts = grader.grade_many(rows)
    for verdict in verdicts:
        if verdict.status == "error":
            _warn_once(verdict.reason)
    return verdicts


@lru_cache(maxsize=1000)
def _warn_once(reason: str) -> None:
    _log.warning("answermatch could not grade a row: %s", reason)


def after_prefill(prefill: str, completion: Any) -> Any:
    """The completion with the text that the prompt had already put in the model's mouth."""
    if not prefill:
        return completion
    if isinstance(completion, str):
        return prefill + completion
    last = completion[-1] if isinstance(completion, list) and completion else None
    # A trainer that has split the reasoning off has dealt with the prefill too.
    if isinstance(last, Mapping) and isinstance(last.get("content"), str) and not last.get("reasoning_content"):
        return [*completion[:-1], {**last, "content": prefill + last["content"]}]
    return completion
