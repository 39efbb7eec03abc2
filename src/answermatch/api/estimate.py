"""`estimate` as a function."""

from typing import TYPE_CHECKING, Unpack

from msgspec.structs import asdict

from answermatch.analysis import estimating
from answermatch.api.files import Input, LabelValues, Reading, Source, label_input
from answermatch.api.result import Result, Tables, flat
from answermatch.files.labels import read_labels
from answermatch.files.ratings import own_values
from answermatch.files.sources import StrPath
from answermatch.files.verdicts import VERDICT_COLUMNS, read_verdicts
from answermatch.report.estimate import print_estimate
from answermatch.report.page.page import page_for
from answermatch.stats.corrected import DEFAULT_WIDTH, check_width

if TYPE_CHECKING:
    from rich.console import Console


class Estimate(Result, estimating.Estimate, frozen=True, dict=True):
    """What `estimate` found."""

    _command = "estimate"

    def _draw(self, console: "Console") -> None:
        print_estimate(console, self)

    def _tables(self) -> Tables:
        return {
            "summary": lambda: [flat(asdict(self) | {"models": {}})],
            "models": lambda: (flat(each, model=name) for name, each in self.models.items()),
        }


def estimate(
    *sources: Source,
    labels: Source,
    width: float = DEFAULT_WIDTH,
    label_values: LabelValues = None,
    report: StrPath | None = None,
    **reading: Unpack[Reading],
) -> Estimate:
    """Correct the accuracy of verdicts with the `labels` of a random sample, as the report's page exports them."""
    check_width(width)
    sample, reading = label_input(labels, reading)
    rows = Input(sources, VERDICT_COLUMNS, reading)
    inputs = [*rows.paths, *sample.paths]
    with page_for(report, inputs) as page:
        labelled = read_labels(sample, own_values(label_values))
        result = estimating.estimate_accuracy(page.watch(read_verdicts(rows)), labelled, width)
        page.add("estimate", result)
    return Estimate._of(result, _inputs=inputs)
