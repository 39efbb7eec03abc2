"""What a budget bought, and what others would, for the terminal."""

from collections.abc import Mapping
from typing import Any

from rich.console import Group, RenderableType

from answermatch.report.terminal import labelled_lines, number_table, plain


def budget_view(figures: Mapping[str, Any]) -> RenderableType:
    lines, wrong = labelled_lines(), {each["budget"]: each["wrong"] for each in figures["forecast"]}
    if figures["budget"] is not None:
        lines.add_row("Budget", f"the least certain {figures['sent']:,} of {figures['distinct']:,} distinct rows")
    if not figures["dry_run"]:
        lines.add_row("", f"about {wrong[figures['sent']]:,.1f} of the remaining guesses are wrong")
        return lines
    table = number_table("--budget", "wrong guesses left")
    for budget, expected in wrong.items():
        table.add_row(f"{budget:,}", f"{expected:,.1f}")
    return Group(lines, table, plain("Expected from the scores. The model's and the rules' own mistakes come on top."))
