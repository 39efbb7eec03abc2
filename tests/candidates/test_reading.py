import numpy as np
import pytest

from answermatch.candidates import PoolError, read_pool
from answermatch.candidates.mode import locked_mode
from tests.candidates.pools import answers


@pytest.mark.parametrize(
    ("candidates", "given", "cause"),
    [
        ([], {}, "the pool is empty"),
        (None, {}, "the candidates are null"),
        ("42", {}, "must be a list, not a str"),
        (["4", None], {}, "candidate 1 is null"),
        (["4", "5"], {"scores": [1]}, "2 candidates but 1 scores"),
        (["4", "5"], {"scores": 1}, "must be a list"),
        (["4", "5"], {"scores": [1, "high"]}, "score 1 is 'high'"),
        (["4", "5"], {"scores": [float("inf"), 1]}, "not a finite number"),
        (["4", "5"], {"finish_reasons": ["stop"]}, "2 candidates but 1 finish_reasons"),
        (["4"], {"kind": "patch"}, "cannot be of the kind 'patch'"),
    ],
)
def test_an_unusable_pool_says_why(candidates, given, cause):
    with pytest.raises(PoolError, match=cause):
        read_pool(candidates, **given)


def test_candidates_may_be_texts_numbers_chats_or_objects():
    found = read_pool(["4", 5, [{"role": "assistant", "content": "6"}], {"text": "7", "score": 0.5}])
    assert answers(found) == ["4", "5", "6", "7"]
    assert [candidate.score for candidate in found.candidates] == [None, None, None, 0.5]


def test_arrays_will_do_for_lists():
    found = read_pool(np.array(["4", "5"]), scores=np.array([1, 2], dtype=np.float32))
    assert [(each.answer, each.score) for each in found.candidates] == [("4", 1), ("5", 2)]


@pytest.mark.parametrize(
    ("texts", "question", "mode"),
    [
        (["Answer: 4", "Answer: 5", "Answer: many"], "", "number"),
        (["She has 18 eggs left."], "How many eggs are left?", "number"),
        (["\\boxed{\\sqrt{2}}", "\\boxed{2}"], "", "math"),
        (["A: 05/01/2021"], "", "date"),
        (["Answer: B"], "Which?\nA. one\nB. two", "choice"),
        (["Answer: Apollo 11"], "Which mission landed first?", "text"),
        (["R = C there.\nAnswer: profit is at its greatest"], "What holds at that point?", "text"),
    ],
)
def test_the_mode_is_told_from_the_candidates(texts, question, mode):
    assert read_pool(texts, question=question).task.kind == mode


@pytest.mark.parametrize(
    ("modes", "locked"),
    [
        (["number"] * 99 + ["text", None], "number"),
        (["number"] * 60 + ["math"] * 40, "math"),
        (["number"] * 60 + ["text"] * 40, None),
        ([None], None),
    ],
)
def test_a_benchmark_is_locked_to_one_mode_unless_it_mixes_several(modes, locked):
    assert locked_mode(modes) == locked
