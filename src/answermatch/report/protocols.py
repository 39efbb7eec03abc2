"""Protocols side by side, for the terminal."""

from collections.abc import Iterator, Mapping

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.multiple_choice.run.side_by_side import ModelFigures, ProtocolFigures, SideBySide, Spend
from answermatch.report.figures import coefficient, coefficient_range
from answermatch.report.terminal import labelled_lines, number_table, percent, percent_range, plain, rows_of
from answermatch.report.usage import money, usage_view
from answermatch.stats.ranks import RankChanges


def print_side_by_side(console: Console, summary: SideBySide) -> None:
    for part in _parts(summary):
        console.print(part)
        console.print()
    figures = [one for model in summary.side_by_side.values() for one in model.protocols.values()]
    for signature in dict.fromkeys(signature for one in figures for signature in one.signatures):
        console.print(Text.assemble(("Signature  ", "bold"), plain(signature, limit=2000)), soft_wrap=True)


def _parts(summary: SideBySide) -> Iterator[RenderableType]:
    for name, model in summary.side_by_side.items():
        yield plain(name, "bold")
        yield _accuracies(model.protocols)
        if any(one.agreement for one in model.protocols.values()):
            yield _agreement(model.protocols)
        if any(one.answering.prompt_tokens or one.matching.prompt_tokens for one in model.protocols.values()):
            yield _spend(model.protocols)
        if (notes := _notes(model)).row_count:
            yield notes
    if summary.ranks:
        yield _ranks(summary.ranks)
    for role, usage in summary.usage.items():
        yield usage_view(usage, role.capitalize())
    closing = labelled_lines()
    for warning in summary.warnings:
        closing.add_row("Warning", plain(warning, "yellow", limit=1000))
    if summary.errors:
        closing.add_row("Errors", Text(f"{rows_of(summary.errors)} not graded, and left out of the accuracy.", "red"))
    if closing.row_count:
        yield closing


def _accuracies(protocols: Mapping[str, ProtocolFigures]) -> Table:
    table = number_table("Protocol", "graded", "accuracy", "95% interval", "incorrect", "no answer", "undecided")
    table.collapse_padding = True
    for name, one in protocols.items():
        counts = (f"{one.statuses[status]:,}" for status in ("incorrect", "no_answer", "undecided"))
        interval = percent_range(one.interval).replace("% to ", "-")
        table.add_row(plain(f"  {name}", limit=30), f"{one.graded:,}", percent(one.accuracy), interval, *counts)
    return table


def _agreement(protocols: Mapping[str, ProtocolFigures]) -> Table:
    table = number_table("Against the labels", "rows", "Scott's π", "95% interval", "false\naccepts", "false\nrejects")
    for name, figures in protocols.items():
        if one := figures.agreement:
            pi, interval = coefficient(one.scotts_pi, 2), coefficient_range(one.interval)
            faults = f"{one.false_accepts:,}", f"{one.false_rejects:,}"
            table.add_row(plain(f"  {name}", limit=30), f"{one.rows:,}", pi, interval, *faults)
    return table


def _spend(protocols: Mapping[str, ProtocolFigures]) -> Table:
    priced = any(one.answering.cost is not None or one.matching.cost is not None for one in protocols.values())
    costs = ["answering\ncost", "matching\ncost"] * priced
    table = number_table("Each protocol alone", "answering\ntokens", "matching\ntokens", *costs)
    for name, one in protocols.items():
        parts = one.answering, one.matching
        tokens = [f"{part.prompt_tokens + part.completion_tokens:,}" for part in parts]
        table.add_row(plain(f"  {name}", limit=30), *tokens, *[_cost(part) for part in parts if priced])
    return table


def _cost(spend: Spend) -> str:
    return "-" if spend.cost is None else money(spend.cost)


def _notes(model: ModelFigures) -> Table:
    notes = labelled_lines()
    if gap := model.headroom:
        low, high = (f"{100 * end:+.1f}" for end in gap.interval)
        notes.add_row(
            "Headroom",
            f"{100 * gap.difference:+.1f} points (choice minus matching; 95% interval {low} to {high}). "
            f"Right only with options: {gap.wins:,}; only without: {gap.losses:,}.",
        )
    if (matching := model.protocols.get("matching")) and matching.statuses["undecided"]:
        bounds = percent_range(matching.accuracy_range)
        notes.add_row("Undecided", f"Answer matching could be {bounds}; settle it with --matcher.")
    return notes


def _ranks(ranks: RankChanges) -> Table:
    table = number_table("Without options", "rank", "matching", "choice", "rank with\noptions")
    for one in sorted(ranks.models, key=lambda one: one.second_rank):
        cells = str(one.second_rank), percent(one.second_accuracy), percent(one.first_accuracy), str(one.first_rank)
        table.add_row(plain(f"  {one.model}", limit=60), *cells)
    return table
