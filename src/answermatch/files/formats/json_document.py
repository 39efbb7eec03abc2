"""JSON: an array of objects, objects one after another, or one object that holds the rows."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.columns import Columns
from answermatch.files.encodings import preview, utf8_blocks
from answermatch.files.formats.base import Chunk, Format, chunked
from answermatch.files.formats.json_lines import parse_record
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import BLOCK_BYTES, Source

MAX_VALUE_CHARACTERS = 1 << 28
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff\x1a]+|```\w*|//.*\n)*+")
_skip_value = json.JSONDecoder(parse_int=len, parse_float=len, strict=False).raw_decode
# A value cut by the end of the buffer fails this close to that end, unless the cut is inside a string.
_LONGEST_TOKEN = 16


class _Scanner:
    """Splits a document into the texts of its rows, holding about one of them at a time."""

    def __init__(self, source: Source) -> None:
        self._name = source.name
        self._blocks = utf8_blocks(source)
        self._text = ""
        self._at = 0
        self._line = 1
        self.saw_array = False

    def __iter__(self) -> Iterator[tuple[int, str]]:
        in_array = False
        while character := self._next_character():
            if character == ("]" if in_array else "["):
                in_array = not in_array
                self.saw_array = True
                self._at += 1
            else:
                line = self._line
                yield line, self._take(self._end_of_value())
        if in_array:
            raise InputError(f"{self._name}: the JSON array is never closed, so the file may be cut short")

    def _take(self, end: int) -> str:
        taken = self._text[self._at : end]
        self._line += taken.count("\n")
        self._at = end
        return taken

    def _next_character(self) -> str:
        while True:
            if gap := _BETWEEN_VALUES.match(self._text, self._at):
                self._take(gap.end())
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _read_more(self) -> bool:
        kept = self._text[self._at :]
        if len(kept) > MAX_VALUE_CHARACTERS:
            raise InputError(f"{self._name}, line {self._line}: one JSON value is over 256 MB; save the rows as JSONL")
        # Doubling keeps the repeated attempts on a long value linear in all.
        blocks = list(islice(self._blocks, 1 + len(kept) // BLOCK_BYTES))
        if blocks:
            self._text, self._at = kept + b"".join(blocks).decode(), 0
        return bool(blocks)

    def _end_of_value(self) -> int:
        while True:
            try:
                end = _skip_value(self._text, self._at)[1]
            except json.JSONDecodeError as problem:
                may_be_cut = problem.msg.startswith("Unterminated") or len(self._text) - problem.pos < _LONGEST_TOKEN
                if may_be_cut and self._read_more():
                    continue
                line = self._line + self._text.count("\n", self._at, problem.pos)
                cause = jsontext.describe(problem)
                raise InputError(f"{self._name}, line {line}: not valid JSON: {cause}; mend that line") from None
            except RecursionError:
                raise InputError(f"{self._name}, line {self._line}: nested too deeply; remove that row") from None
            if end < len(self._text) or not self._read_more():
                return end


@dataclass(frozen=True, slots=True)
class _Texts:
    texts: list[tuple[int, str]]

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        return ((line, parse_record(text)) for line, text in self.texts)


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
            raise InputError(
                f"{name}: {' and '.join(map(repr, best))} each hold rows; save one of them as its own file"
            )
        return list(document[best[0]])
    if all_objects and columns.count_required(values[0]):
        return [{"id": key} | value for key, value in document.items()]
    return [document]


def _chunks(source: Source, columns: Columns) -> Iterator[Chunk]:
    scanner = _Scanner(source)
    texts = iter(scanner)
    first = list(islice(texts, 2))
    if len(first) == 1 and not scanner.saw_array and isinstance(document := parse_record(first[0][1]), dict):
        yield from chunked(
            (number, row if isinstance(row, dict) else Broken(jsontext.encode(row).decode(), "not a JSON object"))
            for number, row in enumerate(_rows_inside(document, columns, source.name), 1)
        )
        return
    chunk, size = [], 0
    for line, text in chain(first, texts):
        chunk.append((line, text))
        size += len(text)
        if size >= BLOCK_BYTES:
            yield _Texts(chunk)
            chunk, size = [], 0
    yield _Texts(chunk)


def _claims(source: Source) -> bool:
    return source.suffix == ".json" or re.match(r'\s*(\[\s*[\[\]{]|\{\s*")', preview(source)) is not None


FORMAT = Format((".json",), _claims, _chunks)
