"""From the rows of verdict files to the outcomes that `stats.comparison` compares."""

import logging
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from answermatch.analysis.slices import Slice, slice_names, slice_of, value_of
from answermatch.files.lookup import no_column, short_names
from answermatch.files.ratings import OwnValues, read_label, read_rating
from answermatch.files.verdicts import GradedRow
from answermatch.records import Verdict, error
from answermatch.runner.grading import MAX_ERRORS_SHOWN
from answermatch.stats.names import BLANK, as_name
from answermatch.stats.outcomes import Outcome

_log = logging.getLogger(__name__)
PROTOCOL = "protocol"


def with_plain_verdicts(rows: Iterable[GradedRow], own: OwnValues | None = None) -> Iterator[GradedRow]:
    """Lets a column of labels stand for the verdict, so that another grader's results can be compared."""
    for graded in rows:
        value = graded.row.fields.get("verdict")
        is_ours = value is None or isinstance(value, dict)
        yield graded if is_ours else replace(graded, verdict=_plain_verdict(value, own))


def _plain_verdict(value: object, own: OwnValues | None) -> Verdict:
    try:
        score, status = read_rating(value, own), read_label(value, own)
    except ValueError as problem:
        return error(str(problem))
    if status is None:
        return error("the row holds no verdict")
    return Verdict(status if score in (0, 1) else "undecided", score, "input", "as given")


def gather_outcomes(
    rows: Iterable[GradedRow],
    *,
    by: Sequence[str] = (),
    across: str | None = None,
    merge: bool = False,
    trust_item: bool = False,
) -> list[Outcome]:
    """Each file is a run, unless `merge` makes them one or the column `across` names the runs. `by` makes slices.

    Where a run holds several protocols, they are the runs, since an accuracy over all of them means nothing.
    """
    outcomes: list[Outcome] = []
    protocols: list[str] = []
    slices: list[Slice | None] = []
    columns: dict[str, object] = {}
    unseen = dict.fromkeys(by, "--by") | ({across: "--across"} if across else {})
    errors = 0
    for graded in rows:
        row, verdict = graded.row, graded.verdict
        run = (value_of(row, across) or BLANK) if across else "" if merge else row.source
        outcomes.append(Outcome.of(row.fields, verdict, graded.signature, run=run, trust_item=trust_item))
        protocols.append(sys.intern(as_name(row.fields.get(PROTOCOL)) or BLANK))
        if by:
            slices.append(None if row.problem else slice_of(row, by))
        if unseen:
            unseen = {column: flag for column, flag in unseen.items() if value_of(row, column) is None}
            columns.update(row.given)
        if verdict.status == "error" and (errors := errors + 1) <= MAX_ERRORS_SHOWN:
            _log.warning("%s, line %s: %s", row.source, row.line, row.problem or verdict.reason)
    for column, flag in unseen.items():
        raise no_column(flag, column, columns)
    if by:
        outcomes = _sliced(outcomes, slices)
    runs = list({outcome.run for outcome in outcomes})
    if across:
        names = slice_names((run,) for run in runs)
        return [replace(outcome, run=names[outcome.run,]) for outcome in outcomes]
    if not merge:
        short = short_names(runs)
        outcomes = [replace(outcome, run=short[outcome.run]) for outcome in outcomes]
    return outcomes if PROTOCOL in by else _protocols_apart(outcomes, protocols)


def _sliced(outcomes: Sequence[Outcome], slices: Sequence[Slice | None]) -> list[Outcome]:
    """Files are named within each system, so that old/law.jsonl and new/law.jsonl are one slice."""
    within: defaultdict[object, set[Slice | None]] = defaultdict(set)
    for outcome, each in zip(outcomes, slices, strict=True):
        within[outcome.run, outcome.model].add(each)
    names = {system: slice_names(found) for system, found in within.items()}
    return [
        replace(outcome, group=names[outcome.run, outcome.model].get(each))
        for outcome, each in zip(outcomes, slices, strict=True)
    ]


def _protocols_apart(outcomes: list[Outcome], protocols: Sequence[str]) -> list[Outcome]:
    rows = list(zip(outcomes, protocols, strict=True))
    systems = {(outcome.run, outcome.model, protocol) for outcome, protocol in rows if protocol != BLANK}
    if len(systems) == len({(run, model) for run, model, _ in systems}):
        return outcomes
    _log.info("the rows hold several protocols, so each is ranked apart")
    # The file is part of the name only where nothing else tells two systems apart.
    with_file = len({(model, protocol) for _, model, protocol in systems}) < len(systems)
    return [replace(outcome, run=f"{outcome.run}: {protocol}" if with_file else protocol) for outcome, protocol in rows]
