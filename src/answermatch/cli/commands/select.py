from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

import answermatch as am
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
    check_dry_run,
    pool_grader,
)
from answermatch.cli.options.report import ReportOptions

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
    grader, asked, built = pool_grader(grading, matching, calls), model.load(calls), building.settings(calls)
    check_dry_run(calls, grader.matcher, asked, built["proposer"])
    result = am.select(
        *reading.paths(files),
        construct=construct,
        sweep=sweep,
        seeds=seeds,
        stop_at=stop_at,
        parser=parser,
        model=asked,
        out=output.path,
        report=report.report,
        keep_rows=False,
        grader=grader,
        columns=reading.columns,
        **reading.options,
        **asdict(selecting),
        **built,
        **asdict(engine),
        **asdict(run),
    )
    return output.finish(result)
