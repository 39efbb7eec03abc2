import itertools

import pytest
from scipy.stats import betabinom

from answermatch.candidates import PoolError, calibrate, gather, select
from answermatch.candidates.stopping import chance_ahead
from answermatch.errors import InputError
from tests.candidates.pools import FRAGMENT, answering, read, sums


@pytest.mark.parametrize(("lead", "left"), [(1, 7), (4, 36), (9, 3)])
def test_a_lone_answer_must_hold_off_one_not_yet_seen(lead, left):
    expected = betabinom.sf((left - lead) // 2, left, lead + 1, 1)
    assert chance_ahead((lead,), lead, left) == pytest.approx(expected)


def test_each_rival_lowers_the_chance():
    assert chance_ahead((5, 5), 10, 30) < 0.5 < chance_ahead((5, 2, 2, 2), 11, 30) < chance_ahead((5, 2), 7, 30)


@pytest.mark.parametrize(
    ("answers", "taken"), [([42] * 40, 4), (["1/2", "0.5"] * 20, 4), ([1, 2] * 20, 40), ([1] + [42] * 39, 7), ([1], 1)]
)
def test_a_replay_takes_what_a_generator_is_asked_for(answers, taken):
    given = answering(*answers)
    source = (each.text for each in given.candidates)
    assert select(given, stop_at=0.95).samples == len(gather(source, samples=len(answers)).candidates) == taken
    assert len(list(source)) == len(answers) - taken


def test_a_generator_may_be_endless_short_or_empty():
    assert len(gather(itertools.repeat(FRAGMENT), samples=9, kind="number").candidates) == 9
    assert len(gather(iter(["Answer: 1", "Answer: 2"])).candidates) == 2
    with pytest.raises(PoolError, match="empty"):
        gather(iter([]))


def test_sampling_goes_on_while_the_selector_doubts_the_leader():
    book = calibrate(*read(sums(60)), "learned")
    texts = [f"Together that is 20 + 30 = {total} eggs.\nAnswer: {total}" for total in [50] + [60] * 7 + [50] * 32]
    assert select(gather(texts)).answer == "60"
    assert select(gather(texts, "learned", rulebook=book), "learned", rulebook=book).answer == "50"


@pytest.mark.parametrize(("name", "chance", "cause"), [("first", 0.95, "votes"), ("majority", 95, "below 1")])
def test_what_cannot_stop_is_refused(name, chance, cause):
    with pytest.raises(InputError, match=cause):
        select(answering(1), name, stop_at=chance)
