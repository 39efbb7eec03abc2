"""`convert` as a function."""

import logging
import os
from contextlib import nullcontext
from typing import TYPE_CHECKING, Unpack

from msgspec.structs import replace

from answermatch.api.files import Reading, Source, outputs
from answermatch.api.questions import Questions
from answermatch.api.result import Tables, WithRows, flat
from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.destination import is_standard_output
from answermatch.files.sources import StrPath
from answermatch.files.writer import open_writer
from answermatch.models.base import Model
from answermatch.models.cached import CachedModel
from answermatch.models.loading import load_model
from answermatch.multiple_choice import summaries
from answermatch.multiple_choice.convert.converting import convert_questions
from answermatch.multiple_choice.convert.filters import MIN_RATING, MIN_SCORE, ModelFilter, OfflineFilter
from answermatch.report.conversion import print_conversion
from answermatch.report.page.page import Page

if TYPE_CHECKING:
    from rich.console import Console

_log = logging.getLogger(__name__)


class Conversion(WithRows, summaries.Conversion, frozen=True, dict=True):
    """What `convert` kept and dropped. Its rows are the kept questions, which `run` takes."""

    _command = "convert"

    def _draw(self, console: "Console") -> None:
        print_conversion(console, self)

    def _show_rows(self, page: Page) -> None:
        if writer := page.tee(None, "convert"):
            self._write_to(writer)
            for row in vars(self)["_dropped"]:
                writer.write(row)

    def _tables(self) -> Tables:
        return {
            "kept": self.to_rows,
            "dropped": lambda: (jsontext.decode(jsontext.encode(row)) for row in vars(self)["_dropped"]),
            "categories": lambda: (flat(each, category=name) for name, each in self.categories.items()),
        }


def convert(
    *sources: Source,
    min_score: float | None = None,
    model: str | Model | None = None,
    threshold: int | None = None,
    max_tokens: int = 2048,
    out: StrPath | None = None,
    dropped: StrPath | None = None,
    report: StrPath | None = None,
    **reading: Unpack[Reading],
) -> Conversion:
    """Turn multiple-choice questions into free-form ones, and keep those that stand alone and have one answer.

    `model` rates the questions: `hf:NAME`, or what `load_model` gives.
    """
    rater = model if model is None or isinstance(model, CachedModel) else load_model(model)
    if rater is None and threshold is not None:
        raise InputError("ratings and their --threshold need --model; offline, use --min-score")
    if rater is not None and min_score is not None:
        raise InputError("--min-score is for offline use; with --model, use --threshold")
    filter = (
        ModelFilter(rater, MIN_RATING if threshold is None else threshold, max_tokens)
        if rater
        else OfflineFilter(MIN_SCORE if min_score is None else min_score)
    )
    source, dropped = Questions(sources, reading), _dropped_path(dropped, out)
    if rater and rater.dry_run:
        out = dropped = report = None
    with (
        outputs(source.paths, out, report, keep=True) as (page, keep, lines),
        open_writer(dropped, source.paths) if dropped else nullcontext() as drop,
    ):
        converted = convert_questions(source.read(need_options=True), filter)
        for writer, rows in ((keep, converted.kept), (drop, converted.dropped)):
            if shown := page.tee(writer, "convert"):
                for row in rows:
                    shown.write(row)
        summary = replace(converted.summary, usage=rater.usage if rater else None)
        page.add("convert", summary)
    if drop and converted.dropped:
        _log.info("the dropped questions and their reasons are in %s", dropped)
    return Conversion._of(summary, _inputs=source.paths, _lines=lines, _dropped=converted.dropped)


def _dropped_path(given: StrPath | None, out: StrPath | None) -> StrPath | None:
    if given is not None:
        if is_standard_output(given) or (out and os.path.realpath(given) == os.path.realpath(out)):
            raise InputError("--dropped needs a file of its own")
        return given
    if out is None or is_standard_output(out) or (os.path.exists(out) and not os.path.isfile(out)):
        return None
    stem, suffix = os.path.splitext(os.fspath(out).removesuffix(".gz"))
    return f"{stem}.dropped{suffix or '.jsonl'}"
