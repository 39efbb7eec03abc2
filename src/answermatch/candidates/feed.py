"""A file's rows in parts, on any engine, with the input hashed, the output in order and the errors counted."""

import hashlib
import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby, islice, starmap
from typing import Any, Protocol, TypeVar

from answermatch.candidates.pool import Mode
from answermatch.candidates.pooling import pooled
from answermatch.files import jsontext
from answermatch.files.reader import Batch
from answermatch.files.rows import Row
from answermatch.files.writer import Writer
from answermatch.models.cached import NOT_SENT
from answermatch.runner.engines import Engine
from answermatch.runner.grading import MAX_ERRORS_SHOWN
from answermatch.runner.journal import open_journal

_log = logging.getLogger(__name__)
Figures = TypeVar("Figures")
_ROWS_FOR_A_MODEL = 200
"""Enough to keep a model server busy."""
_ROWS_TO_TELL_THE_MODE = 200


@dataclass(slots=True)
class Part:
    """What some consecutive rows came to, apart from their figures."""

    wants_lines: bool
    locked: Mapping[str, Mode | None]
    """The answer mode of each file that the rows come from."""
    saved: bytes | None = None
    """What an interrupted run kept for these rows, and afterwards what this run keeps."""
    lines: list[bytes] = field(default_factory=list)
    digests: list[bytes] = field(default_factory=list)
    kinds: Counter[Mode] = field(default_factory=Counter)
    problems: list[str] = field(default_factory=list)
    scored: list[Any] = field(default_factory=list)
    """Beside each line of `select`, all that its pool adds to the summary."""
    progress: float | None = None

    def write(self, row: Mapping[str, Any]) -> None:
        if self.wants_lines:
            self.lines.append(jsontext.encode(row) + b"\n")

    def fail(self, row: Row, reason: str) -> None:
        if reason != NOT_SENT:
            self.problems.append(f"{row.source}, line {row.line}: {reason}")


Work = Callable[[Sequence[Row], Part], Figures]


def _on_rows(work: Work[Figures], rows: Sequence[Row], part: Part) -> tuple[Part, Figures]:
    part.digests = [hashlib.sha256(jsontext.encode(row.given)).digest() for row in rows]
    return part, work(rows, part)


def _on_batch(work: Work[Figures], task: tuple[Batch, Part]) -> tuple[Part, Figures]:
    return _on_rows(work, task[0].rows(), task[1])


class Batched(Protocol):
    def batches(self) -> Iterator[Batch]: ...


class Feed:
    """Good for one run over its reader."""

    def __init__(
        self,
        reader: Batched,
        writer: Writer | None = None,
        on_progress: Callable[[int, float | None], None] | None = None,
        on_scored: Callable[[list[Any]], None] | None = None,
    ) -> None:
        self._on_scored = on_scored
        self.rows = self.errors = 0
        self._kinds: Counter[Mode] = Counter()
        self._batches, self._writer, self._on_progress = pooled(reader.batches()), writer, on_progress
        self._locked: dict[str, Mode | None] = {}
        self._hash = hashlib.sha256()

    @property
    def input_hash(self) -> str:
        return f"sha256:{self._hash.hexdigest()}"

    @property
    def kind(self) -> str:
        return ", ".join(kind for kind, _ in self._kinds.most_common())

    def lock_modes(self, tell: Callable[[Sequence[Row]], Mode | None]) -> None:
        """Each file is a benchmark, whose answer mode `tell` finds from its first rows. Call it before `run`."""
        self._batches = self._looking_ahead(self._batches, tell)

    def _looking_ahead(self, batches: Iterator[Batch], tell: Callable[[Sequence[Row]], Mode | None]) -> Iterator[Batch]:
        for source, own in groupby(batches, lambda batch: batch.binder.source):
            seen: list[Batch] = []
            rows: list[Row] = []
            while len(rows) < _ROWS_TO_TELL_THE_MODE and (batch := next(own, None)):
                seen.append(batch)
                rows += batch.rows()
            self._locked[source] = tell(rows[:_ROWS_TO_TELL_THE_MODE])
            yield from chain(seen, own)

    def run(self, work: Work[Figures], engine: Engine | None = None, signature: str | None = None) -> Iterator[Figures]:
        """The figures of each part, in order. Work that calls a model takes no engine, and stays in this process.

        Given a `signature` of all that can change a result, the run resumes from what `work` left in `Part.saved`.
        """
        if engine is None:
            for rows, part in self._parts():
                yield self._take(*_on_rows(work, rows, part))
        else:
            with (
                open_journal(self._writer if signature else None, signature or "") as journal,
                closing(
                    engine.map(partial(_on_batch, work), starmap(self._task, journal.pair(self._batches)))
                ) as results,
            ):
                for part, figures in results:
                    journal.record(part.saved or b"")
                    yield self._take(part, figures)
        if self.errors > MAX_ERRORS_SHOWN:
            _log.warning("%s more rows are errors", f"{self.errors - MAX_ERRORS_SHOWN:,}")

    def _task(self, batch: Batch, saved: bytes | None) -> tuple[Batch, Part]:
        locked = {batch.binder.source: self._locked.get(batch.binder.source)}
        return batch, Part(self._writer is not None, locked, saved, progress=batch.progress)

    def _parts(self) -> Iterator[tuple[list[Row], Part]]:
        each_row = ((row, batch.progress) for batch in self._batches for row in batch.rows())
        while found := list(islice(each_row, _ROWS_FOR_A_MODEL)):
            yield [row for row, _ in found], Part(self._writer is not None, self._locked, progress=found[-1][1])

    def _take(self, part: Part, figures: Figures) -> Figures:
        if self._writer:
            self._writer.write_lines(b"".join(part.lines))
        if self._on_scored:
            self._on_scored(part.scored)
        for problem in part.problems[: max(0, MAX_ERRORS_SHOWN - self.errors)]:
            _log.warning("%s", problem)
        self._hash.update(b"".join(part.digests))
        self._kinds += part.kinds
        self.rows += len(part.digests)
        self.errors += len(part.problems)
        if self._on_progress:
            self._on_progress(self.rows, part.progress)
        return figures
