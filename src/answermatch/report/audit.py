"""The shortcut audit, for the terminal."""

from collections.abc import Iterable, Iterator, Mapping

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.multiple_choice.summaries import Audit, LeakyQuestion, Score
from answermatch.report.terminal import labelled_lines, number_table, percent, percent_range, plain, rows_of

MAX_CATEGORIES_SHOWN = 20
MAX_LEAKS_SHOWN = 5
_UNSEEN_LEAK = 0.1


def print_audit(console: Console, audit: Audit) -> None:
    for part in _parts(audit):
        console.print(part)
        console.print()
    console.print(Text.assemble(("Signature  ", "bold"), plain(audit.signature)), soft_wrap=True)


def _parts(audit: Audit) -> Iterator[RenderableType]:
    yield Text.assemble(
        (f"Options alone {percent(audit.accuracy)}, chance {percent(audit.chance)}", "bold"),
        f"  (95% interval {percent_range(audit.interval)})\n",
        f"Trained on {audit.trained_on:,} questions, tested on {audit.questions:,}.\n{_finding(audit)}",
    )
    yield _scores("Shortcut", {one.description: one for one in audit.shortcuts})
    if len(audit.categories) > 1:
        ranked = sorted(audit.categories.items(), key=lambda pair: pair[1].chance - pair[1].accuracy)
        table = _scores("Category", dict(ranked[:MAX_CATEGORIES_SHOWN]))
        if len(ranked) > MAX_CATEGORIES_SHOWN:
            table.caption = f"{len(ranked) - MAX_CATEGORIES_SHOWN:,} more categories are in the --json summary."
        yield table
    if audit.leaks:
        yield _leaks(audit.leaks[:MAX_LEAKS_SHOWN])
    if (notes := _notes(audit)).row_count:
        yield notes


def _finding(audit: Audit) -> str:
    if audit.leak:
        return "The options leak."
    if found := [one.description for one in audit.shortcuts if one.leak]:
        return f"The classifier is within noise of chance, but picking by {found[0]} beats it."
    if audit.interval[1] - audit.chance > _UNSEEN_LEAK:
        return "No leak found, but so few questions can only show a large one."
    return "No leak found."


def _scores(label: str, scores: Mapping[str, Score]) -> Table:
    table = number_table(label, "questions", "accuracy", "95% interval", "chance", "")
    table.collapse_padding = True
    for name, one in scores.items():
        interval = percent_range(one.interval).replace("% to ", "-")
        cells = f"{one.questions:,}", percent(one.accuracy), interval, percent(one.chance), "leak" * one.leak
        table.add_row(plain(f"  {name}", limit=60), *cells, style="" if one.leak else "dim")
    return table


def _leaks(leaks: Iterable[LeakyQuestion]) -> Table:
    table = number_table("Leaks most", "confidence")
    table.add_column("right option", overflow="fold")
    for leak in leaks:
        right = leak.choices[ord(leak.reference[0]) - ord("A")]
        table.add_row(plain(f"  {leak.id}", limit=24), percent(leak.confidence), plain(right.strip(), limit=100))
    return table


def _notes(audit: Audit) -> Table:
    notes = labelled_lines()
    for label, towards in (("Words of right options", True), ("Words of wrong options", False)):
        if words := [one.word for one in audit.telling_words if (one.right > one.chance) == towards]:
            notes.add_row(label, plain(", ".join(words)))
    if audit.errors:
        notes.add_row("Errors", Text(f"{rows_of(audit.errors)} left out as unusable.", "red"))
    return notes
