"""What all terminal output shares. Text from a file goes through `plain` or `printable`."""

import re

from rich.console import Console
from rich.table import Table
from rich.text import Text

# Control characters, bidirectional overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """One line, with anything that a terminal would act on shown as an escape."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def plain(value: object, style: str = "", limit: int = 400) -> Text:
    text = str(value)
    return Text(printable(text if len(text) <= limit else text[: limit - 3] + "..."), style)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with code 1.
        raise BrokenPipeError


def make_console(stderr: bool = False) -> Console:
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def percent(share: float | None) -> str:
    if share is None:
        return "-"
    # Rounding must not claim none or all.
    places = 1
    while 0 < share < 1 and round(share * 100, places) in (0, 100):
        places += 1
    return f"{share:.{places}%}"


def percent_range(bounds: tuple[float, float] | None) -> str:
    return f"{percent(bounds[0])} to {percent(bounds[1])}" if bounds else "-"


def rows_of(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"


def number_table(label: str, *headings: str) -> Table:
    """A table with labels on the left and figures to the right of them."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column(label, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def labelled_lines() -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="bold", no_wrap=True)
    grid.add_column(overflow="fold")
    return grid
