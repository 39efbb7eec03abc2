"""`protocols` as a function."""

import logging
from typing import TYPE_CHECKING, Unpack

from answermatch.api.files import Input, LabelValues, Reading, Source, is_path, label_input
from answermatch.api.result import Result, Tables, flat
from answermatch.errors import InputError
from answermatch.files.columns import Columns
from answermatch.files.ratings import own_values
from answermatch.files.sources import StrPath
from answermatch.files.verdicts import read_verdicts
from answermatch.multiple_choice.run.side_by_side import SideBySide, Table
from answermatch.multiple_choice.run.trusted import LABEL_FILE_COLUMNS, Trusted, TrustedFile
from answermatch.report.page.page import page_for
from answermatch.report.protocols import print_side_by_side
from answermatch.stats.names import warn_of_twins

if TYPE_CHECKING:
    from rich.console import Console

_log = logging.getLogger(__name__)
_COLUMNS = Columns(required=("verdict", "protocol", "item"), optional=("model", "response"))


class Protocols(Result, SideBySide, frozen=True, dict=True):
    """Each model's protocols side by side."""

    _command = "protocols"

    def _draw(self, console: "Console") -> None:
        print_side_by_side(console, self)

    def _tables(self) -> Tables:
        cells = [(model, *cell) for model, each in self.side_by_side.items() for cell in each.protocols.items()]
        return {"protocols": lambda: (flat(each, model=model, protocol=name) for model, name, each in cells)}


def protocols(
    *sources: Source,
    labels: Source = None,
    trusted: str | None = None,
    label_values: LabelValues = None,
    report: StrPath | None = None,
    **reading: Unpack[Reading],
) -> Protocols:
    """Set the protocols of finished runs side by side: accuracy, agreement, headroom and cost."""
    table, label_files, reading = table_for(labels, trusted, label_values, reading)
    rows, broken = Input(sources, _COLUMNS, reading), 0
    inputs = [*rows.paths, *label_files]
    with page_for(report, inputs) as page:
        for graded in page.watch(read_verdicts(rows)):
            row = graded.row
            if row.fields.get("protocol") and row.fields.get("item") is not None:
                table.add(row.fields, graded.verdict, graded.signature)
            else:
                _log.warning("%s, line %s: %s", row.source, row.line, row.problem or "the row has no protocol or item")
                broken += 1
        summary = table.summary(broken)
        page.add("protocols", summary)
    warn_of_twins(summary.side_by_side)
    return Protocols._of(summary, _inputs=inputs)


def table_for(
    labels: Source, trusted: str | None, values: LabelValues, reading: Reading
) -> tuple[Table, list[str], Reading]:
    """An empty table that knows the trusted labels, their files, and the rest of `reading`."""
    if labels is None:
        return Table(Trusted(trusted, own_values(values)) if trusted else None), [], reading
    if trusted:
        raise InputError("--labels and --trusted both give the trusted labels; give one")
    rows, reading = label_input(labels, reading, LABEL_FILE_COLUMNS)
    name = str(labels) if is_path(labels) else "the labels"
    return Table(TrustedFile(name, rows, own_values(values))), rows.paths, reading
