"""Slices, samples, attempts and stated confidence, for the terminal."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.console import Group, RenderableType

from answermatch.report.figures import Fitted, coefficient, points, short_range
from answermatch.report.terminal import number_table, percent, plain, rows_of
from answermatch.stats.confidence import Confidence
from answermatch.stats.intervals import Share
from answermatch.stats.names import counted
from answermatch.stats.samples import Samples
from answermatch.stats.summary import Figures, Summary

MAX_LINES = 60
_FEW_MODELS = 3
STATING_SHARE = 0.1
"""Where fewer answers than this state a confidence, nobody asked for one."""


class _Line(NamedTuple):
    label: str
    cells: Sequence[str] = ()
    style: str = ""


def breakdowns(summary: Summary) -> Iterator[RenderableType]:
    models = dict(sorted(summary.apart.items(), key=lambda pair: -(pair[1].accuracy or 0)))
    sliced = models if any(len(each.slices) > 1 for each in models.values()) else {"": summary}
    # Where each file is one model, the table of models has said it all.
    is_said = summary.sliced_by == ["file"] and sliced is not models and len(summary.slices) == len(models)
    label = " / ".join(summary.sliced_by)
    if summary.slices and not is_said:
        yield _slices(label, sliced)
    if sampled := {name: each.samples for name, each in models.items() if each.samples and _is_sampled(each.samples)}:
        yield _samples(sampled, summary.largely_guessed)
    if not is_said and any(_is_sampled(one.samples) for each in sliced.values() for one in each.slices.values()):
        yield _samples_by_slice(label, sliced)
    if summary.attempts.not_attempted:
        yield _attempts(models)
    if summary.confidence and summary.confidence.rows >= STATING_SHARE * summary.graded:
        stating = {name: each.confidence for name, each in models.items() if each.confidence}
        yield _confidence(summary.confidence) if len(models) == 1 else _confidence_by_model(stating)


def spread(lines: Collection[Figures]) -> tuple[str, Callable[[Figures], str]]:
    """The heading and the cells of the column beside an accuracy. An interval round a guess would mislead."""
    graded = sum(each.graded for each in lines)
    if 2 * sum(each.graded for each in lines if each.largely_guessed) > graded:
        return "could be", lambda each: short_range(each.accuracy_range)
    return "95%\ninterval", lambda each: short_range(each.interval)


def _table(headings: Sequence[str], lines: Sequence[_Line], caption: str = "") -> Group:
    table = number_table(plain(headings[0], limit=80).plain, *headings[1:])
    for line in lines:
        table.add_row(plain(line.label, limit=80), *line.cells, style=line.style)
    return Group(Fitted(table), *[plain(caption, "dim")] * bool(caption))


def _shown(sliced: Mapping[str, Figures]) -> tuple[int, str]:
    """How many of each model's slices there is room for, and what to say of the rest."""
    room = max(MAX_LINES // len(sliced), 1)
    hidden = sum(max(len(each.slices) - room, 0) for each in sliced.values())
    return room, f"{hidden:,} more lines are in the --json summary." * bool(hidden)


def _slices(label: str, sliced: Mapping[str, Figures]) -> Group:
    room, caption = _shown(sliced)
    every = [one for each in sliced.values() for one in each.slices.values()]
    heading, bounds = spread(every)
    is_guessed, any_undecided = heading == "could be", any(one.statuses["undecided"] for one in every)
    lines: list[_Line] = []
    for model, figures in sliced.items():
        lines += [_Line(model)] * bool(model)
        for name, one in list(figures.slices.items())[:room]:
            cells = f"{one.graded:,}", percent(one.accuracy), bounds(one), f"{one.statuses['undecided']:,}"
            lines.append(_Line(f"  {name}", cells[: 3 + any_undecided]))
        if (averages := figures.averages) and len(figures.slices) > 1:
            for name, share in (("micro average", averages.micro), ("macro average", averages.macro)):
                rows = f"{figures.graded:,}" if share is averages.micro else ""
                cells = rows, percent(share.value), "" if is_guessed else short_range(share.interval), ""
                lines.append(_Line(f"  {name}", cells[: 3 + any_undecided], "bold"))
    return _table([label, "rows", "accuracy", heading, *["undecided"] * any_undecided], lines, caption)


def _is_sampled(samples: Samples | None) -> bool:
    return samples is not None and max(samples.questions) > 1


def _share(share: Share) -> str:
    low, high = share.interval
    return f"{percent(share.value)} {f'({low * 100:.0f}-{high * 100:.0f})':>8}"


def _at(samples: Samples, k: int) -> list[str]:
    return [f"{k:,}", *(_share(each[k]) for each in (samples.pass_at_k, samples.maj_at_k, samples.all_at_k))]


_AT_K = ("k", "pass@k", "maj@k", "all-of-k")


def _samples(models: Mapping[str, Samples], is_guessed: bool) -> Group:
    lines: list[_Line] = []
    for model, samples in list(models.items())[:MAX_LINES]:
        most = max(samples.questions)
        ks = [k for k in samples.questions if k == most or (k.bit_count() == 1 and len(models) <= _FEW_MODELS)]
        label = model or f"  {counted(samples.questions[1], 'question')}"
        lines += [_Line(label * (k == ks[0]), _at(samples, k)) for k in ks]
    average = f"avg@{most:,} is {percent(samples.avg_at_k[most].value)}" if len(models) == 1 else "avg@k is pass@1"
    caveat = " The undecided rows count by best guess, so settle them before you quote these." * is_guessed
    return _table(["Samples", *_AT_K], lines, f"{average}. In brackets: the 95% interval over questions.{caveat}")


def _samples_by_slice(label: str, sliced: Mapping[str, Figures]) -> Group:
    room, caption = _shown(sliced)
    lines: list[_Line] = []
    for model, figures in sliced.items():
        lines += [_Line(model)] * bool(model)
        for name, one in list(figures.slices.items())[:room]:
            lines.append(_Line(f"  {name}", _at(one.samples, max(one.samples.questions)) if one.samples else ["1"]))
    return _table([label, *_AT_K], lines, caption)


def _attempts(models: Mapping[str, Figures]) -> Group:
    lines = []
    for name, figures in list(models.items())[:MAX_LINES]:
        counts = figures.attempts
        classes = [count / max(figures.graded, 1) for count in (counts.correct, counts.incorrect, counts.not_attempted)]
        shares = [*classes, counts.accuracy_when_attempted, counts.f_score]
        lines.append(_Line(name or f"  {rows_of(figures.graded)}", list(map(percent, shares))))
    headings = ["Attempts", "correct", "incorrect", "not\nattempted", "correct when\nattempted", "F-score"]
    any_undecided = any(each.statuses["undecided"] for each in models.values())
    return _table(headings, lines, "The undecided rows count as they are guessed." * any_undecided)


def _confidence(stated: Confidence) -> Group:
    lines = [
        _Line(
            f"  {each.low:.0%}" + f" to {each.high:.0%}" * (each.low < each.high),
            [f"{each.rows:,}", percent(each.mean_score), percent(each.match_rate)],
        )
        for each in stated.bins
    ]
    lines.append(_Line("  all", [f"{stated.rows:,}", percent(stated.mean), percent(stated.accuracy)], "bold"))
    caption = (
        f"Calibration error {percent(stated.expected_error)} (RMS {percent(stated.rms_error)}), "
        f"Brier score {coefficient(stated.brier)}."
    )
    return _table(["Stated confidence", "rows", "mean", "accuracy"], lines, caption)


def _confidence_by_model(models: Mapping[str, Confidence]) -> Group:
    lines = []
    for name, each in list(models.items())[:MAX_LINES]:
        shares = [percent(each.mean), percent(each.accuracy), points(each.mean - each.accuracy)]
        lines.append(_Line(name, [f"{each.rows:,}", *shares, percent(each.expected_error), coefficient(each.brier)]))
    return _table(["Stated confidence", "rows", "mean", "accuracy", "gap", "calibration\nerror", "Brier"], lines)
