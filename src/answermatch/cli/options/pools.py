"""Flags that the commands on candidate pools share."""

import dataclasses
import logging
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from cyclopts import Group, Parameter
from msgspec.structs import replace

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
from answermatch.cli.options.engine import EngineOptions
from answermatch.cli.options.grading import GradingOptions, load_object
from answermatch.cli.options.input import InputOptions
from answermatch.cli.options.matcher import MatcherOptions
from answermatch.cli.options.model import CallOptions, parse_prices
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output, open_destination
from answermatch.files.reader import Reader
from answermatch.grader import Grader
from answermatch.models.cached import CachedModel
from answermatch.models.loading import is_url, load_model
from answermatch.runner.engines import Engine

_log = logging.getLogger(__name__)
_CONSTRUCTION = Group("Construction", sort_key=2.4)

PoolKind = Annotated[
    Literal["auto", "number", "math", "choice", "text", "date", "exact"],
    Parameter(metavar="KIND", help="The answer mode, for rows that do not name their own."),
]
Seeds = Annotated[int, Parameter(metavar="N", help="Repeat whatever samples from a model under this many seeds.")]
StopAt = Annotated[
    float | None,
    Parameter(metavar="P", help="Take samples only until the leading answer is this likely to stay ahead, as in 0.95."),
]
Models = Mapping[str, CachedModel | None]


def seeds_from(first: int, count: int) -> range:
    if count < 1:
        raise InputError(f"--seeds must be 1 or more, not {count}")
    return range(first, first + count)


def pool_reader(reading: InputOptions, files: Sequence[str]) -> Reader:
    """A row may be one sample, so `--map response=` names the candidates."""
    named = [re.sub(r"^\s*response\s*=", "candidates=", pair) for pair in reading.map or ()]
    return dataclasses.replace(reading, map=named).reader(files, POOL_COLUMNS)


def pool_grader(grading: GradingOptions, matching: MatcherOptions, calls: CallOptions) -> Grader:
    if grading.kind not in ("auto", *MODES):
        raise InputError(f"pools cannot be of the kind {grading.kind}; use one of auto, {', '.join(MODES)}")
    if matching.reference_free:
        raise InputError("picks are scored against references; to choose without them, use --selector verifier")
    return grading.grader(matcher=matching.load(calls))


def matcher_model(grader: Grader) -> CachedModel | None:
    return getattr(grader.matcher, "model", None)


def engine_for(options: EngineOptions, models: Models) -> Engine | None:
    """None where a model is called: its cache, its limit on calls in flight and its bill are this process's."""
    engine = options.build()
    if not any(models.values()):
        return engine
    if options != EngineOptions():
        _log.warning("a run with a model stays in one process; --concurrency sets its pace")
    return None


@Parameter(name="*", group=Group("Selection", sort_key=2.2))
@dataclass(frozen=True, kw_only=True)
class SelectorOptions:
    selector: Annotated[str, Parameter(metavar="NAME")] = "majority"
    """first, majority, learned, best-score, weighted or rescue; with --model also verifier, option-logprob, judge or
    resolve. `MODULE:NAME` is one of your own."""
    margin: Annotated[float, Parameter(metavar="SCORE")] = selectors.DEFAULT_MARGIN
    """For rescue: how far below the best score a well-formed candidate may be."""
    group_size: Annotated[int, Parameter(metavar="N")] = 4
    """For judge: how many candidates it reads at once."""
    rounds: Annotated[int, Parameter(metavar="N")] = 3
    """For resolve: the most times that it solves again."""
    max_tokens: Annotated[int, Parameter(metavar="N")] = 512
    """For judge and resolve: the longest reply."""

    def build(self, model: CachedModel | None, seed: int, rulebook: Rulebook | None = None) -> selectors.Selector:
        if ":" not in self.selector:
            settings = asdict(self)
            return selectors.selector(settings.pop("selector"), model, seed=seed, rulebook=rulebook, **settings)
        found = load_object(self.selector, "--selector")
        if not isinstance(found, selectors.Selector):
            raise InputError(f"--selector {self.selector}: a selector needs a select(pools) method")
        return found


@Parameter(name="*", group=_CONSTRUCTION)
@dataclass(frozen=True, kw_only=True)
class RepairOptions:
    cap: Annotated[int | None, Parameter(metavar="K")] = None
    """Keep at most this many candidates a pool. Construction keeps 8 by default."""
    repair_samples: Annotated[int, Parameter(metavar="N")] = 4
    """How many solutions --model writes for a pool that needs repair."""
    repair_tokens: Annotated[int, Parameter(metavar="N")] = 160
    """The most tokens in each."""

    def settings(self, rulebook: Rulebook) -> dict[str, Any]:
        """As Constructor takes them."""
        capped = rulebook if self.cap is None else Rulebook(cap=self.cap)
        return {
            "rulebook": replace(rulebook, cap=capped.cap),
            "repair": Decoding(self.repair_samples, self.repair_tokens),
        }


@Parameter(name="*", group=_CONSTRUCTION)
@dataclass(frozen=True, kw_only=True)
class ConstructionOptions(RepairOptions):
    rulebook: Annotated[str | None, Parameter(metavar="FILE")] = None
    """A rulebook from `answermatch calibrate`, in place of the built-in one."""
    proposer: Annotated[str | None, Parameter(metavar="MODEL")] = None
    """A stronger model that adds to every pool: `hf:NAME_OR_FOLDER`, or a server's base URL."""
    proposer_name: Annotated[str | None, Parameter(metavar="NAME")] = None
    """The proposer's name on that server."""
    proposer_key_env: Annotated[str | None, Parameter(metavar="VARIABLE")] = None
    """The environment variable that holds that server's key."""
    proposer_prices: Annotated[str | None, Parameter(metavar="IN,OUT")] = None
    """The proposer's prices for a million tokens."""
    propose: Annotated[Literal["extend", "replace"], Parameter(metavar="HOW")] = "extend"
    """What the proposer's samples do to a pool."""
    proposer_samples: Annotated[int, Parameter(metavar="N")] = 4
    """How many solutions the proposer writes."""
    proposer_tokens: Annotated[int, Parameter(metavar="N")] = 512
    """The most tokens in each."""

    def load_proposer(self, calls: CallOptions) -> CachedModel | None:
        if self.proposer is None:
            if self.proposer_name or self.propose != "extend":
                raise InputError("--proposer-name and --propose need --proposer")
            return None
        if is_url(self.proposer) and not self.proposer_name:
            raise InputError("a server as --proposer needs --proposer-name NAME")
        prices = parse_prices(self.proposer_prices, "--proposer-prices")
        return load_model(
            self.proposer, self.proposer_name, prices=prices, key_variable=self.proposer_key_env, **calls.settings()
        )

    def constructor(self, models: Models, seed: int) -> Constructor:
        return Constructor(
            **self.settings(self._rulebook()),
            model=models["model"],
            proposer=models["proposer"],
            propose=self.propose,
            proposal=Decoding(self.proposer_samples, self.proposer_tokens),
            seed=seed,
        )

    def _rulebook(self) -> Rulebook:
        if self.rulebook is None:
            return Rulebook()
        book = Rulebook.load(self.rulebook)
        if book.selector == "learned":
            if book.vote and not book.vote.picks:
                _log.info("%s picks by majority, because the fitted vote gained nothing in its check", self.rulebook)
        elif book.leaves_pools_alone:
            _log.info("%s leaves every pool alone, because construction did not help in its check", self.rulebook)
        elif self.cap not in (None, book.cap):
            _log.warning("%s was checked with a cap of %s, not %s", self.rulebook, book.cap, self.cap)
        if book.parser not in (None, PARSER_VERSION):
            _log.warning("%s was fitted under another version of the parser; calibrate again", self.rulebook)
        return book

    def recorded(self) -> dict[str, Any]:
        """The settings that can change a pool. The rulebook and the proposer have their own places in a manifest."""
        names = ("cap", "repair_samples", "repair_tokens", "propose", "proposer_samples", "proposer_tokens")
        return {name: getattr(self, name) for name in names}


class Recorder:
    """Holds a run's manifest until its input is known."""

    def __init__(self, manifest: Manifest, models: Models, earlier: str | None) -> None:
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


@Parameter(name="*", group=Group("Repeating a run", sort_key=8))
@dataclass(frozen=True, kw_only=True)
class RunOptions:
    seed: Annotated[int, Parameter(metavar="N")] = 0
    """Seeds all sampling and shuffling."""
    manifest: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Where the run's manifest goes. By default, the name of --out plus `.manifest`."""
    same_as: Annotated[str | None, Parameter(metavar="MANIFEST")] = None
    """Stop unless the input, models, versions and settings are those of an earlier run."""

    @contextmanager
    def recording(
        self, manifest: Manifest, models: Models, inputs: list[str], out: str | None, dry_run: bool
    ) -> Iterator[Recorder]:
        if dry_run and not any(models.values()):
            raise InputError("--dry-run counts calls to a model, and this run has none")
        recorder = Recorder(manifest, models, self.same_as)
        path = None if dry_run else self.manifest or _beside(out)
        if path and (is_standard_output(path) or (out and os.path.realpath(out) == os.path.realpath(path))):
            raise InputError("--manifest needs a file of its own")
        with open_destination(path, inputs) if path else nullcontext() as file:
            yield recorder
            if file:
                file.write(stored.encode(recorder.manifest))


def _beside(out: str | None) -> str | None:
    """Not .json, so that a folder of results can still be read as rows."""
    if not out or out.startswith("-") or is_standard_output(out) or not os.path.isdir(os.path.dirname(out) or "."):
        return None
    return f"{out}.manifest" if os.path.isfile(out) or not os.path.exists(out) else None
