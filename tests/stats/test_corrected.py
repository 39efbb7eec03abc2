import numpy as np
import pytest
import statsmodels.api as sm

from answermatch.errors import InputError
from answermatch.stats.corrected import corrected_accuracy


@pytest.fixture
def lenient():
    """True labels, and the scores of a grader that accepts 30% of the wrong answers. The order is random."""
    random = np.random.default_rng(0)
    truth = random.random(20_000) < 0.5
    return truth, (truth | (random.random(20_000) < 0.3)).astype(float)


def width(interval):
    return interval[1] - interval[0]


def test_it_is_the_regression_estimate(lenient):
    truth, scores = lenient
    result = corrected_accuracy(truth[:400], scores[:400], scores)
    fit = sm.OLS(truth[:400].astype(float), sm.add_constant(scores[:400] - scores.mean())).fit(cov_type="HC0")
    assert result.accuracy == pytest.approx(fit.params[0])
    assert result.interval_these_rows == pytest.approx(tuple(fit.conf_int()[0]), abs=0.004)
    assert result.interval[0] < 0.5 < result.interval[1] < result.graded_accuracy
    assert width(result.interval) < 0.8 * width(result.labels_only_interval)


def test_a_useless_grader_does_no_harm(lenient):
    truth, scores = lenient
    for useless in (scores[::-1], 1 - scores, np.ones(len(scores))):
        result = corrected_accuracy(truth[:400], useless[:400], useless)
        assert result.interval == pytest.approx(result.labels_only_interval, abs=0.005)


@pytest.mark.parametrize(
    ("more", "interval"), [("more_labels", "interval"), ("more_labels_these_rows", "interval_these_rows")]
)
def test_the_further_labels_give_the_wanted_width(lenient, more, interval):
    truth, scores = lenient
    samples = [slice(start, start + 300) for start in range(0, 3000, 300)]
    advice = [getattr(corrected_accuracy(truth[part], scores[part], scores, width=0.03), more) for part in samples]
    count = 300 + int(np.median(advice))
    result = corrected_accuracy(truth[:count], scores[:count], scores)
    assert width(getattr(result, interval)) == pytest.approx(0.03, rel=0.05)
    assert getattr(result, more) == 0


def test_labels_cannot_make_up_for_too_few_questions(lenient):
    truth, scores = lenient
    result = corrected_accuracy(truth[:50], scores[:50], scores[:200])
    assert result.more_labels is None and 0 < result.more_labels_these_rows <= 150


def test_with_every_row_labelled(lenient):
    truth, scores = (column[:200] for column in lenient)
    result = corrected_accuracy(truth, scores, scores)
    assert result.interval_these_rows == pytest.approx((truth.mean(), truth.mean()))
    assert result.interval == pytest.approx(result.labels_only_interval, abs=0.005)


@pytest.mark.parametrize("count", [1, 40])
def test_equal_labels_leave_doubt(count):
    result = corrected_accuracy([1] * count, [1] * count, [1] * 500)
    assert result.accuracy == 1 and result.interval[0] < 0.96
    assert "All labels are equal" in result.notes[-1]


@pytest.mark.parametrize(
    "columns", [([], [], [1]), ([1], [1, 0], [1, 0]), ([1, 1], [1, 1], [1]), ([None], [1], [1]), ([1], [2], [1])]
)
def test_unusable_input(columns):
    with pytest.raises(InputError):
        corrected_accuracy(*columns)
