import logging
from contextlib import nullcontext
from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

from answermatch.candidates.evaluation import Evaluation
from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import Manifest, versions
from answermatch.candidates.rows import POOL_COLUMNS
from answermatch.candidates.runs import select_rows
from answermatch.candidates.summary import summarise
from answermatch.cli import exits
from answermatch.cli.options.engine import EngineOptions
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.matcher import MatcherOptions
from answermatch.cli.options.model import CallOptions, ModelOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.pools import (
    ConstructionOptions,
    RunOptions,
    Seeds,
    SelectorOptions,
    engine_for,
    matcher_model,
    pool_grader,
    seeds_from,
)
from answermatch.cli.options.report import ReportOptions
from answermatch.errors import InputError
from answermatch.report.pools import print_selection
from answermatch.report.progress import progress_bar

_log = logging.getLogger(__name__)
Switch = Annotated[bool, Parameter(show_default=False)]


def select(
    *files: InputFile,
    construct: Switch = False,
    sweep: Switch = False,
    seeds: Seeds = 1,
    selecting: SelectorOptions = SelectorOptions(),
    building: ConstructionOptions = ConstructionOptions(),
    reading: InputOptions = InputOptions(),
    grading: GradingOptions = GradingOptions(),
    output: OutputOptions = OutputOptions(),
    report: ReportOptions = ReportOptions(),
    engine: EngineOptions = EngineOptions(),
    model: ModelOptions = ModelOptions(),
    matching: MatcherOptions = MatcherOptions(),
    calls: CallOptions = CallOptions(),
    run: RunOptions = RunOptions(),
) -> int:
    """Pick one candidate from each pool, and show where right answers were lost.

    Each row needs `candidates`. A `reference` is used only to score the pick once it is made.

    Parameters
    ----------
    files
        Files of pools, or folders of them. `-` is standard input.
    construct
        Construct each pool first, and compare with the pool as given. --rulebook and --proposer imply it.
    sweep
        Repeat with 1, 2, 4, ... samples, and with as many caps.
    """
    grader = pool_grader(grading, matching, calls)
    models = {"model": model.load(calls), "proposer": building.load_proposer(calls), "matcher": matcher_model(grader)}
    constructor = building.constructor(models, run.seed)
    construct = construct or bool(building.rulebook or building.proposer)
    if (fitted_for := constructor.rulebook.selector) not in (None, selecting.selector):
        _log.warning("%s was checked with the selector %s, not %s", building.rulebook, fitted_for, selecting.selector)
    if seeds > 1 and not (models["model"] or models["proposer"]):
        raise InputError("--seeds repeats what a model samples, and this run has no model")
    evaluation = Evaluation(
        selectors={seed: selecting.build(models["model"], seed) for seed in seeds_from(run.seed, seeds)},
        constructor=constructor if construct else None,
        grader=grader,
        cap=building.cap,
        sweep=sweep or bool(report.report and not any(models.values())),
    )
    reader = reading.reader(files, POOL_COLUMNS)
    manifest = Manifest(
        command="select",
        seed=run.seed,
        versions=versions(constructor.rulebook.version if construct else None, evaluation.grader.signature),
        settings={**asdict(selecting), **building.recorded(), "seeds": seeds, "map": dict(reader.columns.mapping)},
    )
    with (
        (ReportOptions() if calls.dry_run else report).page(reader.paths, out=output.out) as page,
        run.recording(manifest, models, reader.paths, output.out, calls.dry_run) as recorder,
        nullcontext() if calls.dry_run else output.writer(reader.paths) as writer,
        progress_bar("Selecting") as advance,
    ):
        feed = Feed(reader, writer, advance)
        scored = select_rows(feed, evaluation, engine_for(engine, models), f"{manifest} {evaluation.sweep}")
        summary = summarise(scored, selector=selecting.selector, kind=feed.kind)
        recorder.complete(summary, feed)
        page.add("select", summary)
    output.show(summary, lambda console: print_selection(console, summary))
    return exits.SOME_ERRORS if summary.errors else exits.DONE
