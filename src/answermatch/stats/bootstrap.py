"""Bootstrap intervals for a statistic of column means, in a time that does not grow with the number of rows."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from answermatch.stats.intervals import Z_95

Floats = NDArray[np.float64]
Interval = tuple[float, float]

RESAMPLES = 10_000
_MAX_PATTERNS = 400
_PRIOR_WEIGHT = 0.5


def bootstrap_interval(units: Floats, statistic: Callable[[Floats], Floats], extremes: ArrayLike) -> Interval:
    """The seeded 95% Bayesian bootstrap interval of `statistic`, which maps rows of column means to values."""
    low, high = np.quantile(statistic(resampled_means(units, extremes)), [0.025, 0.975])
    seen = float(statistic(units.mean(axis=0, keepdims=True))[0])
    return min(float(low), seen), max(float(high), seen)


def approximate_interval(values: Floats, extremes: tuple[float, float]) -> Interval:
    """`bootstrap_interval` for a mean, from the first three moments of its resamples and without drawing any."""
    weight, seen = len(values) + 2 * _PRIOR_WEIGHT, float(values.sum())
    centre = (seen + _PRIOR_WEIGHT * sum(extremes)) / weight
    gaps = values - centre
    squares = gaps * gaps
    second = (float(squares.sum()) + _PRIOR_WEIGHT * sum((end - centre) ** 2 for end in extremes)) / weight
    third = (float(squares @ gaps) + _PRIOR_WEIGHT * sum((end - centre) ** 3 for end in extremes)) / weight
    # The Cornish-Fisher expansion.
    middle = centre + (Z_95**2 - 1) * third / (3 * second * (weight + 2))
    margin, mean = Z_95 * math.sqrt(second / (weight + 1)), seen / len(values)
    return max(min(middle - margin, mean), extremes[0]), min(max(middle + margin, mean), extremes[1])


def resampled_means(units: Floats, extremes: ArrayLike) -> Floats:
    """The column means of each resample of `units`, which has one row per independent unit.

    Each row of `extremes` is an outcome that could have been seen, and counts as half a unit: without them, a sample
    that lacks a rare outcome would claim that it cannot happen.
    """
    patterns, counts = _distinct(units)
    possible = np.asarray(extremes, dtype=float)
    patterns = np.vstack([patterns, possible])
    weights = np.concatenate([counts, np.full(len(possible), _PRIOR_WEIGHT)])
    random = np.random.default_rng(0)
    if len(patterns) <= _MAX_PATTERNS:
        return random.dirichlet(weights, RESAMPLES) @ patterns
    # With this many units the resampled means are normal, and can be drawn directly.
    centre = np.average(patterns, axis=0, weights=weights)
    spread = np.atleast_2d(np.cov(patterns.T, aweights=weights, bias=True)) / (weights.sum() + 1)
    return random.multivariate_normal(centre, spread, RESAMPLES, check_valid="ignore")


def _distinct(units: Floats) -> tuple[Floats, NDArray[np.int64]]:
    # Several times faster than np.unique(axis=0).
    if units.shape[1] == 1:
        values, counts = np.unique(units, return_counts=True)
        return values[:, None], counts
    ordered = units[np.lexsort(units.T)]
    starts = np.flatnonzero(np.concatenate([[True], (ordered[1:] != ordered[:-1]).any(axis=1)]))
    return ordered[starts], np.diff(starts, append=len(ordered))
