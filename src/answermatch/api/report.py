"""`report` as a function."""

import logging
import os
from collections.abc import Sequence
from typing import Unpack

from msgspec import Struct, field
from rich.console import Console, Group

from answermatch.api.files import Input, LabelValues, Reading, Source, load_labels
from answermatch.api.result import Result
from answermatch.errors import InputError
from answermatch.files.sources import StrPath
from answermatch.files.verdicts import VERDICT_COLUMNS, read_verdicts
from answermatch.report.page.collector import open_page
from answermatch.report.page.page import check_name
from answermatch.report.page.saved import read_summary
from answermatch.report.summary import headline, labels_view
from answermatch.report.terminal import plain, rows_of
from answermatch.stats.names import warn_of_twins

_log = logging.getLogger(__name__)


class _Written(Struct, frozen=True, omit_defaults=True):
    path: str = field(name="report")
    rows: int
    rows_in_page: int
    errors: int
    accuracy: float | None = None
    """Only where labels were given, as are the next two."""
    interval: tuple[float, float] | None = None
    accuracy_range: tuple[float, float] | None = None


class Written(Result, _Written, frozen=True, dict=True):
    """The page that `write_report` wrote."""

    _command = "report"

    def _draw(self, console: Console) -> None:
        figures = vars(self)["_figures"]
        if "labels" in figures.sections:
            console.print(Group(headline(figures), labels_view(figures.sections["labels"])))
        console.print(plain(f"Wrote {self.path}", limit=2000), soft_wrap=True)


def write_report(
    *sources: Source,
    out: StrPath = "report.html",
    summaries: Sequence[Result | StrPath] = (),
    labels: Source = None,
    label_values: LabelValues = None,
    seed: int = 0,
    **reading: Unpack[Reading],
) -> Written:
    """Write one HTML page from verdicts and further `summaries`: results, or files of what --json printed."""
    if not 0 <= seed < 2**32:
        raise InputError(f"--seed must be from 0 to {2**32 - 1}, not {seed}")
    check_name(path := os.fspath(out), "--out")
    known, label_files, reading = load_labels(labels, label_values, reading)
    rows = Input(sources, VERDICT_COLUMNS, reading) if sources or not summaries else None
    saved = [os.fspath(each) for each in summaries if not isinstance(each, Result)]
    with open_page(path, [*(rows.paths if rows else ()), *saved, *label_files], seed) as page:
        for each in summaries:
            page.add(*((each._command, each) if isinstance(each, Result) else read_summary(os.fspath(each))))
        graded = read_verdicts(rows or ())
        for row in known.applied(graded) if known else graded:
            page.add_row(row)
        if known:
            page.figures.sections["labels"] = known.account()
    figures = page.figures
    warn_of_twins(figures.models)
    if figures.errors:
        _log.warning("errors in %s; the page gives the reasons", rows_of(figures.errors))
    shares = (figures.accuracy, figures.interval, figures.accuracy_range) if known else ()
    return Written._of(_Written(path, page.sample.total, len(page.sample), figures.errors, *shares), _figures=figures)
