"""Confidence intervals that need no numerical library."""

import math

SIGNIFICANCE = 0.05
Z_95 = 1.959963984540054


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval of a proportion. With no trials, anything is possible."""
    if not trials:
        return 0.0, 1.0
    square = Z_95 * Z_95
    centre = (successes + square / 2) / (trials + square)
    margin = Z_95 * math.sqrt(successes * (trials - successes) / trials + square / 4) / (trials + square)
    return (centre - margin if successes else 0.0), (centre + margin if successes < trials else 1.0)
