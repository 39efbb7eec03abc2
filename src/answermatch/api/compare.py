"""`compare` as a function."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from answermatch.analysis.outcomes import gather_outcomes, with_plain_verdicts
from answermatch.analysis.slices import columns_of
from answermatch.api.files import Input, LabelValues, Reading, Source, load_labels
from answermatch.api.result import Result, Tables, flat
from answermatch.files.ratings import own_values
from answermatch.files.sources import StrPath
from answermatch.files.verdicts import VERDICT_COLUMNS, read_verdicts
from answermatch.report.comparison import print_comparison
from answermatch.report.page.page import page_for
from answermatch.stats import comparison
from answermatch.stats.names import counted, warn_of_twins

if TYPE_CHECKING:
    from rich.console import Console


class Comparison(Result, comparison.Comparison, frozen=True, dict=True):
    """What `compare` found."""

    _command = "compare"

    def _draw(self, console: "Console") -> None:
        print_comparison(console, self)

    def _tables(self) -> Tables:
        return {
            "leaderboard": lambda: _standings(self),
            "pairs": lambda: map(flat, self.pairs),
            "slices": lambda: (line for name, each in self.slices.items() for line in _standings(each, slice=name)),
            "ranks": lambda: (
                flat(each, first=one.first, second=one.second) for one in self.ranks for each in one.models
            ),
        }


def _standings(result: comparison.Comparison, **first: str) -> Iterator[dict[str, Any]]:
    yield from (flat(line, **first) for line in result.leaderboard)
    yield from (line for run, each in result.runs.items() for line in _standings(each, **first, run=run))


def compare(
    *sources: Source,
    by: str | Sequence[str] | None = None,
    across: str | None = None,
    merge: bool = False,
    labels: Source = None,
    label_values: LabelValues = None,
    fail_if_worse: bool = False,
    report: StrPath | None = None,
    **reading: Unpack[Reading],
) -> Comparison:
    """Rank the models in verdict files or in results of `evaluate`, and test which of them really differ.

    With `fail_if_worse`, the first source is the baseline, and `gate` says whether a later one is significantly worse.
    """
    known, label_files, reading = load_labels(labels, label_values, reading)
    rows = Input(sources, VERDICT_COLUMNS, reading)
    inputs = [*rows.paths, *label_files]
    with page_for(report, inputs) as page:
        graded = with_plain_verdicts(read_verdicts(rows), own_values(label_values))
        watched = page.watch(known.applied(graded) if known else graded)
        outcomes = gather_outcomes(watched, by=columns_of(by), across=across, merge=merge, trust_item=rows.trust_item)
        used = known.account() if known else None
        result = comparison.compare(outcomes, fail_if_worse=fail_if_worse)
        if used:
            result.notes.append(f"Labels decided {counted(used['rows'], 'row')}, and changed {used['changed']:,}.")
        page.compared(outcomes)
        page.add("compare", result)
    warn_of_twins(outcome.model for outcome in outcomes)
    return Comparison._of(result, _inputs=inputs)
