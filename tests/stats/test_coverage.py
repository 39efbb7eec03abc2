"""One setting of benchmarks/coverage.py for each kind of interval. That script runs them all, with more trials."""

import runpy
from pathlib import Path

import pytest

from answermatch.stats import bootstrap

SIMULATIONS = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "coverage.py"))


@pytest.mark.parametrize(
    "setting",
    [
        "accuracy: 100 questions, 8 samples",
        "pass@4: 100 questions, 8 samples",
        "difference: 1,000 questions",
        "pi: 300 rows, lenient grader",
        "corrected: 200 of 5,000, lenient grader",
        "self-preference: 200 questions",
    ],
)
def test_intervals_cover_the_truth(setting, monkeypatch):
    monkeypatch.setattr(bootstrap, "RESAMPLES", 1000)
    assert 0.93 <= SIMULATIONS["rate"](SIMULATIONS["COVERAGE"][setting], 1000) <= 0.97
