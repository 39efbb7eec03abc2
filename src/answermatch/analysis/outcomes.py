"""From the rows of verdict files to the outcomes that `stats.comparison` compares."""

import logging
import sys
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from answermatch.files.columns import MISSING
from answermatch.files.lookup import cell, no_column, short_names
from answermatch.files.ratings import read_rating
from answermatch.files.rows import Row
from answermatch.files.verdicts import GradedRow
from answermatch.records import Verdict, error
from answermatch.runner.grading import MAX_ERRORS_SHOWN
from answermatch.stats.names import as_name
from answermatch.stats.outcomes import Outcome

_log = logging.getLogger(__name__)
BLANK = "(blank)"
PROTOCOL = "protocol"


def with_plain_verdicts(rows: Iterable[GradedRow]) -> Iterator[GradedRow]:
    """Lets a column of labels stand for the verdict, so that another grader's results can be compared."""
    for graded in rows:
        value = graded.row.fields.get("verdict")
        yield graded if value is None or isinstance(value, dict) else replace(graded, verdict=_plain_verdict(value))


def _plain_verdict(value: object) -> Verdict:
    try:
        score = read_rating(value)
    except ValueError as problem:
        return error(str(problem))
    if score is None:
        return error("the row holds no verdict")
    return Verdict("correct" if score == 1 else "undecided" if score else "incorrect", score, "input", "as given")


def gather_outcomes(
    rows: Iterable[GradedRow], *, by: str | None = None, across: str | None = None, merge: bool = False
) -> list[Outcome]:
    """Each file is a run, unless `merge` makes them one or the column `across` names the runs. `by` makes slices.

    Where a run holds several protocols, they are the runs, since an accuracy over all of them means nothing.
    """
    outcomes: list[Outcome] = []
    protocols: list[str] = []
    columns: dict[str, object] = {}
    errors = 0
    for graded in rows:
        row, verdict = graded.row, graded.verdict
        run = _value(row, across) if across else "" if merge else row.source
        group = _value(row, by) if by and not row.problem else None
        outcomes.append(Outcome.of(row.fields, verdict, graded.signature, run=run, group=group))
        protocols.append(sys.intern(as_name(row.fields.get(PROTOCOL)) or BLANK))
        if len(outcomes) <= 100:
            columns.update(row.given)
        if verdict.status == "error" and (errors := errors + 1) <= MAX_ERRORS_SHOWN:
            _log.warning("%s, line %s: %s", row.source, row.line, row.problem or verdict.reason)
    if by and all(outcome.group in (BLANK, None) for outcome in outcomes):
        raise no_column("--by", by, columns)
    if across and all(outcome.run == BLANK for outcome in outcomes):
        raise no_column("--across", across, columns)
    if across:
        return outcomes
    if not merge:
        names = short_names(list({outcome.run for outcome in outcomes}))
        outcomes = [replace(outcome, run=names[outcome.run]) for outcome in outcomes]
    return outcomes if by == PROTOCOL else _protocols_apart(outcomes, protocols)


def _protocols_apart(outcomes: list[Outcome], protocols: Sequence[str]) -> list[Outcome]:
    rows = list(zip(outcomes, protocols, strict=True))
    systems = {(outcome.run, outcome.model, protocol) for outcome, protocol in rows if protocol != BLANK}
    if len(systems) == len({(run, model) for run, model, _ in systems}):
        return outcomes
    _log.info("the rows hold several protocols, so each is ranked apart")
    # The file is part of the name only where nothing else tells two systems apart.
    with_file = len({(model, protocol) for _, model, protocol in systems}) < len(systems)
    return [replace(outcome, run=f"{outcome.run}: {protocol}" if with_file else protocol) for outcome, protocol in rows]


def _value(row: Row, column: str) -> str:
    value = cell(row, column)
    return BLANK if value is MISSING else as_name(value) or BLANK
