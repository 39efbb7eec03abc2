from collections import Counter

import pytest
from statsmodels.stats.proportion import confint_proportions_2indep

from answermatch.stats.separation import separation


def of(good_pass, good_fail, bad_pass, bad_fail):
    cells = [(True, True), (True, False), (False, True), (False, False)]
    return separation(Counter(dict(zip(cells, (good_pass, good_fail, bad_pass, bad_fail), strict=True))))


@pytest.mark.parametrize("counts", [(32, 8, 44, 77), (8, 32, 0, 121), (5, 0, 3, 0)])
def test_the_interval_is_newcombes(counts):
    a, b, c, d = counts
    assert of(*counts).interval == pytest.approx(confint_proportions_2indep(a, a + b, c, c + d, method="newcomb"), 1e-4)


def test_an_aspect_that_catches_rare_bad_rows_is_not_flagged():
    assert (of(98, 0, 0, 2).flag, of(98, 0, 2, 0).flag) == (None, "nearly_always_passes")


def test_nothing_to_separate():
    assert (of(3, 1, 0, 0).separation, of(0, 0, 0, 0).flag) == (None, "never_judged")
