"""CSV and TSV, with the separator found from the header."""

import csv
import io
import logging
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from answermatch.errors import InputError
from answermatch.files.cells import is_ours, unguard
from answermatch.files.columns import Columns
from answermatch.files.encodings import line_blocks, preview
from answermatch.files.formats.base import Format, chunked
from answermatch.files.formats.table import HEADER_SEARCH_ROWS, Header, find_header
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import Source

_log = logging.getLogger(__name__)
MAX_CELL_CHARACTERS = 1 << 26
MAX_ROW_LINES = 1_000_000
_BAD_QUOTE = "a quote is not closed, or is not doubled inside its cell"
_OVER_THE_LIMIT = "a cell is over the limit of 64 MB or a million lines, or its quote is never closed"
_SEPARATORS = ",\t;|"
_BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def _split(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


class _Splitter:
    """Lines into rows. A quote that is part of the text must not join rows, nor a broken cell's lines become any."""

    def __init__(self, name: str, separator: str, header: str, is_ours: bool) -> None:
        self._name, self._separator, self._width = name, separator, len(_split(header, separator))
        self._padded = header.count(separator + " ") == header.count(separator)
        self._is_trusted, self._has_warned = is_ours or self._width < 2, False

    def rows(self, lines: Iterator[str], number: int) -> Iterator[tuple[int, list[str] | None, list[str]]]:
        """Each row's first line number, its cells, or None where its quotes do not pair up, and its lines."""
        again: deque[str] = deque()
        taken: list[str] = []

        def feed() -> Iterator[str]:
            while (line := again.popleft() if again else next(lines, None)) is not None:
                taken.append(line)
                if len(taken) > MAX_ROW_LINES:
                    raise csv.Error("over the limit")
                yield line

        while True:
            try:
                for cells in csv.reader(feed(), delimiter=self._separator, skipinitialspace=self._padded, strict=True):
                    may_be_rows = len(taken) > 1 and taken[-1].count(self._separator) == self._width - 1
                    if may_be_rows and self._are_rows(taken, number) and self._separator == "\t":
                        raise csv.Error("few programs quote the cells of a TSV file")
                    yield number, cells, taken
                    number, taken = number + len(taken), []
                return
            except csv.Error as complaint:
                if "limit" in str(complaint):
                    raise InputError(f"{self._name}, line {number}: {_OVER_THE_LIMIT}") from None
                is_cut, is_tsv = "end of data" in str(complaint), self._separator == "\t"
                if len(taken) > 1 and (is_tsv or not is_cut) and self._are_rows(taken, number):
                    again.extendleft(reversed(taken[1:]))
                    taken = taken[:1]
                elif not is_cut and (len(taken) > 1 or (taken[0].count('"') % 2 and not is_tsv)):
                    raise InputError(f"{self._name}, line {number}: {_BAD_QUOTE}, which hides where rows end") from None
                yield number, self._unquoted(taken[0]) if len(taken) == 1 else None, taken
                number, taken = number + len(taken), []

    def _are_rows(self, lines: list[str], number: int) -> bool:
        """Prose has a space after its commas, and code starts its lines with tabs."""
        for cells in (line.split(self._separator) for line in lines if line.strip()):
            is_prose = not self._padded and self._separator != "\t" and any(cell[:1] == " " for cell in cells)
            if self._is_trusted or len(cells) != self._width or not cells[0].strip() or is_prose:
                return False
        if not self._has_warned:
            _log.warning("%s, line %s: a quote opens here, but the lines within it look like rows", self._name, number)
        self._has_warned = True
        return True

    def _unquoted(self, line: str) -> list[str] | None:
        """The cells of a line whose quotes are part of its text, as in most hand-made TSV."""
        plain = line.rstrip("\r\n").split(self._separator)
        if len(plain) == self._width and (self._separator == "\t" or all(cell.count('"') % 2 == 0 for cell in plain)):
            return plain
        spaced = _split(line, self._separator)
        return spaced if len(spaced) == self._width and line.count('"') % 2 == 0 else None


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
    width = len(header.names)
    splitter = _Splitter(source.name, separator, top[start], guarded)
    for line, cells, taken in splitter.rows(chain(top[start + 1 :], lines), start + 2):
        if cells is None:
            extent = f"; it runs to the end of the file, on line {line + len(taken) - 1}" * (len(taken) > 1)
            yield line, Broken("".join(taken).rstrip("\r\n"), _BAD_QUOTE + extent)
        elif header.overflows(cells):
            problem = f"{len(cells)} cells under {width} headings; put quotes around a cell that holds {separator!r}"
            yield line, Broken("".join(taken).rstrip("\r\n"), problem)
        elif not header.is_filler(cells):
            yield line, header.record(list(map(unguard, cells)) if guarded else cells)


def _claims(source: Source) -> bool:
    start = preview(source)[:1000]
    return len(_BINARY.findall(start)) <= 1 + len(start) / 20


FORMAT = Format((".csv", ".tsv"), _claims, lambda source, columns: chunked(_records(source, columns)), cells=True)
