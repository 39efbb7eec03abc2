from dataclasses import replace
from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.batch import BatchOptions
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.matcher import MatcherOptions
from answermatch.cli.options.model import CallOptions, ModelOptions, parse_prices
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.cli.options.trusted import TrustedOptions
from answermatch.errors import InputError
from answermatch.match.judges.loading import is_local
from answermatch.multiple_choice.run.protocols import MAX_TOKENS
from answermatch.multiple_choice.run.running import protocol_names


def run(
    *files: InputFile,
    protocol: Annotated[list[str] | None, Parameter(metavar="NAME")] = None,
    limit: Annotated[int | None, Parameter(metavar="N")] = None,
    max_tokens: Annotated[int, Parameter(metavar="N")] = MAX_TOKENS,
    temperature: Annotated[float, Parameter(metavar="T")] = 0.0,
    seed: Annotated[int, Parameter(metavar="N")] = 0,
    name: Annotated[str | None, Parameter(metavar="NAME")] = None,
    reading: InputOptions = InputOptions(),
    grading: GradingOptions = GradingOptions(),
    trusted: TrustedOptions = TrustedOptions(),
    output: OutputOptions = OutputOptions(),
    report: ReportOptions = ReportOptions(),
    model: ModelOptions = ModelOptions(),
    matching: MatcherOptions = MatcherOptions(),
    calls: CallOptions = CallOptions(),
    batch: BatchOptions = BatchOptions(),
) -> int:
    """Ask a model a benchmark, with and without its options, and grade the responses.

    Replies are kept as they arrive, so the same command resumes an interrupted run.

    Parameters
    ----------
    files
        Files of questions, folders of them, or `hf://OWNER/NAME[:CONFIG][@SPLIT]`.
    protocol
        `matching`, `judge`, `choice`, `verify`, `cloze` or `all`. By default matching and choice. Repeatable.
    limit
        Ask only this many questions, drawn at random.
    max_tokens
        The longest response, reasoning included.
    temperature
        With 0, the likeliest response.
    seed
        Seeds --limit, and sampling at a temperature above 0.
    name
        What to call the model in the results.
    """
    is_batch, is_judged = batch.batch_out or batch.batch_in, protocol_names(protocol or ()) & {"judge", "all"}
    if matching.reference_free:
        raise InputError("here the judge with no reference is a protocol; use --protocol judge")
    if is_judged and is_local(matching.matcher):
        raise InputError("the protocol judge needs a chat model, which `local` is not; give --matcher hf:NAME or a URL")
    if is_batch and (model.model or calls.dry_run):
        raise InputError("a batch calls no model; leave out --model and --dry-run, and give --model-name NAME")
    judging = replace(matching, reference_free=True, matcher_options=False, matcher_all=False, criterion=None)
    result = am.run(
        *reading.paths(files),
        model=None if is_batch else model.require(calls, "run"),
        model_name=model.model_name,
        protocol=protocol or (),
        limit=limit,
        max_tokens=max_tokens,
        temperature=temperature,
        seed=seed,
        name=name,
        prices=parse_prices(model.model_prices, "--model-prices"),
        grader=grading.grader(matcher=matching.load(calls)),
        judge=judging.load(calls) if is_judged and matching.matcher else None,
        batch_out=batch.batch_out,
        batch_in=batch.batch_in or (),
        out=output.path,
        report=report.report,
        keep_rows=False,
        columns=reading.columns,
        **reading.options,
        **trusted.settings(),
    )
    return output.finish(result)
