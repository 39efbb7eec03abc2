"""Whether a model that says 80% is right eight times in ten."""

import math
from collections.abc import Mapping

from msgspec import Struct

from answermatch.stats.calibration import Bin, binned

_EDGES = tuple(tenth / 10 for tenth in range(11))


class Confidence(Struct, frozen=True):
    """Of the rows that give an answer and state a confidence."""

    rows: int
    mean: float
    accuracy: float
    brier: float
    expected_error: float
    rms_error: float
    """Like `expected_error`, but the root of the mean squared gap."""
    bins: list[Bin]


def stated(rows: Mapping[tuple[float, bool], int]) -> Confidence:
    """From the count of rows with each confidence and credit."""
    found, total = binned(rows, _EDGES), sum(rows.values())
    squares = math.fsum(each.rows * (each.mean_score - each.match_rate) ** 2 for each in found.bins)
    return Confidence(
        rows=total,
        mean=math.fsum(confidence * count for (confidence, _), count in rows.items()) / total,
        accuracy=sum(count for (_, credited), count in rows.items() if credited) / total,
        brier=found.brier,
        expected_error=found.expected_error,
        rms_error=math.sqrt(squares / total),
        bins=found.bins,
    )
