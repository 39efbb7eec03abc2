"""Fitting the vote: a softmax over a pool's answers and "none of them", checked by cross-validation."""

import math
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from answermatch.candidates.learning.evidence import (
    MODEL,
    OF_VOTES,
    OF_WORKING,
    POSITION,
    SCALED,
    Evidence,
    evidence_for,
)
from answermatch.candidates.learning.vote import Scales, Vote, VoteCheck, scaled
from answermatch.candidates.pool import Pool
from answermatch.candidates.selectors.plain import spokesman
from answermatch.candidates.voting import groups, support
from answermatch.stats.paired import paired_test

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

FOLDS = 5
_MAX_SOURCES = 200
_PRIOR = {"log_share": 1.0, "best_score": 1.0}
"""With no data, the vote is the majority's, tipped by any scores."""
_PENALTY, _PENALTY_ON_VOTES = 3.0, 0.1
_MAX_STRETCH = 4.0
_WORTH_KEEPING = 2.0
"""What a sort of evidence must add to the log-likelihood of the held-out answers."""
_WORTH_ITS_TIME = 0.005
"""The share of pools that a look through the working must win, since it doubles the cost of a pick."""


class Example(NamedTuple):
    """One pool with at least one answer. The majority's comes first."""

    question: int
    evidence: list[Evidence]
    right: list[bool]


def example(pool: Pool, right: Mapping[str | None, bool], question: int) -> Example | None:
    if not (by_answer := sorted(groups(pool.candidates, pool.task.kind), key=support, reverse=True)):
        return None
    labels = [right.get(spokesman(group).answer, False) for group in by_answer]
    return Example(question, evidence_for(pool, by_answer), labels)


def fit_vote(examples: Sequence[Example], unanswered: int = 0, stop_at: float | None = None) -> Vote:
    """Questions are numbered in a random order. `unanswered` pools count as lost by every vote."""
    table = _Table(examples)
    sources = [name for name in table.names if name.startswith((MODEL, POSITION))]
    of_working = [name for name in table.names if name in OF_WORKING]
    of_scores = list(table.scales)
    of_form = [name for name in table.names if name not in (*OF_VOTES, *sources, *of_scores, *of_working)]
    best_fit = table.held_out(OF_VOTES)
    names = list(OF_VOTES)
    for further in filter(None, (sources, of_scores, of_form, of_working)):
        found = table.held_out([*names, *further])
        pays = further is not of_working or found.right.mean() - best_fit.right.mean() >= _WORTH_ITS_TIME
        if pays and found.beats(best_fit):
            names, best_fit = [*names, *further], found
    held_out = best_fit.right
    majority = np.array([each.right[0] for each in examples])
    test = paired_test(held_out, majority, clusters=[each.question for each in examples])
    pools = len(examples) + unanswered
    alone = {name: float(table.columns([name])[:, 0] @ table.right) / pools for name in sources if name in names}
    best = max(alone, key=alone.__getitem__, default=None)
    shares = int(majority.sum()) / pools, int(held_out.sum()) / pools
    weights = table.fit(table.columns(names), names, np.ones(len(examples), bool))
    # The penalty makes the chances too timid or too bold. The held-out merits show by how much.
    merits = np.column_stack([table.columns(["bias"]), best_fit.merits])
    shift, stretch = table.fit(merits, ["bias", "log_share"], np.ones(len(examples), bool))
    weights *= min(max(stretch, 1 / _MAX_STRETCH), _MAX_STRETCH)
    weights[names.index("bias")] += shift
    return Vote(
        weights={name: round(weight, 4) for name, weight in zip(names, weights.tolist(), strict=True)},
        scales={name: scale for name, scale in table.scales.items() if name in names},
        stop_at=stop_at,
        picks=len(names) > len(OF_VOTES) and bool(held_out.sum() > majority.sum()),
        check=VoteCheck(test.questions, *shares, test.wins, test.losses, test.p_value, best, alone.get(best or "")),
    )


class _HeldOut(NamedTuple):
    right: Flags
    """Whether each pool's pick is."""
    likelihood: float
    merits: Floats

    def beats(self, other: "_HeldOut") -> bool:
        """In its chances, or in its picks by more than a standard error."""
        wins, losses = int((self.right & ~other.right).sum()), int((other.right & ~self.right).sum())
        return self.likelihood > other.likelihood + _WORTH_KEEPING or wins - losses > math.sqrt(wins + losses)


class _Table:
    """A row for each answer of each pool."""

    def __init__(self, examples: Sequence[Example]) -> None:
        rows = [evidence for each in examples for evidence in each.evidence]
        seen = Counter(name for evidence in rows for name in evidence)
        models, places = ([name for name in seen if name.startswith(sort)] for sort in (MODEL, POSITION))
        # Where the candidates do not name several models, their position may stand for one.
        sources = sorted(models if len(models) > 1 else places, key=lambda name: (-seen[name], name))[:_MAX_SOURCES]
        self.names = [*sorted(seen.keys() - {*models, *places}), *sorted(sources)]
        self.scales: Scales = {}
        for name in filter(seen.__contains__, SCALED):
            values = [evidence[name] for evidence in rows if name in evidence]
            self.scales[name] = statistics.mean(values), statistics.pstdev(values)
        rows = [scaled(evidence, self.scales) for evidence in rows]
        self._values = np.array([[evidence.get(name, 0.0) for name in self.names] for evidence in rows])
        sizes = [len(each.evidence) for each in examples]
        self._starts, self._pool = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
        self._folds = np.array([each.question % FOLDS for each in examples])
        self.right = np.array([right for each in examples for right in each.right])
        self._targets = np.array([right / max(1, sum(each.right)) for each in examples for right in each.right])

    def columns(self, names: Sequence[str]) -> Floats:
        return self._values[:, [self.names.index(name) for name in names]]

    def held_out(self, names: Sequence[str]) -> _HeldOut:
        """Each pool under weights from the other folds."""
        values, merits = self.columns(names), np.zeros(len(self.right))
        for fold in range(FOLDS):
            own = (self._folds == fold)[self._pool]
            merits[own] = values[own] @ self.fit(values, names, self._folds != fold)
        likelihood = merits @ self._targets - np.logaddexp(np.logaddexp.reduceat(merits, self._starts), 0).sum()
        return _HeldOut(self.right[np.lexsort((-merits, self._pool))[self._starts]], float(likelihood), merits)

    def fit(self, values: Floats, names: Sequence[str], used: Flags) -> Floats:
        """Newton's method, in steps of bounded length. The loss is convex."""
        prior = np.array([_PRIOR.get(name, 0.0) for name in names])
        penalty = np.array([_PENALTY_ON_VOTES if name in OF_VOTES else _PENALTY for name in names])
        weights, counts = prior.copy(), used[self._pool]
        for _ in range(50):
            merits = values @ weights
            totals = np.logaddexp(np.logaddexp.reduceat(merits, self._starts), 0)
            chances = np.exp(merits - totals[self._pool]) * counts
            weighed = values * chances[:, None]
            means = np.add.reduceat(weighed, self._starts)
            slope = (chances - self._targets * counts) @ values + penalty * (weights - prior)
            step = np.linalg.solve(weighed.T @ values - means.T @ means + np.diag(penalty), slope)
            weights -= step / max(1.0, longest := float(np.abs(step).max()))
            if longest < 1e-6:
                break
        return weights
