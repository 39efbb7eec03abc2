"""Flags for reading files."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from cyclopts import Group, Parameter

from answermatch.errors import InputError
from answermatch.files.columns import Columns
from answermatch.files.join import JoinedReader
from answermatch.files.logs.openai_batch import is_results_file
from answermatch.files.reader import Reader
from answermatch.files.sources import STANDARD_STREAM

_MAX_FILES_TO_SORT = 200

# The leading hyphen is allowed for the sake of "-".
InputFile = Annotated[str, Parameter(name="FILE", allow_leading_hyphen=True)]


@Parameter(name="*", group=Group("Input", sort_key=1))
@dataclass(frozen=True, kw_only=True)
class InputOptions:
    map: Annotated[list[str] | None, Parameter(metavar="NAME=COLUMN")] = None
    """Say which column is which, as in `reference=gold` or `response=out.0.text`. Repeatable."""
    encoding: Annotated[str | None, Parameter(metavar="NAME")] = None
    """The text encoding, if it is not UTF-8, UTF-16 or Windows-1252."""
    sheet: Annotated[str | None, Parameter(metavar="NAME")] = None
    """The worksheet to read, if a workbook has several with rows."""

    def reader(self, files: Sequence[str], columns: Columns) -> Reader:
        """With no files, reads standard input unless that is a terminal."""
        if not files and sys.stdin.isatty():
            raise InputError("no input; name a file or a folder, or pipe rows to standard input")
        for path in files:
            if path.startswith("-") and path != STANDARD_STREAM and not os.path.exists(path):
                raise InputError(f"unknown option {path}; --help lists the options")
        mapping = dict(columns.mapping)
        for pair in self.map or ():
            name, equals, path = pair.partition("=")
            if not equals:
                raise InputError(f"--map {pair}: expected NAME=COLUMN, as in --map reference=gold")
            mapping[name.strip()] = path.strip()
        columns = replace(columns, mapping=mapping)
        reader = Reader(files or [STANDARD_STREAM], columns, encoding=self.encoding, sheet=self.sheet)
        if (references := self._references_of_batch(reader)) is None:
            return reader
        responses = [path for path in reader.paths if path != references]
        return JoinedReader(responses, references, columns, encoding=self.encoding, sheet=self.sheet)

    def _references_of_batch(self, reader: Reader) -> str | None:
        """Beside OpenAI Batch output, the one file that has references and no responses."""
        if not 1 < len(reader.paths) <= _MAX_FILES_TO_SORT or not {"reference", "response"} <= {
            *reader.columns.required
        }:
            return None
        others = [path for path in reader.paths if not is_results_file(path)]
        if len(others) == len(reader.paths):
            return None
        mapping = {name: path for name, path in reader.columns.mapping.items() if name == "reference"}
        columns = Columns(("reference",), ("response",), mapping)
        has_responses = {}
        for path in filter(os.path.isfile, others):
            with suppress(InputError):
                found = Reader([path], columns, encoding=self.encoding, sheet=self.sheet).found_columns()
                has_responses[path] = "response" in found
        return next(iter(has_responses)) if list(has_responses.values()) == [False] else None
