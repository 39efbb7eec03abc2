"""What training the matcher `local` gained, for the terminal."""

from collections.abc import Iterator

from rich.console import Console, RenderableType

from answermatch.analysis.teaching import Taught
from answermatch.report.figures import coefficient, print_parts
from answermatch.report.terminal import labelled_lines, number_table, percent, plain, rows_of


def print_taught(console: Console, result: Taught, path: str | None) -> None:
    print_parts(console, _parts(result, path), _notes(result))


def _parts(result: Taught, path: str | None) -> Iterator[RenderableType]:
    passes = f", {result.passes} times over" * (result.passes > 1)
    yield plain(f"Trained on {rows_of(result.trained_rows)}{passes}", "bold")
    lines = labelled_lines()
    left_out = f"; {result.unlabelled:,} more with no label" * bool(result.unlabelled)
    lines.add_row("Labelled", f"{rows_of(result.rows)}{left_out}")
    lines.add_row(
        "Held out", f"{rows_of(result.held_out_rows)}, all undecided, from {result.held_out_questions:,} questions"
    )
    lines.add_row(
        "Adapter", plain(f"written; use it with --matcher local:{path}" if path else "not kept; give --out FILE")
    )
    yield lines
    table = number_table("On the held-out rows", "Scott's π", "accuracy", "Brier", "calibration error")
    for name, each in (("No model", result.no_model), ("Starting adapter", result.before), ("Trained", result.after)):
        errors = (coefficient(each.brier), coefficient(each.calibration_error))
        table.add_row(name, coefficient(each.scotts_pi), percent(each.accuracy), *errors)
    yield table


def _notes(result: Taught) -> Iterator[str]:
    if not result.improves:
        yield "On held-out questions training brought no gain. Keep what you have, or label more."
    if result.errors:
        yield f"{rows_of(result.errors)} could not be used:"
        yield from result.first_errors
