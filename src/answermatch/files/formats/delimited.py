"""CSV and TSV, with the separator found from the header."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from answermatch.files.cells import is_ours, unguard
from answermatch.files.columns import Columns
from answermatch.files.encodings import line_blocks, preview
from answermatch.files.formats.base import Chunk, Format, chunked
from answermatch.files.formats.table import HEADER_SEARCH_ROWS, Header, find_header
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import Source

MAX_CELL_CHARACTERS = 1 << 26
_SEPARATORS = ",\t;|"
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def _split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _parse(lines: Iterable[str], separator: str, padded: bool) -> Iterator[tuple[list[str], list[str] | None]]:
    """Each row's lines with its cells, or with None where its quotes do not pair up."""
    fresh = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(fresh, None)) is not None:
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=padded, strict=True):
                yield taken, cells
                taken = []
            return
        except csv.Error:
            # An unclosed quote swallows the rows after it, so all but its own line are read again.
            again.extendleft(reversed(taken[1:]))
            yield taken[:1], None
            taken = []


def _unquoted(line: str, separator: str, width: int) -> list[str] | None:
    """The cells of a line whose quotes are part of its text, as in most hand-made TSV."""
    plain = line.rstrip("\r\n").split(separator)
    if len(plain) == width and (separator == "\t" or all(cell.count('"') % 2 == 0 for cell in plain)):
        return plain
    spaced = _split(line, separator)
    return spaced if len(spaced) == width and line.count('"') % 2 == 0 else None


def _records(source: Source, columns: Columns) -> Iterator[tuple[int, Record]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    lines = chain.from_iterable(io.StringIO(block.decode(), newline="") for block in line_blocks(source))
    top = list(islice(lines, HEADER_SEARCH_ROWS))
    if not top:
        return
    found = {separator: find_header([_split(line, separator) for line in top], columns) for separator in _SEPARATORS}
    # The earlier header wins a tie, since prose further down can hold more commas than the header has tabs.
    separator = max(found, key=lambda key: (found[key][1][0], found[key][1][1] > 1, -found[key][0], found[key][1][1]))
    start = found[separator][0]
    names = _split(top[start], separator)
    guarded = is_ours(names)
    header = Header([unguard(name) for name in names] if guarded else names)
    padded = top[start].count(separator + " ") == top[start].count(separator)
    width = len(header.names)
    number = start + 2
    for taken, cells in _parse(chain(top[start + 1 :], lines), separator, padded):
        line, number = number, number + len(taken)
        if cells is None:
            cells = _unquoted(taken[0], separator, width)
        if cells is None:
            yield line, Broken(taken[0].rstrip("\r\n"), "a quote is not closed, or is not doubled inside its cell")
        elif header.overflows(cells):
            problem = f"{len(cells)} cells under {width} headings; put quotes around a cell that holds {separator!r}"
            yield line, Broken("".join(taken).rstrip("\r\n"), problem)
        elif not header.is_filler(cells):
            yield line, header.record(list(map(unguard, cells)) if guarded else cells)


def _claims(source: Source) -> bool:
    start = preview(source)[:1000]
    return len(_BINARY.findall(start)) <= 1 + len(start) / 20


def _chunks(source: Source, columns: Columns) -> Iterator[Chunk]:
    return chunked(_records(source, columns))


FORMAT = Format((".csv", ".tsv"), _claims, _chunks, cells=True)
