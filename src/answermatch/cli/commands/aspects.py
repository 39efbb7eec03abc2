import logging
from typing import Annotated, Any

from cyclopts import Parameter

from answermatch.cli import exits
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.structured import StructuredFileOptions
from answermatch.errors import InputError
from answermatch.files.columns import MISSING, follow
from answermatch.files.ratings import read_label
from answermatch.files.rows import Row
from answermatch.records import Item, error
from answermatch.report.separation import print_separations
from answermatch.runner.grading import MAX_ERRORS_SHOWN
from answermatch.stats.separation import SeparationTally

_log = logging.getLogger(__name__)
_USUAL_LABELS = ("label", "tests_pass")


def aspects(
    *files: InputFile,
    label: Annotated[str | None, Parameter(metavar="COLUMN")] = None,
    reading: InputOptions = InputOptions(),
    grading: GradingOptions = GradingOptions(),
    structured: StructuredFileOptions = StructuredFileOptions(),
    output: SummaryOptions = SummaryOptions(),
) -> int:
    """Measure how well each aspect of an answer separates good responses from bad ones.

    With no --aspect, it measures every field, every stage of a tool call, or the built-in aspects of code and patches.

    Parameters
    ----------
    files
        Rows with a response, a reference and a label.
    label
        The column that says whether a response is good. By default `label`, or else `tests_pass`.
    """
    grader, tally = grading.grader(**structured.settings()), SeparationTally()
    for row in structured.reader(reading, files):
        label = label or next((name for name in _USUAL_LABELS if name in row.fields), None)
        is_good = _label(row, label) if label else None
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
    output.show(found, lambda console: print_separations(console, found))
    return exits.SOME_ERRORS if found.errors else exits.DONE


def _label(row: Row, column: str) -> bool | None:
    value: Any = follow(row.fields, column)
    try:
        label = read_label(None if value is MISSING else value)
    except ValueError as problem:
        raise InputError(f"{row.source}, line {row.line}: {column}: {problem}") from None
    return None if label is None else label == "correct"
