"""Grading a stream of batches: rules in the engine's workers, the rest in this process."""

import logging
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from answermatch.files.reader import Batch
from answermatch.files.rows import Row
from answermatch.files.verdicts import encode_verdict
from answermatch.files.writer import Writer
from answermatch.grader import Grader
from answermatch.records import Item, Status, Verdict, error
from answermatch.runner.engines import Engine, Processes
from answermatch.stats.tally import Section, Summary, Tally

_log = logging.getLogger(__name__)
MAX_ERRORS_SHOWN = 10
UNDECIDED: tuple[Status, ...] = ("undecided",)


@dataclass(slots=True)
class GradedBatch:
    tally: Tally
    progress: float | None
    lines: list[bytes] = field(default_factory=list)
    """One line of the verdict file for each row; empty for a held row, or where no file is wanted."""
    held: list[tuple[int, Row, Verdict]] = field(default_factory=list)
    """The rows that wait for `Grader.settle`, each with its place in `lines`."""
    errors: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class GradingJob:
    """The two halves of grading a batch. A worker finishes all it can, because the main process does not scale."""

    grader: Grader
    encode: bool = True
    sections: Sequence[Callable[[], Section]] = ()
    hold: Collection[Status] = UNDECIDED

    def apply_rules(self, batch: Batch) -> GradedBatch:
        graded = GradedBatch(Tally(self.sections), batch.progress)
        apply_rules, signature = self.grader.apply_rules, self.grader.signature
        for index, row in enumerate(batch.rows()):
            if row.problem:
                graded.lines.append(self._record(graded, row, error(f"line {row.line}: {row.problem}"), signature))
            elif (verdict := apply_rules(Item.from_row(row.fields))).status in self.hold:
                graded.held.append((index, row, verdict))
                graded.lines.append(b"")
            else:
                graded.lines.append(self._record(graded, row, verdict, signature))
        return graded

    def settle(self, graded: GradedBatch) -> None:
        held, graded.held = graded.held, []
        items = [Item.from_row(row.fields) for _, row, _ in held]
        verdicts = self.grader.settle(items, [verdict for _, _, verdict in held])
        signature = self.grader.signature
        for (index, row, _), verdict in zip(held, verdicts, strict=True):
            graded.lines[index] = self._record(graded, row, verdict, signature)

    def _record(self, graded: GradedBatch, row: Row, verdict: Verdict, signature: str) -> bytes:
        graded.tally.add(row.fields, verdict)
        if verdict.status == "error" and len(graded.errors) < MAX_ERRORS_SHOWN:
            graded.errors.append(f"{row.source}, line {row.line}: {row.problem or verdict.reason}")
        return encode_verdict(row, verdict, signature) if self.encode else b""


def grade_batches(
    batches: Iterable[Batch],
    grader: Grader,
    writer: Writer | None = None,
    *,
    engine: Engine | None = None,
    sections: Sequence[Callable[[], Section]] = (),
    hold: Collection[Status] = UNDECIDED,
    on_progress: Callable[[int, float | None], None] | None = None,
) -> Summary:
    """Grade every row, write the verdicts in order, and log the first errors with their line numbers.

    Rows whose status is in `hold` go through `grader.settle`. `on_progress` gets the rows and the share done.
    """
    job = GradingJob(grader, writer is not None, sections, hold)
    total = Tally(sections)
    rows = shown = 0
    with closing((engine or Processes()).map(job.apply_rules, batches)) as results:
        for graded in results:
            job.settle(graded)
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
