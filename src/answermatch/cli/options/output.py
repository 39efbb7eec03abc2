"""Flags for what a command prints and writes."""

import os
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

from answermatch.cli import exits
from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.destination import is_standard_output, open_destination
from answermatch.files.sources import suffix_of
from answermatch.report.terminal import make_console, printable

if TYPE_CHECKING:
    from answermatch.api.result import Result

_GROUP = Group("Output", sort_key=3)


def file_name(flag: str, value: str | None) -> str | None:
    """A value may start with a hyphen for the sake of "-", so a missing one would take the next flag."""
    if value is not None and value.startswith("--"):
        raise InputError(f"{flag} needs a file name before {value}")
    return value


@Parameter(name="*", group=_GROUP)
@dataclass(frozen=True, kw_only=True)
class SummaryOptions:
    """For a command that only prints."""

    json: Annotated[bool, Parameter(show_default=False)] = False
    """Print the result as one JSON object."""

    def show(self, result: "Result") -> None:
        if self.json:
            sys.stdout.buffer.write(jsontext.encode(result) + b"\n")
        else:
            result._draw(make_console(stderr=self.is_taken()))

    def finish(self, result: "Result") -> int:
        """Show the result, and give the exit code."""
        self.show(result)
        return exit_code(result)

    def is_taken(self) -> bool:
        """Whether standard output is for the rows."""
        return False


@Parameter(name="*", group=_GROUP)
@dataclass(frozen=True, kw_only=True)
class OutputOptions(SummaryOptions):
    """For a command that also writes rows."""

    out: Annotated[str | None, Parameter(metavar="FILE", allow_leading_hyphen=True)] = None
    """Write each row with its result: JSONL, or CSV, TSV or JSON by the suffix. `-` is standard output."""

    @property
    def path(self) -> str | None:
        if self.json and self.is_taken():
            raise InputError("--json and --out both want standard output; give --out a file")
        return file_name("--out", self.out)

    def is_taken(self) -> bool:
        return self.out is not None and is_standard_output(self.out)


@Parameter(name="*", group=_GROUP)
@dataclass(frozen=True, kw_only=True)
class MarkdownOptions:
    markdown: Annotated[str | None, Parameter(metavar="FILE", allow_leading_hyphen=True)] = None
    """Also write the summary as Markdown, for a pull request. With `-`, print it so."""

    def check(self, output: SummaryOptions, *others: str | None) -> None:
        """Call this before the work. `others` are the command's other outputs."""
        if (path := file_name("--markdown", self.markdown)) is None:
            return
        if is_standard_output(path):
            if output.json or output.is_taken():
                raise InputError("--markdown - needs standard output to itself; give --markdown a file")
        elif suffix_of(path) not in ("", ".md", ".markdown", ".txt"):
            raise InputError(f"--markdown {path}: the summary is Markdown; give it a name such as summary.md")
        elif os.path.realpath(path) in map(os.path.realpath, filter(None, others)):
            raise InputError(f"--markdown and another output both name {path}; give each its own file")

    def finish(self, output: SummaryOptions, result: "Result") -> int:
        if self.markdown is None or not is_standard_output(self.markdown):
            output.show(result)
        if self.markdown is not None:
            with open_destination(self.markdown, result._inputs) as file:
                file.write(result.to_markdown().encode())
        return exit_code(result)


def exit_code(result: "Result") -> int:
    if (gate := getattr(result, "gate", None)) is not None and not gate.passed:
        sys.stdout.flush()
        print(f"failed: {printable(gate.reason)}", file=sys.stderr)
        return exits.GATE_FAILED
    return exits.SOME_ERRORS if getattr(result, "errors", 0) else exits.DONE
