"""`aspects` as a function."""

from typing import TYPE_CHECKING, Any

from answermatch.analysis.separating import separate
from answermatch.api.files import Input, LabelValues, Source, split_settings
from answermatch.api.result import Result, Tables, flat
from answermatch.files.ratings import own_values
from answermatch.files.sources import StrPath
from answermatch.grader import Grader
from answermatch.report.separation import print_separations
from answermatch.stats.separation import Separations

if TYPE_CHECKING:
    from rich.console import Console


class Aspects(Result, Separations, frozen=True, dict=True):
    """What `aspects` found."""

    _command = "separation"

    def _draw(self, console: "Console") -> None:
        print_separations(console, self)

    def _tables(self) -> Tables:
        return {"aspects": lambda: (flat(each, aspect=name) for name, each in self.aspects.items())}


def aspects(
    *sources: Source,
    label: str | None = None,
    label_values: LabelValues = None,
    references: StrPath | None = None,
    grader: Grader | None = None,
    **settings: Any,
) -> Aspects:
    """Measure how well each aspect of an answer separates the rows whose `label` is good from the others."""
    reading, grader = split_settings(settings, grader)
    rows = Input(sources, grader.columns, reading, references)
    return Aspects._of(separate(rows, grader, label, own_values(label_values)), _inputs=rows.paths)
