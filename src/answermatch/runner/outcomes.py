"""From the rows of verdict files to the outcomes that `stats.comparison` compares."""

import logging
from collections.abc import Iterable

from msgspec.structs import replace

from answermatch.files.columns import MISSING
from answermatch.files.lookup import cell, no_column, short_names
from answermatch.files.rows import Row
from answermatch.files.verdicts import GradedRow
from answermatch.stats.outcomes import Outcome, as_name

_log = logging.getLogger(__name__)
_MAX_ERRORS_SHOWN = 10
BLANK = "(blank)"


def gather_outcomes(
    rows: Iterable[GradedRow], *, by: str | None = None, across: str | None = None, merge: bool = False
) -> list[Outcome]:
    """Each file is a run, unless `merge` makes them one or the column `across` names the runs. `by` makes slices."""
    outcomes: list[Outcome] = []
    columns: dict[str, object] = {}
    errors = 0
    for graded in rows:
        row, verdict = graded.row, graded.verdict
        run = _value(row, across) if across else "" if merge else row.source
        group = _value(row, by) if by else None
        outcomes.append(Outcome.of(row.fields, verdict, graded.signature, run=run, group=group))
        if len(outcomes) <= 100:
            columns.update(row.given)
        if verdict.status == "error" and (errors := errors + 1) <= _MAX_ERRORS_SHOWN:
            _log.warning("%s, line %s: %s", row.source, row.line, row.problem or verdict.reason)
    if by and all(outcome.group == BLANK for outcome in outcomes):
        raise no_column("--by", by, columns)
    if across and all(outcome.run == BLANK for outcome in outcomes):
        raise no_column("--across", across, columns)
    if across or merge:
        return outcomes
    names = short_names(list({outcome.run for outcome in outcomes}))
    return [replace(outcome, run=names[outcome.run]) for outcome in outcomes]


def _value(row: Row, column: str) -> str:
    value = cell(row, column)
    return BLANK if value is MISSING else as_name(value) or BLANK
