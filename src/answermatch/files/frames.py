"""Rows from tables in memory: lists, data frames and data sets, none of whose libraries is imported."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any, cast

from answermatch.errors import InputError
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.files.reader import Batch
from answermatch.files.rows import Binder, Broken, Row
from answermatch.notation.column import Notation
from answermatch.notation.readings import OF_OPTIONS
from answermatch.notation.survey import Survey

_SAMPLE_ROWS = 1000
_MAP_FLAG = re.compile(r"--map '?(\w+)=([^\s';:]*)'?")
_ROWS_WANTED = "give rows that each have a response and a reference, or responses with references=[...]"


def plain(value: Any) -> Any:
    """A NumPy, pandas or torch value as Python's own. A missing one is None."""
    if value is None or type(value) in (str, int, bool):
        return value
    if type(value).__name__ in ("NAType", "NaTType") or (isinstance(value, float) and value != value):
        return None
    if type(value).__name__ == "float32":
        # Widening would turn 0.1 into 0.10000000149.
        return plain(float(str(value)))
    if type(value).__name__ == "Timestamp":
        return str(value).removesuffix(" 00:00:00")
    return value.tolist() if hasattr(value, "tolist") else value


def _values(column: Any, name: str) -> list[Any]:
    if isinstance(column, str | bytes | Mapping) or not isinstance(column, Iterable):
        raise InputError(f"{name} must be a list with one value for each row, not a {type(column).__name__}")
    if getattr(column, "dtype", None) == "float32" and hasattr(column, "to_numpy"):
        return list(column.to_numpy())
    return column.to_pylist() if hasattr(column, "to_pylist") else list(column)


def _zipped(columns: Mapping[Any, Any]) -> Iterator[dict[str, Any]]:
    lists = {str(name): _values(column, str(name)) for name, column in columns.items()}
    if len({len(values) for values in lists.values()}) > 1:
        raise InputError(f"the lengths differ: {', '.join(f'{name} {len(values)}' for name, values in lists.items())}")
    return (dict(zip(lists, values, strict=True)) for values in zip(*lists.values(), strict=True))


def _records(data: Any) -> Iterable[Any]:
    if isinstance(data, str | bytes | os.PathLike) or not (isinstance(data, Iterable) or hasattr(data, "__getitem__")):
        raise InputError(f"expected a list, a data frame or a data set, not a {type(data).__name__}")
    if isinstance(data, Mapping):
        if type(data).__name__.endswith("DatasetDict"):
            raise InputError(f"this data set has splits; choose one of {', '.join(map(repr, data))}")
        return _zipped(data)
    if hasattr(data, "to_pylist"):
        return list(data.to_pylist())
    if hasattr(data, "with_format"):
        return cast(Iterable[Any], data.with_format(None))
    if hasattr(data, "columns"):
        return _zipped({name: data[name] for name in data.columns})
    return cast(Iterable[Any], data)


def _record(value: Any) -> dict[str, Any] | Broken:
    if not isinstance(value, Mapping):
        return Broken(repr(value)[:200], f"a {type(value).__name__} is not a row; {_ROWS_WANTED}")
    return {str(name): plain(cell) for name, cell in value.items()}


def table_rows(
    data: Any, references: Any = None, mapping: Mapping[str, str] | None = None, columns: Columns = ITEM_COLUMNS
) -> Iterator[Row]:
    """Columns are found as in a file. With `references`, `data` is the responses. Raises InputError."""
    for batch in table_batches(data, references, mapping, columns):
        yield from batch.rows()


def table_batches(data: Any, references: Any, mapping: Mapping[str, str] | None, columns: Columns) -> Iterator[Batch]:
    if references is not None:
        data = {"response": _values(data, "the responses"), "reference": _values(references, "references")}
    records = map(_record, _records(data))
    start = list(islice(records, _SAMPLE_ROWS))
    if not start:
        return
    sample = [record for record in start if isinstance(record, dict)]
    if not sample and isinstance(start[0], Broken):
        raise InputError(start[0].problem)
    # A frame that was read from a CSV file still has its lists as text.
    cells = hasattr(data, "columns")
    try:
        binder = Binder.for_sample("the rows", replace(columns, mapping=mapping or {}), sample, cells)
    except InputError as problem:
        raise InputError(_MAP_FLAG.sub(r'columns={"\1": "\2"}', str(problem)).replace('"} columns={', '", ')) from None
    survey = Survey(binder.source, binder.paths, Notation(), OF_OPTIONS)
    for number, record in enumerate(start if survey.families else ()):
        survey.add(number, binder.unread(record))
    binder.notation = Notation(surveyed=chosen) if (chosen := survey.chosen()) else None
    numbered = enumerate(chain(start, records))
    while chunk := list(islice(numbered, _SAMPLE_ROWS)):
        yield Batch(chunk, binder, None)
