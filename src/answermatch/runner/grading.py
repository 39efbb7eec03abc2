"""Grading a stream of batches: rules in the engine's workers, the rest in this process."""

import dataclasses
import logging
import pickle
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Protocol

from msgspec.structs import astuple, replace

from answermatch.files import jsontext
from answermatch.files.reader import Batch
from answermatch.files.rows import Row
from answermatch.files.verdicts import encode_verdict
from answermatch.files.writer import Writer
from answermatch.grader import Grader
from answermatch.records import Item, Status, Verdict, error
from answermatch.runner.engines import Engine, Processes
from answermatch.runner.fingerprint import key_of
from answermatch.runner.journal import open_journal
from answermatch.runner.samples import one_row_a_sample
from answermatch.stats.summary import Summary
from answermatch.stats.tally import Tally

_log = logging.getLogger(__name__)
MAX_ERRORS_SHOWN = 10
_SLOW_ROWS_AT_A_TIME = 4


class Accounts:
    """How graded rows are counted. It is used in worker processes, so it must be picklable."""

    def tally(self) -> Tally:
        return Tally()

    def count(self, tally: Tally, row: Row, verdict: Verdict) -> None:
        tally.add(row.fields, verdict)

    def summary(self, tally: Tally, signature: str) -> Summary:
        return tally.summary(signature)


class Overruling(Protocol):
    """Has the last word on some rows, which then need no model."""

    def covers(self, row: Row) -> bool:
        """Called in any process."""

    def decide(self, row: Row, verdict: Verdict) -> Verdict:
        """Called in the main process, in the order of the rows."""


_Held = list[tuple[int, Row, Verdict]]


@dataclass(slots=True)
class GradedBatch:
    tally: Tally
    progress: float | None
    lines: list[bytes] = field(default_factory=list)
    """One line of the verdict file for each row; empty for a held row, or where no file is wanted."""
    held: _Held = field(default_factory=list)
    """The rows that wait for `Grader.settle`, each with its place in `lines`."""
    overruled: _Held = field(default_factory=list)
    saved: list[bytes] = field(default_factory=list)
    """Each row's verdict for the journal, where a file is wanted. An error is left empty, and so is tried again."""
    errors: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class GradingJob:
    """The two halves of grading a batch. A worker finishes all it can, because the main process does not scale."""

    grader: Grader
    encode: bool = True
    accounts: Accounts = field(default_factory=Accounts)
    hold: Collection[Status] = ()
    labels: Overruling | None = None

    def apply_rules(self, task: tuple[Batch, bytes | None]) -> GradedBatch:
        """Takes a batch, and the verdicts that an interrupted run saved for it."""
        batch, saved = task
        rows = list(one_row_a_sample(batch.rows(), self.grader.kind))
        known = saved.split(b"\n") if saved else [b""] * len(rows)
        graded = GradedBatch(self.accounts.tally(), batch.progress, [b""] * len(rows), saved=known)
        apply_rules, signature = self.grader.apply_rules, self.grader.signature
        for index, row in enumerate(rows):
            if known[index]:
                verdict = _restored(known[index])
            elif row.problem:
                verdict = error(f"line {row.line}: {row.problem}")
            else:
                verdict = apply_rules(Item.from_row(row.fields))
            if self.labels and self.labels.covers(row):
                graded.overruled.append((index, row, verdict))
            elif verdict.status in self.hold and not (known[index] or row.problem):
                graded.held.append((index, row, verdict))
            else:
                self._record(graded, index, row, verdict, signature)
        return graded

    def settle_together(self, results: Iterable[GradedBatch]) -> Iterator[GradedBatch]:
        """For a matcher that chooses among all of a run's rows. The finished rows wait in a file."""
        waiting = []
        with tempfile.TemporaryFile() as spool:
            for graded in results:
                pickle.dump((graded.lines, graded.saved), spool)
                waiting.append(dataclasses.replace(graded, lines=[], saved=[]))
            verdicts = iter(self._settled([each for graded in waiting for each in graded.held]))
            spool.seek(0)
            for graded in waiting:
                lines, saved = pickle.load(spool)
                whole = dataclasses.replace(graded, lines=lines, saved=saved)
                self._release(whole, verdicts)
                yield whole

    def _settled(self, held: _Held) -> list[Verdict]:
        return self.grader.settle([Item.from_row(row.fields) for _, row, _ in held], [each for _, _, each in held])

    def _release(self, graded: GradedBatch, verdicts: Iterator[Verdict]) -> None:
        signature = self.grader.signature
        for index, row, _ in graded.held:
            self._record(graded, index, row, next(verdicts), signature)
        graded.held = []

    def settle(self, graded: GradedBatch) -> None:
        signature = self.grader.signature
        if graded.held:
            self._release(graded, iter(self._settled(graded.held)))
        for index, row, verdict in graded.overruled:
            assert self.labels is not None
            # A label is not saved, since the run that resumes may have others.
            saved = graded.saved[index]
            self._record(graded, index, row, self.labels.decide(row, verdict), signature)
            graded.saved[index] = saved

    def _record(self, graded: GradedBatch, index: int, row: Row, verdict: Verdict, signature: str) -> None:
        self.accounts.count(graded.tally, row, verdict)
        if verdict.status == "error" and len(graded.errors) < MAX_ERRORS_SHOWN:
            graded.errors.append(f"{row.source}, line {row.line}: {row.problem or verdict.reason}")
        if self.encode:
            graded.lines[index] = encode_verdict(row, verdict, signature)
            graded.saved[index] = b"" if verdict.status == "error" else jsontext.encode(astuple(verdict))


def _restored(saved: bytes) -> Verdict:
    verdict = Verdict(*jsontext.decode(saved))
    return replace(verdict, span=(verdict.span[0], verdict.span[1])) if verdict.span else verdict


def _in_pieces(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Where a row takes up to seconds, a whole batch would keep the other workers idle, and be much to lose."""
    for batch in batches:
        records = list(batch.chunk)
        for start in range(0, len(records), _SLOW_ROWS_AT_A_TIME):
            yield dataclasses.replace(batch, chunk=records[start : start + _SLOW_ROWS_AT_A_TIME])


def grade_batches(
    batches: Iterable[Batch],
    grader: Grader,
    writer: Writer | None = None,
    *,
    engine: Engine | None = None,
    accounts: Accounts | None = None,
    labels: Overruling | None = None,
    hold: Collection[Status] | None = None,
    on_progress: Callable[[int, float | None], None] | None = None,
) -> Summary:
    """Grade every row, write the verdicts in order, and log the first errors with their line numbers.

    Rows whose status is in `hold` go through `grader.settle`: by default, those that its matcher wants.
    `on_progress` gets the rows and the share done. A run that was writing the same file resumes.
    """
    if hold is None:
        hold = getattr(getattr(grader, "matcher", None), "holds", ())
    if grader.run_tests:
        batches = _in_pieces(batches)
    job = GradingJob(grader, writer is not None, accounts or Accounts(), hold or (), labels)
    total = job.accounts.tally()
    rows = shown = 0
    # Rows from a journal would be missing from the choice. The model's cache makes such a run cheap to repeat.
    is_at_once = getattr(getattr(grader, "matcher", None), "needs_all_rows", False)
    with (
        open_journal(None if is_at_once else writer, key_of(grader) if writer and writer.path else "") as journal,
        closing((engine or Processes()).map(job.apply_rules, journal.pair(batches))) as results,
    ):
        for graded in job.settle_together(results) if is_at_once else results:
            job.settle(graded)
            journal.record(b"\n".join(graded.saved))
            if writer:
                writer.write_lines(b"".join(graded.lines))
            total.merge(graded.tally)
            for message in graded.errors[: MAX_ERRORS_SHOWN - shown]:
                _log.warning("%s", message)
                shown += 1
            rows += len(graded.lines)
            if on_progress:
                on_progress(rows, graded.progress)
    summary = job.accounts.summary(total, grader.signature)
    if summary.errors > shown:
        _log.warning("%s more rows are errors; each verdict gives its reason", f"{summary.errors - shown:,}")
    return summary
