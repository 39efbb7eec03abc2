"""Calls, tokens and cost, for the terminal."""

from collections.abc import Mapping
from typing import Any

import msgspec
from rich.table import Table

from answermatch.models.usage import Usage
from answermatch.report.terminal import labelled_lines, plain, rows_of


def usage_view(figures: Usage | Mapping[str, Any], label: str = "Model") -> Table:
    """A matcher's figures also have `rows`, those that it was asked about."""
    usage = figures if isinstance(figures, Usage) else msgspec.convert(figures, Usage)
    lines = labelled_lines()
    lines.add_row(label, plain(usage.model + ("  (dry run: nothing was sent)" if usage.dry_run else "")))
    if isinstance(figures, Mapping) and "rows" in figures:
        asked, spared = figures["rows"], figures.get("spared")
        lines.add_row("Asked", f"{asked:,} of {rows_of(asked + spared)}" if spared else rows_of(asked))
    failed = f" ({usage.failed:,} failed)" if usage.failed else ""
    lines.add_row(
        "Calls",
        f"{usage.calls:,} {'to make' if usage.dry_run else 'made'}{failed}; {usage.cached + usage.duplicates:,} saved "
        f"({usage.cached:,} cached, {usage.duplicates:,} duplicate)",
    )
    about, at_most = ("about ", "at most ") if usage.dry_run else ("", "")
    lines.add_row("Tokens", f"{about}{usage.prompt_tokens:,} in, {at_most}{usage.completion_tokens:,} out")
    if usage.cost is not None:
        saved = f"; {money(usage.cost_saved)} saved" if usage.cost_saved else ""
        lines.add_row("Cost", f"{'up to about ' * usage.dry_run}{money(usage.cost)}{saved}")
    return lines


def matcher_view(figures: Mapping[str, Any]) -> Table:
    return usage_view(figures, "Matcher")


def money(amount: float) -> str:
    return f"{amount:,.2f}" if amount >= 1 or not amount else f"{amount:.4f}" if amount >= 0.001 else f"{amount:.6f}"
