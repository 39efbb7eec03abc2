"""The streaming reader that every command uses."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, Unpack

from answermatch.errors import InputError
from answermatch.files.columns import Columns, simplify
from answermatch.files.formats import FORMATS
from answermatch.files.formats.base import Chunk
from answermatch.files.logs import inspect
from answermatch.files.logs.detect import as_rows
from answermatch.files.rows import Binder, Broken, Row
from answermatch.files.sources import FileOptions, NothingToGradeError, Source, StrPath, expand, open_source

_log = logging.getLogger(__name__)
_FORMATS = (inspect.ARCHIVE_FORMAT, inspect.JSON_FORMAT, *FORMATS)
_SUFFIXES = frozenset(suffix for format_ in _FORMATS for suffix in format_.suffixes)
_SAMPLE_ROWS = 100
_MAX_BROKEN_AT_START = 1000


@dataclass(frozen=True, slots=True)
class Batch:
    """Consecutive rows of one file. It can be pickled, and the same input always gives the same batches."""

    chunk: Chunk
    binder: Binder
    progress: float | None
    """The share of all the input that has been read, where that is known."""

    def rows(self) -> list[Row]:
        bind = self.binder.bind
        return [bind(line, record) for line, record in self.chunk]


class Reader:
    """The rows of files, folders and standard input ("-"), in order.

    A file that cannot be used raises InputError. A row that cannot be used has a `problem`.
    """

    def __init__(self, paths: Iterable[StrPath], columns: Columns, **options: Unpack[FileOptions]) -> None:
        self.columns, self.options = columns, options
        self.paths = expand(paths, _SUFFIXES)

    def __iter__(self) -> Iterator[Row]:
        for batch in self.batches():
            yield from batch.rows()

    def batches(self) -> Iterator[Batch]:
        sizes = [os.path.getsize(path) if os.path.isfile(path) else 1 for path in self.paths]
        total, done = sum(sizes), 0
        announced: set[str] = set()
        skipped: list[NothingToGradeError] = []
        seen: set[int] = set()
        for path, size in zip(self.paths, sizes, strict=True):
            with open_source(path, self.options) as source:
                source.seen = seen
                try:
                    binder, chunks = self._start(source)
                except NothingToGradeError as cause:
                    skipped.append(cause)
                    continue
                if (guesses := self._guesses(binder)) and guesses not in announced:
                    announced.add(guesses)
                    _log.info("%s: reading %s", source.name, guesses)
                for chunk in chunks:
                    share = source.share_read()
                    yield Batch(chunk, binder, None if share is None else (done + share * size) / total)
            done += size
        if skipped and len(skipped) == len(self.paths):
            raise skipped[0]
        for problem in skipped:
            _log.warning("skipped %s", problem)

    def found_columns(self) -> dict[str, str]:
        """Where the first file has each wanted column. Its warnings wait until it is read in earnest."""
        log = logging.getLogger(__package__)
        level = log.level
        log.setLevel(logging.ERROR)
        try:
            with open_source(self.paths[0], self.options) as source:
                return self._start(source)[0].paths
        finally:
            log.setLevel(level)

    def _start(self, source: Source) -> tuple[Binder, Iterator[Chunk]]:
        format_ = next((format_ for format_ in _FORMATS if format_.claims(source)), None)
        if format_ is None:
            raise InputError(f"{source.name}: not a format that can be read; save it as JSONL, CSV, xlsx or Parquet")
        chunks = as_rows(format_.chunks(source, self.columns), source, self.columns)
        seen: list[Chunk] = []
        sample: list[dict[str, Any]] = []
        problems: list[str] = []
        for chunk in chunks:
            seen.append(chunk)
            for line, record in chunk:
                if isinstance(record, Broken):
                    problems.append(f"line {line}: {record.problem}")
                else:
                    sample.append(record)
            if len(sample) >= _SAMPLE_ROWS or len(problems) >= _MAX_BROKEN_AT_START:
                break
        if not sample and problems:
            raise InputError(f"{source.name}: no row can be read; {problems[0]}")
        if not sample:
            raise NothingToGradeError(f"{source.name}: no rows; check that this is the file you meant")
        return Binder.for_sample(source.name, self.columns, sample, format_.cells), chain(seen, chunks)

    def _guesses(self, binder: Binder) -> str:
        return ", ".join(
            f"{path!r} as the {column}"
            for column, path in binder.paths.items()
            if column not in self.columns.mapping and simplify(path) != simplify(column)
        )
