import logging
from contextlib import nullcontext
from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

from answermatch.candidates.evaluation import Evaluation
from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import Manifest, versions
from answermatch.candidates.own_parser import Parser
from answermatch.candidates.runs import select_rows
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
    StopAt,
    engine_for,
    matcher_model,
    pool_grader,
    pool_reader,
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
    stop_at: StopAt = None,
    parser: Annotated[str | None, Parameter(metavar="REGEX", allow_leading_hyphen=True)] = None,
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

    A row holds a question's `candidates`, or one sample as its `response`. A `reference` is used only to score the
    pick once it is made.

    Parameters
    ----------
    files
        Files of pools, or folders of them. `-` is standard input.
    construct
        Construct each pool first, and compare with the pool as given. --rulebook and --proposer imply it.
    sweep
        Repeat with 1, 2, 4, ... samples, and with as many caps.
    parser
        The pattern with which you extract answers today, to compare with. Or give `--map parsed=COLUMN`.
    """
    grader = pool_grader(grading, matching, calls)
    models = {"model": model.load(calls), "proposer": building.load_proposer(calls), "matcher": matcher_model(grader)}
    constructor = building.constructor(models, run.seed)
    construct = construct or bool(building.rulebook or building.proposer)
    book = constructor.rulebook
    if book.selector not in (None, selecting.selector):
        _log.warning(
            "%s was checked with the selector %s, not %s", building.rulebook, book.selector, selecting.selector
        )
    if book.vote and book.vote.stop_at != stop_at:
        _log.warning("%s was fitted with another --stop-at, so its confidences may be off", building.rulebook)
    if seeds > 1 and not (models["model"] or models["proposer"]):
        raise InputError("--seeds repeats what a model samples, and this run has no model")
    evaluation = Evaluation(
        selectors={seed: selecting.build(models["model"], seed, book) for seed in seeds_from(run.seed, seeds)},
        constructor=constructor if construct else None,
        grader=grader,
        cap=building.cap,
        stop_at=stop_at,
        parser=Parser(parser),
        sweep=sweep or bool(report.report and not any(models.values())),
    )
    reader = pool_reader(reading, files)
    manifest = Manifest(
        command="select",
        seed=run.seed,
        versions=versions(constructor.rulebook.version if construct else None, evaluation.grader.signature),
        settings={**asdict(selecting), **building.recorded(), "seeds": seeds, "map": dict(reader.columns.mapping)}
        | {"stop_at": stop_at, "parser": parser},
    )
    with (
        (ReportOptions() if calls.dry_run else report).page(reader.paths, out=output.out) as page,
        run.recording(manifest, models, reader.paths, output.out, calls.dry_run) as recorder,
        nullcontext() if calls.dry_run else output.writer(reader.paths) as writer,
        progress_bar("Selecting") as advance,
    ):
        feed = Feed(reader, writer, advance)
        summary = select_rows(feed, evaluation, engine_for(engine, models), f"{manifest} {evaluation.sweep}")
        summary.selector = selecting.selector
        recorder.complete(summary, feed)
        page.add("select", summary)
    output.show(summary, lambda console: print_selection(console, summary))
    return exits.SOME_ERRORS if summary.errors else exits.DONE
