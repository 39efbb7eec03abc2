"""What a function reads and writes: paths, rows in memory, and earlier results."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from numbers import Real
from typing import Any, NamedTuple, cast

from answermatch.analysis.labelling import Labels
from answermatch.api.result import Result, WithRows
from answermatch.errors import InputError
from answermatch.files.columns import Columns
from answermatch.files.frames import table_batches
from answermatch.files.join import JoinedReader, open_reader
from answermatch.files.labels import LABEL_COLUMNS
from answermatch.files.ratings import LABEL, own_values
from answermatch.files.reader import Batch
from answermatch.files.rows import Row
from answermatch.files.sources import FileOptions, StrPath
from answermatch.files.writer import Writer, open_writer
from answermatch.grader import Grader
from answermatch.report.page.page import Page, page_for

Source = Any
"""A path, rows, a data frame, a data set or a result with rows; or several of them, in a list or by name in a dict."""
LabelValues = Mapping[Any, Any] | None


class Reading(FileOptions, total=False):
    columns: Mapping[str, str] | None
    """Which column is which, as --map says."""


def split_settings(settings: Mapping[str, Any], grader: Grader | None) -> tuple[Reading, Grader]:
    """A function's further arguments say how to read, or else set up the grader."""
    reading = cast(Reading, {name: value for name, value in settings.items() if name in Reading.__annotations__})
    own = {name: value for name, value in settings.items() if name not in reading}
    own |= {name: read_json(os.fspath(own[name]), name) for name in ("schema", "tools") if is_path(own.get(name))}
    return reading, Grader(**own) if grader is None else replace(grader, **own) if own else grader


def file_options(reading: Reading) -> FileOptions:
    if unknown := reading.keys() - Reading.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return cast(FileOptions, {name: value for name, value in reading.items() if name != "columns"})


def read_json(source: str, flag: str) -> Any:
    """The value of JSON text, or of the file that it names."""
    from answermatch.match.structured.literals import parse

    try:
        if source.lstrip()[:1] in ("{", "[") and not os.path.exists(source):
            return parse(source, repair=False)[0]
        with open(source, "rb") as file:
            data = file.read()
        return parse(data.decode(json.detect_encoding(data)), repair=False)[0]
    except ValueError as problem:
        raise InputError(f"{flag} {source[:60]}: {problem}") from None


def is_path(source: Source) -> bool:
    return isinstance(source, str | os.PathLike)


def named(source: Source, wanted: Columns) -> list[tuple[str | None, Source]]:
    """The single sources within one, each with the name that it was given."""
    if isinstance(source, Mapping) and source and not wanted.count_required(map(str, source)) > 0:
        if all(map(_is_whole, source.values())) and not type(source).__name__.endswith("DatasetDict"):
            return [(str(name), each) for name, each in source.items()]
    elif isinstance(source, list | tuple) and source and all(map(_is_whole, source)):
        return [pair for each in source for pair in named(each, wanted)]
    return [(None, source)]


def _is_whole(source: Source) -> bool:
    """Whether it is a source, and not one row or one column of one."""
    if isinstance(source, list | tuple):
        return bool(source) and all(isinstance(each, Mapping) or _is_whole(each) for each in source)
    return (
        is_path(source)
        or isinstance(source, Result)
        or any(hasattr(source, name) for name in ("columns", "with_format"))
    )


class Input:
    """The rows of one source or several, with their columns found as in a file."""

    def __init__(self, sources: Sequence[Source], wanted: Columns, reading: Reading, references: Source = None) -> None:
        if not sources:
            raise InputError("no input; give a path, rows or a data frame")
        self.columns = replace(wanted, mapping={**wanted.mapping, **(reading.get("columns") or {})})
        options = file_options(reading)
        self._references = None if is_path(references) else references
        if self._references is not None:
            self._sources: list[tuple[str | None, Source]] = [(None, sources[0])]
        else:
            self._sources = [pair for source in sources for pair in named(source, self.columns)]
        self.is_files = self._references is None and all(not name and is_path(each) for name, each in self._sources)
        if is_path(references) and not self.is_files:
            raise InputError("a file of references joins files of responses; in memory, merge the two tables first")
        paths = [[each for _, each in self._sources]] if self.is_files else [[each] for _, each in self._sources]
        self._readers = [
            open_reader(each, self.columns, references, **options) if is_path(each[0]) else None for each in paths
        ]
        self.paths = [path for reader in self._readers if reader for path in reader.paths]
        self.is_joined = isinstance(self._readers[0], JoinedReader)

    @property
    def trust_item(self) -> bool:
        return bool(self.columns.mapping.get("item"))

    def __iter__(self) -> Iterator[Row]:
        for batch in self.batches():
            yield from batch.rows()

    def batches(self) -> Iterator[Batch]:
        if self.is_files and (reader := self._readers[0]):
            yield from reader.batches()
            return
        for (name, source), reader, default in zip(self._sources, self._readers, self._names(), strict=True):
            data = source.to_rows() if isinstance(source, WithRows) else source
            batch = None
            for batch in (
                reader.batches()
                if reader
                else table_batches(data, self._references, self.columns.mapping, self.columns)
            ):
                if name or not reader:
                    batch.binder.source = name or default
                yield batch
            if batch is None:
                raise InputError(f"{name or default}: no rows")

    def resumable(self, writer: Writer | None) -> Writer | None:
        """Only a run from files keeps a journal beside its output."""
        return writer if self.is_files or not writer else replace(writer, path=None)

    def _names(self) -> list[str]:
        """A result is called by the file that it was made from, and anything else by its place."""
        inputs = [each._inputs if isinstance(each, Result) else () for _, each in self._sources]
        if len(inputs) == 1:
            return ["the rows"]
        return [
            files[0] if len(files) == 1 and inputs.count(files) == 1 else f"run {place}"
            for place, files in enumerate(inputs, 1)
        ]


def label_input(labels: Source, reading: Reading, wanted: Columns = LABEL_COLUMNS) -> tuple[Input, Reading]:
    """The rows of the labels, and what is left of `reading` for the others: its column `label` is the labels' own."""
    columns = dict(reading.get("columns") or {})
    own = {LABEL: columns.pop(LABEL)} if LABEL in columns else {}
    return Input([labels], wanted, Reading(columns=own)), reading | Reading(columns=columns)


def load_labels(labels: Source, values: LabelValues, reading: Reading) -> tuple[Labels | None, list[str], Reading]:
    """The labels if there are any, their files, and the rest of `reading`. A plain dict maps ids to labels."""
    if labels is None:
        return None, [], reading
    if isinstance(labels, Mapping) and all(isinstance(each, str | Real | None) for each in labels.values()):
        labels = [{"id": name, LABEL: label} for name, label in labels.items()]
    rows, reading = label_input(labels, reading)
    return Labels(rows, own_values(values), reading.get("columns") or {}), rows.paths, reading


class Outputs(NamedTuple):
    page: Page
    writer: Writer | None
    lines: list[bytes] | None
    """What the writer was given, where the rows are to be kept."""


@contextmanager
def outputs(inputs: Iterable[str], out: StrPath | None, report: StrPath | None, *, keep: bool) -> Iterator[Outputs]:
    """Both files replace earlier ones only if the block ends without an exception."""
    inputs = list(inputs)
    with page_for(report, inputs, out) as page, nullcontext() if out is None else open_writer(out, inputs) as writer:
        lines: list[bytes] = []

        def write_lines(block: bytes) -> None:
            lines.append(block)
            if writer:
                writer.write_lines(block)

        keeper = replace(writer, write_lines=write_lines) if writer else Writer(write_lines)
        yield Outputs(page, keeper, lines) if keep else Outputs(page, writer, None)
