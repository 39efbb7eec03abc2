"""What every command's function returns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec import structs

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.sources import StrPath
from answermatch.files.writer import Writer, open_writer
from answermatch.report import documents
from answermatch.report.page.page import Page, page_for

if TYPE_CHECKING:
    from pandas import DataFrame
    from rich.console import Console

Tables = Mapping[str, Callable[[], Iterable[Any]]]


class Result:
    """A command's figures as attributes. It prints as the command does, and draws itself in a notebook."""

    _command: ClassVar[str]
    _inputs: Sequence[str] = ()
    """The files that it was made from, which no output may replace."""

    @classmethod
    def _of(cls, figures: Any, **private: Any) -> Self:
        """A subclass is also a frozen Struct, whose fields are exactly what --json prints."""
        return _built(cls, figures if isinstance(figures, dict) else structs.asdict(figures), private)  # type: ignore[no-any-return]

    def __reduce__(self) -> tuple[Any, ...]:
        return _built, (type(self), structs.asdict(self), vars(self))  # type: ignore[arg-type]

    def _draw(self, console: "Console") -> None:
        raise NotImplementedError

    def _tables(self) -> Tables:
        """The rows of each table by its name, with the default first."""
        return {"summary": lambda: [self]}

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with --json."""
        return _plain(self)

    def to_pandas(self, table: str | None = None) -> "DataFrame":
        """The result's main table, or the one that is named. This needs pandas."""
        tables = self._tables()
        if table is not None and table not in tables:
            raise InputError(f"there is no table {table!r}; use one of {', '.join(tables)}")
        import pandas

        return pandas.DataFrame(list(tables[table or next(iter(tables))]()))

    def to_markdown(self) -> str:
        """What the command prints, with tables that a pull request can show."""
        return documents.as_markdown(self._draw)

    def report(self, path: StrPath) -> None:
        """Write the result as one HTML page that works offline."""
        with page_for(path, self._inputs) as page:
            page.add(self._command, self)

    def __repr__(self) -> str:
        return documents.as_text(self._draw)

    def _repr_html_(self) -> str:
        return documents.as_html(self._draw)


class WithRows(Result):
    """A result that also holds the rows that its command writes with --out."""

    _lines: Sequence[bytes] | None = None
    _are_verdicts: ClassVar[bool] = False

    def to_rows(self) -> list[dict[str, Any]]:
        """Each row as --out writes it."""
        return [jsontext.decode(line) for block in self._kept() for line in block.splitlines()]

    def save(self, path: StrPath) -> None:
        """Write the rows as --out does: JSONL, or CSV, TSV or JSON by the suffix."""
        with open_writer(path, self._inputs) as writer:
            for block in self._kept():
                writer.write_lines(block)

    def report(self, path: StrPath) -> None:
        with page_for(path, self._inputs) as page:
            self._show_rows(page)
            page.add(self._command, self)

    def _show_rows(self, page: Page) -> None:
        self._write_to(page.tee(None, "grade" if self._are_verdicts else self._command))

    def _write_to(self, writer: Writer | None) -> None:
        """Only a page of verdicts needs its rows."""
        if writer:
            for block in self._kept() if self._are_verdicts else self._lines or ():
                writer.write_lines(block)

    def _kept(self) -> Sequence[bytes]:
        if self._lines is None:
            raise InputError("the rows were not kept; leave out keep_rows=False, or read the file that out= wrote")
        return self._lines


def _built(kind: Any, figures: Mapping[str, Any], private: Mapping[str, Any]) -> Any:
    result = kind(**figures)
    vars(result).update(private)
    return result


def _plain(value: object) -> dict[str, Any]:
    return dict(jsontext.decode(jsontext.encode(value)))


def flat(figures: object, **first: Any) -> dict[str, Any]:
    """One row of a table: an interval gives `_low` and `_high` columns, and an inner object dotted ones."""
    return first | dict(_cells(_plain(figures)))


def _cells(figures: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in figures.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{name}.")
        elif "interval" in name or name.endswith("_range"):
            yield from zip((f"{prefix}{name}_low", f"{prefix}{name}_high"), value or (None, None), strict=True)
        else:
            yield prefix + name, value
