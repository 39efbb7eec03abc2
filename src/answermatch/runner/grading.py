"""Grading a stream of batches: rules in the engine's workers, the rest in this process."""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from msgspec.structs import astuple, replace

from answermatch.files import jsontext
from answermatch.files.reader import Batch
from answermatch.files.rows import Row
from answermatch.files.verdicts import encode_verdict
from answermatch.files.writer import Writer
from answermatch.grader import Grader
from answermatch.records import Item, Status, Verdict, error
from answermatch.runner.engines import Engine, Processes
from answermatch.runner.journal import open_journal
from answermatch.stats.summary import Summary
from answermatch.stats.tally import Section, Tally

_log = logging.getLogger(__name__)
MAX_ERRORS_SHOWN = 10


@dataclass(slots=True)
class GradedBatch:
    tally: Tally
    progress: float | None
    lines: list[bytes] = field(default_factory=list)
    """One line of the verdict file for each row; empty for a held row, or where no file is wanted."""
    held: list[tuple[int, Row, Verdict]] = field(default_factory=list)
    """The rows that wait for `Grader.settle`, each with its place in `lines`."""
    saved: list[bytes] = field(default_factory=list)
    """Each row's verdict for the journal, where a file is wanted. An error is left empty, and so is tried again."""
    errors: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class GradingJob:
    """The two halves of grading a batch. A worker finishes all it can, because the main process does not scale."""

    grader: Grader
    encode: bool = True
    sections: Sequence[Callable[[], Section]] = ()
    hold: Collection[Status] = ()

    def apply_rules(self, task: tuple[Batch, bytes | None]) -> GradedBatch:
        """Takes a batch, and the verdicts that an interrupted run saved for it."""
        batch, saved = task
        rows = batch.rows()
        known = saved.split(b"\n") if saved else [b""] * len(rows)
        graded = GradedBatch(Tally(self.sections), batch.progress, [b""] * len(rows), saved=known)
        apply_rules, signature = self.grader.apply_rules, self.grader.signature
        for index, row in enumerate(rows):
            if known[index]:
                verdict = _restored(known[index])
            elif row.problem:
                verdict = error(f"line {row.line}: {row.problem}")
            elif (verdict := apply_rules(Item.from_row(row.fields))).status in self.hold:
                graded.held.append((index, row, verdict))
                continue
            self._record(graded, index, row, verdict, signature)
        return graded

    def settle(self, graded: GradedBatch) -> None:
        held, graded.held = graded.held, []
        if not held:
            return
        items = [Item.from_row(row.fields) for _, row, _ in held]
        verdicts = self.grader.settle(items, [verdict for _, _, verdict in held])
        signature = self.grader.signature
        for (index, row, _), verdict in zip(held, verdicts, strict=True):
            self._record(graded, index, row, verdict, signature)

    def _record(self, graded: GradedBatch, index: int, row: Row, verdict: Verdict, signature: str) -> None:
        graded.tally.add(row.fields, verdict)
        if verdict.status == "error" and len(graded.errors) < MAX_ERRORS_SHOWN:
            graded.errors.append(f"{row.source}, line {row.line}: {row.problem or verdict.reason}")
        if self.encode:
            graded.lines[index] = encode_verdict(row, verdict, signature)
            graded.saved[index] = b"" if verdict.status == "error" else jsontext.encode(astuple(verdict))


def _restored(saved: bytes) -> Verdict:
    verdict = Verdict(*jsontext.decode(saved))
    return replace(verdict, span=(verdict.span[0], verdict.span[1])) if verdict.span else verdict


def grade_batches(
    batches: Iterable[Batch],
    grader: Grader,
    writer: Writer | None = None,
    *,
    engine: Engine | None = None,
    sections: Sequence[Callable[[], Section]] = (),
    hold: Collection[Status] | None = None,
    on_progress: Callable[[int, float | None], None] | None = None,
) -> Summary:
    """Grade every row, write the verdicts in order, and log the first errors with their line numbers.

    Rows whose status is in `hold` go through `grader.settle`: by default, those that its matcher wants.
    `on_progress` gets the rows and the share done. A run that was writing the same file resumes.
    """
    if hold is None:
        hold = getattr(getattr(grader, "matcher", None), "holds", ())
    job = GradingJob(grader, writer is not None, sections, hold or ())
    total = Tally(sections)
    rows = shown = 0
    with (
        open_journal(writer, grader.signature) as journal,
        closing((engine or Processes()).map(job.apply_rules, journal.pair(batches))) as results,
    ):
        for graded in results:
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
    summary = total.summary(grader.signature)
    if summary.errors > shown:
        _log.warning("%s more rows are errors; each verdict gives its reason", f"{summary.errors - shown:,}")
    return summary
