"""Whether a score of 0.8 is a match eight times in ten."""

import numpy as np
from msgspec import Struct

from answermatch.errors import InputError
from answermatch.stats.agreement import Values, as_labels
from answermatch.stats.bootstrap import Floats

_EDGES = np.array([0.0, 0.2, 0.4, 0.5, 0.6, 0.8, 1.0])


class Bin(Struct, frozen=True):
    low: float
    high: float
    rows: int
    mean_score: float
    match_rate: float


class Calibration(Struct, frozen=True):
    brier: float
    """The mean squared gap between score and label."""
    expected_error: float
    """The gap between a bin's mean score and its match rate, averaged over the rows."""
    bins: list[Bin]


def as_scores(values: Values) -> Floats:
    """Numbers from 0 to 1, or NaN for no score."""
    try:
        scores = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        scores = None
    if scores is None or scores.ndim != 1 or ((scores < 0) | (scores > 1)).any():
        raise InputError("scores must be a sequence of numbers from 0 to 1, or None")
    return scores


def calibration(labels: Values, scores: Values) -> Calibration | None:
    """None if no row has both. Scores of exactly 0 and 1 claim to be sure, and get a bin each."""
    truth, chances = as_labels(labels), as_scores(scores)
    if len(truth) != len(chances):
        raise InputError(f"there are {len(truth)} labels and {len(chances)} scores; give one of each for every row")
    known = ~np.isnan(truth + chances)
    if not known.any():
        return None
    truth, chances = truth[known], chances[known]
    places = np.where(chances == 0, 0, np.searchsorted(_EDGES, chances, side="right"))
    bounds = [0.0, *map(float, _EDGES), 1.0]
    bins = []
    for place in np.unique(places):
        inside = places == place
        low, high = bounds[place : place + 2]
        bins.append(Bin(low, high, int(inside.sum()), float(chances[inside].mean()), float(truth[inside].mean())))
    gap = sum(each.rows * abs(each.mean_score - each.match_rate) for each in bins) / len(truth)
    return Calibration(float(((chances - truth) ** 2).mean()), gap, bins)
