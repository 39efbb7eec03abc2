"""What the four functions on candidate pools share: their settings, their input and their manifest."""

import dataclasses
import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from answermatch.api.files import Input, Reading, Source, split_settings
from answermatch.api.objects import load_object
from answermatch.candidates import selectors, stored
from answermatch.candidates.asking import Decoding
from answermatch.candidates.construction import Constructor
from answermatch.candidates.feed import Feed
from answermatch.candidates.manifest import PARSER_VERSION, Manifest
from answermatch.candidates.reading import MODES
from answermatch.candidates.rows import POOL_COLUMNS
from answermatch.candidates.rulebook import Rulebook
from answermatch.candidates.runs import RunSummary
from answermatch.candidates.summary import PoolSummary
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output, open_destination
from answermatch.files.sources import StrPath
from answermatch.grader import Grader
from answermatch.models.base import Model
from answermatch.models.cached import CachedModel
from answermatch.models.loading import load_model
from answermatch.runner.choosing import engine_for
from answermatch.runner.engines import Engine

_log = logging.getLogger(__name__)
_Group = TypeVar("_Group", "Selecting", "Repairing", "Building", "Running")
Models = Mapping[str, CachedModel | None]


def taken(group: type[_Group], settings: dict[str, Any]) -> _Group:
    """Removes the group's own settings from the others."""
    return group(**{each.name: settings.pop(each.name) for each in dataclasses.fields(group) if each.name in settings})


@dataclass(frozen=True)
class Selecting:
    selector: str | selectors.Selector = "majority"
    margin: float = selectors.DEFAULT_MARGIN
    group_size: int = 4
    rounds: int = 3
    max_tokens: int = 512

    @property
    def name(self) -> str:
        own = type(self.selector)
        return self.selector if isinstance(self.selector, str) else f"{own.__module__}:{own.__qualname__}"

    def recorded(self) -> dict[str, Any]:
        return vars(self) | {"selector": self.name}

    def build(self, model: CachedModel | None, seed: int, rulebook: Rulebook | None = None) -> selectors.Selector:
        if isinstance(self.selector, str) and ":" not in self.selector:
            settings = self.recorded()
            return selectors.selector(settings.pop("selector"), model, seed=seed, rulebook=rulebook, **settings)
        found = load_object(self.selector, "--selector") if isinstance(self.selector, str) else self.selector
        if not isinstance(found, selectors.Selector):
            raise InputError(f"--selector {self.name}: a selector needs a select(pools) method")
        return found


@dataclass(frozen=True)
class Repairing:
    cap: int | None = None
    repair_samples: int = 4
    repair_tokens: int = 160

    def recorded(self) -> dict[str, Any]:
        """The settings that can change a pool. The rulebook and the proposer have their own places in a manifest."""
        return asdict(self)

    def constructor(self, rulebook: Rulebook, models: Models, seed: int) -> Constructor:
        capped = rulebook if self.cap is None else Rulebook(cap=self.cap)
        repair = Decoding(self.repair_samples, self.repair_tokens)
        return Constructor(rulebook=replace(rulebook, cap=capped.cap), repair=repair, model=models["model"], seed=seed)


@dataclass(frozen=True)
class Building(Repairing):
    propose: Literal["extend", "replace"] = "extend"
    proposer_samples: int = 4
    proposer_tokens: int = 512

    def constructor(self, rulebook: Rulebook, models: Models, seed: int) -> Constructor:
        if self.propose not in ("extend", "replace"):
            raise InputError(f"propose must be extend or replace, not {self.propose!r}")
        proposal = Decoding(self.proposer_samples, self.proposer_tokens)
        repairing = super().constructor(rulebook, models, seed)
        return dataclasses.replace(repairing, proposer=models["proposer"], propose=self.propose, proposal=proposal)


def rulebook_of(given: Rulebook | StrPath | None, cap: int | None) -> Rulebook:
    if given is None:
        return Rulebook()
    book, name = given if isinstance(given, Rulebook) else Rulebook.load(given), name_of(given)
    if book.selector == "learned":
        if book.vote and not book.vote.picks:
            _log.info("%s picks by majority, because the fitted vote gained nothing in its check", name)
    elif book.leaves_pools_alone:
        _log.info("%s leaves every pool alone, because construction did not help in its check", name)
    elif cap not in (None, book.cap):
        _log.warning("%s was checked with a cap of %s, not %s", name, book.cap, cap)
    if book.parser not in (None, PARSER_VERSION):
        _log.warning("%s was fitted under another version of the parser; calibrate again", name)
    return book


def name_of(rulebook: Rulebook | StrPath | None) -> str:
    return "the rulebook" if rulebook is None or isinstance(rulebook, Rulebook) else os.fspath(rulebook)


def loaded(model: str | Model | None) -> CachedModel | None:
    return model if model is None or isinstance(model, CachedModel) else load_model(model)


def matcher_model(grader: Grader) -> CachedModel | None:
    return getattr(grader.matcher, "model", None)


def is_dry(models: Models) -> bool:
    return any(model.dry_run for model in models.values() if model)


def seeds_from(first: int, count: int) -> range:
    if count < 1:
        raise InputError(f"--seeds must be 1 or more, not {count}")
    return range(first, first + count)


def pool_settings(settings: Mapping[str, Any], grader: Grader | None) -> tuple[Reading, Grader]:
    reading, grader = split_settings(settings, grader)
    if grader.kind not in ("auto", *MODES):
        raise InputError(f"pools cannot be of the kind {grader.kind}; use one of auto, {', '.join(MODES)}")
    return reading, grader


def pool_input(sources: Sequence[Source], reading: Reading) -> Input:
    """A row may be one sample, so `--map response=` names the candidates."""
    given = reading.get("columns") or {}
    columns = {"candidates" if name == "response" else name: path for name, path in given.items()}
    return Input(sources, POOL_COLUMNS, reading | Reading(columns=columns))


def pool_engine(workers: int | None, engine: str | None, address: str | None, models: Models) -> Engine | None:
    """None where a model is called: its cache, its limit on calls in flight and its bill are this process's."""
    chosen = engine_for(workers, engine, address)
    if not any(models.values()):
        return chosen
    if (workers, engine, address) != (None, None, None):
        _log.warning("a run with a model stays in one process; --concurrency sets its pace")
    return None


class Recorder:
    """Holds a run's manifest until its input is known."""

    def __init__(self, manifest: Manifest, models: Models, earlier: StrPath | None) -> None:
        self.manifest = replace(manifest, models={role: model.name for role, model in models.items() if model})
        self._models, self._path = models, earlier
        self._earlier = Manifest.load(earlier) if earlier else None
        self._compare()

    def complete(self, summary: RunSummary | PoolSummary, feed: Feed) -> None:
        """Call it before the output is closed, so that a run that differs replaces nothing."""
        self.manifest = self.manifest.for_input(feed.input_hash)
        self._compare()
        summary.rows, summary.errors, summary.manifest = feed.rows, feed.errors, self.manifest
        summary.usage = {role: model.usage for role, model in self._models.items() if model}

    def _compare(self) -> None:
        if self._earlier and (changed := self.manifest.differences(self._earlier)):
            raise InputError(f"this is not the run that {self._path} records: {'; '.join(changed[:5])}")


@dataclass(frozen=True)
class Running:
    seed: int = 0
    manifest: StrPath | None = None
    same_as: StrPath | None = None

    @contextmanager
    def recording(
        self, manifest: Manifest, models: Models, inputs: list[str], out: StrPath | None
    ) -> Iterator[Recorder]:
        recorder = Recorder(manifest, models, self.same_as)
        path = None if is_dry(models) else self.manifest or _beside(os.fspath(out or ""))
        if path and (is_standard_output(path) or (out and os.path.realpath(out) == os.path.realpath(path))):
            raise InputError("--manifest needs a file of its own")
        with open_destination(path, inputs) if path else nullcontext() as file:
            yield recorder
            if file:
                file.write(stored.encode(recorder.manifest))


def _beside(out: str) -> str | None:
    """Not .json, so that a folder of results can still be read as rows."""
    if not out or out.startswith("-") or is_standard_output(out) or not os.path.isdir(os.path.dirname(out) or "."):
        return None
    return f"{out}.manifest" if os.path.isfile(out) or not os.path.exists(out) else None
