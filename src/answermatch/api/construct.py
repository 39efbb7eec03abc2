"""`construct` as a function."""

from typing import TYPE_CHECKING, Any

from answermatch.api import pools
from answermatch.api.files import Source, outputs
from answermatch.api.result import Tables, WithRows
from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import Manifest, versions
from answermatch.candidates.rulebook import Rulebook
from answermatch.candidates.runs import ConstructionSummary, construct_rows
from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.files.sources import StrPath
from answermatch.grader import Grader
from answermatch.models.base import Model
from answermatch.report.pools import print_construction
from answermatch.report.progress import progress_bar

if TYPE_CHECKING:
    from rich.console import Console


class Construction(WithRows, ConstructionSummary, dict=True):
    """What `construct` did. Its rows are the constructed pools."""

    _command = "construct"

    def _draw(self, console: "Console") -> None:
        print_construction(console, self)

    def _tables(self) -> Tables:
        return {"pools": self.to_rows}


def construct(
    *sources: Source,
    rulebook: Rulebook | StrPath | None = None,
    model: str | Model | None = None,
    proposer: str | Model | None = None,
    out: StrPath | None = None,
    keep_rows: bool = True,
    workers: int | None = None,
    engine: str | None = None,
    address: str | None = None,
    grader: Grader | None = None,
    **settings: Any,
) -> Construction:
    """Repair, align and trim pools of candidates. `settings` are the command's other flags, such as `cap`."""
    building, run = pools.taken(pools.Building, settings), pools.taken(pools.Running, settings)
    given_tags = settings.get("reasoning_tags")
    reading, grader = pools.pool_settings(settings, grader)
    models = {"model": pools.loaded(model), "proposer": pools.loaded(proposer)}
    constructor = building.constructor(pools.rulebook_of(rulebook, building.cap), models, run.seed)
    rows = pools.pool_input(sources, reading)
    # A list is recorded as it was typed, as in earlier manifests.
    own_tags = None if grader.reasoning_tags == DEFAULT_REASONING_TAGS else list(grader.reasoning_tags)
    tags = given_tags if isinstance(given_tags, list) else own_tags
    reader = {"kind": grader.kind, "strict": grader.strict, "reasoning_tag": tags, "map": dict(rows.columns.mapping)}
    manifest = Manifest(
        command="construct",
        seed=run.seed,
        versions=versions(constructor.rulebook.version),
        settings=reader | building.recorded(),
    )
    out = None if pools.is_dry(models) else out
    with (
        run.recording(manifest, models, rows.paths, out) as recorder,
        outputs(rows.paths, out, None, keep=keep_rows) as (_, writer, lines),
        progress_bar("Constructing") as advance,
    ):
        feed = Feed(rows, writer, advance)
        summary = construct_rows(feed, constructor, grader, pools.pool_engine(workers, engine, address, models))
        recorder.complete(summary, feed)
    return Construction._of(summary, _inputs=rows.paths, _lines=lines)
