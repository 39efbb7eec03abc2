"""What a file format provides."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from answermatch.files.columns import Columns
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import BLOCK_BYTES, Source

Chunk = Iterable[tuple[int, Record]]
"""Consecutive records with their line numbers. A chunk can be pickled and iterated again; a list will do.

A chunk that parses only when iterated leaves that work to the worker processes.
"""

CHUNK_ROWS = 1000


@dataclass(frozen=True, slots=True)
class Format:
    suffixes: tuple[str, ...]
    """The files to take from a folder."""
    claims: Callable[[Source], bool]
    chunks: Callable[[Source, Columns], Iterator[Chunk]]
    cells: bool = False
    """Whether lists and objects arrive as text."""


def chunked(records: Iterable[tuple[int, Record]]) -> Iterator[Chunk]:
    """Group parsed records, by size as well as count, so that huge cells do not add up."""
    chunk: list[tuple[int, Record]] = []
    size = 0
    for line, record in records:
        chunk.append((line, record))
        values = (record.raw,) if isinstance(record, Broken) else record.values()
        size += sum([len(value) for value in values if isinstance(value, str)])
        if len(chunk) >= CHUNK_ROWS or size >= BLOCK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
