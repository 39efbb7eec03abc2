from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.engine import EngineOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.model import CallOptions, ModelOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.pools import ConstructionOptions, PoolKind, RunOptions, check_dry_run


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
    asked, built = model.load(calls), building.settings(calls)
    check_dry_run(calls, asked, built["proposer"])
    if reasoning_tag:
        built["reasoning_tags"] = reasoning_tag
    result = am.construct(
        *reading.paths(files),
        kind=kind,
        strict=strict,
        model=asked,
        out=output.path,
        keep_rows=False,
        columns=reading.columns,
        **reading.options,
        **built,
        **asdict(engine),
        **asdict(run),
    )
    return output.finish(result)
