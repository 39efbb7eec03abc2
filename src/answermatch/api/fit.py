"""`fit` as a function."""

import os
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, cast

from answermatch.analysis import fitting
from answermatch.api.files import Input, LabelValues, Source, split_settings
from answermatch.api.result import Result, Tables, flat
from answermatch.api.teach import Taught, teach
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output, open_destination
from answermatch.files.ratings import own_values
from answermatch.files.sources import StrPath
from answermatch.grader import Grader
from answermatch.match.estimate import Weights, load_weights
from answermatch.report.fitting import print_fit
from answermatch.report.progress import progress_bar

if TYPE_CHECKING:
    from rich.console import Console


class Fit(Result, fitting.Fit, frozen=True, dict=True):
    """What `fit` gained, and the weights themselves."""

    _command = "fit"

    @property
    def weights(self) -> Weights:
        """For `Grader(weights=...)`."""
        return cast(Weights, vars(self)["_weights"])

    def save(self, path: StrPath) -> None:
        """Write the weights, for --weights."""
        with open_destination(path, self._inputs) as file:
            file.write(vars(self)["_stored"])

    def _draw(self, console: "Console") -> None:
        print_fit(console, self, vars(self)["_path"])

    def _tables(self) -> Tables:
        return {
            "quality": lambda: [flat(self.before, weights="starting"), flat(self.cross_validated, weights="fitted")]
        }


def fit(
    *sources: Source,
    label_values: LabelValues = None,
    out: StrPath | None = None,
    grader: Grader | None = None,
    **settings: Any,
) -> Fit | Taught:
    """Tune the estimate for undecided free text to rows with a response, a reference and a label.

    With `matcher="local"` it trains that matcher instead, on labels or on a large model's stored verdicts.
    """
    if out is not None and is_standard_output(out):
        raise InputError(f"--out needs a file name for the weights, such as weights.json, not {out}")
    reading, grader = split_settings(settings, grader)
    if grader.matcher is not None:
        return teach(sources, reading, grader, label_values, out)
    rows = Input(sources, fitting.FIT_COLUMNS, reading)
    with nullcontext() if out is None else open_destination(out, rows.paths) as file:
        with progress_bar("Grading") as advance:
            found = fitting.gather(rows, grader, advance, own_values(label_values))
        weights, result = fitting.fit(found, None if grader.weights is None else load_weights(grader.weights))
        stored = weights.to_json({"rows": result.fitted_rows, "signature": grader.signature})
        if file:
            file.write(stored)
    return Fit._of(result, _inputs=rows.paths, _weights=weights, _stored=stored, _path=out and os.fspath(out))
