"""The summaries of sample, construct, calibrate and select, for the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.candidates.decomposition import LOSSES
from answermatch.candidates.learning.evidence import OF_VOTES
from answermatch.candidates.learning.vote import Vote
from answermatch.candidates.runs import CalibrationSummary, ConstructionSummary, RunSummary, SampleSummary
from answermatch.candidates.summary import Change, Figures, PoolSummary, SeedFigures, SweepPoint
from answermatch.report.terminal import labelled_lines, number_table, percent, plain, rows_of
from answermatch.report.usage import usage_view
from answermatch.stats.intervals import SIGNIFICANCE
from answermatch.stats.names import counted

_SHARES = {
    "raw_oracle": "Raw oracle",
    "interface_tax": "  interface tax",
    "oracle": "Oracle",
    "conversion": "Conversion",
    "final": "Final",
}
_COUNTS = (
    *("candidates", "well_formed", "partial", "fragment", "mode_mismatch", "invalid_final_answer"),
    *("scaffold_residue", "wrapper_drift", "with_residue", "mended", "new"),
)


def _print(console: Console, parts: Iterable[RenderableType], summary: RunSummary | PoolSummary) -> None:
    is_dry_run = any(usage.dry_run for usage in summary.usage.values())
    shown: list[RenderableType] = [] if is_dry_run else list(parts)
    shown += [usage_view(usage, role.capitalize()) for role, usage in summary.usage.items()]
    for part in shown:
        console.print(part)
        console.print()
    notes = labelled_lines()
    if is_dry_run:
        notes.add_row("Dry run", "Calls that wait on an earlier reply are not counted.")
    if summary.errors:
        notes.add_row("Errors", Text(f"{rows_of(summary.errors)} left out of the figures.", "red"))
    if summary.manifest:
        notes.add_row("Run", summary.manifest.run_id)
    console.print(notes)


def _pools(summary: RunSummary | PoolSummary) -> str:
    count = summary.rows - summary.errors
    return f"{count:,} pool{'s' * (count != 1)}"


def _words(name: str) -> str:
    return name.replace("_", " ")


def _route(name: str) -> str:
    return name.replace("_over_cap", ", pool over the cap")


def _points(change: float | None) -> str:
    return "-" if change is None else f"{change * 100:+.1f}".replace("-0.0", "+0.0")


def _p(value: float | None) -> str:
    return "-" if value is None else f"{value:.2g}"


def print_selection(console: Console, summary: PoolSummary) -> None:
    _print(console, _selection(summary), summary)


def _selection(summary: PoolSummary) -> Iterator[RenderableType]:
    if not summary.questions:
        yield Text.assemble(plain(summary.selector, "bold"), f" picked from {_pools(summary)}{_used(summary)}.")
        if summary.rows > summary.errors:
            yield Text("No pool has a reference, so the picks are not scored. --out writes them.")
        return
    yield Text(_in_plain_words(summary), "bold")
    yield _stages(summary)
    if summary.answered:
        yield _answered(summary)
    arms: dict[str, Figures] = {"": summary}
    if summary.base and summary.change and (summary.base.lost != summary.lost or summary.change.wins):
        arms = {"base": summary.base, "constructed": summary}
    yield _decomposition(arms, summary.change if len(arms) > 1 else None)
    if losses := [loss for loss in LOSSES if any(figures.lost[loss] for figures in arms.values())]:
        lost = number_table("Lost questions", *arms)
        for loss in losses:
            lost.add_row(f"  {_words(loss)}", *(f"{figures.lost[loss]:,}" for figures in arms.values()))
        yield lost
    yield _evidence(summary)
    if summary.seeds:
        yield _seeds(summary.seeds)
    for over in ("samples", "cap") if summary.sweep else ():
        yield _sweep([point for point in summary.sweep if point.over == over])


def _used(summary: PoolSummary | SampleSummary) -> str:
    return f", with {percent(summary.samples_used)} of the samples" if (summary.samples_used or 1) < 1 else ""


def _in_plain_words(summary: PoolSummary) -> str:
    total, lost = summary.questions, summary.lost
    right, absent, missed = total - sum(lost.values()), lost["oracle_miss"], lost["selector_miss"]
    causes = {
        "had no right answer": absent,
        "had one that was passed over": missed,
        "had one that was dropped": lost["dropped_by_cap"],
        "had one in a broken or unfinished sample": total - right - absent - missed - lost["dropped_by_cap"],
    }
    *first, last = [f"{count:,} {cause}" for cause, count in causes.items() if count] or [""]
    rest = f"; of the rest, {', '.join(first)}{' and ' * bool(first)}{last}" if last else ""
    rest = rest if absent else rest.replace("had one", "had a right answer", 1)
    return (
        f"The right answer was picked for {right:,} of {counted(total, 'question')} ({percent(summary.final)})"
        f"{_used(summary)}, where {total - absent:,} ({percent(summary.raw_oracle)}) were possible{rest}."
    )


def _stages(summary: PoolSummary) -> Table:
    labels = {
        "parser": "Your parser" if summary.parser != "usual" else "A usual parser",
        "reading": "+ our reading",
        "stopping": "+ stopping early",
        "construction": "+ construction",
        "selector": f"+ the selector {summary.selector}",
    }
    table = number_table("From a plain vote to this pick", "right", "share", "won", "lost", "p")
    for each in summary.stages:
        against = ("", "", "") if each.wins is None else (f"{each.wins:,}", f"{each.losses:,}", _p(each.p_value))
        table.add_row(plain(f"  {labels[each.stage]}", limit=50), f"{each.correct:,}", percent(each.final), *against)
    if len(summary.models) > 1:
        name, share = next(iter(summary.models.items()))
        table.add_row(
            plain(f"  The best model alone: {name}", limit=50), f"{share * summary.scored:,.0f}", percent(share)
        )
    return table


def _answered(summary: PoolSummary) -> Table:
    table = number_table("Keeping the surest picks", "confidence from", "accuracy")
    for each in summary.answered:
        table.add_row(f"  {percent(each.share)} of them", f"{each.confidence:.3f}", percent(each.accuracy))
    return table


def _decomposition(arms: dict[str, Figures], change: Change | None) -> Table:
    table = number_table("", *arms, *["change"] * bool(change))
    table.show_header = bool(change)
    for name, label in _SHARES.items():
        shares = [getattr(figures, name) for figures in arms.values()]
        moved = [_points(None if None in shares else shares[1] - shares[0])] if change else []
        table.add_row(label, *map(percent, shares), *moved, style="bold" if name == "final" else "")
    if change:
        low, high = change.interval
        table.add_row("  95% interval", "", "", f"{_points(low)} to {_points(high)}")
        table.add_row("  wins, losses", "", "", f"{change.wins:,}, {change.losses:,}")
        table.add_row(f"  {'exact McNemar' if change.test == 'mcnemar' else 'sign-flip'} p", "", "", _p(change.p_value))
    return table


def _evidence(summary: PoolSummary) -> Table:
    lines = labelled_lines()
    lines.add_row("Selector", plain(f"{summary.selector} on {_pools(summary)}; answer mode: {summary.kind or '-'}"))
    if summary.confidence:
        mean, gap = percent(summary.confidence.mean), f"{summary.confidence.expected_error * 100:.1f}"
        lines.add_row("Confidence", f"{mean} on average, and {gap} points from the accuracy of like picks")
    lines.add_row("pass@k", "  ".join(f"{k}:\xa0{percent(share)}" for k, share in summary.pass_at_k.items()))
    if unscored := summary.rows - summary.errors - summary.scored:
        lines.add_row("Unscored", f"{rows_of(unscored)} with no reference.")
    if summary.undecided:
        lines.add_row("Undecided", f"{summary.undecided:,} of the picks, counted by best guess.")
    if summary.manifest:
        lines.add_row("Signature", plain(summary.manifest.versions["scorer"]))
    return lines


def _seeds(seeds: Sequence[SeedFigures]) -> Table:
    compared = seeds[0].base_final is not None
    table = number_table("Seed", *(("base", "constructed", "wins", "losses", "p") if compared else ("final",)))
    for each in seeds:
        against = [str(each.wins), str(each.losses), _p(each.p_value)]
        cells = [percent(each.base_final), percent(each.final), *against] if compared else [percent(each.final)]
        table.add_row(plain(f"  {each.seed}", limit=30), *cells)
    return table


def _sweep(points: Sequence[SweepPoint]) -> Table:
    arms, names = list(dict.fromkeys(point.arm for point in points)), ("oracle", "conversion", "final")
    headings = [f"{arm * (name == 'oracle')}\n{name}" if arms[1:] else name for arm in arms for name in names]
    table = number_table(points[0].over.capitalize(), *headings)
    for value in dict.fromkeys(point.value for point in points):
        cells = [percent(getattr(point, name)) for point in points if point.value == value for name in names]
        table.add_row(f"  {value:,}", *cells)
    return table


def print_construction(console: Console, summary: ConstructionSummary) -> None:
    counts = number_table("", "given", "constructed")
    for name in _COUNTS:
        if name in summary.given or name in summary.constructed:
            label = "Candidates" if name == "candidates" else f"  {_words(name)}"
            counts.add_row(label, f"{summary.given.get(name, 0):,}", f"{summary.constructed.get(name, 0):,}")
    routes = number_table("Well-formed candidates", "pools")
    for route, count in summary.routes.items():
        routes.add_row(f"  {_route(route)}", f"{count:,}")
    headline = Text(f"{_pools(summary)} constructed; answer mode: {summary.kind or '-'}", "bold")
    _print(console, [headline, counts, routes], summary)


def print_calibration(console: Console, summary: CalibrationSummary) -> None:
    _print(console, _calibration(summary), summary)


def _calibration(summary: CalibrationSummary) -> Iterator[RenderableType]:
    book = summary.rulebook
    if book is None or book.check is None:
        return
    if book.selector == "learned" and book.vote:
        yield from _vote(book.vote)
        if book.leaves_pools_alone:
            yield Text("Construction gained nothing, so this rulebook leaves pools as they are.")
            return
    yield Text(book.note, "bold")
    check, lines = book.check, labelled_lines()
    lines.add_row("Fitted", plain(f"for {book.selector} on {check.fitted_on:,} questions, with a cap of {book.cap}"))
    lines.add_row(
        "Held out", f"base {percent(check.base)}, constructed {percent(check.constructed)}; p = {_p(check.p_value)}"
    )
    yield lines
    if not book.leaves_pools_alone:
        routes = labelled_lines()
        routes.add_row("Well-formed candidates", Text("Rules", "bold"))
        for route, rules in book.routes.items():
            routes.add_row(Text(f"  {_route(route)}", "not bold"), ", ".join(rules) or "left alone")
        yield routes


def _vote(vote: Vote) -> Iterator[RenderableType]:
    if not (check := vote.check):
        return
    verdict = "beats" if vote.picks and check.p_value < SIGNIFICANCE else "may beat" if vote.picks else "does not beat"
    yield Text(
        f"The fitted vote {verdict} the majority: on {counted(check.questions, 'held-out question')} it had "
        f"{percent(check.learned)} against {percent(check.majority)}, won {check.wins:,} and lost {check.losses:,} "
        f"(p = {_p(check.p_value)}).{'' if vote.picks else ' This rulebook picks by majority.'}",
        "bold",
    )
    if check.best_source:
        yield plain(
            f"Best on its own: {check.best_source.replace(':', ' ', 1)}, with {percent(check.best_source_alone)}."
        )
    if vote.picks:
        table = number_table("The weightiest evidence beside votes", "weight")
        names = sorted(vote.weights.keys() - {*OF_VOTES}, key=lambda n: (-abs(vote.weights[n]), n))
        for name in names[:8]:
            table.add_row(plain(f"  {name}", limit=50), f"{vote.weights[name]:+.2f}")
        yield table


def print_sampling(console: Console, summary: SampleSummary) -> None:
    lines = labelled_lines()
    lines.add_row("Pools", f"{summary.pools:,}, by the method {summary.method}{_used(summary)}")
    lines.add_row("Candidates", f"{summary.candidates:,}, of which {summary.cut_off:,} reached the token limit")
    if summary.calls_per_question is not None:
        lines.add_row("Calls", f"{summary.calls_per_question:.3g} a question")
    _print(console, [lines], summary)
