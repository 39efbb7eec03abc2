import pytest

from answermatch.errors import InputError
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.files.join import JoinedReader

KEYS = [{"id": 1, "reference": "a"}, {"id": 2, "reference": "b"}]


@pytest.fixture
def join(save):
    def rows(responses, keys=KEYS, name="keys.jsonl"):
        return list(JoinedReader([save("responses.jsonl", responses)], save(name, keys), ITEM_COLUMNS))

    return rows


def cells(rows, *names):
    return [tuple(row.fields.get(name) for name in names) for row in rows]


def test_responses_keep_their_order_and_each_model_misses_its_own(join):
    responses = [{"id": n, "model": model, "response": "x"} for model, n in (("m", 2), ("m", 1), ("n", 2))]
    expected = [("m", "b", "x"), ("m", "a", "x"), ("n", "b", "x"), ("n", "a", "")]
    assert cells(join(responses), "model", "reference", "response") == expected


def test_a_number_meets_its_text_and_both_files_may_say_answer(join):
    rows = join([{"id": 1, "answer": "x"}], "id,answer\n1,a\n", "keys.csv")
    assert cells(rows, "reference", "response") == [("a", "x")]


def test_a_submission_cannot_set_its_own_terms(join):
    own = {"reference": "x", "kind": "text"}
    [row, _] = join([{"id": 1, "response": "x", **own}], [KEYS[0] | {"kind": "exact"}, KEYS[1]])
    assert cells([row], "reference", "kind") == [("a", "exact")]


def test_a_response_with_no_reference_is_an_error_row(join):
    rows = join([{"id": 1, "response": "x"}, {"id": 9, "response": "y"}])
    assert [bool(row.problem) for row in rows] == [False, True, False]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [(KEYS * 2, "also on line 1"), ([{"reference": "a"}], "has no id"), (KEYS[1:], "no response has the id")],
)
def test_files_that_cannot_be_joined(join, keys, cause):
    with pytest.raises(InputError, match=cause):
        join([{"id": 1, "response": "x"}], keys)


def test_a_submission_brings_no_tests_and_tests_need_no_reference(save):
    responses = save("r.jsonl", [{"id": 1, "response": "x = 1", "tests": "pass"}])
    key = save("k.jsonl", [{"id": 1, "test_list": ["assert x"]}])
    [row] = JoinedReader([responses], key, Columns(("response",), ("reference", "id")))
    assert (row.problem, row.fields) == (None, {"id": 1, "response": "x = 1", "test_list": ["assert x"]})
