"""The routing policy: which rules a pool gets, by its diagnostics and the cap. It can be frozen as a file."""

import hashlib
import os
from collections.abc import Iterable
from typing import Literal, get_args

import msgspec
from msgspec import Struct, field

from answermatch.candidates import stored
from answermatch.candidates.learning.vote import Vote
from answermatch.candidates.pool import Mode, Pool
from answermatch.errors import InputError

FORMAT = 2
"""A rulebook with no fitted vote is still written as format 1."""
DEFAULT_CAP = 8

Rule = Literal["clean", "align", "repair", "guess", "regenerate", "prune", "compact"]
Route = Literal["none", "few", "most", "all", "none_over_cap", "few_over_cap", "most_over_cap", "all_over_cap"]
"""How many of a pool's candidates are well formed, and whether it has more candidates than the cap."""
Rules = tuple[Rule, ...]

ROUTES: tuple[Route, ...] = get_args(Route)
TIDY: Rules = ("clean", "align", "compact")
_USUAL: dict[str, Rules] = {
    # A guess cannot outvote a real answer where there is none.
    "none": (*TIDY, "repair", "guess", "regenerate"),
    "few": (*TIDY, "repair", "prune", "regenerate"),
    "most": (*TIDY, "repair", "prune"),
    "all": (*TIDY, "prune"),
}


def usual_routes() -> dict[Route, Rules]:
    return {route: _USUAL[route.partition("_")[0]] for route in ROUTES}


class Check(Struct, frozen=True):
    """How the fitted routes did on the questions that were held out from fitting."""

    fitted_on: int
    checked_on: int
    base: float
    constructed: float
    wins: int
    losses: int
    p_value: float


class Rulebook(Struct, frozen=True, kw_only=True):
    """With no arguments, the built-in policy. A route with no rules leaves its pools as they are."""

    format: int = 1
    cap: int = DEFAULT_CAP
    routes: dict[Route, Rules] = field(default_factory=usual_routes)
    kind: Mode | None = None
    """The answer mode that it was fitted for."""
    selector: str | None = None
    parser: str | None = None
    """The version of the reading under which it was fitted."""
    check: Check | None = None
    note: str = ""
    vote: Vote | None = None

    def __post_init__(self) -> None:
        if self.cap < 1:
            raise InputError(f"the cap must be 1 or more, not {self.cap}")

    @property
    def version(self) -> str:
        """Names all that can change a constructed pool or a pick."""
        vote = [self.vote.weights, self.vote.scales, self.vote.picks] if self.vote else []
        policy = msgspec.json.encode([self.format, self.cap, self.kind, self.routes, *vote], order="sorted")
        return f"{self.format}:{hashlib.sha256(policy).hexdigest()[:12]}"

    @property
    def leaves_pools_alone(self) -> bool:
        return not any(self.routes.values())

    def save(self, path: str | os.PathLike[str], *, inputs: Iterable[str] = ()) -> None:
        stored.save(self, path, inputs)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Rulebook":
        return stored.load(cls, path, "rulebook", FORMAT, "routes")


def route_of(pool: Pool, cap: int) -> Route:
    total = sound = 0
    for candidate in pool.candidates:
        total += candidate.votes
        if candidate.diagnosis.defect is None:
            sound += candidate.votes
    share = 3 if sound == total else 2 if 2 * sound >= total else 1 if sound else 0
    return ROUTES[share + 4 * (len(pool.candidates) > cap)]
