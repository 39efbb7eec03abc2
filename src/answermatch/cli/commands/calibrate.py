from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.matcher import MatcherOptions
from answermatch.cli.options.model import CallOptions, ModelOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.pools import RepairOptions, RunOptions, SelectorOptions, StopAt, check_dry_run, pool_grader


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
    grader, asked = pool_grader(grading, matching, calls), model.load(calls)
    check_dry_run(calls, grader.matcher, asked)
    result = am.calibrate(
        *reading.paths(files),
        holdout=holdout,
        stop_at=stop_at,
        model=asked,
        out=out,
        grader=grader,
        columns=reading.columns,
        **reading.options,
        **asdict(selecting),
        **asdict(building),
        **asdict(run),
    )
    return output.finish(result)
