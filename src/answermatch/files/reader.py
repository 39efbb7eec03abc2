"""The streaming reader that every command uses."""

import logging
import os
import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, Unpack

from answermatch.errors import InputError
from answermatch.files.columns import Columns, listed, simplify
from answermatch.files.formats import FORMATS
from answermatch.files.formats.base import Chunk, Format
from answermatch.files.logs import inspect
from answermatch.files.logs.detect import LOGS, as_rows, companion
from answermatch.files.rows import Binder, Broken, Row, is_our_output
from answermatch.files.sources import (
    NAME_THE_ENCODING,
    FileOptions,
    NothingToGradeError,
    Source,
    StrPath,
    expand,
    open_source,
    suffix_of,
)
from answermatch.notation.column import Notation
from answermatch.notation.readings import stated
from answermatch.notation.survey import Survey

_log = logging.getLogger(__name__)
_FORMATS = (inspect.ARCHIVE_FORMAT, inspect.JSON_FORMAT, *FORMATS)
_SUFFIXES = frozenset(suffix for format_ in _FORMATS for suffix in format_.suffixes)
_SAMPLE_ROWS = 100
_MAX_BROKEN_AT_START = 1000
_OURS = "it holds earlier results; name it to read it"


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
        self._stated = stated(options.get("reference_as"))
        self.paths = [file for path in paths for file in self._worth_reading(expand([path], _SUFFIXES))]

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
            with self._open(path) as (source, format_):
                source.seen = seen
                try:
                    binder, chunks = self._start(source, format_)
                except NothingToGradeError as cause:
                    skipped.append(cause)
                    continue
                if (guesses := self._guesses(binder)) and guesses not in announced:
                    announced.add(guesses)
                    _log.info("%s: reading %s", source.name, guesses)
                for chunk, own in _surveyed(chunks, binder):
                    share = source.share_read()
                    yield Batch(chunk, own, None if share is None else (done + share * size) / total)
            done += size
        if skipped and len(skipped) == len(self.paths):
            raise skipped[0]
        for problem in skipped:
            _log.warning("skipped %s", problem)

    def peek(self, path: str) -> list[dict[str, Any]]:
        """A file's first records. Its errors and warnings wait until it is read in earnest."""
        level = (log := logging.getLogger(__package__)).level
        log.setLevel(logging.ERROR)
        try:
            with suppress(InputError), self._open(path) as (source, format_):
                chunk = next(format_.chunks(source, self.columns), ())
                return list(islice((record for _, record in chunk if isinstance(record, dict)), _SAMPLE_ROWS))
            return []
        finally:
            log.setLevel(level)

    def _worth_reading(self, files: list[str]) -> list[str]:
        """A folder's files, less the metrics and the earlier results that lie beside its data."""
        causes = {path: self._cause_to_skip(path) if len(files) > 1 else "" for path in files}
        kept = [path for path in files if not causes[path]] or [path for path in files if causes[path] == _OURS]
        for path in sorted({*files} - {*kept}) if kept else ():
            _log.info("skipped %s: %s", path, causes[path])
        return kept or files

    def _cause_to_skip(self, path: str) -> str:
        columns, sample = self.columns, self.peek(path)
        if not sample or any(log.claims(sample[0]) for log in LOGS):
            return ""
        if is_our_output(sample[0]) and "verdict" not in columns.wanted:
            return _OURS
        names = dict.fromkeys(chain.from_iterable(sample))
        # MMLU's tables of questions have no header, and settings may have a key such as "output".
        if columns.has_required(names) or ("question" in columns.required and "sv" in suffix_of(path)):
            return ""
        if columns.count_required(names) > 0 and (len(sample) > 1 or "id" in names or suffix_of(path) != ".json"):
            return ""
        return companion(names) or f"it has no {' and no '.join(columns.required) or 'rater'} among: {listed(names)}"

    @contextmanager
    def _open(self, path: str) -> Iterator[tuple[Source, Format]]:
        with open_source(path, self.options) as source:
            if not (format_ := next((format_ for format_ in _FORMATS if format_.claims(source)), None)):
                raise InputError(
                    f"{source.name}: not a format that can be read; save it as JSONL, CSV, xlsx or Parquet"
                )
            try:
                yield source, format_
            except UnicodeDecodeError:
                raise InputError(f"{source.name}: not valid UTF-8 text; {NAME_THE_ENCODING}") from None
            except MemoryError:
                raise InputError(f"{source.name}: a part of it is too large for the memory") from None

    def _start(self, source: Source, format_: Format) -> tuple[Binder, Iterator[Chunk]]:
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
        binder = Binder.for_sample(source.name, self.columns, sample, format_.cells)
        if (is_sheet := format_.cells and not is_our_output(sample[0])) or self._stated:
            binder.notation = Notation(is_sheet, self._stated)
        return binder, chain(seen, chunks)

    def _guesses(self, binder: Binder) -> str:
        return ", ".join(
            f"{path!r} as the {column}"
            for column, path in binder.paths.items()
            if column not in self.columns.mapping and simplify(path) not in (simplify(column), "response")
        )


def _surveyed(chunks: Iterator[Chunk], binder: Binder) -> Iterator[tuple[Chunk, Binder]]:
    """Each chunk with a binder that knows the notation. Chunks wait in a file for as long as that is open."""
    notation = binder.notation or Notation()
    survey, waiting = Survey(binder.source, binder.paths, notation), 0
    with tempfile.SpooledTemporaryFile(1) as spool:
        for chunk in chain(chunks, [None]) if survey.families else ():
            for line, record in chunk or ():
                survey.add(line, binder.unread(record))
            if (chosen := survey.chosen(is_whole=chunk is None)) is None:
                pickle.dump(chunk, spool)
                waiting += 1
                continue
            if chosen != notation.surveyed:
                binder = replace(binder, notation=(notation := replace(notation, surveyed=chosen)))
            spool.seek(0)
            yield from ((pickle.load(spool), binder) for _ in range(waiting))
            waiting = spool.seek(0)
            yield from [(chunk, binder)] if chunk else ()
            if not notation.is_sheet:  # to go on would take the parsing from the workers
                break
    survey.report()
    yield from ((chunk, binder) for chunk in chunks)
