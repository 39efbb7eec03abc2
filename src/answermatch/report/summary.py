"""The summary of a grading run, for the terminal."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.report.terminal import labelled_lines, number_table, percent, percent_range, plain, rows_of
from answermatch.stats.summary import Figures, Summary

SectionView = Callable[[Mapping[str, Any]], RenderableType]

MAX_MODELS_SHOWN = 40


def print_summary(console: Console, summary: Summary, views: Mapping[str, SectionView] | None = None) -> None:
    """`views` draw the summary's further sections by name; one without a view is listed as it is."""
    for part in _parts(summary, views or {}):
        console.print(part)
        console.print()
    # Unwrapped, so that it can be copied.
    console.print(Text.assemble(("Signature  ", "bold"), plain(summary.signature, limit=2000)), soft_wrap=True)


def _parts(summary: Summary, views: Mapping[str, SectionView]) -> Iterator[RenderableType]:
    yield _headline(summary)
    if summary.credited < summary.graded:
        yield _lost_points(summary)
    if len(summary.models) > 1:
        yield _models(summary.models)
    for name, figures in summary.sections.items():
        yield views[name](figures) if name in views else _listing(name, figures)
    if (notes := _notes(summary)).row_count:
        yield notes


def _headline(figures: Figures) -> Text:
    if not figures.graded:
        return Text("No accuracy: no row could be graded.", "bold")
    return Text.assemble(
        (f"Accuracy {percent(figures.accuracy)}", "bold"),
        f"  ({figures.credited:,} of {figures.graded:,}; 95% interval {percent_range(figures.interval)})",
    )


def _lost_points(figures: Figures) -> Table:
    lost = figures.lost
    table = number_table("Lost points", "rows", "share")
    lines = [("wrong", lost.wrong, ""), ("cut off", lost.cut_off, ""), ("no answer", lost.no_answer, "")]
    lines += [(f"  {state.replace('_', ' ')}", count, "dim") for state, count in figures.no_answer_states.items()]
    lines.append(("undecided", lost.undecided, ""))
    for label, count, style in lines:
        table.add_row(f"  {label}", f"{count:,}", percent(count / figures.graded), style=style)
    return table


def _models(models: Mapping[str, Figures]) -> Table:
    any_errors = any(figures.errors for figures in models.values())
    headings = ["rows", "accuracy", "95%\ninterval", "wrong", "cut\noff", "no\nanswer", "undecided"]
    table = number_table("Model", *headings, *["errors"] * any_errors)
    table.collapse_padding = True
    ranked = sorted(models.items(), key=lambda pair: -(pair[1].accuracy or 0))
    for name, figures in ranked[:MAX_MODELS_SHOWN]:
        lost = figures.lost
        counts = [lost.wrong, lost.cut_off, lost.no_answer, lost.undecided, *[figures.errors] * any_errors]
        interval = percent_range(figures.interval).replace("% to ", "-")
        cells = [f"{figures.graded:,}", percent(figures.accuracy), interval, *(f"{count:,}" for count in counts)]
        table.add_row(plain(name, limit=80), *cells)
    if len(ranked) > MAX_MODELS_SHOWN:
        table.caption = f"{len(ranked) - MAX_MODELS_SHOWN:,} more models are in the --json summary."
    return table


def _listing(name: str, figures: Mapping[str, Any]) -> Table:
    table = number_table(name.replace("_", " ").capitalize(), "")
    for key, value in figures.items():
        table.add_row(plain(f"  {key.replace('_', ' ')}"), plain(f"{value:.4g}" if isinstance(value, float) else value))
    return table


def _remedy(sections: Mapping[str, Any]) -> str:
    if "code" in sections:
        return "add a tests_pass column to settle it"
    has_matcher = "matcher" in sections and not sections["matcher"].get("dry_run")
    return "a larger matcher can settle it" if has_matcher else "settle it with --matcher"


def _notes(figures: Summary) -> Table:
    notes = labelled_lines()
    if undecided := figures.statuses["undecided"]:
        notes.add_row(
            "Undecided",
            f"{rows_of(undecided)}, counted by best guess ({undecided - figures.lost.undecided:,} right, "
            f"{figures.lost.undecided:,} wrong). Accuracy could be {percent_range(figures.accuracy_range)}; "
            f"{_remedy(figures.sections)}.",
        )
    if figures.errors:
        notes.add_row("Errors", Text(f"{rows_of(figures.errors)} not graded, and left out of the accuracy.", "red"))
    if figures.decided_by:
        rules = ", ".join(f"{rule} {count:,}" for rule, count in figures.decided_by.items())
        notes.add_row("Decided by", plain(rules, limit=1000))
    return notes
