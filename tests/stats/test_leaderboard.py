import random
from itertools import combinations

import pytest

from answermatch.stats.leaderboard import competition_ranks, letters


def test_a_chain_of_near_ties_overlaps():
    assert letters("xyz", {frozenset("xz")}) == {"x": ["a"], "y": ["a", "b"], "z": ["b"]}


@pytest.mark.parametrize(("count", "density"), [(1, 0), (6, 0), (6, 0.3), (12, 0.5), (60, 1)])
def test_a_letter_is_shared_exactly_by_the_pairs_that_do_not_differ(count, density):
    chance = random.Random(count)
    names = [f"m{number}" for number in range(count)]
    different = {frozenset(pair) for pair in combinations(names, 2) if chance.random() < density}
    groups = letters(names, different)
    assert all(groups.values()) and groups["m0"][0] == "a"
    for one, other in combinations(names, 2):
        assert bool({*groups[one]} & {*groups[other]}) == (frozenset((one, other)) not in different)


def test_equal_accuracies_share_a_rank():
    ranks = competition_ranks({"none": None, "low": 0.0, "a": 0.5, "b": 0.5})
    assert list(ranks.items()) == [("a", 1), ("b", 1), ("low", 3), ("none", 4)]
