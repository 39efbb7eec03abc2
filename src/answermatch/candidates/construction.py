"""Compatibility-Aware Candidate Construction (CACC): from a pool as sampled to one that a selector can use."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from answermatch.candidates import asking, hygiene, rewriting
from answermatch.candidates.asking import Decoding
from answermatch.candidates.pool import Candidate, Defect, Pool, Task
from answermatch.candidates.rulebook import Route, Rule, Rulebook, Rules, route_of
from answermatch.errors import InputError
from answermatch.models.base import Model, ModelError

_MENDED_BY: dict[Defect, Rule] = {
    "fragment": "repair",
    "invalid_final_answer": "repair",
    "mode_mismatch": "align",
    "wrapper_drift": "align",
    "scaffold_residue": "clean",
}
_SHOWN_FIRST = {"partial": 0, "complete": 1, "fragment": 2}
_ATTEMPTS_SHOWN = 3
_REPAIR = Decoding(samples=4, max_tokens=160)
_PROPOSAL = Decoding(samples=4, max_tokens=512)
NO_QUESTION = "a model needs the question, and this pool has none"


class Construction(Struct, frozen=True):
    pool: Pool
    given: Sequence[Candidate]
    considered: Sequence[Candidate]
    """Every candidate once mended, before any was dropped."""
    route: Route
    rules: Rules = ()
    error: str | None = None


@dataclass(frozen=True, kw_only=True)
class Constructor:
    """Constructs pools under one rulebook. With no model and no proposer, it works by rule alone."""

    rulebook: Rulebook = field(default_factory=Rulebook)
    model: Model | None = None
    """Writes short complete solutions for the pools whose route has the rule "regenerate"."""
    repair: Decoding = _REPAIR
    proposer: Model | None = None
    """A stronger model, whose samples extend or replace every pool."""
    propose: Literal["extend", "replace"] = "extend"
    proposal: Decoding = _PROPOSAL
    seed: int = 0

    def __post_init__(self) -> None:
        if self.propose not in ("extend", "replace"):
            raise InputError(f"propose must be extend or replace, not {self.propose!r}")

    def construct(self, pool: Pool) -> Pool:
        """Raises ModelError if a model that the pool needs fails."""
        [built] = self.construct_many([pool])
        if built.error:
            raise ModelError(built.error)
        return built.pool

    def construct_many(self, pools: Sequence[Pool]) -> list[Construction]:
        """Each model gets all of its requests in one batch. A pool for which one fails has an `error`."""
        given, pools = pools, list(pools)
        errors: dict[int, str] = {}
        if self.proposer:
            asked = {index: asking.prompt("solve", pool.task) for index, pool in enumerate(pools)}
            self._extend(pools, asked, self.proposer, self.proposal, errors, keep=self.propose == "extend")
        cap, policy = self.rulebook.cap, self.rulebook.routes
        routes = [route_of(pool, cap) for pool in pools]
        plans = [policy.get(route, ()) for route in routes]
        if self.model:
            needy = (index for index, rules in enumerate(plans) if "regenerate" in rules and index not in errors)
            asked = {index: _repair_prompt(pools[index]) for index in needy}
            self._extend(pools, asked, self.model, self.repair, errors, keep=True)
        else:
            plans = [
                tuple(r for r in rules if r != "regenerate") if "regenerate" in rules else rules for rules in plans
            ]
        built = []
        for index, (pool, route, rules) in enumerate(zip(pools, routes, plans, strict=True)):
            kept, considered = _apply(pool, rules, cap)
            built.append(Construction(kept, given[index].candidates, considered, route, rules, errors.get(index)))
        return built

    def _extend(
        self,
        pools: list[Pool],
        prompts: dict[int, str],
        model: Model,
        decoding: Decoding,
        errors: dict[int, str],
        *,
        keep: bool,
    ) -> None:
        errors.update({index: NO_QUESTION for index in prompts if not pools[index].task.question})
        requests = {index: decoding.request(text, self.seed) for index, text in prompts.items() if index not in errors}
        replies = model.generate(list(requests.values())) if requests else []
        for index, reply in zip(requests, replies, strict=True):
            task, given = pools[index].task, pools[index].candidates
            if reason := asking.failure([reply]):
                errors[index] = reason
            else:
                pools[index] = Pool(task, (*(given if keep else ()), *asking.new_candidates(reply, task)))


def _repair_prompt(pool: Pool) -> str:
    found = sorted((candidate.diagnosis for candidate in pool.candidates), key=lambda each: _SHOWN_FIRST[each.form])
    attempts = list(dict.fromkeys(each.working for each in found if each.working))[:_ATTEMPTS_SHOWN]
    return asking.prompt("repair", pool.task, attempts) if attempts else asking.prompt("solve", pool.task)


def _apply(pool: Pool, rules: Rules, cap: int) -> tuple[Pool, Sequence[Candidate]]:
    if not rules:
        return pool, pool.candidates
    task = pool.task
    considered = [_mended(each, rules) if each.diagnosis.defect else each for each in pool.candidates]
    kept = hygiene.prune(considered) if "prune" in rules else considered
    if "compact" in rules:
        kept = hygiene.capped(hygiene.merge_duplicates(kept), cap, task.kind)
    # Only the candidates that stay are worth writing out.
    return Pool(task, tuple([_written(each, rules, task) for each in kept])), considered


def _mended(candidate: Candidate, rules: Rules) -> Candidate:
    found = candidate.diagnosis
    if found.answer is None or found.defect is None:
        return candidate
    if ("guess" if found.guessed else _MENDED_BY[found.defect]) not in rules:
        return candidate
    return replace(candidate, diagnosis=replace(found, defect=None, mended=True))


def _written(candidate: Candidate, rules: Rules, task: Task) -> Candidate:
    found = candidate.diagnosis
    if found.defect is None and found.answer is not None and (found.mended or "align" in rules):
        return rewriting.wrapped(candidate, found.answer, task)
    # Cleaning could bring out a guess that the rules did not ask for.
    return rewriting.cleaned(candidate, task) if "clean" in rules and not found.guessed else candidate
