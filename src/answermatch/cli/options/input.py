"""Flags for reading files."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from answermatch.errors import InputError
from answermatch.files.sources import STANDARD_STREAM, FileOptions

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
    rows_at: Annotated[str | None, Parameter(metavar="KEY")] = None
    """The key of a JSON file that holds the rows, as in `test` or `runs.0.samples`."""
    reference_as: Annotated[str | None, Parameter(metavar="NOTATION")] = None
    """How references are written, where the file leaves it open: `text`, `index0`, `index1`, `letter`,
    `decimal-comma`, `accounting`, `day-first`, `month-first` or `date-serial`. Join several with commas."""

    @property
    def options(self) -> FileOptions:
        return FileOptions(
            encoding=self.encoding, sheet=self.sheet, rows_at=self.rows_at, reference_as=self.reference_as
        )

    @property
    def columns(self) -> dict[str, str]:
        pairs = [pair.partition("=") for pair in self.map or ()]
        if wrong := [name for name, equals, _ in pairs if not equals]:
            raise InputError(f"--map {wrong[0]}: expected NAME=COLUMN, as in --map reference=gold")
        return {name.strip(): path.strip() for name, _, path in pairs}

    def paths(self, files: Sequence[str]) -> list[str]:
        """With no files, standard input unless that is a terminal."""
        if not files and sys.stdin.isatty():
            raise InputError("no input; name a file or a folder, or pipe rows to standard input")
        for path in files:
            if path.startswith("-") and path != STANDARD_STREAM and not os.path.exists(path):
                raise InputError(f"unknown option {path}; --help lists the options")
        return list(files) or [STANDARD_STREAM]
