import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import answermatch as am
from answermatch.match.fields import compare

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)


def problems(verdict):
    return [(found["path"], found["problem"]) for found in verdict.details["differences"]]


@pytest.mark.parametrize(
    ("given", "expected", "found"),
    [
        ("true", 1, [("v", "type")]),
        ("0", False, [("v", "type")]),
        ('"1"', 1, [("v", "type")]),
        ("null", "", [("v", "type")]),
        ('"Approved"', "approved", [("v", "value")]),
        ("9007199254740993", 9007199254740992, [("v", "value")]),
        ("1.0", 1, []),
        ("[2, 1]", [1, 2], [("v", "order")]),
        ("[1]", [1, 2], [("v[1]", "missing")]),
        ("[1, 2]", [1], [("v[1]", "extra")]),
        ("{}", {"k": None}, [("v.k", "missing")]),
        ('{"k": 1, "more": 2}', {"k": 1}, []),
        ('[{"a.b": [1, 3]}]', [{"a.b": [1, 2]}], [('v[0]["a.b"][1]', "value")]),
    ],
)
def test_values_are_strict(given, expected, found):
    verdict = am.grade(f'{{"v": {given}}}', reference={"v": expected})
    assert problems(verdict) == found
    assert (verdict.status, verdict.score) == (("incorrect", 0.0) if found else ("correct", 1.0))


def test_partial_credit_stays_in_the_details():
    verdict = am.grade('{"a": 1, "b": {"c": 2, "d": 0}}', reference={"a": 1, "b": {"c": 2, "d": 3}})
    assert (verdict.score, verdict.reason) == (0.0, "b.d: expected 3, not 0")
    assert verdict.details["fields"] == {"a": True, "b.c": True, "b.d": False}
    assert verdict.details["partial"] == pytest.approx(2 / 3)


def test_a_set_has_precision_and_recall():
    verdict = am.grade('["a", "a", "b", "x"]', reference=["a", "b", "c", "d"], kind="set")
    sizes = {"shared": 2, "given": 3, "expected": 4, "precision": 2 / 3, "recall": 0.5}
    assert (verdict.status, verdict.details["sets"]) == ("incorrect", {"$": sizes})


def test_a_lenient_item_does_not_take_the_partner_of_a_strict_one():
    response = '[{"a": 1, "b": 2}, {"a": 1, "b": 3}]'
    assert am.grade(response, reference=[{"a": 1}, {"a": 1, "b": 2}], kind="set").status == "correct"


def test_sets_within_sets():
    schema = {"uniqueItems": True, "items": {"properties": {"tags": {"uniqueItems": True}}}}
    reference = [{"tags": [1, 2]}, {"tags": [3]}]
    assert am.grade('[{"tags": [3]}, {"tags": [2, 1]}]', reference=reference, schema=schema).status == "correct"
    assert am.grade('[{"tags": [3]}, {"tags": [2]}]', reference=reference, schema=schema).status == "incorrect"


def test_a_large_set_is_paired_without_trying_every_pair(monkeypatch):
    monkeypatch.setattr(compare, "_MAX_TRIALS", 10)
    reference = [{"id": n} for n in range(300)]
    response = [{"id": n, "extra": True} for n in range(400, 100, -1)]
    assert am.grade(response, reference=reference, kind="set").details["sets"]["$"]["shared"] == 199


def test_a_set_too_large_to_pair_loosely_is_an_error(monkeypatch):
    monkeypatch.setattr(compare, "_MAX_TRIALS", 10)
    verdict = am.grade(list(range(100, 120)), reference=list(range(20)), kind="set", tolerance=0.01)
    assert (verdict.status, "too large" in verdict.reason) == ("error", True)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(VALUES, max_size=4))
def test_a_value_matches_its_own_text_and_a_set_its_reverse(items):
    assert am.grade(json.dumps({"v": items}), reference={"v": items}).status == "correct"
    assert am.grade(repr({"v": items}), reference={"v": items}).status == "correct"
    assert am.grade(json.dumps(items[::-1]), reference=items, kind="set").status == "correct"
