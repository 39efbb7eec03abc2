import random

import pytest

from answermatch.candidates import PoolError, Rulebook, calibrate, decompose, select
from answermatch.errors import InputError
from tests.candidates.pools import FRAGMENT, answering, by_models, pool, read, sums

UNEVEN = (0.3, 0.3, 0.3, 0.95)


def fitted(rows, name="learned"):
    return calibrate(*read(rows), name)


def final(rows, book, name="learned"):
    return decompose(*read(rows), name, rulebook=book).final


def test_a_false_step_is_outvoted():
    book, new = fitted(sums(60)), sums(60, seed=1)
    assert book.vote.weights["false_step"] < 0 < book.vote.weights["steps_hold"]
    assert final(new, None, "majority") < 0.7 < final(new, book) == 1


def test_a_position_stands_for_a_model():
    book = fitted(by_models(150, UNEVEN))
    assert book.vote.check.best_source == "position:3"
    assert final(by_models(150, UNEVEN, seed=1), book) > 0.9


def test_a_named_model_is_trusted_wherever_it_stands():
    book = fitted([row | {"models": list("abcd")} for row in by_models(150, UNEVEN)])
    assert select(answering(7, 8, 8, 8, models=list("dabc")), "learned", rulebook=book).answer == "7"
    with pytest.raises(PoolError, match="no `models`"):
        select(answering(7, 8, 8, 8), "learned", rulebook=book)


@pytest.mark.parametrize(
    ("column", "good", "bad"),
    [("scores", 9e3, 1e3), ("logprobs", [-0.1, -0.2], {"content": [{"token": "8", "logprob": -2.0}]})],
)
def test_scores_and_logprobs_count_on_any_scale(column, good, bad):
    rows = by_models(80, (0.4,) * 5)
    book = fitted([row | {column: [good if "7" in text else bad for text in row["candidates"]]} for row in rows])
    assert select(answering(8, 8, 7, 8, 8, **{column: [bad, bad, good, bad, bad]}), "learned", rulebook=book).index == 2


def test_with_nothing_to_learn_the_majority_picks():
    book = fitted(by_models(200, (0.7,) * 5))
    pools, _ = read(by_models(50, (0.7,) * 5, seed=1))
    assert not book.vote.picks
    assert [select(each, "learned", rulebook=book).index for each in pools] == [select(each).index for each in pools]


@pytest.mark.parametrize("name", ["learned", "majority"])
def test_confidence_is_calibrated_on_new_questions(name):
    book = fitted(by_models(400, (0.6,) * 5), name)
    summary = decompose(*read(by_models(800, (0.6,) * 5, seed=1)), name, rulebook=book)
    assert summary.confidence.expected_error < 0.06
    assert (summary.answered[0].share, summary.answered[0].accuracy) == (1, summary.final)
    assert summary.answered[-1].accuracy > summary.final + 0.05
    assert select(pool(FRAGMENT), name, rulebook=book).confidence == 0


def test_the_order_of_the_rows_changes_no_pick_and_the_file_holds_it_all(tmp_path):
    rows = sums(40)
    (book := fitted(rows)).save(tmp_path / "book.json")
    assert Rulebook.load(tmp_path / "book.json") == book
    assert book.format == 2
    assert fitted(random.Random(0).sample(rows, 40)).vote.weights == pytest.approx(book.vote.weights, abs=1e-3)


def test_there_must_be_weights_and_answers():
    with pytest.raises(InputError, match="calibrate --selector learned"):
        select(answering(1), "learned")
    with pytest.raises(InputError, match="no candidate has an answer"):
        fitted([row | {"candidates": [FRAGMENT]} for row in sums(12)])
