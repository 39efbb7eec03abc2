"""`run` as a function."""

import logging
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from answermatch.api.files import LabelValues, Source, outputs, split_settings
from answermatch.api.protocols import Protocols, table_for
from answermatch.api.questions import Questions
from answermatch.api.result import Result, Tables
from answermatch.api.verdicts import WithVerdicts
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output
from answermatch.files.logs.openai_batch import read_results
from answermatch.files.sources import StrPath
from answermatch.files.writer import Writer
from answermatch.grader import Grader
from answermatch.match.judges import ModelMatcher, load_matcher
from answermatch.models.base import Model
from answermatch.models.cached import CachedModel
from answermatch.models.in_process.model import InProcessModel
from answermatch.models.loading import load_model
from answermatch.models.server.model import ServerModel
from answermatch.models.usage import Prices, Usage
from answermatch.multiple_choice.questions import Question
from answermatch.multiple_choice.run import running
from answermatch.multiple_choice.run.batch import BatchModel
from answermatch.multiple_choice.run.protocols import MAX_TOKENS, Asker
from answermatch.multiple_choice.run.side_by_side import Table
from answermatch.report.figures import print_parts
from answermatch.report.progress import progress_bar
from answermatch.report.usage import usage_view
from answermatch.runner.grading import MAX_ERRORS_SHOWN

if TYPE_CHECKING:
    from rich.console import Console

_log = logging.getLogger(__name__)


class Run(WithVerdicts, Protocols, frozen=True, dict=True):
    """What `run` found, and its graded rows."""

    _command = "run"

    def _tables(self) -> Tables:
        return {**super()._tables(), "verdicts": self._verdict_table}


class _Planned(Struct, frozen=True, omit_defaults=True):
    usage: dict[str, Usage] | None = None
    """In a dry run: the calls that would be made."""
    requests: int | None = None
    """For a batch: how many requests were written, to `files`."""
    files: list[str] | None = None
    errors: int = 0


class Plan(Result, _Planned, frozen=True, dict=True):
    """What a run that calls no model would ask."""

    _command = "plan"

    def _draw(self, console: "Console") -> None:
        views = [usage_view(one, role.capitalize()) for role, one in (self.usage or {}).items()]
        print_parts(console, views if self.requests is None else [f"Wrote {self.requests:,} requests."], ())


def run(
    *sources: Source,
    model: str | Model | None = None,
    model_name: str | None = None,
    protocol: str | Sequence[str] = (),
    limit: int | None = None,
    max_tokens: int = MAX_TOKENS,
    temperature: float = 0.0,
    seed: int = 0,
    name: str | None = None,
    prices: tuple[float, float] | None = None,
    judge: ModelMatcher | str | None = None,
    labels: Source = None,
    trusted: str | None = None,
    label_values: LabelValues = None,
    batch_out: StrPath | None = None,
    batch_in: StrPath | Sequence[StrPath] = (),
    out: StrPath | None = None,
    report: StrPath | None = None,
    keep_rows: bool = True,
    grader: Grader | None = None,
    **settings: Any,
) -> Run | Plan:
    """Ask a model a benchmark, with and without its options, and grade the responses.

    `model` is `hf:NAME`, a server's URL with its `model_name`, or what `load_model` gives. `judge` is the matcher with
    no reference, for the protocol of that name. A dry run, or `batch_out` alone, gives a `Plan`.
    """
    results = [os.fspath(path) for path in ([batch_in] if isinstance(batch_in, str | os.PathLike) else batch_in)]
    answerer = _answerer(model, model_name, prices, batch_out, results)
    reading, grader = split_settings(settings, grader)
    table, label_files, reading = table_for(labels, trusted, label_values, reading)
    source = Questions(sources, reading)
    inputs, found = [*source.paths, *label_files, *results], source.read()
    questions = running.sample(found.questions, limit, seed)
    tags = grader.reasoning_tags
    job = running.Run(
        asker=Asker(model=answerer, max_tokens=max_tokens, temperature=temperature, seed=seed, reasoning_tags=tags),
        protocols=running.choose_protocols([protocol] if isinstance(protocol, str) else protocol, questions),
        grader=grader,
        judge=load_matcher(judge, reference_free=True) if isinstance(judge, str) else judge,
        name=name or model_name or _name_of(answerer),
        prices=Prices(*prices) if prices else getattr(answerer, "prices", None),
    )
    if isinstance(answerer, BatchModel):
        written = _exchange(job, questions, answerer, batch_out, inputs)
        if not results:
            return Plan._of(_Planned(requests=len(answerer.pending), files=written, errors=len(found.unusable)))
    elif answerer.dry_run:
        return _plan(job, questions, answerer)
    with outputs(inputs, out, report, keep=keep_rows) as (page, writer, lines):
        _run_all(job, questions, table, page.tee(writer))
        summary = structs.replace(table.summary(len(found.unusable)), usage=_usage(job))
        page.add("run", summary)
    return Run._of(summary, _inputs=inputs, _lines=lines)


def _answerer(
    model: str | Model | None,
    name: str | None,
    prices: tuple[float, float] | None,
    batch_out: StrPath | None,
    batch_in: Sequence[str],
) -> CachedModel | BatchModel:
    if batch_out or batch_in:
        if model:
            raise InputError("a batch calls no model; leave out --model, and give --model-name NAME")
        if batch_out and is_standard_output(batch_out):
            raise InputError("--batch-out needs a file, since a large batch is written in several")
        return BatchModel(name, read_results(batch_in))
    if model is None:
        raise InputError("run needs --model: hf:NAME_OR_FOLDER, or a server's URL with --model-name NAME")
    return model if isinstance(model, CachedModel) else load_model(model, name, prices=prices)


def _name_of(model: CachedModel | BatchModel) -> str:
    """As the user wrote it, where the model's own name also says where it runs."""
    inner = model.model if isinstance(model, CachedModel) else model
    if isinstance(inner, ServerModel):
        return inner.model
    return inner.source if isinstance(inner, InProcessModel) else model.name


def _run_all(job: running.Run, questions: Sequence[Question], table: Table, writer: Writer | None) -> None:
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
    job: running.Run, questions: Sequence[Question], model: BatchModel, path: StrPath | None, inputs: Sequence[str]
) -> list[str]:
    """Check that the results belong to these questions, and write the requests that are still open."""
    job.ask(questions)
    if model.results and not model.matched:
        raise InputError("--batch-in: no result belongs to these questions; repeat the flags given with --batch-out")
    if not path:
        return []
    written = model.write_pending(os.fspath(path), inputs)
    _log.info("%s open requests are in %s", f"{len(model.pending):,}", ", ".join(written))
    return written


def _plan(job: running.Run, questions: Sequence[Question], model: CachedModel) -> Plan:
    for _ in job.steps(questions):
        pass
    usage = _usage(job)
    if len(usage) > 1 and model.usage.calls:
        _log.info("the matcher's calls depend on the responses, and are counted only for those in the cache")
    return Plan._of(_Planned(usage))


def _usage(job: running.Run) -> dict[str, Usage]:
    wanted = {"matcher": ("matching", job.grader.matcher), "judge": ("judge", job.judge)}
    matchers = {role: getattr(one, "model", None) for role, (name, one) in wanted.items() if name in job.protocols}
    return {
        role: one.usage for role, one in ({"model": job.asker.model} | matchers).items() if isinstance(one, CachedModel)
    }
