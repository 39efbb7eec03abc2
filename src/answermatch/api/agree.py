"""`agree` as a function."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Unpack

from answermatch.analysis.agreeing import measure_agreement
from answermatch.analysis.ratings import gather_ratings
from answermatch.analysis.slices import columns_of
from answermatch.api.files import Input, LabelValues, Reading, Source, outputs
from answermatch.api.result import Tables, WithRows, flat
from answermatch.errors import InputError
from answermatch.files.ratings import own_values, rating_columns
from answermatch.files.sources import FileOptions, StrPath
from answermatch.report.agreement import print_agreement
from answermatch.stats.names import warn_of_twins
from answermatch.stats.raters import Raters

if TYPE_CHECKING:
    from rich.console import Console


class Agreement(WithRows, Raters, frozen=True, dict=True):
    """What `agree` found. Its rows are those of disagreement."""

    _command = "agree"

    def _draw(self, console: "Console") -> None:
        print_agreement(console, self)

    def _tables(self) -> Tables:
        return {
            "raters": lambda: (
                flat(each, name=each.name, against=each.against) for each in self.matchers + self.people
            ),
            "contests": lambda: map(flat, self.contests),
            "disagreements": self.to_rows,
        }


def agree(
    *sources: Source,
    columns: Sequence[str] | Mapping[str, str] | None = None,
    people: Sequence[str] | None = None,
    own_model: str | None = None,
    examples: int = 5,
    label_values: LabelValues = None,
    mapping: Mapping[str, str] | None = None,
    out: StrPath | None = None,
    report: StrPath | None = None,
    **options: Unpack[FileOptions],
) -> Agreement:
    """Measure how well matchers agree with trusted labels. By default: the column `label` and the verdicts.

    A list of `columns` names the trusted one and then those to test, as --columns does. Beside it, --map is `mapping`.
    """
    if people is not None and len(set(people)) < 2:
        raise InputError("--people needs two or more columns, as in --people annotator_a annotator_b")
    if examples < 0:
        raise InputError(f"--examples must be 0 or more, not {examples}")
    if isinstance(columns, Mapping):
        mapping, columns = {**columns, **(mapping or {})}, None
    raters, persons = [columns] if isinstance(columns, str) else list(columns or ()), columns_of(people)
    rows = Input(sources, rating_columns([*raters, *persons]), Reading(columns=mapping, **options))
    with outputs(rows.paths, out, report, keep=True) as (page, writer, lines):
        ratings = gather_ratings(rows, raters, persons, own_values(label_values))
        result = measure_agreement(
            ratings, page.tee(writer, "agree", rows.columns), own_model=own_model, examples=examples
        )
        page.add("agree", result)
    warn_of_twins(entry.model for entry in ratings.entries)
    return Agreement._of(result, _inputs=rows.paths, _lines=lines)
