"""The summary of a grading run, for the terminal."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.report.breakdowns import breakdowns, spread
from answermatch.report.figures import gate_line
from answermatch.report.terminal import labelled_lines, number_table, percent, percent_range, plain, rows_of
from answermatch.stats.names import counted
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
    if summary.gate is not None:
        yield gate_line(summary.gate)
    yield headline(summary)
    if summary.credited < summary.graded:
        yield _lost_points(summary)
    if len(summary.models) > 1:
        yield _models(summary.models)
    yield from breakdowns(summary)
    for name, figures in summary.sections.items():
        yield views[name](figures) if name in views else _listing(name, figures)
    if (notes := _notes(summary)).row_count:
        yield notes


def headline(summary: Summary) -> Text:
    if not summary.graded:
        return Text("No accuracy: no row could be graded.", "bold")
    count = f"{summary.credited:,} of {summary.graded:,}"
    if summary.largely_guessed:
        undecided = summary.statuses["undecided"]
        return Text.assemble(
            (f"Accuracy is from {percent_range(summary.accuracy_range)}", "bold"),
            f", since {undecided:,} of {rows_of(summary.graded)} {'is' if undecided == 1 else 'are'} undecided.\n"
            f"To know, {remedy(summary.sections)}.\nThe best guess is {percent(summary.accuracy)} ({count}).",
        )
    if summary.questions < summary.graded:
        count += f" on {counted(summary.questions, 'question')}"
    return Text.assemble(
        (f"Accuracy {percent(summary.accuracy)}", "bold"),
        f"  ({count}; 95% interval {percent_range(summary.interval)})",
    )


def _lost_points(figures: Figures) -> Table:
    lost = figures.lost
    table = number_table("Lost points", "rows", "share")
    states = Counter({"cut_off": lost.cut_off, **figures.no_answer_states})
    lines = [("incorrect", lost.wrong, ""), ("no answer", states.total(), "")]
    lines += [(f"  {state.replace('_', ' ')}", count, "dim") for state, count in states.most_common() if count]
    lines += [("undecided, guessed wrong", lost.undecided, "")] * bool(lost.undecided)
    for label, count, style in lines:
        table.add_row(f"  {label}", f"{count:,}", percent(count / figures.graded), style=style)
    return table


def _models(models: Mapping[str, Figures]) -> Table:
    any_errors = any(figures.errors for figures in models.values())
    heading, bounds = spread(models.values())
    headings = ["rows", "accuracy", heading, "incorrect", "no\nanswer", "undecided"]
    table = number_table("Model", *headings, *["errors"] * any_errors)
    table.collapse_padding = True
    ranked = sorted(models.items(), key=lambda pair: -(pair[1].accuracy or 0))
    for name, figures in ranked[:MAX_MODELS_SHOWN]:
        counts = [figures.statuses[each] for each in ("incorrect", "no_answer", "undecided")]
        counts += [figures.errors] * any_errors
        cells = [f"{figures.graded:,}", percent(figures.accuracy), bounds(figures), *(f"{count:,}" for count in counts)]
        table.add_row(plain(name, limit=80), *cells)
    if len(ranked) > MAX_MODELS_SHOWN:
        table.caption = f"{len(ranked) - MAX_MODELS_SHOWN:,} more models are in the --json summary."
    return table


def _listing(name: str, figures: Mapping[str, Any]) -> Table:
    table = number_table(name.replace("_", " ").capitalize(), "")
    for key, value in figures.items():
        table.add_row(plain(f"  {key.replace('_', ' ')}"), plain(f"{value:.4g}" if isinstance(value, float) else value))
    return table


def remedy(sections: Mapping[str, Any]) -> str:
    """How to settle the undecided rows."""
    if "code" in sections:
        return "give --run-tests, or add a tests_pass column"
    has_matcher = "matcher" in sections and not sections["matcher"].get("dry_run")
    return f"give {'a larger ' * has_matcher}--matcher, or label those rows and give --labels"


def labels_view(figures: Mapping[str, Any]) -> Table:
    lines = labelled_lines()
    unused = f"; {counted(figures['unused'], 'label')} fitted no row" * bool(figures["unused"])
    lines.add_row("Labels", f"decided {rows_of(figures['rows'])}, and changed {figures['changed']:,} of them{unused}.")
    return lines


def _notes(figures: Summary) -> Table:
    notes = labelled_lines()
    if (undecided := figures.statuses["undecided"]) and not figures.largely_guessed:
        notes.add_row(
            "Undecided",
            f"{rows_of(undecided)}, counted by best guess ({undecided - figures.lost.undecided:,} right, "
            f"{figures.lost.undecided:,} wrong). Accuracy could be {percent_range(figures.accuracy_range)}; "
            f"{remedy(figures.sections)}.",
        )
    for note in figures.notes:
        notes.add_row("Note", plain(note, "yellow", limit=2000))
    if figures.errors:
        notes.add_row("Errors", Text(f"{rows_of(figures.errors)} not graded, and left out of the accuracy.", "red"))
    if figures.decided_by:
        rules = ", ".join(f"{rule} {count:,}" for rule, count in figures.decided_by.items())
        notes.add_row("Decided by", plain(rules, limit=1000))
    return notes
