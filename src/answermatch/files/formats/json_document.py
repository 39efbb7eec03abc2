"""JSON: an array of objects, objects one after another, or one object that holds the rows."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.columns import Columns
from answermatch.files.encodings import preview
from answermatch.files.formats.base import Chunk, Format
from answermatch.files.formats.json_lines import parse_record
from answermatch.files.formats.json_scanner import DamageError, Scanner
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import BLOCK_BYTES, Source

_Text = tuple[int, str | Broken]
_MAX_KEYS_BEFORE_ROWS = 200


@dataclass(frozen=True, slots=True)
class _Texts:
    texts: list[_Text]

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        return ((line, text if isinstance(text, Broken) else parse_record(text)) for line, text in self.texts)


class _Document:
    def __init__(self, source: Source, columns: Columns) -> None:
        self._name, self._columns = source.name, columns
        self._scanner = Scanner(source, self._has_columns)

    def __iter__(self) -> Iterator[_Text]:
        scanner = self._scanner
        is_first = True
        while character := scanner.peek():
            layout = self._layout() if is_first and character == "{" else None
            if character == "[":
                yield from scanner.elements()
            elif layout:
                yield from self._listed_rows() if layout == "listed" else self._keyed_rows()
            else:
                line, text = scanner.row()
                is_alone = is_first and not scanner.peek() and isinstance(text, str)
                yield from self._whole(line, str(text)) if is_alone else [(line, text)]
            is_first = layout is not None

    def _has_columns(self, names: Iterable[str]) -> bool:
        return self._columns.count_required(names) == len(self._columns.required)

    def _is_row(self, text: str) -> bool:
        return text.startswith("{") and isinstance(record := parse_record(text), dict) and self._has_columns(record)

    def _layout(self) -> Literal["listed", "keyed"] | None:
        """How the object that comes next holds rows that can be streamed, if it does."""
        scanner = self._scanner
        keys: list[str] = []
        follows_row = False
        with scanner.looking_ahead(), suppress(DamageError):
            for key in scanner.member_names():
                if self._has_columns(keys) or len(keys) > _MAX_KEYS_BEFORE_ROWS:
                    break
                keys.append(key)
                if scanner.peek() == "[" and self._is_row(scanner.first_element()):
                    return "listed"
                is_row = self._is_row(scanner.value())
                if is_row and follows_row:
                    return "keyed"
                follows_row = is_row
        return None

    def _listed_rows(self) -> Iterator[_Text]:
        scanner = self._scanner
        lists: list[str] = []
        for key in scanner.member_names():
            if scanner.peek() != "[" or not self._is_row(scanner.first_element()):
                scanner.value()
                continue
            lists.append(key)
            if len(lists) > 1:
                raise _several_lists(self._name, lists)
            yield from scanner.elements()

    def _keyed_rows(self) -> Iterator[_Text]:
        for key in self._scanner.member_names():
            line, record = self._scanner.line, parse_record(self._scanner.value())
            yield line, record if isinstance(record, Broken) else _as_text({"id": key} | record)

    def _whole(self, line: int, text: str) -> Iterable[_Text]:
        document = parse_record(text)
        if isinstance(document, Broken):
            return [(line, document)]
        return enumerate(map(_as_text, _rows_inside(document, self._columns, self._name)), 1)


def _as_text(row: Any) -> str:
    return jsontext.encode(row).decode()


def _several_lists(name: str, keys: list[str]) -> InputError:
    return InputError(f"{name}: {' and '.join(map(repr, keys))} each hold rows; save one of them as its own file")


def _rows_inside(document: dict[str, Any], columns: Columns, name: str) -> list[Any]:
    """The rows of a document that is a single object, in the layouts that pandas and most scripts write."""
    values = list(document.values())
    all_objects = bool(values) and all(isinstance(value, dict) and value for value in values)
    if all_objects and all(key.isdigit() for value in values for key in value):
        return [{column: cells.get(index) for column, cells in document.items()} for index in values[0]]
    if columns.required and columns.count_required(document) == len(columns.required):
        return [document]
    if isinstance(header := document.get("columns"), list) and isinstance(data := document.get("data"), list):
        return [dict(zip(map(str, header), row, strict=False)) if isinstance(row, list) else row for row in data]
    lists = {
        key: columns.count_required(value[0])
        for key, value in document.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    if lists:
        best = [key for key, count in lists.items() if count == max(lists.values())]
        if len(best) > 1:
            raise _several_lists(name, best)
        return list(document[best[0]])
    if all_objects and columns.count_required(values[0]):
        return [{"id": key} | value for key, value in document.items()]
    return [document]


def _chunks(source: Source, columns: Columns) -> Iterator[Chunk]:
    chunk, size = [], 0
    for line, text in _Document(source, columns):
        chunk.append((line, text))
        size += len(text if isinstance(text, str) else text.raw)
        if size >= BLOCK_BYTES:
            yield _Texts(chunk)
            chunk, size = [], 0
    if chunk:
        yield _Texts(chunk)


def _claims(source: Source) -> bool:
    return source.suffix == ".json" or re.match(r'\s*(\[\s*[\[\]{]|\{\s*")', preview(source)) is not None


FORMAT = Format((".json",), _claims, _chunks)
