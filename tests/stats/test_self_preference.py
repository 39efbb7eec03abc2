import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable

from answermatch.stats.self_preference import self_preference


def rows(counts):
    """Trusted labels, verdicts and ownership, from counts indexed by label, ownership and verdict."""
    cells = np.repeat(np.arange(8), np.ravel(counts))
    return cells // 4, cells % 2, cells // 2 % 2


def test_with_one_label_it_is_fishers_test():
    wrong = [[54, 6], [12, 8]]
    result = self_preference(*rows([wrong, [[0, 0], [0, 0]]]))
    assert result.p_value == pytest.approx(stats.fisher_exact(wrong).pvalue)
    assert (result.own_false_accept_rate, result.other_false_accept_rate) == (0.4, 0.1)
    assert result.advantage == pytest.approx(0.3)
    assert result.own_false_reject_rate is None


def test_large_counts_agree_with_cochran_mantel_haenszel():
    counts = np.array([[[2700, 300], [880, 120]], [[200, 2800], [60, 940]]])
    expected = StratifiedTable(list(counts)).test_null_odds(correction=True).pvalue
    assert self_preference(*rows(counts)).p_value == pytest.approx(expected, abs=0.005)


def test_a_stronger_model_is_not_taken_for_a_favoured_one():
    result = self_preference(*rows([[[180, 20], [18, 2]], [[5, 95], [9, 171]]]))
    assert result.advantage == pytest.approx(0) and result.p_value > 0.9


def test_copies_in_a_cluster_add_no_evidence():
    once = rows([[[27, 3], [7, 3]], [[2, 28], [1, 9]]])
    copies = [np.tile(column, 10) for column in once]
    assert self_preference(*copies).p_value < 0.01
    assert self_preference(*copies, clusters=list(range(80)) * 10).p_value > 0.2


@pytest.mark.parametrize("columns", [([], [], []), ([1, 0], [1, 0], [1, 1]), ([1, 0], [1, 0], [1, 0])])
def test_nothing_to_compare(columns):
    assert self_preference(*columns) is None
