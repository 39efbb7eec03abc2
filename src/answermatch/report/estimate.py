"""The corrected accuracy, for the terminal."""

from collections.abc import Iterator, Mapping

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.analysis.estimating import Estimate
from answermatch.report.figures import print_parts, short_range
from answermatch.report.terminal import labelled_lines, number_table, percent, percent_range, plain, rows_of
from answermatch.stats.corrected import Corrected
from answermatch.stats.names import counted


def print_estimate(console: Console, result: Estimate) -> None:
    print_parts(console, _parts(result), result.notes)


def _parts(result: Estimate) -> Iterator[RenderableType]:
    headline = f"Corrected accuracy {percent(result.accuracy)}"
    yield Text.assemble((headline, "bold"), f"  (95% interval {percent_range(result.interval)})")
    lines = labelled_lines()
    lines.add_row("Grader alone", f"{percent(result.graded_accuracy)} of {rows_of(result.rows)}")
    alone = f"{percent(result.labels_only)} of {rows_of(result.labels)}"
    lines.add_row("Labels alone", f"{alone} (95% interval {percent_range(result.labels_only_interval)})")
    mistakes = f"{counted(result.false_accepts, 'false accept')} and {counted(result.false_rejects, 'false reject')}"
    lines.add_row("In the sample", mistakes)
    lines.add_row("These rows", f"labelling them all would show {percent_range(result.interval_these_rows)}")
    lines.add_row(f"For ±{result.width * 50:g} points", _more_labels(result))
    yield lines
    if result.models:
        yield _models(result.models)


def _more_labels(result: Corrected) -> str:
    if result.more_labels == 0:
        return "there are enough labels"
    these = f"about {result.more_labels_these_rows:,} more" if result.more_labels_these_rows else "no more"
    if result.more_labels is None:
        return f"grade more questions; for these rows alone, label {these}"
    return f"label about {result.more_labels:,} more; for these rows alone, {these}"


def _models(models: Mapping[str, Corrected]) -> Table:
    table = number_table("Model", "rows", "labels", "grader alone", "corrected", "95% interval")
    for name, each in sorted(models.items(), key=lambda pair: -pair[1].accuracy):
        shares = [percent(each.graded_accuracy), percent(each.accuracy), short_range(each.interval)]
        table.add_row(plain(name, limit=80), f"{each.rows:,}", f"{each.labels:,}", *shares)
    return table
