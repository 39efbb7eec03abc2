"""Responses in one file and their references in another, joined by id."""

import logging
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Unpack

from answermatch.errors import InputError
from answermatch.files.columns import MISSING, TEST_COLUMNS, Columns, follow
from answermatch.files.formats.base import chunked
from answermatch.files.logs import openai_batch
from answermatch.files.reader import Batch, Reader
from answermatch.files.rows import Binder, Broken, Record, Row
from answermatch.files.sources import STANDARD_STREAM, FileOptions, StrPath

_log = logging.getLogger(__name__)
# Where both files have one of these, the references' file is believed: a submission cannot set its own terms.
_OF_THE_KEY = ("reference", "question", "choices", "kind", "schema", "tools", "task", "language")
_IDS = ("id", "item")
_FAILED = "\0failed"
"""Stands for the model of a row that is an error and names none, such as a request that expired."""
_MAX_FILES_TO_SORT = 200
# A batch writes its failed requests to another file, and a failed request is not a wrong answer.
_NO_RESULT = {"response": None, "logged": {"tool": openai_batch.TOOL, "error": "the batch holds no result for this id"}}


def open_reader(
    paths: Iterable[StrPath], columns: Columns, references: StrPath | None = None, **options: Unpack[FileOptions]
) -> Reader:
    """The rows of these files, joined to `references`, or to the references that lie beside a Batch's output."""
    reader = Reader(paths, columns, **options)
    if (references := references or _references_of_batch(reader)) is None:
        return reader
    return JoinedReader([path for path in reader.paths if path != references], references, columns, **options)


def _references_of_batch(reader: Reader) -> str | None:
    """The one file that has references and no responses."""
    if not 1 < len(reader.paths) <= _MAX_FILES_TO_SORT or not {"reference", "response"} <= {*reader.columns.required}:
        return None
    firsts = {path: (reader.peek(path) or [{}])[0] for path in reader.paths if os.path.isfile(path)}
    others = [path for path, first in firsts.items() if not openai_batch.LOG.claims(first)]
    mapping = {name: path for name, path in reader.columns.mapping.items() if name == "reference"}
    columns = Columns(("reference",), ("response",), mapping)
    with suppress(InputError):
        keys = {path: found for path in others if "reference" in (found := columns.resolve(firsts[path], {}))}
        if len(others) < len(firsts) and [len(found) for found in keys.values()] == [1]:
            return next(iter(keys))
    return None


class JoinedReader(Reader):
    """The responses in order, each with its reference; then, for each model, the references that it left out."""

    def __init__(
        self, paths: Iterable[StrPath], references: StrPath, columns: Columns, **options: Unpack[FileOptions]
    ) -> None:
        others = [name for name in columns.wanted if name not in (*_OF_THE_KEY, *_IDS, "response")]
        keyed = [name for name in columns.wanted if name in _OF_THE_KEY]
        self._responses = Reader(paths, _columns(columns, ["response", *others]), **options)
        self._references = Reader([references], _columns(columns, keyed), **options | {"sheet": None, "rows_at": None})
        super().__init__([*self._responses.paths, *self._references.paths], columns, **options)
        if self.paths.count(STANDARD_STREAM) > 1:
            raise InputError("only one of the responses and the references can come from standard input")

    def batches(self) -> Iterator[Batch]:
        keys = self._keys()
        answered: Counter[tuple[str | None, str]] = Counter()
        is_batch_output = False
        for batch in self._responses.batches():
            rows = batch.rows()
            is_batch_output = is_batch_output or any(_logged(row).get("tool") == openai_batch.TOOL for row in rows)
            joined = [(row.line, self._joined(row, keys, answered)) for row in rows]
            yield Batch(joined, self._binder(batch.binder.source), batch.progress)
        if not answered:
            raise InputError(
                f"no response has the id of a reference, such as {next(iter(keys))!r}; "
                "name the column that the files share with --map id=COLUMN"
            )
        if repeats := sum(count > 1 for count in answered.values()):
            _log.warning("ids with several responses from one model, each of them graded: %s", f"{repeats:,}")
        models = [model for model in dict.fromkeys(model for model, _ in answered) if model != _FAILED] or [None]
        waiting = {name: key for name, key in keys.items() if (_FAILED, name) not in answered}
        left_out = [(model, key) for model in models for name, key in waiting.items() if (model, name) not in answered]
        if left_out:
            outcome = "error" if is_batch_output else "no_answer"
            _log.info("references with no response, counted as %s: %s", outcome, f"{len(left_out):,}")
        absent = _NO_RESULT if is_batch_output else {"response": ""}
        for chunk in chunked((key.line, _unanswered(key, model) | absent) for model, key in left_out):
            yield Batch(chunk, self._binder(self._references.paths[0]), 1.0)

    def _keys(self) -> dict[str, Row]:
        keys: dict[str, Row] = {}
        for row in self._references:
            place = f"{row.source}, line {row.line}"
            if row.problem:
                raise InputError(f"{place}: {row.problem}")
            if (name := self._id(row)) is None:
                raise InputError(f"{place}: the reference has no id; name its column with --map id=COLUMN")
            if name in keys:
                raise InputError(f"{place}: the id {name!r} is also on line {keys[name].line}; ids must be unique")
            keys[name] = row
        return keys

    def _joined(self, row: Row, keys: dict[str, Row], answered: Counter[tuple[str | None, str]]) -> Record:
        if not row.fields:
            return Broken(str(row.given.get("raw", "")), row.problem or "the row is empty")
        own = {name: value for name, value in _canonical(row).items() if name != "reference"}
        name = self._id(row)
        if name is None or name not in keys:
            return own
        model = row.fields.get("model")
        answered[str(model) if model not in (None, "") else _FAILED if row.problem else None, name] += 1
        key = _canonical(keys[name])
        key.pop("response", None)
        if not key.keys().isdisjoint(TEST_COLUMNS):
            own = {column: value for column, value in own.items() if column not in TEST_COLUMNS}
        return key | own | {column: key[column] for column in _OF_THE_KEY if key.get(column) is not None}

    def _id(self, row: Row) -> str | None:
        """As text, so that 7 in JSON meets "7" in a table."""
        named = follow(row.given, self.columns.mapping["id"]) if self.columns.mapping.get("id") else MISSING
        for value in (named, *(row.fields.get(column) for column in _IDS)):
            if value is not MISSING and value not in (None, ""):
                return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
        return None

    def _binder(self, source: str) -> Binder:
        columns = Columns(self.columns.required, self.columns.optional)
        return Binder(source, columns, {name: name for name in columns.wanted}, frozenset(), False)


def _columns(columns: Columns, names: list[str]) -> Columns:
    required = tuple(name for name in names if name in columns.required)
    mapping = {name: path for name, path in columns.mapping.items() if name in names}
    return Columns(required, (*_IDS, *(name for name in names if name not in required)), mapping)


def _canonical(row: Row) -> dict[str, Any]:
    """Both files may call their column "answer", so the joined row has the canonical names alone."""
    replaced = set(row.renamed.values()) - set(row.renamed)
    return {name: value for name, value in row.fields.items() if name not in replaced}


def _unanswered(key: Row, model: str | None) -> dict[str, Any]:
    return _canonical(key) | ({} if model is None else {"model": model})


def _logged(row: Row) -> dict[str, Any]:
    logged = row.fields.get("logged")
    return logged if isinstance(logged, dict) else {}
