from itertools import product

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar as statsmodels_mcnemar
from statsmodels.stats.multitest import multipletests

from answermatch.errors import InputError
from answermatch.stats.paired import holm, mcnemar, mean_interval, paired_test


@pytest.mark.parametrize(
    ("wins", "losses", "published"),
    [(17, 4, "0.007197"), (9, 1, "0.02148"), (10, 3, "0.0923"), (613, 150, "3.43e-67")],
)
def test_published_p_values(wins, losses, published):
    digits = len(published.partition("e")[0].replace(".", "").lstrip("0"))
    assert f"{mcnemar(wins, losses):.{digits}g}" == published


def test_mcnemar_agrees_with_statsmodels():
    for wins, losses in product([0, 1, 2, 7, 8, 40, 500], repeat=2):
        expected = statsmodels_mcnemar([[0, wins], [losses, 0]], exact=True).pvalue
        assert mcnemar(wins, losses) == pytest.approx(expected, rel=1e-9, abs=0)


def test_holm_agrees_with_statsmodels():
    p_values = [0.04, 0.001, 0.5, 0.04, 0.012, 1.0, 0.3]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])
    assert holm([]) == []


def test_counts_and_symmetry():
    first, second = [1] * 17 + [0] * 4 + [1] * 29, [0] * 17 + [1] * 4 + [1] * 29
    ours, theirs = paired_test(first, second), paired_test(second, first)
    assert (ours.wins, ours.losses, ours.difference, ours.test) == (17, 4, 0.26, "mcnemar")
    assert (theirs.difference, theirs.p_value) == (-0.26, ours.p_value)
    assert ours == paired_test(first, second)


def test_copies_of_a_sample_add_no_evidence():
    first, second = np.array([1] * 9 + [0] * 11), np.array([0] * 9 + [1] + [0] * 10)
    copied = paired_test(np.tile(first, 8), np.tile(second, 8), clusters=list(range(20)) * 8)
    assert copied == paired_test(first, second)


@pytest.mark.parametrize(("questions", "denominator"), [(12, 8), (60, 8), (60, 9973 * 9967)])
def test_sign_flip_agrees_with_a_permutation_test(questions, denominator):
    first, second = np.random.default_rng(3).integers(0, denominator + 1, (2, questions)) / denominator
    expected = stats.permutation_test(
        (first - second,), np.sum, permutation_type="samples", n_resamples=20_000, random_state=0
    )
    result = paired_test(first, second)
    assert result.test == "sign_flip"
    assert result.p_value == pytest.approx(expected.pvalue, abs=1e-9 if questions == 12 else 0.02)


@pytest.mark.parametrize("distinct", [9, 5000])
def test_interval_agrees_with_the_scipy_bootstrap(distinct):
    values = np.random.default_rng(0).integers(0, distinct, 800) / (distinct - 1)
    expected = stats.bootstrap((values,), np.mean, n_resamples=4000, random_state=0).confidence_interval
    assert mean_interval(values, 0, 1) == pytest.approx(tuple(expected), abs=0.002)


def test_a_few_ties_do_not_prove_equality():
    low, high = paired_test([1] * 10, [1] * 10).interval
    assert low < -0.1 and high > 0.1


@pytest.mark.parametrize(("first", "second"), [([], []), ([1], [1, 0]), ([2], [1]), ([None], [1]), (["yes"], [1])])
def test_unusable_scores(first, second):
    with pytest.raises(InputError):
        paired_test(first, second)
