from contextlib import nullcontext
from typing import Annotated

from cyclopts import Parameter

from answermatch.candidates.asking import Decoding
from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import Manifest, versions
from answermatch.candidates.rows import QUESTION_COLUMNS
from answermatch.candidates.runs import sample_rows
from answermatch.candidates.sampling import Method, Sampler
from answermatch.cli import exits
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.model import CallOptions, ModelOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.pools import PoolKind, RunOptions, Seeds, StopAt, seeds_from
from answermatch.errors import InputError
from answermatch.grader import Grader
from answermatch.report.pools import print_sampling
from answermatch.report.progress import progress_bar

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
    models = {"model": model.require(calls, "sample")}
    if output.out is None and not calls.dry_run:
        raise InputError("sample needs --out FILE for the pools")
    decoding = Decoding(samples, max_tokens, temperature)
    sampler = Sampler(
        model=models["model"], decoding=decoding, method=method, constrain=constrain, rounds=rounds, stop_at=stop_at
    )
    reader = reading.reader(files, QUESTION_COLUMNS)
    settings: dict[str, object] = {
        "kind": kind,
        "samples": samples,
        "max_tokens": max_tokens,
        "temperature": temperature,
    }
    settings |= {"constrain": constrain, "method": method, "rounds": rounds, "seeds": seeds, "stop_at": stop_at}
    manifest = Manifest(
        command="sample", seed=run.seed, versions=versions(), settings={**settings, "map": dict(reader.columns.mapping)}
    )
    with (
        run.recording(manifest, models, reader.paths, output.out, calls.dry_run) as recorder,
        nullcontext() if calls.dry_run else output.writer(reader.paths) as writer,
        progress_bar("Sampling") as advance,
    ):
        feed = Feed(reader, writer, advance)
        summary = sample_rows(feed, sampler, Grader(kind=kind), seeds_from(run.seed, seeds))
        recorder.complete(summary, feed)
    output.show(summary, lambda console: print_sampling(console, summary))
    return exits.SOME_ERRORS if summary.errors else exits.DONE
