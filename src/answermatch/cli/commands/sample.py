from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.candidates.sampling import Method
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.model import CallOptions, ModelOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.pools import PoolKind, RunOptions, Seeds, StopAt
from answermatch.errors import InputError

Count = Annotated[int, Parameter(metavar="N")]


def sample(
    *files: InputFile,
    kind: PoolKind = "auto",
    samples: Count = 16,
    max_tokens: Count = 128,
    temperature: Annotated[float, Parameter(metavar="T")] = 0.7,
    constrain: Annotated[bool, Parameter(show_default=False)] = False,
    method: Annotated[Method, Parameter(metavar="NAME")] = "independent",
    rounds: Count = 2,
    seeds: Seeds = 1,
    stop_at: StopAt = None,
    reading: InputOptions = InputOptions(),
    output: OutputOptions = OutputOptions(),
    model: ModelOptions = ModelOptions(),
    calls: CallOptions = CallOptions(),
    run: RunOptions = RunOptions(),
) -> int:
    """Make a pool of candidates for each question with a model.

    Each row needs a `question`. A reference is passed through unread.

    Parameters
    ----------
    files
        Files of questions, or folders of them. `-` is standard input.
    samples
        How many independent samples make a pool; with --stop-at, the most to take.
    max_tokens
        The most tokens in each.
    temperature
        The sampling temperature.
    constrain
        Constrain decoding to a little working and then a final answer in the answer mode.
    method
        Independent samples, or a baseline that puts its one answer first: Self-Refine, or a tree-of-thought search.
    rounds
        The most revisions of Self-Refine, or the depth of the tree.
    """
    asked = model.require(calls, "sample")
    if output.out is None and not calls.dry_run:
        raise InputError("sample needs --out FILE for the pools")
    result = am.sample(
        *reading.paths(files),
        model=asked,
        kind=kind,
        samples=samples,
        max_tokens=max_tokens,
        temperature=temperature,
        constrain=constrain,
        method=method,
        rounds=rounds,
        seeds=seeds,
        stop_at=stop_at,
        out=output.path,
        keep_rows=False,
        columns=reading.columns,
        **reading.options,
        **asdict(run),
    )
    return output.finish(result)
