"""Rows out, in the format that the file's name asks for."""

import codecs
import csv
import gzip
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import IO, Any

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.cells import GUARD_COLUMN, SPREAD_FIELDS, is_ours, needs_guard, spread, to_cell
from answermatch.files.destination import is_replaced, open_destination
from answermatch.files.read_as import noted
from answermatch.files.rows import saved_columns
from answermatch.files.sources import StrPath, suffix_of

_Write = Callable[[bytes], object]
_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_READ_ONLY_SUFFIXES = (".xlsx", ".xls", ".parquet")


@dataclass(frozen=True, slots=True)
class Writer:
    write_lines: _Write
    """Takes whole lines of JSONL, whatever the file's format, so that worker processes can do the encoding."""
    path: str | None = None
    """The file that is being replaced, unless the output is a stream."""
    when_closed: list[Callable[[bool], None]] = field(default_factory=list)
    """Called at the very end, with whether the output is whole and in its place."""

    def write(self, row: Mapping[str, Any]) -> None:
        self.write_lines(jsontext.encode(row) + b"\n")


@contextmanager
def open_writer(path: StrPath, inputs: Iterable[StrPath] = ()) -> Iterator[Writer]:
    """Write JSONL, or CSV, TSV or JSON by the suffix, gzipped after ".gz". Refuses to replace any of `inputs`."""
    suffix = suffix_of(path)
    when_closed: list[Callable[[bool], None]] = []

    def notify(failure: object, *_: object) -> None:
        for callback in when_closed:
            callback(failure is None)

    with ExitStack() as stack:
        stack.push(notify)
        write: _Write = (file := stack.enter_context(open_destination(path, inputs))).write
        if suffix in _READ_ONLY_SUFFIXES:
            raise InputError(f"{os.fspath(path)}: cannot write {suffix} files; use .jsonl, .json, .csv or .tsv")
        if os.fspath(path).lower().endswith(".gz"):
            write = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0)).write
        if suffix == ".json":
            write = stack.enter_context(_array(write))
        elif suffix in _SEPARATORS:
            write = stack.enter_context(_table(write, _SEPARATORS[suffix]))
        yield Writer(write, os.fspath(path) if is_replaced(path) else None, when_closed)


@contextmanager
def _array(write: _Write) -> Iterator[_Write]:
    separator = b"\n"

    def write_lines(lines: bytes) -> None:
        nonlocal separator
        if lines:
            write(separator + lines[:-1].replace(b"\n", b",\n"))
            separator = b",\n"

    write(b"[")
    yield write_lines
    write(b"\n]\n")


@contextmanager
def _table(write: _Write, separator: str) -> Iterator[_Write]:
    # The header must name every column, and the last row may bring a new one.
    with tempfile.TemporaryFile() as spool:
        yield spool.write
        _write_table(spool, write, separator)


def _cells(line: bytes) -> dict[str, Any]:
    row = jsontext.decode(line)
    return spread(row if (renamed := saved_columns(row)) is None else noted(row, renamed))


def _write_table(spool: IO[bytes], write: _Write, separator: str) -> None:
    seen: dict[str, Any] = {}
    only_ascii, guarded = True, False
    spool.seek(0)
    for line in spool:
        row = _cells(line)
        seen.update(row)
        guarded = guarded or any(map(needs_guard, (*row, *row.values())))
        only_ascii = only_ascii and line.isascii()
    names = sorted(seen, key=lambda name: name.partition(".")[0] in SPREAD_FIELDS)
    if guarded and not is_ours(names):
        names.append(GUARD_COLUMN)
    if not only_ascii:
        # Without the mark, Excel reads UTF-8 as Windows-1252.
        write(codecs.BOM_UTF8)
    table = csv.writer(SimpleNamespace(write=lambda text: write(text.encode(errors="replace"))), delimiter=separator)
    table.writerow(map(to_cell, names))
    spool.seek(0)
    for line in spool:
        row = _cells(line)
        table.writerow([to_cell(row.get(name)) for name in names])
