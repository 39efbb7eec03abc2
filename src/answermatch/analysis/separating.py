"""From labelled rows to how well each aspect separates the good ones from the bad."""

import logging
from collections.abc import Iterable

from answermatch.errors import InputError
from answermatch.files.columns import MISSING, follow
from answermatch.files.ratings import OwnValues, read_label
from answermatch.files.rows import Row
from answermatch.grader import Grader
from answermatch.records import Item, error
from answermatch.runner.grading import MAX_ERRORS_SHOWN
from answermatch.stats.separation import Separations, SeparationTally

_log = logging.getLogger(__name__)
_USUAL_LABELS = ("label", "tests_pass")


def separate(rows: Iterable[Row], grader: Grader, label: str | None, own: OwnValues) -> Separations:
    tally = SeparationTally()
    for row in rows:
        label = label or next((name for name in _USUAL_LABELS if name in row.fields), None)
        is_good = _label(row, label, own) if label else None
        if is_good is None and not row.problem:
            tally.unlabelled += 1
            continue
        # A test result would decide the verdict, and is often the very label.
        fields = {name: value for name, value in row.fields.items() if name != "tests_pass"}
        verdict = error(row.problem) if row.problem else grader.apply_rules(Item.from_row(fields))
        if verdict.status != "error":
            tally.add(bool(is_good), verdict)
            continue
        tally.errors += 1
        if tally.errors <= MAX_ERRORS_SHOWN:
            _log.warning("%s, line %s: %s", row.source, row.line, verdict.reason)
    found = tally.summary(label or "label", grader.signature)
    if not found.rows and not found.errors:
        raise InputError(f"no row has a value for {found.label}; name the column of labels with --label COLUMN")
    if found.rows and not found.aspects:
        raise InputError("these rows have no aspects of their own; name some with --aspect, or the kind with --kind")
    if found.rows and not (found.good and found.bad):
        _log.warning("every row is labelled %s, so nothing can be separated", "good" if found.good else "bad")
    return found


def _label(row: Row, column: str, own: OwnValues) -> bool | None:
    value = follow(row.fields, column)
    try:
        label = read_label(None if value is MISSING else value, own)
    except ValueError as problem:
        raise InputError(f"{row.source}, line {row.line}: {column}: {problem}") from None
    return None if label is None else label == "correct"
