"""What the plug-ins share: finding a reference among another tool's columns, and telling of errors."""

import logging
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from answermatch.errors import InputError
from answermatch.files.columns import TEST_COLUMNS, Columns
from answermatch.files.frames import table_rows
from answermatch.grader import Grader
from answermatch.records import Verdict

_log = logging.getLogger(__name__)
ABOUT_THE_QUESTION = ("question", "choices", "kind", "tools", "schema")
ABOUT_THE_TESTS = (*TEST_COLUMNS, "inputs", "outputs")


def answer_keys(
    records: Sequence[Mapping[str, Any]], columns: Mapping[str, str] | None, grader: Grader
) -> list[dict[str, Any]]:
    """Each record's reference, question and so on, under those names. Raises InputError if there is no reference."""
    wanted = Columns(("reference",), ABOUT_THE_QUESTION)
    if grader.run_tests:
        wanted = Columns((), (*wanted.wanted, "tests", "entry_point", "language"))
    try:
        return [
            {name: row.fields.get(name) for name in wanted.wanted}
            | {name: row.fields[name] for name in ABOUT_THE_TESTS if name in row.fields}
            for row in table_rows(records, mapping=columns, columns=wanted)
        ]
    except InputError as problem:
        if grader.run_tests or all(record.keys().isdisjoint(TEST_COLUMNS) for record in records):
            raise
        raise InputError(f"{problem}; or, to grade by the rows' tests, give run_tests=True") from None


def graded(grader: Grader, rows: Sequence[Mapping[str, Any]]) -> list[Verdict]:
    """No trainer shows our reasons, so each cause of an error is logged once."""
    verdicts = grader.grade_many(rows)
    for verdict in verdicts:
        if verdict.status == "error":
            warn_once(f"answermatch could not grade a row: {verdict.reason}")
    return verdicts


@lru_cache(maxsize=1000)
def warn_once(message: str) -> None:
    _log.warning("%s", message)
