"""Whether a matcher is kinder to its own model's responses than to others with the same trusted label."""

import math
from collections.abc import Hashable, Iterable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy import special

from answermatch.errors import InputError
from answermatch.stats.agreement import Values, as_labels
from answermatch.stats.bootstrap import Floats, Interval, bootstrap_interval
from answermatch.stats.paired import cluster_codes


class SelfPreference(Struct, frozen=True):
    own_rows: int
    other_rows: int
    own_false_accept_rate: float | None
    other_false_accept_rate: float | None
    own_false_reject_rate: float | None
    other_false_reject_rate: float | None
    advantage: float
    """The accuracy that the own model gains, against being graded with the error rates of the others."""
    interval: Interval
    p_value: float


def self_preference(
    trusted: Values, tested: Values, own: Values, *, clusters: Iterable[Hashable] | None = None
) -> SelfPreference | None:
    """`own` marks the rows of the matcher's own model. None unless some trusted label occurs on both sides."""
    truth, accepted, ours = as_labels(trusted), as_labels(tested), as_labels(own)
    if not len(truth) == len(accepted) == len(ours):
        raise InputError("trusted, tested and own must be equally long")
    codes = np.arange(len(truth)) if clusters is None else cluster_codes(clusters, len(truth))
    cells = 4 * truth + 2 * ours + accepted
    known = ~np.isnan(cells)
    if not known.any():
        return None
    codes = np.unique(codes[known], return_inverse=True)[1]
    # Axes: question, trusted label, own model, accepted.
    units = np.bincount(codes * 8 + cells[known].astype(np.intp), minlength=(codes.max() + 1) * 8).reshape(-1, 2, 2, 2)
    table = units.sum(axis=0)
    comparable = table.sum(axis=2).all(axis=1)
    if not comparable.any():
        return None
    strata = units[:, comparable]
    flat = strata.reshape(len(strata), -1).astype(float)
    several_samples = units[:, :, 1].sum(axis=(1, 2)).max() > 1
    return SelfPreference(
        own_rows=int(table[:, 1].sum()),
        other_rows=int(table[:, 0].sum()),
        own_false_accept_rate=_rate(table[0, 1], 1),
        other_false_accept_rate=_rate(table[0, 0], 1),
        own_false_reject_rate=_rate(table[1, 1], 0),
        other_false_reject_rate=_rate(table[1, 0], 0),
        advantage=float(_advantage(flat.sum(axis=0, keepdims=True))[0]),
        interval=bootstrap_interval(flat, _advantage, np.eye(flat.shape[1])),
        p_value=_clustered_p(strata) if several_samples else _exact_p(table[comparable]),
    )


def _rate(counts: NDArray[np.int64], index: int) -> float | None:
    return float(counts[index] / counts.sum()) if counts.any() else None


def _advantage(means: Floats) -> Floats:
    tables = np.maximum(means, 0).reshape(len(means), -1, 2, 2)
    rows = np.maximum(tables.sum(axis=3), 1e-300)
    rates = tables[..., 1] / rows
    result: Floats = (rows[..., 1] * (rates[..., 1] - rates[..., 0])).sum(axis=1) / rows[..., 1].sum(axis=1)
    return result


def _exact_p(tables: NDArray[np.int64]) -> float:
    """Fisher's test within each trusted label, combined: the exact form of the Cochran-Mantel-Haenszel test."""
    chances, seen = np.ones(1), 0
    for table in tables:
        own, (rejects, accepts) = table[1].sum(), table.sum(axis=0)
        fewest = max(0, own - rejects)
        possible = np.arange(fewest, min(own, accepts) + 1)
        logs = _log_choose(accepts, possible) + _log_choose(rejects, own - possible)
        chances = np.convolve(chances, special.softmax(logs))
        seen += table[1, 1] - fewest
    return min(1.0, float(chances[chances <= chances[seen] * (1 + 1e-7)].sum()))


def _log_choose(total: int, chosen: NDArray[np.int64]) -> Floats:
    result: Floats = -special.gammaln(chosen + 1) - special.gammaln(total - chosen + 1)
    return result


def _clustered_p(units: NDArray[np.int64]) -> float:
    """The same test's score, with its variance taken between questions, since samples of one are alike."""
    tables = units.sum(axis=0)
    rows = tables.sum(axis=(1, 2))[:, None]
    own = np.arange(2) - tables[:, 1].sum(axis=1, keepdims=True) / rows
    accepted = np.arange(2) - tables[:, :, 1].sum(axis=1, keepdims=True) / rows
    scores = np.einsum("qloa,lo,la->q", units, own, accepted)
    spread = float(scores @ scores)
    return math.erfc(abs(float(scores.sum())) / math.sqrt(2 * spread)) if spread > 1e-18 else 1.0
