import pytest

from answermatch import InputError
from answermatch.candidates import PoolError, select, selector
from tests.candidates.pools import FRAGMENT, answering, pool


@pytest.mark.parametrize(("name", "index"), [("first", 0), ("majority", 1), ("best-score", 4), ("weighted", 5)])
def test_each_selector_has_its_own_pick(name, index):
    assert (
        select(answering(1, 0.5, "1/2", 0.5, 3, 4, 4, scores=[0.1, 0.1, 0.1, 0.1, 0.9, 0.6, 0.5]), name).index == index
    )


def test_a_tie_goes_to_a_marked_answer_and_then_to_the_earlier():
    assert select(answering(1, 2, 2, 1)).index == 0
    assert select(pool("So it is 1.", "Answer: 2")).index == 1


def test_broken_candidates_have_no_vote():
    assert select(pool(FRAGMENT, FRAGMENT, "Answer: 2")).answer == "2"
    pick = select(pool(FRAGMENT, ""))
    assert (pick.index, pick.answer, pick.votes) == (0, None, 0)


def test_negative_scores_do_not_punish_an_answer_for_its_votes():
    assert select(answering(1, 2, 2, scores=[-1, -1.2, -1.2]), "weighted").answer == "2"


@pytest.mark.parametrize(("margin", "answer"), [(0.1, "2"), (0.05, None)])
def test_rescue_prefers_a_well_formed_candidate_whose_score_is_close(margin, answer):
    close = pool(FRAGMENT, "Answer: 2", scores=[0.9, 0.8])
    assert select(close, "best-score").answer is None
    assert select(close, selector("rescue", margin=margin)).answer == answer


@pytest.mark.parametrize("name", ["best-score", "weighted", "rescue"])
def test_scores_are_needed(name):
    with pytest.raises(PoolError, match="needs scores"):
        select(answering(1, 2), name)


@pytest.mark.parametrize(("name", "cause"), [("loudest", "use one of first, majority"), ("judge", "needs a model")])
def test_a_selector_that_cannot_be_made(name, cause):
    with pytest.raises(InputError, match=cause):
        selector(name)
