"""Excel workbooks."""

import datetime
import re
import warnings
import zipfile
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import IO, Any

from answermatch.errors import InputError
from answermatch.files.columns import Columns
from answermatch.files.encodings import MAX_LINE_BYTES, ending_in
from answermatch.files.formats.base import Format, chunked
from answermatch.files.formats.table import HEADER_SEARCH_ROWS, Header, find_header
from answermatch.files.jsontext import read_float
from answermatch.files.rows import Record
from answermatch.files.sources import BLOCK_BYTES, Source

MAX_ROWS, MAX_COLUMNS, MAX_SHEET_BYTES = 1_048_576, 2_000, 1 << 30
_TOO_LARGE = f"a sheet is over the limit of {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns or 1 GB; save its table as CSV"
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-Fa-f])_")


def _value(value: Any, number_format: str) -> Any:
    """A cell's value as the sheet shows it, where that loses no digits."""
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, datetime.datetime | datetime.date | datetime.time | datetime.timedelta):
        return str(value).removesuffix(" 00:00:00")
    if type(value) not in (int, float):
        return value
    if number_format.endswith("%"):
        return f"{value * 100:.15g}%"
    if isinstance(value, int) and re.fullmatch("00+", number_format):
        return str(value).zfill(len(number_format))
    if isinstance(value, float):
        # Excel keeps 15 digits; the rest are noise from binary arithmetic.
        value = float(f"{value:.15g}")
    if (places := re.fullmatch(r"0\.(0+)", number_format)) and float(shown := f"{value:.{len(places[1])}f}") == value:
        return read_float(shown)
    return value


def _load(file: IO[bytes], results: bool) -> Any:
    import openpyxl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        book = openpyxl.load_workbook(file, read_only=True, data_only=results)
    for sheet in book.worksheets:
        # Many writers record a wrong size, which would hide rows.
        sheet.reset_dimensions()
    return book


def _check_size(file: IO[bytes], name: str) -> None:
    with zipfile.ZipFile(file) as archive:
        for part in archive.infolist():
            if part.file_size > MAX_SHEET_BYTES:
                raise InputError(f"{name}: {_TOO_LARGE}")
            if part.file_size > MAX_LINE_BYTES and part.filename.endswith(".xml"):
                blocks = iter(partial(archive.open(part).read, BLOCK_BYTES), b"")
                deque(ending_in(b"<", blocks, f"{name}: a cell"), maxlen=0)


def _rows(sheet: Any, file: IO[bytes], width: int | None = None) -> Iterator[list[Any]]:
    """A sheet stores no empty cells at the end of a row, unless they have a format."""
    results: Iterator[tuple[int, Any]] | None = None
    previous = None
    for index, cells in enumerate(sheet.iter_rows(max_col=width)):
        # The rows that a sheet leaves out all come as one object.
        if cells is previous:
            yield []
            continue
        previous, values = cells, [cell.value for cell in cells]
        if any(cell.data_type == "f" for cell in cells):
            results = results or enumerate(_load(file, True)[sheet.title].iter_rows(max_col=width, values_only=True))
            computed = next(row for at, row in results if at == index)
            # Text that starts with "=" is saved by pandas as a formula with no result.
            values = [text if result is None else result for text, result in zip(values, computed, strict=True)]
        while values and values[-1] is None:
            values.pop()
        yield [_value(value, cell.number_format or "") for value, cell in zip(values, cells, strict=False)]


def _choose_sheet(book: Any, file: IO[bytes], source: Source, columns: Columns) -> Any:
    if (name := source.options.get("sheet")) is not None:
        if name not in book.sheetnames:
            raise InputError(f"{source.name}: no sheet {name!r}; --sheet takes {', '.join(book.sheetnames)}")
        return book[name]
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"] or book.worksheets
    merits = [find_header(list(islice(_rows(sheet, file), HEADER_SEARCH_ROWS)), columns)[1] for sheet in sheets]
    fitting = [
        sheet.title
        for sheet, (named, width) in zip(sheets, merits, strict=True)
        if width and named == len(columns.required)
    ]
    if len(fitting) > 1:
        raise InputError(
            f"{source.name}: sheets {' and '.join(map(repr, fitting))} each hold rows; choose with --sheet"
        )
    return sheets[merits.index(max(merits))]


def _records(source: Source, columns: Columns) -> Iterator[tuple[int, Record]]:
    file = source.seekable()
    try:
        _check_size(file, source.name)
        sheet = _choose_sheet(_load(file, results=False), file, source, columns)
        top = list(islice(_rows(sheet, file), HEADER_SEARCH_ROWS))
        if not any(top):
            return
        start = find_header(top, columns)[0]
        # A sheet has room for notes beside the table.
        width = max(map(len, top))
        header = Header(top[start] + [None] * (width - len(top[start])))
        for number, cells in enumerate(islice(_rows(sheet, file, width), start + 1, None), start + 2):
            if width > MAX_COLUMNS or number > MAX_ROWS:
                raise InputError(f"{source.name}: {_TOO_LARGE}")
            if cells and not header.is_filler(cells := cells + [None] * (width - len(cells))):
                yield number, header.record(cells)
    except (InputError, MemoryError):
        raise
    except Exception as problem:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise InputError(f"{source.name}: not a readable xlsx workbook ({problem!r}); save it as xlsx or CSV") from None


def _claims(source: Source) -> bool:
    return source.head.startswith(b"PK\x03\x04")


FORMAT = Format((".xlsx",), _claims, lambda source, columns: chunked(_records(source, columns)), cells=True)
