"""Tests and intervals for two systems scored on the same questions."""

import math
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray
from scipy import special

from answermatch.errors import InputError
from answermatch.stats.bootstrap import Floats, Interval, approximate_interval, bootstrap_interval

_MAX_DENOMINATOR = 10_000
_MAX_EXACT_SUM = 20_000
_MAX_ENUMERATED = 18


class Paired(Struct, frozen=True):
    """How the first of two systems did against the second."""

    questions: int
    difference: float
    interval: Interval
    wins: int
    losses: int
    p_value: float
    test: Literal["mcnemar", "sign_flip"]


def mcnemar(wins: int, losses: int) -> float:
    """The exact two-sided McNemar p: the chance of so uneven a split if wins and losses were equally likely."""
    if wins < 0 or losses < 0:
        raise InputError("wins and losses are counts, and cannot be negative")
    fewer, more = sorted((wins, losses))
    return 1.0 if more - fewer <= 1 else min(1.0, 2 * float(special.betainc(more, fewer + 1, 0.5)))


def paired_test(first: ArrayLike, second: ArrayLike, *, clusters: Iterable[Hashable] | None = None) -> Paired:
    """Compare two aligned sequences of scores from 0 to 1. Rows with equal `clusters` are one question's samples."""
    try:
        ours, theirs = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    except (TypeError, ValueError):
        raise InputError("a paired test needs scores that are numbers") from None
    if ours.ndim != 1 or ours.shape != theirs.shape or not ours.size:
        raise InputError("a paired test needs two sequences of scores, equally long and not empty")
    if not all(((scores >= 0) & (scores <= 1)).all() for scores in (ours, theirs)):
        raise InputError("a paired test needs scores from 0 to 1; leave out the rows that have none")
    differences = ours - theirs
    if clusters is not None:
        codes = cluster_codes(clusters, len(differences))
        differences = np.bincount(codes, differences) / np.bincount(codes)
    return of_differences(differences)


def of_differences(differences: Floats, *, quick: bool = False) -> Paired:
    """From each question's difference. `quick` takes closed forms for the bootstrap and for the sign-flip test."""
    # Equal fractions reached by different sums must tie.
    differences = differences.round(12)
    uneven = differences[differences != 0]
    wins, sizes = int(np.count_nonzero(uneven > 0)), np.abs(uneven)
    one_size = not len(sizes) or sizes.min() == sizes.max()
    return Paired(
        questions=len(differences),
        difference=round(float(uneven.sum()) / len(differences), 12) + 0.0,
        interval=approximate_interval(differences, (-1.0, 1.0)) if quick else mean_interval(differences, -1.0, 1.0),
        wins=wins,
        losses=len(uneven) - wins,
        p_value=mcnemar(wins, len(uneven) - wins) if one_size else _normal(uneven) if quick else _sign_flip(uneven),
        test="mcnemar" if one_size else "sign_flip",
    )


def mean_interval(values: Floats, lowest: float, highest: float) -> Interval:
    """The 95% bootstrap interval of the mean of independent values that lie within these bounds."""
    return bootstrap_interval(values[:, None], lambda means: means[:, 0], [[lowest], [highest]])


def cluster_codes(clusters: Iterable[Hashable], rows: int) -> NDArray[np.intp]:
    """Each row's cluster as a number from 0."""
    if isinstance(clusters, np.ndarray) and clusters.dtype != object:
        codes: NDArray[np.intp] = np.unique(clusters, return_inverse=True)[1]
    else:
        seen: dict[Hashable, int] = {}
        codes = np.fromiter((seen.setdefault(cluster, len(seen)) for cluster in clusters), np.intp)
    if len(codes) != rows:
        raise InputError(f"clusters has {len(codes)} entries for {rows} rows; give one for each row")
    return codes


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, in the order given."""
    corrected, running = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        running = max(running, p_values[index] * (len(p_values) - rank))
        corrected[index] = min(1.0, running)
    return corrected


def _sign_flip(differences: Floats) -> float:
    """McNemar's test for differences of several sizes: the chance of so large a sum if each sign were a coin toss."""
    total = abs(float(differences.sum()))
    sizes, counts = np.unique(np.abs(differences), return_counts=True)
    if counts.sum() <= _MAX_ENUMERATED:
        sums = np.zeros(1)
        for size in np.repeat(sizes, counts):
            sums = np.concatenate([sums - size, sums + size])
        return float((np.abs(sums) >= total - 1e-9).mean())
    scale = _common_denominator(sizes)
    if scale is None or scale * float(sizes @ counts) > _MAX_EXACT_SUM:
        return _normal(differences)
    chances = np.ones(1)
    for step, count in zip((sizes * scale).round().astype(int), counts, strict=True):
        heads = np.arange(count + 1)
        spaced = np.zeros(step * count + 1)
        spaced[::step] = np.exp(
            -special.betaln(heads + 1, count - heads + 1) - math.log(count + 1) - count * math.log(2)
        )
        chances = np.convolve(chances, spaced)
    sums = 2.0 * np.arange(len(chances)) - (len(chances) - 1)
    return min(1.0, float(chances[np.abs(sums) >= round(total * scale)].sum()))


def _normal(differences: Floats) -> float:
    return math.erfc(abs(float(differences.sum())) / math.sqrt(2 * float(differences @ differences)))


def _common_denominator(sizes: Floats) -> int | None:
    scale = 1
    for size in map(float, sizes):
        fraction = Fraction(size).limit_denominator(_MAX_DENOMINATOR)
        scale = math.lcm(scale, fraction.denominator)
        if scale > _MAX_DENOMINATOR or not fraction or abs(fraction - size) > 1e-10:
            return None
    return scale
