"""`select` as a function."""

import logging
from typing import TYPE_CHECKING, Any

from answermatch.api import pools
from answermatch.api.files import Source, outputs
from answermatch.api.result import Tables, WithRows, flat
from answermatch.candidates.evaluation import Evaluation
from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import Manifest, versions
from answermatch.candidates.own_parser import Parser
from answermatch.candidates.rulebook import Rulebook
from answermatch.candidates.runs import select_rows
from answermatch.candidates.summary import PoolSummary, Scored
from answermatch.errors import InputError
from answermatch.files.sources import StrPath
from answermatch.grader import Grader
from answermatch.models.base import Model
from answermatch.report.page.page import Page
from answermatch.report.pools import print_selection
from answermatch.report.progress import progress_bar

if TYPE_CHECKING:
    from rich.console import Console

_log = logging.getLogger(__name__)


class Selection(WithRows, PoolSummary, dict=True):
    """What `select` found. Its rows are the pools, each with its pick."""

    _command = "select"

    def _draw(self, console: "Console") -> None:
        print_selection(console, self)

    def _show_rows(self, page: Page) -> None:
        page.scored(vars(self)["_scored"])
        self._write_to(page.tee(None, "select", *vars(self)["_read_with"]))

    def _tables(self) -> Tables:
        return {
            "picks": lambda: map(flat, self.to_rows()),
            "stages": lambda: map(flat, self.stages),
            "sweep": lambda: map(flat, self.sweep),
        }


def select(
    *sources: Source,
    construct: bool = False,
    rulebook: Rulebook | StrPath | None = None,
    sweep: bool = False,
    seeds: int = 1,
    stop_at: float | None = None,
    parser: str | None = None,
    model: str | Model | None = None,
    proposer: str | Model | None = None,
    out: StrPath | None = None,
    report: StrPath | None = None,
    keep_rows: bool = True,
    workers: int | None = None,
    engine: str | None = None,
    address: str | None = None,
    grader: Grader | None = None,
    **settings: Any,
) -> Selection:
    """Pick one candidate from each pool, and show where right answers were lost.

    `settings` are the command's other flags, such as `selector`, `cap` and `seed`. A selector may be an object.
    """
    selecting, building = pools.taken(pools.Selecting, settings), pools.taken(pools.Building, settings)
    run = pools.taken(pools.Running, settings)
    reading, grader = pools.pool_settings(settings, grader)
    models = {"model": pools.loaded(model), "proposer": pools.loaded(proposer), "matcher": pools.matcher_model(grader)}
    constructor = building.constructor(pools.rulebook_of(rulebook, building.cap), models, run.seed)
    construct, book = construct or bool(rulebook or proposer), constructor.rulebook
    if book.selector not in (None, selecting.name):
        _log.warning(
            "%s was checked with the selector %s, not %s", pools.name_of(rulebook), book.selector, selecting.name
        )
    if book.vote and book.vote.stop_at != stop_at:
        _log.warning("%s was fitted with another --stop-at, so its confidences may be off", pools.name_of(rulebook))
    if seeds > 1 and not (model or proposer):
        raise InputError("--seeds repeats what a model samples, and this run has no model")
    evaluation = Evaluation(
        selectors={seed: selecting.build(models["model"], seed, book) for seed in pools.seeds_from(run.seed, seeds)},
        constructor=constructor if construct else None,
        grader=grader,
        cap=building.cap,
        stop_at=stop_at,
        parser=Parser(parser),
        sweep=sweep or bool(report and not any(models.values())),
    )
    rows = pools.pool_input(sources, reading)
    further = {"seeds": seeds, "map": dict(rows.columns.mapping), "stop_at": stop_at, "parser": parser}
    manifest = Manifest(
        command="select",
        seed=run.seed,
        versions=versions(book.version if construct else None, grader.signature),
        settings=selecting.recorded() | building.recorded() | further,
    )
    if pools.is_dry(models):
        out = report = None
    with (
        run.recording(manifest, models, rows.paths, out) as recorder,
        outputs(rows.paths, out, report, keep=keep_rows) as (page, writer, lines),
        progress_bar("Selecting") as advance,
    ):
        scored: list[Scored | None] = []

        def on_scored(pools: list[Scored | None]) -> None:
            page.scored(pools)
            scored.extend(pools if keep_rows else ())

        feed = Feed(rows, rows.resumable(page.tee(writer, "select", rows.columns, grader)), advance, on_scored)
        runs_on = pools.pool_engine(workers, engine, address, models)
        summary = select_rows(feed, evaluation, runs_on, f"{manifest} {evaluation.sweep}")
        summary.selector = selecting.name
        recorder.complete(summary, feed)
        page.add("select", summary)
    return Selection._of(summary, _inputs=rows.paths, _lines=lines, _read_with=(rows.columns, grader), _scored=scored)
