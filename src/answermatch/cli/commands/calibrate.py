from contextlib import nullcontext
from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

from answermatch.candidates import stored
from answermatch.candidates.calibration import Calibration
from answermatch.candidates.construction import Constructor
from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import Manifest, versions
from answermatch.candidates.rulebook import Rulebook
from answermatch.candidates.runs import CalibrationSummary, calibrate_rows
from answermatch.cli import exits
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.matcher import MatcherOptions
from answermatch.cli.options.model import CallOptions, ModelOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.pools import (
    RepairOptions,
    RunOptions,
    SelectorOptions,
    StopAt,
    matcher_model,
    pool_grader,
    pool_reader,
)
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output, open_destination
from answermatch.report.pools import print_calibration
from answermatch.report.progress import progress_bar


def calibrate(
    *files: InputFile,
    out: Annotated[str | None, Parameter(metavar="FILE")] = None,
    holdout: Annotated[float, Parameter(metavar="SHARE")] = 0.5,
    stop_at: StopAt = None,
    selecting: SelectorOptions = SelectorOptions(),
    building: RepairOptions = RepairOptions(),
    reading: InputOptions = InputOptions(),
    grading: GradingOptions = GradingOptions(),
    output: SummaryOptions = SummaryOptions(),
    model: ModelOptions = ModelOptions(),
    matching: MatcherOptions = MatcherOptions(),
    calls: CallOptions = CallOptions(),
    run: RunOptions = RunOptions(),
) -> int:
    """Fit a rulebook for construction and voting on pools with references, check it on others, and freeze it.

    If construction does not help on the held-out questions, the rulebook leaves pools alone. If the weights of
    `--selector learned` do not, it picks by majority.

    Parameters
    ----------
    files
        Files of pools with references, or folders of them. `-` is standard input.
    out
        Write the rulebook here, as JSON.
    holdout
        The share of the questions that is kept for the check.
    """
    if out and is_standard_output(out):
        raise InputError("--out needs a file; --json prints the rulebook too")
    grader = pool_grader(grading, matching, calls)
    models = {"model": model.load(calls), "matcher": matcher_model(grader)}
    calibration = Calibration(
        selector=selecting.build(models["model"], run.seed),
        constructor=Constructor(**building.settings(Rulebook()), model=models["model"], seed=run.seed),
        grader=grader,
        holdout=holdout,
        seed=run.seed,
        stop_at=stop_at,
    )
    reader = pool_reader(reading, files)
    manifest = Manifest(
        command="calibrate",
        seed=run.seed,
        versions=versions(calibration.constructor.rulebook.version, calibration.grader.signature),
        settings={**asdict(selecting), **asdict(building), "holdout": holdout, "map": dict(reader.columns.mapping)}
        | {"stop_at": stop_at},
    )
    with (
        run.recording(manifest, models, reader.paths, out, calls.dry_run) as recorder,
        open_destination(out, reader.paths) if out and not calls.dry_run else nullcontext() as file,
        progress_bar("Calibrating") as advance,
    ):
        calibrate_rows(feed := Feed(reader, None, advance), calibration)
        summary = CalibrationSummary()
        if not calls.dry_run:
            summary.rulebook = calibration.rulebook(selecting.selector)
            is_learned = selecting.selector == "learned" and summary.rulebook.vote and summary.rulebook.vote.picks
            summary.helps = bool(is_learned) or not summary.rulebook.leaves_pools_alone
            if file:
                file.write(stored.encode(summary.rulebook))
        recorder.complete(summary, feed)
    output.show(summary, lambda console: print_calibration(console, summary))
    return exits.SOME_ERRORS if summary.errors else exits.DONE
