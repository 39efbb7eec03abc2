"""Gathering a run's rows and summaries, and writing the page when the run ends."""

import dataclasses
import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from answermatch.analysis.accounting import Accounting
from answermatch.files import jsontext
from answermatch.files.destination import open_destination
from answermatch.files.lookup import short_names
from answermatch.files.rows import Binder
from answermatch.files.sources import STANDARD_STREAM
from answermatch.files.verdicts import VERDICT_COLUMNS, GradedRow, read_verdicts
from answermatch.files.writer import Writer
from answermatch.report.page.document import write_document
from answermatch.report.page.page import Page
from answermatch.report.page.panels import Panel, panels_for
from answermatch.report.page.rows import Sample
from answermatch.stats.comparison import compare
from answermatch.stats.names import as_name
from answermatch.stats.outcomes import Outcome
from answermatch.stats.summary import Summary
from answermatch.stats.tally import Tally

_log = logging.getLogger(__name__)
# Every pair is tested, so the work grows with the square.
MAX_MODELS_COMPARED = 100


class Collector(Page):
    def __init__(self, seed: int = 0) -> None:
        self.sample = Sample(seed)
        self._summaries: list[tuple[str, Any]] = []
        self._accounts = Accounting()
        self._tally = self._accounts.tally()
        self._runs: defaultdict[str, Tally] = defaultdict(Tally)
        self._outcomes: list[Outcome] = []

    def add(self, command: str, summary: object) -> None:
        self._summaries.append((command, jsontext.decode(jsontext.encode(summary))))

    def watch(self, rows: Iterable[GradedRow]) -> Iterator[GradedRow]:
        for graded in rows:
            self.add_row(graded)
            yield graded

    def tee(self, writer: Writer | None) -> Writer:
        def write_lines(lines: bytes) -> None:
            if writer:
                writer.write_lines(lines)
            # Read as a verdict file is, so that `estimate` finds the verdicts that the labels were drawn from.
            if records := [jsontext.decode(line) for line in lines.splitlines()]:
                binder = Binder.for_sample("", VERDICT_COLUMNS, records, cells=False)
                for graded in read_verdicts(binder.bind(0, record) for record in records):
                    self.add_row(graded)

        return dataclasses.replace(writer, write_lines=write_lines) if writer else Writer(write_lines)

    def add_row(self, graded: GradedRow) -> None:
        fields = graded.row.fields
        run = as_name(fields.get("protocol")) or graded.row.source
        self.sample.add(graded, run)
        self._accounts.count(self._tally, graded.row, graded.verdict)
        self._runs[run].add({}, graded.verdict)
        self._outcomes.append(Outcome.of(fields, graded.verdict, graded.signature, run=run))

    @cached_property
    def figures(self) -> Summary:
        """Ask for these only once every row is in."""
        signatures = dict.fromkeys(outcome.signature for outcome in self._outcomes if outcome.signature)
        return self._accounts.summary(self._tally, " and ".join(signatures))

    def panels(self) -> list[Panel]:
        """Where the command did not, this adds what `grade` and `compare` would say of the rows."""
        given = {command for command, _ in self._summaries}
        names = short_names(list(self._runs))
        if self._outcomes and "grade" not in given:
            self.add("grade", self.figures)
        if not given & {"compare", "run", "protocols"}:
            self._compare(names)
        return panels_for(self._summaries, {names[run]: tally.summary("") for run, tally in self._runs.items()})

    def _compare(self, names: Mapping[str, str]) -> None:
        systems = {(outcome.run, outcome.model) for outcome in self._outcomes if outcome.status != "error"}
        if len(systems) > MAX_MODELS_COMPARED:
            _log.info("the page has no leaderboard for %d models; `compare --report` makes one", len(systems))
        elif len(systems) > 1:
            self.add("compare", compare(replace(outcome, run=names[outcome.run]) for outcome in self._outcomes))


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
        write_document(file, sources, page.panels(), sample)
