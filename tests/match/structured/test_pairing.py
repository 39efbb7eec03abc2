from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from answermatch.match.structured.pairing import pair_up


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4))))
def test_as_many_pairs_as_brute_force_finds(fitting):
    pairs = pair_up([range(5)] * 5, lambda left, right: (left, right) in fitting)
    assert set(pairs.items()) <= fitting
    assert len(set(pairs.values())) == max(len(set(enumerate(order)) & fitting) for order in permutations(range(5)))
