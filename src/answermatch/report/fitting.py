"""What fitting the estimate gained, for the terminal."""

from collections.abc import Iterator

from rich.console import Console, RenderableType

from answermatch.analysis.fitting import Fit
from answermatch.report.figures import coefficient, print_parts
from answermatch.report.terminal import labelled_lines, number_table, percent, plain, rows_of


def print_fit(console: Console, result: Fit, path: str | None) -> None:
    print_parts(console, _parts(result, path), _notes(result))


def _parts(result: Fit, path: str | None) -> Iterator[RenderableType]:
    yield plain(f"Fitted on {rows_of(result.fitted_rows)} from {result.questions:,} questions", "bold")
    lines = labelled_lines()
    left_out = f"; {result.unlabelled:,} more with no label" if result.unlabelled else ""
    lines.add_row("Labelled", f"{rows_of(result.rows)}{left_out}")
    agreeing = f", {percent(result.decided_accuracy)} of them as labelled" if result.decided else ""
    lines.add_row("Decided by rules", f"{rows_of(result.decided)}{agreeing}")
    lines.add_row("Weights", plain(f"written; use them with --weights {path}" if path else "not kept; give --out FILE"))
    yield lines
    table = number_table("", "Scott's π", "accuracy", "Brier", "calibration error")
    for name, each in (("Starting weights", result.before), ("Fitted, cross-validated", result.cross_validated)):
        errors = (coefficient(each.brier), coefficient(each.calibration_error))
        table.add_row(name, coefficient(each.scotts_pi), percent(each.accuracy), *errors)
    yield table


def _notes(result: Fit) -> Iterator[str]:
    if not result.improves:
        yield "On held-out questions the fitted weights do no better than the starting ones. Keep those, or label more."
    if result.errors:
        yield f"{rows_of(result.errors)} could not be used:"
        yield from result.first_errors
