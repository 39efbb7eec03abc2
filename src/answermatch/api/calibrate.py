"""`calibrate` as a function."""

from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from answermatch.api import pools
from answermatch.api.files import Source
from answermatch.api.result import Result, Tables, flat
from answermatch.candidates import stored
from answermatch.candidates.calibration import Calibration
from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import Manifest, versions
from answermatch.candidates.rulebook import Rulebook
from answermatch.candidates.runs import CalibrationSummary, calibrate_rows
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output, open_destination
from answermatch.files.sources import StrPath
from answermatch.grader import Grader
from answermatch.models.base import Model
from answermatch.report.pools import print_calibration
from answermatch.report.progress import progress_bar

if TYPE_CHECKING:
    from rich.console import Console


class Calibrated(Result, CalibrationSummary, dict=True):
    """What `calibrate` found. Its `rulebook` goes to `select` and `construct`."""

    _command = "calibrate"

    def save(self, path: StrPath) -> None:
        """Write the rulebook, for --rulebook."""
        if self.rulebook is None:
            raise InputError("a dry run makes no rulebook")
        with open_destination(path, self._inputs) as file:
            file.write(stored.encode(self.rulebook))

    def _draw(self, console: "Console") -> None:
        print_calibration(console, self)

    def _tables(self) -> Tables:
        return {"rulebook": lambda: [flat(self.rulebook)] if self.rulebook else []}


def calibrate(
    *sources: Source,
    holdout: float = 0.5,
    stop_at: float | None = None,
    model: str | Model | None = None,
    out: StrPath | None = None,
    grader: Grader | None = None,
    **settings: Any,
) -> Calibrated:
    """Fit a rulebook on pools with references, check it on others, and freeze it.

    `settings` are the command's other flags, such as `selector`, `cap` and `seed`.
    """
    if out and is_standard_output(out):
        raise InputError("--out needs a file; --json prints the rulebook too")
    selecting, repairing = pools.taken(pools.Selecting, settings), pools.taken(pools.Repairing, settings)
    run = pools.taken(pools.Running, settings)
    reading, grader = pools.pool_settings(settings, grader)
    models = {"model": pools.loaded(model), "matcher": pools.matcher_model(grader)}
    calibration = Calibration(
        selector=selecting.build(models["model"], run.seed),
        constructor=repairing.constructor(Rulebook(), models, run.seed),
        grader=grader,
        holdout=holdout,
        seed=run.seed,
        stop_at=stop_at,
    )
    rows, is_dry = pools.pool_input(sources, reading), pools.is_dry(models)
    further = {"holdout": holdout, "map": dict(rows.columns.mapping), "stop_at": stop_at}
    manifest = Manifest(
        command="calibrate",
        seed=run.seed,
        versions=versions(calibration.constructor.rulebook.version, grader.signature),
        settings=selecting.recorded() | repairing.recorded() | further,
    )
    with (
        run.recording(manifest, models, rows.paths, out) as recorder,
        open_destination(out, rows.paths) if out and not is_dry else nullcontext() as file,
        progress_bar("Calibrating") as advance,
    ):
        calibrate_rows(feed := Feed(rows, None, advance), calibration)
        summary = CalibrationSummary()
        if not is_dry:
            summary.rulebook = book = calibration.rulebook(selecting.name)
            is_learned = selecting.name == "learned" and book.vote and book.vote.picks
            summary.helps = bool(is_learned) or not book.leaves_pools_alone
            if file:
                file.write(stored.encode(book))
        recorder.complete(summary, feed)
    return Calibrated._of(summary, _inputs=rows.paths)
