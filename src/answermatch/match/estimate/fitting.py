"""Fitting the estimate's weights to labels. This is the only part that needs NumPy, and grading never imports it."""

import random
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from answermatch.match.estimate.weights import MOST, Weights
from answermatch.records import STRUCTURED_KINDS, Verdict

FOLDS = 5
_PULL = 1.5
"""How hard a weight is held to its starting value. A weight moves freely once some dozens of questions bear on it."""
_BIAS_PULL = 0.25
_MAX_STEPS = 50


class Example(NamedTuple):
    """A labelled row as the grader saw it."""

    label: int
    group: Hashable
    """Rows of one group, such as the responses to one question, are never split between fitting and testing."""
    is_sure: bool
    score: float
    """The verdict's, which counts only where the estimate had no say."""
    features: Mapping[str, float] | None
    importance: float = 1.0

    def scored(self, weights: Weights) -> float:
        return self.score if self.features is None else weights.estimate(self.features)

    @property
    def teaches(self) -> bool:
        """Whether the weights alone set its score."""
        return self.features is not None


@dataclass(frozen=True, eq=False)
class Recorder(Weights):
    """Stands in for the weights in a grader, and keeps the features that it is asked about."""

    seen: list[Mapping[str, float]] = field(default_factory=list)

    def scores(self, features: Mapping[str, float]) -> bool:
        return True

    def estimate(self, features: Mapping[str, float]) -> float:
        self.seen.append(features)
        return MOST

    def take(self, verdict: Verdict) -> Mapping[str, float] | None:
        """The features of the row just graded, or None if the estimate did not score it. A field's are not a row's."""
        seen, self.seen[:] = self.seen[:], []
        is_estimated = verdict.status == "undecided" and verdict.decided_by == "estimate"
        return seen[0] if is_estimated and len(seen) == 1 and verdict.kind not in STRUCTURED_KINDS else None


def importances(rows: Sequence[Example]) -> np.ndarray:
    """The responses to one question tend to be right or wrong together, so n of them count as √n."""
    sizes = Counter(row.group for row in rows)
    return np.array([row.importance / sizes[row.group] ** 0.5 for row in rows])


def fit_weights(examples: Sequence[Example], start: Weights) -> Weights:
    """Logistic regression over the features that `start` names, with a penalty for leaving its values."""
    names = sorted(start.values)
    rows = [example for example in examples if example.teaches]
    table, columns = np.zeros((len(rows), len(names))), {name: at for at, name in enumerate(names)}
    for cells, row in zip(table, rows, strict=True):
        known = {columns[name]: value for name, value in (row.features or {}).items() if name in columns}
        cells[list(known)] = list(known.values())
    labels, importance = np.array([row.label for row in rows]), importances(rows)
    origin = np.array([start.values[name] for name in names], dtype=float)
    pull = np.array([_BIAS_PULL if name == "bias" else _PULL for name in names])

    def loss(values: np.ndarray) -> float:
        logits = table @ values
        return float(importance @ (np.logaddexp(0, logits) - labels * logits) + pull @ (values - origin) ** 2 / 2)

    # scikit-learn can only pull weights towards zero, so these are Newton's steps, halved where they overshoot.
    values = origin
    for _ in range(_MAX_STEPS):
        chances = 0.5 + np.tanh(table @ values / 2) / 2
        slope = table.T @ (importance * (chances - labels)) + pull * (values - origin)
        curve = (table.T * (importance * chances * (1 - chances))) @ table + np.diag(pull)
        step = np.linalg.solve(curve, slope)
        while loss(values - step) > loss(values) and abs(step).max() > 1e-9:
            step /= 2
        values = values - step
        if abs(step).max() < 1e-6:
            break
    return Weights({name: round(float(value), 3) for name, value in zip(names, values, strict=True)})


def folds(examples: Sequence[Example], seed: int = 0) -> list[int]:
    """Each row's fold. The groups that teach are dealt out first, so that every fold has some."""
    groups = list(dict.fromkeys(example.group for example in examples))
    random.Random(seed).shuffle(groups)
    teaching = {example.group for example in examples if example.teaches}
    fold = {group: place % FOLDS for place, group in enumerate(sorted(groups, key=teaching.__contains__))}
    return [fold[example.group] for example in examples]


def cross_validate(examples: Sequence[Example], start: Weights, seed: int = 0) -> list[float]:
    """Each row's score under weights that were fitted without its group."""
    dealt = list(zip(examples, folds(examples, seed), strict=True))
    fitted = [fit_weights([each for each, fold in dealt if fold != held_out], start) for held_out in range(FOLDS)]
    return [example.scored(fitted[fold]) for example, fold in dealt]
