"""Walks a JSON document of any size, holding about one value at a time."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.encodings import utf8_blocks
from answermatch.files.rows import Broken
from answermatch.files.sources import BLOCK_BYTES, Source

MAX_VALUE_CHARACTERS = 1 << 28
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff\x1a]+|```\w*|//.*\n)*+")
_POSSIBLE_ROW = re.compile(r'[},\n][ \t]*+(?=\{\s*+")')
_FIRST_KEY = re.compile(r'\{\s*+("[^"\n]{0,200}")')
_skip_value = json.JSONDecoder(parse_int=len, parse_float=len, strict=False).raw_decode
# A value cut by the end of the buffer fails this close to that end, unless the cut is inside a string.
_LONGEST_TOKEN = 16

IsRow = Callable[[dict[str, Any]], bool]


class DamageError(InputError):
    def __init__(self, name: str, line: int, cause: str) -> None:
        super().__init__(f"{name}, line {line}: {cause}; mend that line")
        self.line, self.cause = line, cause


class Scanner:
    """`is_row` tells where to go on after a syntax error: at the next object that it accepts."""

    def __init__(self, source: Source, is_row: IsRow) -> None:
        self._name = source.name
        self._blocks = utf8_blocks(source)
        self._is_row = is_row
        self._text = ""
        self._at = 0
        self._keeping = False
        self.line = 1

    def peek(self) -> str:
        """The first character of what comes next, or "" at the end."""
        while True:
            if gap := _BETWEEN_VALUES.match(self._text, self._at):
                self._take(gap.end() - self._at)
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def value(self) -> str:
        """The text of the next value. Raises DamageError."""
        self.peek()
        return self._take(self._decode(0)[1])

    def row(self) -> tuple[int, str | Broken]:
        """The next value with its line, or the text up to the next row if it is damaged."""
        self.peek()
        line = self.line
        try:
            return line, self._take(self._decode(0)[1])
        except DamageError as damage:
            place = "" if damage.line == line else f" on line {damage.line}"
            return line, Broken(self._take(self._length_of_damage()).rstrip(", \r\n\t"), damage.cause + place)

    def elements(self) -> Iterator[tuple[int, str | Broken]]:
        """The rows of the array that comes next."""
        self._take(1)
        last: str | Broken = ""
        while character := self.peek():
            if character == "]":
                self._take(1)
                return
            line, last = self.row()
            yield line, last
        if not isinstance(last, Broken):
            yield self.line, Broken("", "the JSON array is never closed, so the file may be cut short")

    def member_names(self) -> Iterator[str]:
        """The keys of the object that comes next. The caller takes each one's value."""
        self._take(len(self.peek()))
        while (character := self.peek()) not in ("}", ""):
            key = self.value() if character == '"' else None
            if key is None or self.peek() != ":":
                raise DamageError(self._name, self.line, "not valid JSON: expecting a key in quotes, then a colon")
            self._take(1)
            self.peek()
            yield jsontext.decode(key)
        self._take(len(character))

    @contextmanager
    def looking_ahead(self) -> Iterator[None]:
        """Whatever is taken inside the block is there to take again after it."""
        before = self._at, self.line, self._keeping
        self._keeping = True
        try:
            yield
        finally:
            self._at, self.line, self._keeping = before

    def first_element(self) -> str:
        """The text of the first sound value in the array that comes next, which stays to be taken."""
        with self.looking_ahead():
            return next((text for _, text in self.elements() if isinstance(text, str)), "null")

    def _take(self, length: int) -> str:
        taken = self._text[self._at : self._at + length]
        self.line += taken.count("\n")
        self._at += length
        return taken

    def _read_more(self) -> bool:
        dropped = 0 if self._keeping else self._at
        kept = len(self._text) - dropped
        if kept > MAX_VALUE_CHARACTERS:
            raise InputError(f"{self._name}, line {self.line}: one JSON value is over 256 MB; save the rows as JSONL")
        # Doubling keeps the repeated attempts on a long value linear in all.
        blocks = list(islice(self._blocks, 1 + kept // BLOCK_BYTES))
        if blocks:
            self._text, self._at = self._text[dropped:] + b"".join(blocks).decode(), self._at - dropped
        return bool(blocks)

    def _decode(self, offset: int) -> tuple[Any, int]:
        """The shape of the value that starts `offset` characters ahead, and how far ahead it ends."""
        while True:
            try:
                value, end = _skip_value(self._text, self._at + offset)
            except json.JSONDecodeError as problem:
                may_be_cut = problem.msg.startswith("Unterminated") or len(self._text) - problem.pos < _LONGEST_TOKEN
                if may_be_cut and self._read_more():
                    continue
                line = self.line + self._text.count("\n", self._at, problem.pos)
                raise DamageError(self._name, line, f"not valid JSON: {jsontext.describe(problem)}") from None
            except RecursionError:
                raise DamageError(self._name, self.line, "nested too deeply") from None
            if len(self._text) - end >= _LONGEST_TOKEN or not self._read_more():
                return value, end - self._at

    def _length_of_damage(self) -> int:
        offset = 0
        while True:
            found = _POSSIBLE_ROW.search(self._text, self._at + offset)
            if found:
                offset = found.end() - self._at
                if self._starts_row(offset):
                    return offset
            elif not self._read_more():
                return len(self._text) - self._at

    def _starts_row(self, offset: int) -> bool:
        try:
            return self._is_row(self._decode(offset)[0])
        except DamageError:
            # Two damaged rows in a row are still two rows.
            first, second = (_FIRST_KEY.match(self._text, self._at + ahead) for ahead in (0, offset))
            return bool(first and second and first[1] == second[1])
