"""How well two sets of match or no-match labels agree."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray

from answermatch.errors import InputError
from answermatch.stats.bootstrap import Floats, Interval, bootstrap_interval
from answermatch.stats.paired import cluster_codes

Values = ArrayLike | Sequence[float | None]


class Agreement(Struct, frozen=True):
    """Labels under test against trusted ones. A figure that the labels leave undefined is None."""

    rows: int
    """The rows that have both labels."""
    scotts_pi: float | None
    interval: Interval | None
    cohens_kappa: float | None
    accuracy: float | None
    true_accepts: int
    true_rejects: int
    false_accepts: int
    false_rejects: int
    false_accept_rate: float | None
    """Among the rows that the trusted labels reject."""
    false_reject_rate: float | None


def as_scores(values: Values) -> Floats:
    """Numbers from 0 to 1, or NaN for no score."""
    try:
        scores = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        scores = None
    if scores is None or scores.ndim != 1 or ((scores < 0) | (scores > 1)).any():
        raise InputError("scores must be a sequence of numbers from 0 to 1, or None")
    return scores


def scotts_pi(first: Values, second: Values) -> float | None:
    """Agreement beyond chance, with both raters' labels pooled. None if there is only one label, or no row."""
    counts = np.bincount(_cells(first, second), minlength=5)[:4].astype(float)
    return float(_pi(counts[None])[0]) if _varied(counts) else None


def cohens_kappa(first: Values, second: Values) -> float | None:
    """Agreement beyond chance, with each rater's own rate of matches. None if there is only one label, or no row."""
    return _kappa(np.bincount(_cells(first, second), minlength=5)[:4].astype(float))


def agreement(trusted: Values, tested: Values, *, clusters: Iterable[Hashable] | None = None) -> Agreement:
    """Labels are 0, 1, booleans, or None for no label. Rows with equal `clusters` are resampled together."""
    cells = _cells(trusted, tested)
    counts = np.bincount(cells, minlength=5)[:4].astype(float)
    rejects, false_accepts, false_rejects, accepts = map(int, counts)
    rows = int(counts.sum())
    codes = np.arange(len(cells)) if clusters is None else cluster_codes(clusters, len(cells))
    interval = None
    if _varied(counts):
        units = np.bincount(codes * 5 + cells, minlength=(codes.max() + 1) * 5).reshape(-1, 5)[:, :4]
        interval = bootstrap_interval(units[units.any(axis=1)].astype(float), _pi, np.eye(4))
    return Agreement(
        rows=rows,
        scotts_pi=float(_pi(counts[None])[0]) if interval else None,
        interval=interval,
        cohens_kappa=_kappa(counts),
        accuracy=_share(accepts + rejects, rows),
        true_accepts=accepts,
        true_rejects=rejects,
        false_accepts=false_accepts,
        false_rejects=false_rejects,
        false_accept_rate=_share(false_accepts, false_accepts + rejects),
        false_reject_rate=_share(false_rejects, false_rejects + accepts),
    )


def as_labels(values: Values) -> Floats:
    """0, 1, or NaN for no label."""
    try:
        labels = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        labels = None
    if labels is None or labels.ndim != 1 or not ((labels == 0) | (labels == 1) | np.isnan(labels)).all():
        raise InputError("labels must be a sequence of 0, 1, True, False or None")
    return labels


def _cells(first: Values, second: Values) -> NDArray[np.intp]:
    """Each row's pair of labels as a binary number, or 4 where one is missing."""
    ours, theirs = as_labels(first), as_labels(second)
    if len(ours) != len(theirs):
        raise InputError(f"the two sets of labels have {len(ours)} and {len(theirs)} rows; they must be equally long")
    return np.nan_to_num(2 * ours + theirs, nan=4).astype(np.intp)


def _varied(counts: Floats) -> bool:
    return bool(max(counts[0], counts[3]) < counts.sum())


def _pi(counts: Floats) -> Floats:
    shares = counts / counts.sum(axis=1, keepdims=True)
    differing = shares[:, 1] + shares[:, 2]
    matches = shares[:, 3] + differing / 2
    result: Floats = 1 - differing / np.maximum(2 * matches * (1 - matches), 1e-300)
    return result


def _kappa(counts: Floats) -> float | None:
    if not _varied(counts):
        return None
    neither, second, first, both = map(float, counts)
    by_chance = (both + first) * (neither + first) + (both + second) * (neither + second)
    return 2 * (both * neither - first * second) / by_chance


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
