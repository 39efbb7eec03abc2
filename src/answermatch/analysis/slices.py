"""Which slice a row is in, and what the slices are called."""

from collections.abc import Iterable, Sequence

from answermatch.files.columns import MISSING
from answermatch.files.lookup import cell, short_names
from answermatch.files.rows import Row
from answermatch.files.verdicts import source_file
from answermatch.stats.names import BLANK, as_name

FILE = "file"
Slice = tuple[str, ...]


class _Path(str):
    """A file's name, which can be shortened once all are known."""

    __slots__ = ()


def columns_of(by: str | Sequence[str] | None) -> tuple[str, ...]:
    return (by,) if isinstance(by, str) else tuple(dict.fromkeys(by or ()))


def value_of(row: Row, column: str) -> str | None:
    """None if the row lacks the column. Where it has no "file" or "source" of its own, these name its source file."""
    if row.fields and (value := cell(row, column)) is not MISSING:
        return as_name(value) or BLANK
    return _Path(source_file(row)) if column in (FILE, "source") else None


def slice_of(row: Row, columns: Sequence[str]) -> Slice | None:
    """A broken row has no columns to go by."""
    values = [value_of(row, column) for column in columns]
    return tuple(value or BLANK for value in values) if values and (row.fields or all(values)) else None


def slice_names(slices: Iterable[Slice | None]) -> dict[Slice | None, str]:
    known = set(filter(None, slices))
    short = short_names(list({str(value) for each in known for value in each if isinstance(value, _Path)}))
    return {each: " / ".join(short[value] if isinstance(value, _Path) else value for value in each) for each in known}
