import pytest

import answermatch as am
from benchmarks.structured_hostile import CASES


@pytest.mark.parametrize("name", CASES)
def test_broken_input_gets_a_clear_verdict(name):
    response, settings, status, words = CASES[name]
    verdict = am.grade(response, **settings)
    assert (verdict.status, words in verdict.reason) == (status, True), verdict.reason
