"""The summary of a conversion, for the terminal."""

from collections.abc import Iterator, Mapping

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.multiple_choice.summaries import Conversion, Shift
from answermatch.report.terminal import labelled_lines, number_table, percent, plain, rows_of
from answermatch.report.usage import usage_view

MAX_CATEGORIES_SHOWN = 20


def print_conversion(console: Console, conversion: Conversion) -> None:
    for part in _parts(conversion):
        console.print(part)
        console.print()
    console.print(Text.assemble(("Signature  ", "bold"), plain(conversion.signature)), soft_wrap=True)


def _parts(conversion: Conversion) -> Iterator[RenderableType]:
    total, planned = conversion.questions, bool(conversion.usage and conversion.usage.dry_run)
    if not planned:
        yield Text(f"Kept {conversion.kept:,} of {total:,} questions ({percent(conversion.kept / total)})", "bold")
    if conversion.reasons:
        table = number_table("Dropped", "questions", "share")
        for reason, count in conversion.reasons.items():
            table.add_row(f"  {reason.replace('_', ' ')}", f"{count:,}", percent(count / total))
        yield table
    notes = labelled_lines()
    if len(conversion.categories) > 1 and conversion.mix_shift is not None and not planned:
        yield _mix(conversion.categories)
        moved = percent(conversion.mix_shift)
        notes.add_row(
            "Mix", f"{moved} of the weight moved between categories. Compare protocols on the kept questions."
        )
    if conversion.errors:
        notes.add_row("Errors", Text(f"{rows_of(conversion.errors)} neither kept nor judged.", "red"))
    if notes.row_count:
        yield notes
    if conversion.usage:
        yield usage_view(conversion.usage)


def _mix(categories: Mapping[str, Shift]) -> Table:
    table = number_table("Category", "questions", "kept", "share before", "share after")
    ranked = sorted(categories.items(), key=lambda pair: pair[1].share_before - pair[1].share_after)
    if (hidden := len(ranked) - MAX_CATEGORIES_SHOWN) > 0:
        del ranked[MAX_CATEGORIES_SHOWN // 2 : -MAX_CATEGORIES_SHOWN // 2]
        table.caption = f"{hidden:,} categories that moved less are in the --json summary."
    for name, one in ranked:
        cells = f"{one.questions:,}", f"{one.kept:,}", percent(one.share_before), percent(one.share_after)
        table.add_row(plain(f"  {name}", limit=60), *cells)
    return table
