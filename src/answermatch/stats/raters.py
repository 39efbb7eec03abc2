"""Several matchers against trusted labels, beside the agreement between people."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict
from numpy.typing import NDArray

from answermatch.errors import InputError
from answermatch.stats.agreement import Agreement, Values, agreement, as_scores
from answermatch.stats.bootstrap import Floats, Interval
from answermatch.stats.calibration import Calibration, calibration
from answermatch.stats.names import counted
from answermatch.stats.paired import cluster_codes, holm, paired_test
from answermatch.stats.self_preference import SelfPreference, self_preference


class Rated(Agreement, frozen=True):
    """The rater `name`, with `against` as the truth."""

    name: str
    against: str
    calibration: Calibration | None = None
    """Only for a rater with scores between 0 and 1."""
    self_preference: SelfPreference | None = None


class Contest(Struct, frozen=True):
    """Whether the first matcher agrees with the trusted labels more often than the second."""

    first: str
    second: str
    difference: float
    interval: Interval
    p_value: float
    p_holm: float


class Disagreement(Struct, frozen=True):
    file: str
    line: int
    id: str | None
    reference: str | None
    answer: str | None
    """What the grader read from the response, or else the response's end."""
    scores: dict[str, float | None]


class Raters(Struct, frozen=True, kw_only=True):
    scotts_pi: float | None
    """That of the first two raters."""
    trusted: str
    matchers: list[Rated]
    people: list[Rated]
    contests: list[Contest]
    own_model: str | None
    disagreements: int
    """The rows where some rater under test differs from the trusted one."""
    examples: list[Disagreement] = []
    errors: int = 0
    notes: list[str]


def compare_raters(
    raters: Mapping[str, Values],
    *,
    people: Sequence[str] = (),
    clusters: Sequence[Hashable] | None = None,
    models: Sequence[str | None] | None = None,
    own_model: str | None = None,
) -> Raters:
    """Each rater has a score or None for every row, and 0.5 or more is a match. The first one is trusted.

    `people` are compared with each other only. `own_model`, one of `models`, asks for the test of self-preference.
    """
    if len(raters) < 2:
        raise InputError("agreement needs two sets of labels")
    scores = {name: as_scores(values) for name, values in raters.items()}
    labels = {name: _labels(values) for name, values in scores.items()}
    trusted = next(iter(labels))
    codes = None if clusters is None else cluster_codes(clusters, len(labels[trusted]))
    if codes is not None and not codes.any():
        # One question for every row is a shared instruction, not a question.
        codes = None
    own = None if own_model is None else _own_rows(models or (), own_model)

    def rate(name: str, against: str, own: Floats | None = None) -> Rated:
        truth = labels[against]
        figures = asdict(agreement(truth, labels[name], clusters=codes))
        if ((scores[name] > 0) & (scores[name] < 1)).any():
            figures["calibration"] = calibration(truth, scores[name])
        if own is not None:
            figures["self_preference"] = self_preference(truth, labels[name], own, clusters=codes)
        return Rated(**figures, name=name, against=against)

    tested = _under_test(list(labels), people)
    matchers = [rate(name, trusted, own) for name in tested if name not in people]
    between = [rate(second, first) for first, second in combinations(people, 2)]
    return Raters(
        scotts_pi=(matchers or between)[0].scotts_pi if matchers or between else None,
        trusted=trusted,
        matchers=matchers,
        people=between,
        contests=_contests(labels[trusted], {each.name: labels[each.name] for each in matchers}, codes),
        own_model=own_model,
        disagreements=len(disagreeing_rows(raters, people)),
        notes=list(_notes(matchers, between, own_model)),
    )


def disagreeing_rows(raters: Mapping[str, Values], people: Sequence[str] = ()) -> list[int]:
    """The rows where a rater under test differs from the trusted one, with the surest mistakes first."""
    names = list(raters)
    truth = _labels(as_scores(raters[names[0]]))
    gaps = np.zeros(len(truth))
    for name in _under_test(names, people):
        scores = as_scores(raters[name])
        gaps += np.where(np.abs(_labels(scores) - truth) == 1, np.abs(scores - truth), 0)
    return [int(row) for row in np.argsort(-gaps, kind="stable")[: np.count_nonzero(gaps)]]


def _under_test(names: Sequence[str], people: Sequence[str]) -> list[str]:
    return [name for name in names[1:] if name not in people] or list(names[1:])


def _labels(scores: Floats) -> Floats:
    return np.where(np.isnan(scores), np.nan, scores >= 0.5)


def _own_rows(models: Sequence[str | None], own_model: str) -> Floats:
    names = sorted({model for model in models if model is not None})
    if own_model not in names:
        present = f"the models are: {', '.join(names[:20])}" if names else "name their column with --map model=COLUMN"
        raise InputError(f"no row is from the model {own_model!r}; {present}")
    return np.array([np.nan if model is None else model == own_model for model in models], dtype=float)


def _contests(truth: Floats, matchers: Mapping[str, Floats], codes: NDArray[np.intp] | None) -> list[Contest]:
    tests = {}
    for first, second in combinations(matchers, 2):
        shared = ~np.isnan(truth + matchers[first] + matchers[second])
        if shared.any():
            right = [(matchers[name] == truth)[shared] for name in (first, second)]
            tests[first, second] = paired_test(*right, clusters=None if codes is None else codes[shared])
    corrected = holm([test.p_value for test in tests.values()])
    return [
        Contest(*names, test.difference, test.interval, test.p_value, p_holm)
        for (names, test), p_holm in zip(tests.items(), corrected, strict=True)
    ]


def _notes(matchers: Sequence[Rated], between: Sequence[Rated], own_model: str | None) -> Iterator[str]:
    for each in (*matchers, *between):
        both = f"{each.against} and {each.name}"
        if not each.rows:
            yield f"No row has a label from both {both}, so there is no agreement to measure."
        elif each.scotts_pi is None:
            label = "a match" if each.true_accepts else "no match"
            yield (
                f"All labels are equal: {both} both say {label} on {counted(each.rows, 'row')}. "
                "Chance would do as well, so π and κ are undefined. Label some rows of the other kind."
            )
        elif each.false_accept_rate is None or each.false_reject_rate is None:
            yield f"All labels from {each.against} are equal, so its π and κ with {each.name} say little."
    if len({each.rows for each in matchers if each.rows}) > 1:
        yield "The matchers were measured on different rows, since some rows have no label or are errors."
    for each in matchers:
        if own_model is not None and each.rows and each.self_preference is None:
            yield (
                f"Self-preference cannot be tested for {each.name}: it needs rows with the same trusted label from "
                f"{own_model} and from another model."
            )
