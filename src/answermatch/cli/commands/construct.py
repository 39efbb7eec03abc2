from contextlib import nullcontext
from typing import Annotated

from cyclopts import Parameter

from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import Manifest, versions
from answermatch.candidates.runs import construct_rows
from answermatch.cli import exits
from answermatch.cli.options.engine import EngineOptions
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.model import CallOptions, ModelOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.pools import ConstructionOptions, PoolKind, RunOptions, engine_for, pool_reader
from answermatch.report.pools import print_construction
from answermatch.report.progress import progress_bar


def construct(
    *files: InputFile,
    kind: PoolKind = "auto",
    strict: Annotated[bool, Parameter(show_default=False)] = False,
    reasoning_tag: Annotated[list[str] | None, Parameter(metavar="TAG")] = None,
    building: ConstructionOptions = ConstructionOptions(),
    reading: InputOptions = InputOptions(),
    output: OutputOptions = OutputOptions(),
    engine: EngineOptions = EngineOptions(),
    model: ModelOptions = ModelOptions(),
    calls: CallOptions = CallOptions(),
    run: RunOptions = RunOptions(),
) -> int:
    """Repair, align and trim pools of candidates, so that a selector can use them.

    Each row needs `candidates`. A reference is passed through unread. With --model, pools that have few usable
    candidates get new ones.

    Parameters
    ----------
    files
        Files of pools, or folders of them. `-` is standard input.
    strict
        Count a candidate as well formed only if it marks its answer.
    reasoning_tag
        A tag that holds reasoning, in place of the usual ones such as `think`. Repeatable.
    """
    models = {"model": model.load(calls), "proposer": building.load_proposer(calls)}
    constructor = building.constructor(models, run.seed)
    grader = GradingOptions(kind=kind, strict=strict, reasoning_tag=reasoning_tag).grader()
    reader = pool_reader(reading, files)
    settings = {"kind": kind, "strict": strict, "reasoning_tag": reasoning_tag, "map": dict(reader.columns.mapping)}
    manifest = Manifest(
        command="construct",
        seed=run.seed,
        versions=versions(constructor.rulebook.version),
        settings=settings | building.recorded(),
    )
    with (
        run.recording(manifest, models, reader.paths, output.out, calls.dry_run) as recorder,
        nullcontext() if calls.dry_run else output.writer(reader.paths) as writer,
        progress_bar("Constructing") as advance,
    ):
        feed = Feed(reader, writer, advance)
        summary = construct_rows(feed, constructor, grader, engine_for(engine, models))
        recorder.complete(summary, feed)
    output.show(summary, lambda console: print_construction(console, summary))
    return exits.SOME_ERRORS if summary.errors else exits.DONE
