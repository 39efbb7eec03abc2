"""How differences, p-values and coefficients are written in the terminal."""

from collections.abc import Iterable
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from answermatch.report.terminal import percent_range, plain
from answermatch.stats.gates import Gate

Bounds = tuple[float, float]


def points(difference: float | None) -> str:
    """A difference of shares, in percentage points."""
    if difference is None:
        return "-"
    return f"{difference * 100:+.{2 if abs(difference) < 0.0005 else 1}f}" if difference else "0.0"


def points_range(bounds: Bounds | None) -> str:
    return f"{points(bounds[0])} to {points(bounds[1])}" if bounds else "-"


def short_range(bounds: Bounds | None) -> str:
    return percent_range(bounds).replace("% to ", "-")


def coefficient(value: float | None, places: int = 3) -> str:
    return "-" if value is None else f"{round(value, places) + 0.0:.{places}f}"


def coefficient_range(bounds: Bounds | None) -> str:
    return f"{coefficient(bounds[0], 2)} to {coefficient(bounds[1], 2)}" if bounds else "-"


def p_value(value: float | None, digits: int = 4) -> str:
    if value is None:
        return "-"
    return f"{value:.{digits if value >= 1e-4 else min(digits, 3)}g}" if value > 1e-300 else "<1e-300"


def gate_line(gate: Gate) -> Text:
    outcome = ("Passed. ", "bold green") if gate.passed else ("Failed. ", "bold red")
    return Text.assemble(outcome, plain(gate.reason, limit=2000))


@dataclass(frozen=True, slots=True)
class Fitted:
    """A table whose columns move closer together where it would not fit otherwise."""

    table: Table

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        natural = console.measure(self.table, options=options.update_width(10_000)).maximum
        self.table.collapse_padding = natural > options.max_width
        yield self.table


def print_parts(console: Console, parts: Iterable[RenderableType], notes: Iterable[str]) -> None:
    """The parts and then the notes, with a blank line between them."""
    remarks = [plain(note, "yellow", limit=2000) for note in notes]
    for index, part in enumerate([*parts, *remarks]):
        if index:
            console.print()
        console.print(part)
