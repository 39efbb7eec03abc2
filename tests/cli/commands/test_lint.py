import json

import pytest


def found(outcome):
    return {(finding["path"], finding["problem"]): finding["suggestion"] for finding in outcome.json["findings"]}


@pytest.mark.parametrize(
    ("values", "problem", "suggestion"),
    [
        (["in stock", "In-Stock", "in stock", "sold"], "spellings", {"enum": ["in stock", "sold"]}),
        (["2024-03-01", "March 2, 2024"], "spellings", {"x-match": "date"}),
        (["The parcel came late and was wet.", "Nobody was at home on that day."], "free_text", {"x-match": "ignore"}),
        (["the item is out of stock"] * 2, "free_text", {"enum": ["the item is out of stock"]}),
        ([["a", "b"], ["b", "a"]], "unclear_order", {"type": "array", "uniqueItems": True}),
        ([1, 2, "3"], "mixed_types", {"type": "number"}),
        ([1 / 3], "inexact_number", {"type": "number", "x-match": {"tolerance": 0.001}}),
    ],
)
def test_references(cli, save, values, problem, suggestion):
    rows = save("keys.jsonl", [{"reference": {"box": {"v": value}, "n": 1}} for value in values])
    assert found(cli("lint", rows, "--json")) == {("box.v", problem): suggestion}


def test_distinct_values_are_not_spellings(cli, save):
    rows = save("keys.jsonl", [{"reference": {"v": value}} for value in ("C", "C++", "1.5", "15", None)])
    assert "Nothing in 5 references" in cli("lint", rows).out


def test_a_schema_settles_what_it_declares(cli, examples):
    references, schema = examples / "fields/references.jsonl", examples / "fields/schema.json"
    assert {path for path, _ in found(cli("lint", references, "--json"))} == {"destination.city", "flags", "note"}
    assert list(found(cli("lint", references, "--schema", schema, "--json"))) == [("destination.city", "spellings")]


def test_a_reference_that_breaks_the_schema(cli, save):
    rows = save("keys.jsonl", [{"reference": {"v": "maybe"}}])
    outcome = cli("lint", rows, "--schema", '{"properties": {"v": {"enum": ["yes", "no"]}}}', "--json")
    assert list(found(outcome)) == [("v", "breaks_schema")]


def test_a_schema_alone(cli, save):
    fields = {
        "note": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "tags": {"type": "array", "items": {"enum": ["red", "Red"]}},
        "day": {"type": "string", "format": "date"},
        "parent": {"$ref": "#"},
    }
    outcome = cli("lint", save("order.json", json.dumps({"properties": fields})), "--json")
    assert list(found(outcome)) == [("note", "free_text"), ("tags", "unclear_order"), ("tags[]", "spellings")]


def test_a_pydantic_model(cli, save, monkeypatch):
    module = save("lint_models.py", "import pydantic\nclass Claim(pydantic.BaseModel):\n    note: str\n    n: int\n")
    monkeypatch.syspath_prepend(module.parent)
    assert "note  free text" in cli("lint", "lint_models:Claim").out


def test_bad_input(cli, save):
    invalid = cli("lint", save("schema.json", '{"type": "objekt"}'))
    assert (invalid.code, "schema is invalid" in invalid.err) == (2, True)
    torn = cli("lint", save("schema.json", '{\n"type": "object"\n]'))
    assert (torn.code, "at line 3, column 1" in torn.err) == (2, True)
    partly = cli("lint", save("keys.jsonl", [{"reference": {"a": 1}}, {"reference": '{"a": '}]))
    assert (partly.code, "line 2" in partly.err) == (3, True)
