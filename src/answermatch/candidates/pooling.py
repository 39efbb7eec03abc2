"""Files with one row for each sample, as `grade` takes them, gathered into one row for each question."""

import logging
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from answermatch.errors import InputError
from answermatch.files.columns import ALIASES, MISSING, Columns, follow, simplify
from answermatch.files.formats.base import chunked
from answermatch.files.lookup import short_names
from answermatch.files.reader import Batch
from answermatch.files.rows import Binder, Broken, Record, Row
from answermatch.stats.identity import identity_of, without_instructions

_log = logging.getLogger(__name__)

EACH = {"scores": "score", "finish_reasons": "finish_reason", "models": "model", "logprobs": "logprob"}
"""A pool's lists, and the column that a sample has for each."""
_OF_POOLS = {simplify(name) for name in ("candidates", *ALIASES["candidates"][0].split())}
_POOLS_AT_A_TIME = 50


def pooled(batches: Iterator[Batch]) -> Iterator[Batch]:
    """The batches themselves, unless their rows are single samples. Those are all held, since any order will do."""
    samples: list[Row] = []
    for batch in batches:
        if _holds_samples(batch):
            columns = batch.binder.columns
            samples += batch.rows()
        else:
            yield batch
    if samples:
        yield from _gathered(samples, Columns(columns.required, columns.optional))


def _holds_samples(batch: Batch) -> bool:
    if simplify(batch.binder.paths.get("candidates", "candidates")) in _OF_POOLS:
        return False
    rows = (batch.binder.bind(line, record) for line, record in batch.chunk)
    first = next((row for row in rows if row.fields.get("candidates") is not None), None)
    value = first and first.fields["candidates"]
    if not (first and isinstance(value, list) and value):
        return True
    # A table's cell "[1, 2]" is one answer.
    is_cell = isinstance(follow(first.given, batch.binder.paths["candidates"]), str)
    return (isinstance(value[0], Mapping) and "role" in value[0]) or (is_cell and isinstance(value[0], int | float))


def _gathered(samples: list[Row], columns: Columns) -> Iterator[Batch]:
    questions: dict[Hashable, list[Row]] = {}
    for row, identity in zip(samples, without_instructions([identity_of(row.fields) for row in samples]), strict=True):
        questions.setdefault((not _problem(row) and identity.key) or id(row), []).append(row)
    if len(samples) > 1 and len(questions) == len(samples):
        raise InputError(
            f"{samples[0].source}: no two rows answer one question; name the column that a question's samples share "
            "with --map item=COLUMN, or give each row a list of `candidates`"
        )
    usable = [len(rows) for rows in questions.values() if not _problem(rows[0])]
    _log.info("%s rows are samples of %s questions", f"{sum(usable):,}", f"{len(usable):,}")
    files = list(dict.fromkeys(row.source for row in samples))
    names = short_names(files) if len(files) > 1 else {}
    by_file: dict[str, list[tuple[int, Record]]] = {}
    for rows in questions.values():
        by_file.setdefault(rows[0].source, []).append((rows[0].line, _pool_of(rows, names)))
    for source, records in by_file.items():
        binder = Binder(source, columns, {name: name for name in columns.wanted}, frozenset(), False)
        for start in range(0, len(records), _POOLS_AT_A_TIME):
            yield from (Batch(chunk, binder, None) for chunk in chunked(records[start : start + _POOLS_AT_A_TIME]))


def _problem(row: Row) -> str | None:
    return row.problem or ("the row has no response" if _response(row) is MISSING else None)


def _response(row: Row) -> Any:
    value = row.fields.get("candidates", MISSING)
    if isinstance(value, list) and not (value and isinstance(value[0], Mapping)):
        return follow(row.given, row.renamed.get("candidates", "candidates"))
    return "" if value is None else value


def _pool_of(rows: list[Row], file_names: Mapping[str, str]) -> Record:
    """What all of the rows have alike, and a list for each thing that is known of a sample."""
    if problem := _problem(rows[0]):
        return Broken(str(rows[0].given.get("raw", rows[0].given)), problem)
    lists: dict[str, Iterable[Any]] = {"candidates": map(_response, rows)}
    for name, own in (EACH | {"parsed": "parsed"}).items():
        values = [row.fields.get(own, row.fields.get(name)) for row in rows]
        if name == "models":  # each model may have a file of its own
            values = [value or file_names.get(row.source) for value, row in zip(values, rows, strict=True)]
        if any(value is not None for value in values):
            lists[name] = values
    own_columns = {"verdict", "votes", *chain(*EACH.items()), *lists, *rows[0].renamed.values()}
    alike = {
        name: value
        for name, value in rows[0].fields.items()
        if name not in own_columns and all(row.fields.get(name) == value for row in rows)
    }
    return alike | {name: list(values) for name, values in lists.items()}
