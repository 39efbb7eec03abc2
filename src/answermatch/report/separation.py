"""How well each aspect separates good responses from bad ones, for the terminal."""

from rich.console import Console
from rich.text import Text

from answermatch.report.terminal import labelled_lines, number_table, percent, plain, rows_of
from answermatch.stats.separation import Separations

_FLAGS = {
    "nearly_always_passes": "Nearly always passes",
    "nearly_always_fails": "Nearly always fails",
    "never_judged": "Never judged",
}


def print_separations(console: Console, found: Separations) -> None:
    console.print(
        plain(f"{rows_of(found.rows)} labelled by {found.label}: {found.good:,} good, {found.bad:,} bad.", "bold")
    )
    table = number_table("Aspect", "rows", "good\npass", "bad\npass", "separation", "95% interval")
    for name, each in [*found.aspects.items(), ("(the verdict)", found.verdict)]:
        gap = "-" if each.separation is None else f"{each.separation:+z.2f}"
        interval = "{:+z.2f} to {:+z.2f}".format(*each.interval) if each.interval else "-"
        rates = percent(each.passes_good), percent(each.passes_bad)
        table.add_row(plain(name, limit=60), f"{each.rows:,}", *rates, gap, interval)
    notes = labelled_lines()
    for flag, words in _FLAGS.items():
        if names := [name for name, each in found.aspects.items() if each.flag == flag]:
            notes.add_row(words, plain(", ".join(names), "yellow", 1000))
    if found.unlabelled or found.errors:
        notes.add_row("Left out", f"{found.unlabelled:,} with no label, {found.errors:,} in error")
    meaning = "Separation is the pass rate of good rows less that of bad rows: 1 is perfect, and 0 tells nothing."
    for part in (table, Text(meaning), *[notes] * bool(notes.row_count)):
        console.print()
        console.print(part)
    console.print(Text.assemble(("\nSignature  ", "bold"), plain(found.signature, limit=2000)), soft_wrap=True)
