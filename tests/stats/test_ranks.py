import pytest
from scipy import stats

from answermatch.stats.ranks import rank_changes


def test_changes_and_tau():
    first, second = [0.9, 0.8, 0.7, 0.7, 0.5], [0.6, 0.7, 0.5, 0.2, 0.3]
    result = rank_changes(dict(zip("abcde", first, strict=True)), dict(zip("abcde", second, strict=True)))
    assert (result.kendall_tau, result.tau_p_value) == pytest.approx(tuple(stats.kendalltau(first, second)))
    assert [model.change for model in result.models] == [-1, 1, 0, -2, 1]
    assert result.reversed == [("a", "b"), ("d", "e")]


def test_only_shared_models_are_ranked():
    result = rank_changes({"gone": 1, "a": 0.5, "b": 0.4}, {"a": 0.3, "b": 0.2, "new": 1})
    assert [(model.first_rank, model.second_rank) for model in result.models] == [(1, 1), (2, 2)]


@pytest.mark.parametrize("first", [{}, {"a": 0.5}, {"a": 0.5, "b": 0.5}])
def test_no_order_has_no_tau(first):
    assert rank_changes(first, {"a": 0.1, "b": 0.2}).kendall_tau is None
