"""Flags that the commands on candidate pools share."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from cyclopts import Group, Parameter

from answermatch.candidates import selectors
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.matcher import MatcherOptions
from answermatch.cli.options.model import CallOptions, parse_prices
from answermatch.errors import InputError
from answermatch.grader import Grader
from answermatch.models.cached import CachedModel
from answermatch.models.loading import is_url, load_model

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


def pool_grader(grading: GradingOptions, matching: MatcherOptions, calls: CallOptions) -> Grader:
    if matching.reference_free:
        raise InputError("picks are scored against references; to choose without them, use --selector verifier")
    return grading.grader(matcher=matching.load(calls))


def check_dry_run(calls: CallOptions, *models: object) -> None:
    if calls.dry_run and not any(models):
        raise InputError("--dry-run counts calls to a model, and this run has none")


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


@Parameter(name="*", group=_CONSTRUCTION)
@dataclass(frozen=True, kw_only=True)
class RepairOptions:
    cap: Annotated[int | None, Parameter(metavar="K")] = None
    """Keep at most this many candidates a pool. Construction keeps 8 by default."""
    repair_samples: Annotated[int, Parameter(metavar="N")] = 4
    """How many solutions --model writes for a pool that needs repair."""
    repair_tokens: Annotated[int, Parameter(metavar="N")] = 160
    """The most tokens in each."""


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

    def settings(self, calls: CallOptions) -> dict[str, Any]:
        """As `select` and `construct` take them."""
        of_server = ("proposer_name", "proposer_key_env", "proposer_prices")
        given = {name: value for name, value in asdict(self).items() if name not in of_server}
        return given | {"proposer": self._proposer(calls)}

    def _proposer(self, calls: CallOptions) -> CachedModel | None:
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


@Parameter(name="*", group=Group("Repeating a run", sort_key=8))
@dataclass(frozen=True, kw_only=True)
class RunOptions:
    seed: Annotated[int, Parameter(metavar="N")] = 0
    """Seeds all sampling and shuffling."""
    manifest: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Where the run's manifest goes. By default, the name of --out plus `.manifest`."""
    same_as: Annotated[str | None, Parameter(metavar="MANIFEST")] = None
    """Stop unless the input, models, versions and settings are those of an earlier run."""
