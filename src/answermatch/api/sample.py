"""`sample` as a function."""

from typing import TYPE_CHECKING, Unpack

from answermatch.api import pools
from answermatch.api.files import Input, Reading, Source, outputs
from answermatch.api.result import Tables, WithRows
from answermatch.candidates.asking import Decoding
from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import Manifest, versions
from answermatch.candidates.rows import QUESTION_COLUMNS
from answermatch.candidates.runs import SampleSummary, sample_rows
from answermatch.candidates.sampling import Method, Sampler
from answermatch.errors import InputError
from answermatch.files.sources import StrPath
from answermatch.models.base import Model
from answermatch.records import Kind
from answermatch.report.pools import print_sampling
from answermatch.report.progress import progress_bar

if TYPE_CHECKING:
    from rich.console import Console


class Sampling(WithRows, SampleSummary, dict=True):
    """What `sample` made. Its rows are the pools."""

    _command = "sample"

    def _draw(self, console: "Console") -> None:
        print_sampling(console, self)

    def _tables(self) -> Tables:
        return {"pools": self.to_rows}


def sample(
    *sources: Source,
    model: str | Model,
    kind: Kind = "auto",
    samples: int = 16,
    max_tokens: int = 128,
    temperature: float = 0.7,
    constrain: bool = False,
    method: Method = "independent",
    rounds: int = 2,
    stop_at: float | None = None,
    seed: int = 0,
    seeds: int = 1,
    out: StrPath | None = None,
    keep_rows: bool = True,
    manifest: StrPath | None = None,
    same_as: StrPath | None = None,
    **reading: Unpack[Reading],
) -> Sampling:
    """Make a pool of candidates for each question. `model` is `hf:NAME`, or what `load_model` gives."""
    if (asked := pools.loaded(model)) is None:
        raise InputError("sample needs a model")
    models, (_, grader) = {"model": asked}, pools.pool_settings({"kind": kind}, None)
    decoding = Decoding(samples, max_tokens, temperature)
    sampler = Sampler(
        model=asked, decoding=decoding, method=method, constrain=constrain, rounds=rounds, stop_at=stop_at
    )
    rows = Input(sources, QUESTION_COLUMNS, reading)
    settings = {
        "kind": kind,
        "samples": samples,
        "max_tokens": max_tokens,
        "temperature": float(temperature),
        "constrain": constrain,
        "method": method,
        "rounds": rounds,
        "seeds": seeds,
        "stop_at": stop_at,
        "map": dict(rows.columns.mapping),
    }
    made_of = Manifest(command="sample", seed=seed, versions=versions(), settings=settings)
    out = None if asked.dry_run else out
    with (
        pools.Running(seed, manifest, same_as).recording(made_of, models, rows.paths, out) as recorder,
        outputs(rows.paths, out, None, keep=keep_rows) as (_, writer, lines),
        progress_bar("Sampling") as advance,
    ):
        feed = Feed(rows, writer, advance)
        summary = sample_rows(feed, sampler, grader, pools.seeds_from(seed, seeds))
        recorder.complete(summary, feed)
    return Sampling._of(summary, _inputs=rows.paths, _lines=lines)
