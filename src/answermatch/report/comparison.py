"""A comparison of models, for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from answermatch.report.figures import (
    Fitted,
    coefficient,
    gate_line,
    p_value,
    points,
    points_range,
    print_parts,
    short_range,
)
from answermatch.report.terminal import labelled_lines, number_table, percent, plain
from answermatch.stats.comparison import Comparison
from answermatch.stats.leaderboard import Pair, Standing
from answermatch.stats.ranks import RankChanges

_MAX_PAIRS_SHOWN = 10
_MAX_LINES = 60
_MAX_NAME = 80


def print_comparison(console: Console, result: Comparison) -> None:
    print_parts(console, _parts(result), result.notes)
    if result.signatures:
        console.print()
    for signature, models in list(result.signatures.items())[:_MAX_PAIRS_SHOWN]:
        # Unwrapped, so that it can be copied.
        console.print(Text.assemble(("Signature  ", "bold"), plain(signature, limit=2000)), soft_wrap=True)
        if len(result.signatures) > 1:
            console.print(plain(f"  for {', '.join(models)}", "dim", limit=160))


def _parts(result: Comparison) -> Iterator[RenderableType]:
    tested = [pair for pair in result.pairs if pair.questions]
    if result.gate is not None:
        yield gate_line(result.gate)
    if result.runs:
        for changes in result.ranks:
            yield from _rank_changes(changes, result.runs)
        if tested:
            yield _across_runs(result)
    elif result.leaderboard:
        yield _leaderboard(result.leaderboard, with_letters=bool(tested))
        if len(tested) == 1:
            yield _one_pair(tested[0])
        elif tested:
            yield _many_pairs(tested, result.leaderboard)
    if result.slices:
        yield _slices(result)


def _name(text: str) -> Text:
    return plain(text, limit=_MAX_NAME)


def _captioned(table: Table, caption: str, lines: int = 0) -> Group:
    more = f" {lines - _MAX_LINES:,} more lines are in the --json result." * (lines > _MAX_LINES)
    return Group(Fitted(table), *[plain((caption + more).strip(), "dim", limit=1000)] * bool(caption or more))


def _letters(line: Standing) -> str:
    return ("," if any(len(letter) > 1 for letter in line.letters) else "").join(line.letters)


def _leaderboard(lines: Sequence[Standing], with_letters: bool) -> Group:
    table = number_table("Model", "questions", "accuracy", "95%\ninterval", "gave an\nanswer", "right\nif so")
    if with_letters:
        table.add_column("group", overflow="fold")
    for line in lines[:_MAX_LINES]:
        shares = [percent(line.accuracy), short_range(line.interval), percent(line.answered)]
        cells = [f"{line.questions:,}", *shares, percent(line.accuracy_when_answered), *[_letters(line)] * with_letters]
        table.add_row(_name(line.model), *cells)
    caption = "Models that share a letter cannot be told apart (Holm's p ≥ 0.05)."
    return _captioned(table, caption * with_letters, len(lines))


def _is_close_call(pair: Pair) -> bool:
    return not pair.differs and pair.interval is not None and not pair.interval[0] <= 0 <= pair.interval[1]


def _one_pair(pair: Pair) -> Group:
    if pair.differs:
        ahead, behind = (pair.first, pair.second) if (pair.difference or 0) > 0 else (pair.second, pair.first)
        headline = f"{ahead} is better than {behind}."
    else:
        headline = f"{pair.first} and {pair.second} cannot be told apart."
    lines = labelled_lines()
    difference = f"{points(pair.difference)} points for {pair.first} (95% interval {points_range(pair.interval)})"
    lines.add_row("Difference", plain(difference))
    lines.add_row("", f"{points(pair.from_answering)} from how often it gave an answer")
    lines.add_row("", f"{points(pair.from_accuracy)} from how often it was right when it answered")
    ties = pair.questions - pair.wins - pair.losses
    lines.add_row("Questions", f"{pair.questions:,} shared: {pair.wins:,} won, {pair.losses:,} lost, {ties:,} tied")
    test = "exact McNemar test" if pair.test == "mcnemar" else "sign-flip test over questions"
    lines.add_row("p", f"{p_value(pair.p_value)} ({test})")
    if _is_close_call(pair):
        lines.add_row("", "A close call: the test is stricter than the interval. Add questions.")
    return Group(plain(headline, "bold"), lines)


def _pair_table(label: str, *leading: str) -> Table:
    return number_table(
        label, *leading, "points", "95%\ninterval", "won-\nlost", "Holm's\np", "from\nanswers", "from\nright"
    )


def _pair_cells(pair: Pair) -> list[RenderableType]:
    return [
        points(pair.difference),
        points_range(pair.interval),
        f"{pair.wins:,}-{pair.losses:,}",
        Text(p_value(pair.p_holm, 2), "bold" if pair.differs else ""),
        points(pair.from_answering),
        points(pair.from_accuracy),
    ]


_SPLIT = "A lead comes from giving an answer more often, or from being right more often when answering."


def _many_pairs(pairs: Sequence[Pair], lines: Sequence[Standing]) -> Group:
    neighbours = {(one.model, other.model) for one, other in pairwise(lines)}
    few = len(pairs) <= _MAX_PAIRS_SHOWN
    shown = [pair for pair in pairs if few or (pair.first, pair.second) in neighbours]
    table = _pair_table("Pair" if few else "Lead over the next model")
    for pair in shown[:_MAX_LINES]:
        table.add_row(_name(f"{pair.first} vs {pair.second}" if few else pair.first), *_pair_cells(pair))
    count = f" {sum(pair.differs for pair in pairs):,} of {len(pairs):,} pairs differ; --json has them all."
    stricter = " An interval is for its pair alone, while Holm's p allows for every pair tested."
    return _captioned(table, _SPLIT + stricter * any(map(_is_close_call, shown)) + count * (not few))


def _rank_changes(changes: RankChanges, runs: Mapping[str, Comparison]) -> Iterator[RenderableType]:
    sides = [{line.model: line for line in runs[run].leaderboard} for run in (changes.first, changes.second)]
    moved = sum(bool(model.change) for model in changes.models)
    tau = "" if changes.kendall_tau is None else f"Kendall's τ {coefficient(changes.kendall_tau, 2)}. "
    yield Text.assemble(
        plain(f"From {changes.first} to {changes.second}: ", "bold"),
        f"{tau}{moved:,} of {len(changes.models):,} models change rank.",
    )
    table = number_table("Model", "rank", "accuracy", "group", "new\nrank", "new\naccuracy", "new\ngroup", "places")
    for model in changes.models[:_MAX_LINES]:
        before = [str(model.first_rank), percent(model.first_accuracy), _letters(sides[0][model.model])]
        after = [str(model.second_rank), percent(model.second_accuracy), _letters(sides[1][model.model])]
        table.add_row(_name(model.model), *before, *after, f"{model.change:+}" if model.change else "")
    yield _captioned(table, "Within a run, models that share a letter cannot be told apart.", len(changes.models))


def _across_runs(result: Comparison) -> Group:
    tested = [pair for pair in result.pairs if pair.questions]
    table = _pair_table(plain(f"Lead of {next(iter(result.runs))} over", limit=_MAX_NAME).plain)
    for pair in tested[:_MAX_LINES]:
        table.add_row(_name(pair.second), *_pair_cells(pair))
    return _captioned(table, _SPLIT, len(tested))


def _slices(result: Comparison) -> Group:
    if result.runs:
        return _ranks_by_slice(result.slices)
    if len(result.pairs) == 1:
        return _pair_by_slice(result.pairs[0], result.slices)
    table = number_table("Slice", "questions")
    table.add_column("first", overflow="fold")
    table.add_column("accuracy", justify="right", no_wrap=True)
    table.add_column("level with", justify="right", no_wrap=True)
    for name, part in list(result.slices.items())[:_MAX_LINES]:
        best, *others = part.leaderboard
        level = sum(bool(set(line.letters) & set(best.letters)) for line in others)
        cells = [percent(best.accuracy), f"{level:,} of {len(others):,}" if others else "-"]
        table.add_row(_name(name), f"{best.questions:,}", _name(best.model), *cells)
    caption = "Holm's correction covers all the slices. --json has each slice's leaderboard."
    return _captioned(table, caption, len(result.slices))


def _pair_by_slice(whole: Pair, slices: Mapping[str, Comparison]) -> Group:
    table = _pair_table("Slice", "questions")
    for name, part in list(slices.items())[:_MAX_LINES]:
        pair = part.pairs[0] if part.pairs else None
        table.add_row(_name(name), *([f"{pair.questions:,}", *_pair_cells(pair)] if pair else ["0"]))
    caption = f"Points are the lead of {whole.first}. Holm's correction covers all the slices."
    return _captioned(table, caption, len(slices))


def _ranks_by_slice(slices: Mapping[str, Comparison]) -> Group:
    table = number_table("Slice", "to", "Kendall's τ", "models moved")
    lines = [(name, changes) for name, part in slices.items() for changes in part.ranks]
    for name, changes in lines[:_MAX_LINES]:
        moved = f"{sum(bool(model.change) for model in changes.models):,} of {len(changes.models):,}"
        table.add_row(_name(name), _name(changes.second), coefficient(changes.kendall_tau, 2), moved)
    return _captioned(table, "", len(lines))
