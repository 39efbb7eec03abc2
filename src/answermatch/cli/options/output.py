"""Flags for what a command prints and writes."""

import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.destination import is_standard_output
from answermatch.files.writer import Writer, open_writer
from answermatch.report.terminal import make_console

if TYPE_CHECKING:
    from rich.console import Console

_GROUP = Group("Output", sort_key=3)


@Parameter(name="*", group=_GROUP)
@dataclass(frozen=True, kw_only=True)
class SummaryOptions:
    """For a command that only prints."""

    json: Annotated[bool, Parameter(show_default=False)] = False
    """Print the result as one JSON object."""

    def show(self, summary: object, render: "Callable[[Console], None]") -> None:
        if self.json:
            sys.stdout.buffer.write(jsontext.encode(summary) + b"\n")
        else:
            render(make_console(stderr=self._rows_take_standard_output()))

    def _rows_take_standard_output(self) -> bool:
        return False


@Parameter(name="*", group=_GROUP)
@dataclass(frozen=True, kw_only=True)
class OutputOptions(SummaryOptions):
    """For a command that also writes rows."""

    out: Annotated[str | None, Parameter(metavar="FILE", allow_leading_hyphen=True)] = None
    """Write each row with its result: JSONL, or CSV, TSV or JSON by the suffix. `-` is standard output."""

    def writer(self, inputs: Iterable[str]) -> AbstractContextManager[Writer | None]:
        if self.out is None:
            return nullcontext()
        if self.out.startswith("--"):
            raise InputError(f"--out needs a file name before {self.out}")
        if self.json and self._rows_take_standard_output():
            raise InputError("--json and --out both want standard output; give --out a file")
        return open_writer(self.out, inputs)

    def _rows_take_standard_output(self) -> bool:
        return self.out is not None and is_standard_output(self.out)
