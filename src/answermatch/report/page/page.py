"""What a command hands to its report. This module is quick to import, since most runs write none."""

import os
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from answermatch.errors import InputError
from answermatch.files.columns import Columns
from answermatch.files.destination import is_standard_output
from answermatch.files.formats import FORMATS
from answermatch.files.sources import StrPath, suffix_of
from answermatch.files.verdicts import GradedRow
from answermatch.files.writer import Writer

if TYPE_CHECKING:
    from answermatch.candidates.summary import Scored
    from answermatch.grader import Grader
    from answermatch.stats.outcomes import Outcome

_DATA_SUFFIXES = frozenset(suffix for format_ in FORMATS for suffix in format_.suffixes) - {""}


class Page:
    """Takes rows and summaries. This one drops them, for a run that wants no report."""

    def add(self, command: str, summary: object) -> None:
        """Show what `answermatch COMMAND --json` prints."""

    def watch(self, rows: Iterable[GradedRow]) -> Iterable[GradedRow]:
        """The same rows, which go into the page as they are consumed."""
        return rows

    def tee(
        self,
        writer: Writer | None,
        command: str = "grade",
        columns: Columns | None = None,
        grader: "Grader | None" = None,
    ) -> Writer | None:
        """A writer of what `command` writes with --out, which also puts those rows into the page.

        `columns` are those that the rows were read with. `select` gives the grader that scored its pools.
        """
        return writer

    def scored(self, pools: "Sequence[Scored | None]") -> None:
        """What `select` counted of each of the pools that it has just written."""

    def compared(self, outcomes: "Sequence[Outcome]") -> None:
        """The run and the slice in which `compare` counted each of the rows that were watched."""


def page_for(path: StrPath | None, inputs: Iterable[str], out: StrPath | None = None) -> AbstractContextManager[Page]:
    """`inputs` and `out` are the command's other files, which the page must not replace."""
    if path is None:
        return nullcontext(Page())
    if is_standard_output(path):
        raise InputError("--report needs a file, such as report.html")
    if out is not None and os.path.realpath(out) == os.path.realpath(path):
        raise InputError(f"--report and --out both name {out}; give each its own file")
    check_name(os.fspath(path), "--report")
    from answermatch.report.page.collector import open_page

    return open_page(os.fspath(path), list(inputs))


def check_name(path: str, flag: str) -> None:
    """`--report a.jsonl b.jsonl` must not turn a file of rows into a page."""
    if suffix_of(path) in _DATA_SUFFIXES:
        raise InputError(f"{flag} {path}: the report is an HTML page; give it a name such as report.html")
