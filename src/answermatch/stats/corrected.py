"""True accuracy from a grader's scores on every row and trusted labels on a random sample of them.

This is prediction-powered inference with a tuned weight: the mean label, moved by the gap between the grader's mean
score on all rows and on the sample. It holds for any grader; a poor one gets a weight near 0, and so does no harm.
"""

import math
from collections.abc import Hashable, Iterable, Iterator

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from answermatch.errors import InputError
from answermatch.stats.agreement import as_labels, as_scores
from answermatch.stats.bootstrap import Floats, Interval, resampled_means
from answermatch.stats.intervals import Z_95, wilson_interval
from answermatch.stats.paired import cluster_codes

DEFAULT_WIDTH = 0.05
FEW_LABELS = 30


class Corrected(Struct, frozen=True, kw_only=True):
    accuracy: float
    interval: Interval
    """For questions like these: it allows for the luck of the questions and for that of the sample."""
    interval_these_rows: Interval
    """For the accuracy that labelling every one of these rows would show."""
    rows: int
    labels: int
    graded_accuracy: float
    labels_only: float
    labels_only_interval: Interval
    false_accepts: int
    false_rejects: int
    width: float
    more_labels: int | None
    """The further labels that would narrow `interval` to `width`. None if labelling every row would not."""
    more_labels_these_rows: int
    notes: list[str]


def corrected_accuracy(
    labels: ArrayLike,
    sample_scores: ArrayLike,
    all_scores: ArrayLike,
    *,
    clusters: Iterable[Hashable] | None = None,
    width: float = DEFAULT_WIDTH,
) -> Corrected:
    """`labels` and `sample_scores` are those of a simple random sample of the rows that `all_scores` covers.

    `clusters` gives each of all the rows its question. `width` is the wanted distance between an interval's ends.
    """
    truth, guesses, scores = _checked(labels, sample_scores, all_scores, width)
    count, rows, mean_score = len(truth), len(scores), float(scores.mean())
    units = _moments(truth, guesses)
    centre = float(_estimates(units.mean(axis=0, keepdims=True), mean_score)[0])
    unseen_mistakes = _moments(np.array([0.0, 1.0]), np.array([1.0, 0.0]))
    draws = _estimates(resampled_means(units, unseen_mistakes), mean_score)
    label_noise = (draws - centre) * math.sqrt(1 - count / rows)
    # Never exactly 0 or 1, where the questions would seem to involve no luck.
    share = (float(draws.mean()) * rows + 1) / (rows + 2)
    question_variance = share * (1 - share) / rows * _design_effect(scores, clusters)
    question_noise = np.random.default_rng(1).normal(0, math.sqrt(question_variance), len(draws))
    interval, narrow = _interval(centre, label_noise + question_noise), _interval(centre, label_noise)
    residual, wanted = float(draws.var()) * count, (width / 2 / Z_95) ** 2
    accepted = guesses >= 0.5
    return Corrected(
        accuracy=centre,
        interval=interval,
        interval_these_rows=narrow,
        rows=rows,
        labels=count,
        graded_accuracy=float((scores >= 0.5).mean()),
        labels_only=float(truth.mean()),
        labels_only_interval=wilson_interval(int(truth.sum()), count),
        false_accepts=int((accepted > truth).sum()),
        false_rejects=int((accepted < truth).sum()),
        width=width,
        more_labels=_more(interval, width, count, rows, residual, wanted - question_variance),
        more_labels_these_rows=_more(narrow, width, count, rows, residual, wanted) or 0,
        notes=list(_notes(truth, accepted.astype(float), rows)),
    )


def check_width(width: float) -> None:
    if not 0 < width < 1:
        raise InputError(f"the width must be above 0 and below 1, such as 0.05 for five points, not {width:g}")


def _checked(labels: ArrayLike, sample: ArrayLike, everything: ArrayLike, width: float) -> tuple[Floats, ...]:
    check_width(width)
    truth, guesses, scores = as_labels(labels), as_scores(sample), as_scores(everything)
    if not len(truth):
        raise InputError("there are no labels to correct the accuracy with")
    if not len(truth) == len(guesses) <= len(scores):
        raise InputError("each label needs its row's score, and the sample cannot be larger than the whole")
    if any(np.isnan(values).any() for values in (truth, guesses, scores)):
        raise InputError("a label or score is missing; leave out the rows that could not be graded before sampling")
    return truth, guesses, scores


def _moments(truth: Floats, guesses: Floats) -> Floats:
    return np.column_stack([truth, guesses, truth * guesses, guesses * guesses])


def _estimates(means: Floats, mean_score: float) -> Floats:
    label, guess, product, square = means.T
    weight = np.clip((product - label * guess) / np.maximum(square - guess * guess, 1e-9), 0, 1)
    result: Floats = np.clip(label + weight * (mean_score - guess), 0, 1)
    return result


def _design_effect(scores: Floats, clusters: Iterable[Hashable] | None) -> float:
    """How much more the mean varies because rows share questions, going by the grader's scores."""
    gaps = scores - scores.mean()
    if clusters is None or gaps @ gaps < 1e-12:
        return 1.0
    sums = np.bincount(cluster_codes(clusters, len(scores)), gaps)
    return max(1.0, float(sums @ sums / (gaps @ gaps)))


def _interval(centre: float, noise: Floats) -> Interval:
    low, high = np.clip(centre + np.quantile(noise, [0.025, 0.975]), 0, 1)
    return min(float(low), centre), max(float(high), centre)


def _more(interval: Interval, width: float, count: int, rows: int, residual: float, room: float) -> int | None:
    """With n labels, the sample adds a variance of residual * (1/n - 1/rows), which must fit into `room`."""
    if interval[1] - interval[0] <= width:
        return 0
    if room <= 0 or count == rows:
        return None
    return max(1, math.ceil(residual / (room + residual / rows)) - count)


def _notes(truth: Floats, accepted: Floats, rows: int) -> Iterator[str]:
    if len(truth) == rows:
        yield "Every row has a label, so the accuracy on these rows is known exactly."
        return
    if len(truth) < FEW_LABELS:
        yield f"With fewer than {FEW_LABELS} labels, the interval and the number of further labels are rough."
    if truth.min() == truth.max():
        yield "All labels are equal, so the sample says little of where the grader errs. Label more rows."
    elif (truth == accepted).all():
        yield "The grader is right on every labelled row. The interval allows for mistakes that the sample missed."
