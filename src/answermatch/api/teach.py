"""`fit --matcher local` as a function."""

import os
from contextlib import nullcontext
from typing import TYPE_CHECKING

from answermatch.analysis import teaching
from answermatch.api.files import Input, LabelValues, Reading, Source
from answermatch.api.result import Result, Tables, flat
from answermatch.errors import InputError
from answermatch.files.destination import open_destination
from answermatch.files.ratings import own_values
from answermatch.files.sources import StrPath
from answermatch.grader import Grader
from answermatch.match.judges.local import LocalMatcher
from answermatch.report.progress import progress_bar
from answermatch.report.teaching import print_taught

if TYPE_CHECKING:
    from rich.console import Console


class Taught(Result, teaching.Taught, frozen=True, dict=True):
    """What training the matcher `local` gained, and the adapter itself."""

    _command = "fit"

    def save(self, path: StrPath) -> None:
        """Write the adapter, for --matcher local:FILE."""
        with open_destination(path, self._inputs) as file:
            file.write(vars(self)["_stored"])

    def _draw(self, console: "Console") -> None:
        print_taught(console, self, vars(self)["_path"])

    def _tables(self) -> Tables:
        return {
            "quality": lambda: [flat(getattr(self, name), adapter=name) for name in ("no_model", "before", "after")]
        }


def teach(
    sources: tuple[Source, ...], reading: Reading, grader: Grader, label_values: LabelValues, out: StrPath | None
) -> Taught:
    matcher = grader.matcher
    if not isinstance(matcher, LocalMatcher):
        raise InputError(
            "only the matcher `local` can be trained; to teach it another model's verdicts, write those with "
            "`grade --out` and give that file to `fit --matcher local`"
        )
    rows = Input(sources, teaching.TEACHING_COLUMNS, reading)
    device = getattr(matcher.model.model, "device", None)
    with (
        nullcontext() if out is None else open_destination(out, rows.paths) as file,
        progress_bar("Training") as advance,
    ):
        adapter, result = teaching.teach(
            rows, grader, matcher.adapter, own=own_values(label_values), device=device, on_progress=advance
        )
        stored = adapter.to_bytes({"rows": result.trained_rows, "signature": grader.signature})
        if file:
            file.write(stored)
    return Taught._of(result, _inputs=rows.paths, _stored=stored, _path=out and os.fspath(out))
