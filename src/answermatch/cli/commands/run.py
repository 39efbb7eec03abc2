import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from msgspec import structs

from answermatch.cli import exits
from answermatch.cli.options.batch import BatchOptions
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.matcher import MatcherOptions
from answermatch.cli.options.model import CallOptions, ModelOptions, parse_prices
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.questions import QuestionFiles
from answermatch.cli.options.report import ReportOptions
from answermatch.cli.options.trusted import TrustedOptions
from answermatch.errors import InputError
from answermatch.files.writer import Writer
from answermatch.models.cached import CachedModel
from answermatch.models.usage import Prices, Usage
from answermatch.multiple_choice.questions import Question
from answermatch.multiple_choice.run.batch import BatchModel
from answermatch.multiple_choice.run.protocols import MAX_TOKENS, Asker
from answermatch.multiple_choice.run.running import Run, choose_protocols, sample
from answermatch.report.progress import progress_bar
from answermatch.report.terminal import plain
from answermatch.report.usage import usage_view
from answermatch.runner.grading import MAX_ERRORS_SHOWN

if TYPE_CHECKING:
    from answermatch.multiple_choice.run.side_by_side import Table

_log = logging.getLogger(__name__)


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
    from answermatch.multiple_choice.run.side_by_side import Table
    from answermatch.report.protocols import print_side_by_side

    if matching.reference_free:
        raise InputError("here the judge with no reference is a protocol; use --protocol judge")
    answerer = batch.load(model, calls) or model.require(calls, "run")
    source, table = QuestionFiles(files, reading), Table(trusted.load())
    inputs = [*source.paths, *trusted.paths, *(batch.batch_in or ())]
    found = source.read()
    questions = sample(found.questions, limit, seed)
    chosen = choose_protocols(protocol or (), questions)
    if "judge" in chosen and matching.matcher == "local":
        raise InputError("the protocol judge needs a chat model, which `local` is not; give --matcher hf:NAME or a URL")
    grader = grading.grader(matcher=matching.load(calls))
    judging = replace(matching, reference_free=True, matcher_options=False, matcher_all=False, criterion=None)
    prices = parse_prices(model.model_prices, "--model-prices")
    job = Run(
        asker=Asker(
            model=answerer,
            max_tokens=max_tokens,
            temperature=temperature,
            seed=seed,
            reasoning_tags=grader.reasoning_tags,
        ),
        protocols=chosen,
        grader=grader,
        judge=judging.load(calls) if "judge" in chosen and matching.matcher else None,
        name=name or model.model_name or (model.model or "").removeprefix("hf:"),
        prices=prices and Prices(*prices),
    )
    if isinstance(answerer, BatchModel):
        written = _exchange(job, questions, answerer, batch, inputs)
        if not batch.batch_in:
            plan = {"requests": len(answerer.pending), "files": written}
            output.show(plan, lambda console: console.print(plain(f"Wrote {plan['requests']:,} requests.")))
            return exits.SOME_ERRORS if found.unusable else exits.DONE
    elif calls.dry_run:
        return _plan(job, questions, answerer, output)
    with report.page(inputs, out=output.out) as page:
        with output.writer(inputs) as writer:
            _run_all(job, questions, table, page.tee(writer))
        summary = structs.replace(table.summary(len(found.unusable)), usage=_usage(job))
        page.add("run", summary)
    output.show(summary, lambda console: print_side_by_side(console, summary))
    return exits.SOME_ERRORS if summary.errors else exits.DONE


def _run_all(job: Run, questions: Sequence[Question], table: "Table", writer: Writer | None) -> None:
    rows = errors = 0
    asked: set[str] = set()
    with progress_bar("Asking") as advance:
        for results in job.steps(questions):
            for result in results:
                table.add(result.row, result.verdict, result.signature)
                if writer:
                    writer.write(result.as_row())
                if result.verdict.status == "error" and (errors := errors + 1) <= MAX_ERRORS_SHOWN:
                    _log.warning("%s: %s", result.row["id"], result.verdict.reason)
            asked.update(str(result.row["item"]) for result in results)
            advance(rows := rows + len(results), len(asked) / len(questions))


def _exchange(
    job: Run, questions: Sequence[Question], model: BatchModel, batch: BatchOptions, inputs: Sequence[str]
) -> list[str]:
    """Check that the results belong to these questions, and write the requests that are still open."""
    job.ask(questions)
    if batch.batch_in and not model.matched:
        raise InputError("--batch-in: no result belongs to these questions; repeat the flags given with --batch-out")
    if not batch.batch_out:
        return []
    written = model.write_pending(batch.batch_out, inputs)
    _log.info("%s open requests are in %s", f"{len(model.pending):,}", ", ".join(written))
    return written


def _plan(job: Run, questions: Sequence[Question], model: CachedModel, output: OutputOptions) -> int:
    for _ in job.steps(questions):
        pass
    usage = _usage(job)
    if len(usage) > 1 and model.usage.calls:
        _log.info("the matcher's calls depend on the responses, and are counted only for those in the cache")
    views = [part for role, one in usage.items() for part in ("", usage_view(one, role.capitalize()))]
    output.show({"usage": usage}, lambda console: console.print(*views[1:]))
    return exits.DONE


def _usage(job: Run) -> dict[str, Usage]:
    matchers = {"matcher": job.grader.matcher if "matching" in job.protocols else None, "judge": job.judge}
    models = {"model": job.asker.model} | {role: getattr(one, "model", None) for role, one in matchers.items()}
    return {role: one.usage for role, one in models.items() if isinstance(one, CachedModel)}
