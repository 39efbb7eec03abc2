"""Whether a score of 0.8 is a match eight times in ten."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from answermatch.errors import InputError

if TYPE_CHECKING:
    from answermatch.stats.agreement import Values

_EDGES = (0.0, 0.2, 0.4, 0.5, 0.6, 0.8, 1.0)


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


def calibration(labels: "Values", scores: "Values") -> Calibration | None:
    """None if no row has both."""
    # These load NumPy, which `grade` does without.
    from answermatch.stats.agreement import as_labels, as_scores

    truth, chances = as_labels(labels).tolist(), as_scores(scores).tolist()
    if len(truth) != len(chances):
        raise InputError(f"there are {len(truth)} labels and {len(chances)} scores; give one of each for every row")
    pairs = zip(chances, truth, strict=True)
    rows = Counter((score, bool(label)) for score, label in pairs if not math.isnan(score + label))
    return binned(rows, _EDGES) if rows else None


def binned(rows: Mapping[tuple[float, bool], int], edges: Sequence[float]) -> Calibration:
    """From the count of rows with each score and label. Exactly 0 and 1 claim to be sure, and get a bin each."""
    inside: defaultdict[int, list[tuple[float, bool, int]]] = defaultdict(list)
    for (score, label), count in rows.items():
        inside[bisect_right(edges, score) if score else 0].append((score, label, count))
    bounds, bins, total = [0.0, *edges, 1.0], [], sum(rows.values())
    for place, members in sorted(inside.items()):
        size = sum(count for _, _, count in members)
        scores = math.fsum(score * count for score, _, count in members)
        matches = sum(count for _, label, count in members if label)
        bins.append(Bin(bounds[place], bounds[place + 1], size, scores / size, matches / size))
    return Calibration(
        math.fsum(count * (score - label) ** 2 for (score, label), count in rows.items()) / total,
        math.fsum(each.rows * abs(each.mean_score - each.match_rate) for each in bins) / total,
        bins,
    )
