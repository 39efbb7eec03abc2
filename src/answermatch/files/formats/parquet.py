"""Parquet, through the `parquet` extra."""

import datetime
import decimal
import math
from collections.abc import Iterator
from typing import Any

from answermatch.errors import InputError
from answermatch.files.formats.base import Format, chunked
from answermatch.files.rows import Record
from answermatch.files.sources import BLOCK_BYTES, Source

_BATCH_ROWS = 256


def _value(value: Any) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, datetime.date | datetime.time | decimal.Decimal):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return value
    return value


def _column(array: Any) -> list[Any]:
    if array.type == "float32":
        # Widening would turn 0.1 into 0.10000000149.
        array = array.cast("string").cast("float64")
    return [_value(value) for value in array.to_pylist()]


def _records(source: Source) -> Iterator[tuple[int, Record]]:
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise InputError(f"{source.name}: reading Parquet needs the parquet extra: pip install pyarrow") from None
    number = 0
    try:
        file = pyarrow.parquet.ParquetFile(source.seekable(), buffer_size=BLOCK_BYTES, pre_buffer=False)
        for batch in file.iter_batches(batch_size=_BATCH_ROWS, use_threads=False):
            names = batch.schema.names
            for values in zip(*map(_column, batch.columns), strict=True):
                number += 1
                yield number, dict(zip(names, values, strict=True))
    except (pyarrow.ArrowException, OSError) as problem:
        raise InputError(f"{source.name}: not a readable Parquet file ({problem}); copy or write it again") from None


FORMAT = Format((".parquet",), lambda source: source.head[:4] == b"PAR1", lambda source, _: chunked(_records(source)))
