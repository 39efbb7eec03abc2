import numpy as np
import pytest
from statsmodels.stats import inter_rater

from answermatch.errors import InputError
from answermatch.stats.agreement import agreement, cohens_kappa, scotts_pi
from answermatch.stats.calibration import calibration


@pytest.mark.parametrize("seed", range(4))
def test_coefficients_agree_with_statsmodels(seed):
    random = np.random.default_rng(seed)
    first = random.random(90) < 0.7
    second = random.random(90) < np.where(first, 0.9, 0.2 * seed)
    both = np.column_stack([first, second]).astype(int)
    # For two raters, Fleiss' kappa is Scott's pi.
    assert scotts_pi(first, second) == pytest.approx(inter_rater.fleiss_kappa(inter_rater.aggregate_raters(both)[0]))
    assert cohens_kappa(first, second) == pytest.approx(inter_rater.cohens_kappa(inter_rater.to_table(both)[0]).kappa)


def test_mistakes_are_counted_against_the_trusted_labels():
    result = agreement([1, 1, 1, 1, 0, 0, None, 1], [1, 1, 1, 0, 1, 0, 1, None])
    assert (result.rows, result.false_accepts, result.false_rejects) == (6, 1, 1)
    assert (result.false_accept_rate, result.false_reject_rate) == (0.5, 0.25)
    assert result.interval[0] < result.scotts_pi < result.interval[1]


@pytest.mark.parametrize("labels", [[], [1, 1, 1], [0], [None, None]])
def test_undefined_figures_are_none(labels):
    result = agreement(labels, labels)
    assert (result.scotts_pi, result.cohens_kappa, result.interval) == (None, None, None)


def test_copies_in_a_cluster_do_not_narrow_the_interval():
    first, second = [1, 1, 1, 0, 0] * 20, [1, 1, 0, 0, 0] * 20
    once = agreement(first, second).interval
    assert agreement(first * 5, second * 5, clusters=list(range(100)) * 5).interval == pytest.approx(once, abs=0.03)
    assert agreement(first * 5, second * 5).interval[0] > once[0] + 0.05


@pytest.mark.parametrize(("first", "second"), [([2], [1]), (["yes"], [1]), ([1], [1, 0])])
def test_unusable_labels(first, second):
    with pytest.raises(InputError):
        agreement(first, second)


def test_calibration_gives_sure_scores_their_own_bins():
    result = calibration([0, 1, 0, 1, 1, None], [0, 0.1, 0.1, 0.5, 1, 0.3])
    assert [(each.low, each.high, each.rows, each.match_rate) for each in result.bins] == [
        (0, 0, 1, 0),
        (0, 0.2, 2, 0.5),
        (0.5, 0.6, 1, 1),
        (1, 1, 1, 1),
    ]
    assert result.brier == pytest.approx((0.81 + 0.01 + 0.25) / 5)
    assert result.expected_error == pytest.approx((2 * 0.4 + 0.5) / 5)
    assert calibration([None], [0.5]) is None
