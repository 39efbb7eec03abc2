"""Confidence intervals that need no numerical library."""

import math
from collections.abc import Mapping

from msgspec import Struct

SIGNIFICANCE = 0.05
Z_95 = 1.959963984540054


class Share(Struct, frozen=True):
    value: float
    interval: tuple[float, float]


def wilson_interval(successes: float, trials: float) -> tuple[float, float]:
    """The 95% Wilson score interval of a proportion. With no trials, anything is possible."""
    if not trials:
        return 0.0, 1.0
    square = Z_95 * Z_95
    centre = (successes + square / 2) / (trials + square)
    margin = Z_95 * math.sqrt(successes * (trials - successes) / trials + square / 4) / (trials + square)
    return (centre - margin if successes else 0.0), (centre + margin if successes < trials else 1.0)


def over_questions(questions: Mapping[tuple[float, int], int], rows: int | None = None) -> Share:
    """The share of points earned, given how many questions have each pair of points earned and points possible.

    No interval is narrower than that of `rows` independent trials: by default, one for each possible point.
    """
    possible = sum(count * weight for (_, weight), count in questions.items())
    earned = math.fsum(count * points for (points, _), count in questions.items())
    value = min(earned / possible, 1.0)
    if all(weight == 1 and points in (0, 1) for points, weight in questions):
        return Share(value, wilson_interval(earned, possible))
    squares = math.fsum(count * (points - value * weight) ** 2 for (points, weight), count in questions.items())
    return with_interval(value, squares / possible**2, sum(questions.values()), rows or possible)


def with_interval(value: float, variance: float, questions: float, most: float = math.inf) -> Share:
    """Wilson's interval for the number of independent trials, up to `most`, that would have this variance.

    Half a question is added at 0 and half at 1, so that questions that happen to agree do not claim certainty.
    """
    centre = (value * questions + 0.5) / (questions + 1)
    seen = questions * (questions * variance + (value - centre) ** 2)
    spread = (seen + (centre**2 + (1 - centre) ** 2) / 2) / (questions + 1)
    trials = min(questions * centre * (1 - centre) / spread, most)
    return Share(value, wilson_interval(value * trials, trials))
