"""Gathering a run's rows and summaries, and writing the page when the run ends."""

import dataclasses
import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from answermatch.candidates.summary import Scored
from answermatch.files import jsontext
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.files.destination import open_destination
from answermatch.files.rows import Binder, Row
from answermatch.files.sources import STANDARD_STREAM
from answermatch.files.verdicts import VERDICT_COLUMNS, GradedRow, read_verdicts
from answermatch.files.writer import Writer
from answermatch.grader import Grader
from answermatch.records import error
from answermatch.report.page import ungraded
from answermatch.report.page.contents import Contents
from answermatch.report.page.document import write_document
from answermatch.report.page.graded import Graded
from answermatch.report.page.links import Links
from answermatch.report.page.page import Page
from answermatch.report.page.panels import Panel, panels_for
from answermatch.report.page.pools import pool_entries
from answermatch.report.page.records import Entry
from answermatch.report.page.rows import Sample
from answermatch.stats.outcomes import Outcome
from answermatch.stats.summary import Summary

_log = logging.getLogger(__name__)
_NO_VERDICT = error("not a graded row")
_TOLD_AS = {"audit": ungraded.audited, "convert": ungraded.converted, "agree": ungraded.disputed}
# What each command's rows are called, and what stands beside the reference.
_TITLES = {
    "grade": ("Rows", "Answer read"),
    "select": ("Pools", "Picked"),
    "audit": ("Held-out questions", "The classifier's pick"),
    "convert": ("Questions", None),
    "agree": ("Disagreements", "Answer read"),
}


class Collector(Page):
    def __init__(self, seed: int = 0) -> None:
        self.sample = Sample(seed)
        self._summaries: list[tuple[str, Any]] = []
        self._graded = Graded(self.sample)
        self._command, self._grader = "grade", Grader()
        self._columns: Columns | None = None
        self._scored: list[Scored | None] = []
        self._alike: dict[Scored | None, Scored | None] = {}

    def add(self, command: str, summary: object) -> None:
        self._summaries.append((command, jsontext.decode(jsontext.encode(summary))))

    def watch(self, rows: Iterable[GradedRow]) -> Iterator[GradedRow]:
        for graded in rows:
            self.add_row(graded)
            yield graded

    def tee(
        self,
        writer: Writer | None,
        command: str = "grade",
        columns: Columns | None = None,
        grader: Grader | None = None,
    ) -> Writer | None:
        if command not in _TITLES:
            return writer
        self._command, self._columns, self._grader = command, columns, grader or self._grader

        def write_lines(lines: bytes) -> None:
            if writer:
                writer.write_lines(lines)
            records = [jsontext.decode(line) for line in lines.splitlines()]
            if command != "grade":
                for record in records:
                    self.sample.add(GradedRow(Row(record, record, "", 0, {}), _NO_VERDICT, None))
            elif records:
                # Read as a verdict file is, so that `estimate` finds the verdicts that the labels were drawn from.
                binder = Binder.for_sample("", VERDICT_COLUMNS, records, cells=False)
                for graded in read_verdicts(binder.bind(0, record) for record in records):
                    self.add_row(graded)

        return dataclasses.replace(writer, write_lines=write_lines) if writer else Writer(write_lines)

    def scored(self, pools: Sequence[Scored | None]) -> None:
        # Most pools are alike in this, and then share one object.
        self._scored += (self._alike.setdefault(pool, pool) for pool in pools)

    def compared(self, outcomes: Sequence[Outcome]) -> None:
        self._graded.compared = outcomes

    def add_row(self, graded: GradedRow) -> None:
        self._graded.add(graded)

    @property
    def figures(self) -> Summary:
        """Ask for these only once every row is in."""
        return self._graded.figures

    def finish(self) -> tuple[list[Panel], Contents]:
        title, answer_title = _TITLES[self._command]
        facts: dict[str, Any] = {"title": title, "answer_title": answer_title, "has_verdicts": bool(self._graded)}
        is_sampled, own = len(self.sample) < self.sample.total, {}
        if self._graded:
            self._add_missing_summaries()
            summary = self._summary("grade")
            entries, questions = self._graded.entries(summary.get("sliced_by") or (), bool(summary.get("confidence")))
            facts, own = facts | self._graded.facts(), self._graded.own_figures()
        else:
            entries, questions = self._ungraded(), None
        links = Links(entries, is_sampled, questions)
        return panels_for(self._summaries, links, own), Contents(self.sample, entries, links, facts)

    def _add_missing_summaries(self) -> None:
        """What `grade` and `compare` would say of the rows, where the command did not."""
        given = {command for command, _ in self._summaries}
        if "grade" not in given:
            # To `compare`, the files are runs and not slices.
            self.add("grade", _unsliced(self.figures) if "compare" in given else self.figures)
        if not given & {"compare", "run", "protocols"} and (comparison := self._graded.comparison()):
            self.add("compare", comparison)

    def _summary(self, wanted: str) -> Any:
        return next(summary for command, summary in self._summaries if command == wanted)

    def _ungraded(self) -> list[Entry]:
        rows = [kept.graded.row for kept in self.sample.in_order()]
        if self._command in ("select", "agree"):  # these write each row under the user's own column names
            rows = list(ungraded.bound(rows, self._columns or Columns(optional=ITEM_COLUMNS.wanted)))
        if self._command != "select":
            return [_TOLD_AS[self._command](row) for row in rows]
        scored = [self._scored[kept.number - 1] for kept in self.sample.in_order()]
        return pool_entries(rows, scored, self._grader, self._summary("select")["kind"])


def _unsliced(summary: Summary) -> Summary:
    models = {name: replace(figures, slices={}) for name, figures in summary.models.items()}
    return replace(summary, slices={}, sliced_by=[], models=models)


@contextmanager
def open_page(path: str, inputs: Sequence[str], seed: int = 0) -> Iterator[Collector]:
    """The page replaces `path` only if the block ends without an exception."""
    with open_destination(path, inputs) as file:
        page = Collector(seed)
        yield page
        sample = page.sample
        if len(sample) < sample.total:
            _log.info("the page holds a random sample of %s of the %s rows", f"{len(sample):,}", f"{sample.total:,}")
        # Pages get passed on, so they do not name the folders.
        sources = [os.path.basename(source) for source in inputs if source != STANDARD_STREAM]
        write_document(file, sources, *page.finish())
