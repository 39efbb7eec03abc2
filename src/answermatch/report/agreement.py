"""The agreement between matchers and people, for the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.report.figures import (
    Fitted,
    coefficient,
    coefficient_range,
    p_value,
    points,
    points_range,
    print_parts,
)
from answermatch.report.terminal import labelled_lines, number_table, percent, plain, rows_of
from answermatch.stats.calibration import Calibration
from answermatch.stats.intervals import SIGNIFICANCE
from answermatch.stats.raters import Contest, Disagreement, Rated, Raters
from answermatch.stats.self_preference import SelfPreference


def print_agreement(console: Console, result: Raters) -> None:
    print_parts(console, _parts(result), result.notes)


def _parts(result: Raters) -> Iterator[RenderableType]:
    if any(each.rows for each in (*result.matchers, *result.people)):
        yield Fitted(_table(result))
    if result.contests:
        yield _contests(result.contests, result.trusted)
    for each in result.matchers:
        if each.calibration:
            yield _calibration(each.name, each.calibration)
        if each.self_preference and result.own_model:
            yield _self_preference(each.name, result.own_model, each.self_preference)
    if result.disagreements:
        shown = ", surest mistakes first; --out writes them all" * bool(result.examples)
        yield Text.assemble((f"Disagreement on {rows_of(result.disagreements)}", "bold"), shown)
        yield from map(_example, result.examples)


def _table(result: Raters) -> Table:
    headings = ["rows", "Scott's\nπ", "95%\ninterval", "Cohen's\nκ", "accuracy", "false\naccepts", "false\nrejects"]
    table = number_table(plain(f"Against {result.trusted}", limit=80).plain if result.matchers else "", *headings)
    for each in result.matchers:
        table.add_row(plain(each.name, limit=80), *_figures(each), f"{each.false_accepts:,}", f"{each.false_rejects:,}")
        if each.rows:
            table.add_row(*[""] * 6, percent(each.false_accept_rate), percent(each.false_reject_rate), style="dim")
    if result.people:
        table.add_row("Between people", style="bold")
    for each in result.people:
        table.add_row(plain(f"{each.against}, {each.name}", limit=80), *_figures(each))
    return table


def _figures(each: Rated) -> list[str]:
    pi, interval, kappa = coefficient(each.scotts_pi), coefficient_range(each.interval), coefficient(each.cohens_kappa)
    return [f"{each.rows:,}", pi, interval, kappa, percent(each.accuracy)]


def _contests(contests: Sequence[Contest], trusted: str) -> Table:
    label = plain(f"Accuracy against {trusted}", limit=80).plain
    table = number_table(label, "points", "95% interval", "Holm's p")
    for each in contests:
        cells = [points(each.difference), points_range(each.interval), p_value(each.p_holm, 2)]
        table.add_row(plain(f"{each.first} vs {each.second}", limit=160), *cells)
    return table


def _calibration(name: str, figures: Calibration) -> Group:
    table = number_table("  score", "rows", "mean score", "matches")
    for each in figures.bins:
        span = f"{each.low:g}" if each.low == each.high else f"{each.low:g} to {each.high:g}"
        table.add_row(f"  {span}", f"{each.rows:,}", percent(each.mean_score), percent(each.match_rate))
    scores = f"  Brier score {figures.brier:.3f}, expected error {figures.expected_error:.3f}"
    return Group(Text.assemble(plain(f"Calibration of {name}", "bold"), scores), table)


def _self_preference(name: str, model: str, test: SelfPreference) -> Group:
    if test.p_value >= SIGNIFICANCE:
        headline = f"No evidence that {name} favours {model}."
    else:
        headline = f"{name} {'favours' if test.advantage > 0 else 'is harder on'} {model}."
    table = number_table("", "rows", "false accepts", "false rejects")
    own = [percent(test.own_false_accept_rate), percent(test.own_false_reject_rate)]
    others = [percent(test.other_false_accept_rate), percent(test.other_false_reject_rate)]
    table.add_row(plain(f"  {model}", limit=80), f"{test.own_rows:,}", *own)
    table.add_row("  other models", f"{test.other_rows:,}", *others)
    gain = f"Advantage {points(test.advantage)} points (95% interval {points_range(test.interval)})"
    return Group(plain(headline, "bold"), Text(f"{gain}, p {p_value(test.p_value, 2)}"), table)


def _example(row: Disagreement) -> Group:
    lines = labelled_lines()
    scores = ", ".join(f"{name} {'-' if score is None else f'{score:.2g}'}" for name, score in row.scores.items())
    for label, text in (("reference", row.reference), ("answer", row.answer), ("labels", scores)):
        if text:
            lines.add_row(f"  {label}", plain(" ".join(text.split())))
    return Group(plain(f"{row.file}, line {row.line}" + f" (id {row.id})" * bool(row.id), "dim"), lines)
