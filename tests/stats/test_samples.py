"""The figures for k samples against their definitions, by going through every subset."""

import random
from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest

import answermatch as am
from answermatch.stats.majority import Votes, majority_at

RIGHT, SILENT = ("1/2", "0.5"), ""


def vote(subset):
    """The chance that the commonest answer is right. The two ways to write a half are one answer."""
    counts = Counter(RIGHT if answer in RIGHT else answer for answer in subset if answer != SILENT)
    leaders = [answer for answer, count in counts.items() if count == max(counts.values())]
    return (RIGHT in leaders) / len(leaders) if leaders else 0


DEFINITIONS = {
    "avg_at_k": lambda subset: fmean(answer in RIGHT for answer in subset),
    "pass_at_k": lambda subset: any(answer in RIGHT for answer in subset),
    "all_at_k": lambda subset: all(answer in RIGHT for answer in subset),
    "maj_at_k": vote,
}


@pytest.mark.parametrize("seed", range(4))
def test_each_figure_is_its_mean_over_all_subsets(seed):
    chance, answers = random.Random(seed), [*RIGHT, "2", "3", "4", SILENT]
    pools = [chance.choices(answers, [chance.random() ** 2 for _ in answers], k=8) for _ in range(12)]
    pools += [["0.5"] * 8, ["2"] * 8, [SILENT] * 8]
    rows = [{"reference": "1/2", "responses": [each and rf"\boxed{{{each}}}" for each in pool]} for pool in pools]
    samples = am.evaluate(rows).samples
    for name, definition in DEFINITIONS.items():
        expected = {k: fmean(fmean(map(definition, combinations(pool, k))) for pool in pools) for k in range(1, 9)}
        assert {k: share.value for k, share in getattr(samples, name).items()} == pytest.approx(expected), name


def test_a_vote_too_large_to_count_is_estimated():
    from scipy.stats import hypergeom

    _, estimate = majority_at(Votes(((96, 0), (104, 104)), 0), [1, 33], orders=2000)
    assert estimate == pytest.approx(hypergeom(200, 104, 33).sf(16), abs=0.04)


def test_a_question_with_too_few_samples_is_left_out_of_that_k_and_a_note_says_so():
    rows = [{"reference": "1", "responses": ["1", "2", "2", "2"]}] * 19 + [{"reference": "1", "responses": ["2", "2"]}]
    result = am.evaluate(rows)
    assert result.samples.questions == {1: 20, 2: 20, 3: 19, 4: 19}
    assert result.samples.pass_at_k[4].value == 1
    assert "leave out 1 question with fewer" in result.notes[0]


def test_copies_of_a_sample_do_not_narrow_the_interval():
    once = [{"id": n, "reference": "1", "response": str(int(n % 3 > 0))} for n in range(60)]
    assert am.evaluate(once * 16).interval == pytest.approx(am.evaluate(once).interval, abs=0.005)
