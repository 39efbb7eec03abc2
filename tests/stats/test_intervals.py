import pytest
from statsmodels.stats.proportion import proportion_confint

from answermatch.stats.intervals import wilson_interval


@pytest.mark.parametrize(("successes", "trials"), [(0, 1), (1, 1), (3, 10), (0, 500), (999_999, 1_000_000)])
def test_wilson_agrees_with_statsmodels(successes, trials):
    assert wilson_interval(successes, trials) == pytest.approx(proportion_confint(successes, trials, method="wilson"))
