import datetime
import json
from decimal import Decimal

import pytest
from pydantic import BaseModel, Field

import answermatch as am
from answermatch.match.fields.schema import load_schema


class Parcel(BaseModel):
    tags: set[str]
    weight: float = Field(json_schema_extra={"x-match": {"tolerance": 0.1}})


class Order(BaseModel, extra="forbid"):
    parcel: Parcel | None
    stops: list[int]


@pytest.mark.parametrize(
    ("field", "given", "expected", "status"),
    [
        ({"type": "array"}, [2, 1], [1, 2], "incorrect"),
        ({"uniqueItems": True}, [2, 1], [1, 2], "correct"),
        ({"uniqueItems": True, "x-match": "list"}, [2, 1], [1, 2], "incorrect"),
        ({"x-match": "set"}, [2, 1], [1, 2], "correct"),
        ({"x-match": {"tolerance": 0.01}}, 100.5, 100, "correct"),
        ({"x-match": {"tolerance": 0.01}}, 102, 100, "incorrect"),
        ({"x-match": {"tolerance": 0.01}}, "100", 100, "incorrect"),
        ({"x-match": "ignore"}, 1, 2, "correct"),
        ({"x-match": "date"}, "March 3, 2020", "2020-03-03", "correct"),
        ({"x-match": "math"}, "1/2", 0.5, "correct"),
        ({"x-match": "text"}, "paris", "Paris", "correct"),
        ({"x-match": "text"}, "a feline pet", "domestic cat", "undecided"),
        ({"type": "string"}, "a feline pet", "domestic cat", "incorrect"),
        ({"additionalProperties": False, "properties": {"a": {}}}, {"a": 1, "z": 2}, {"a": 1}, "incorrect"),
        ({"additionalProperties": False, "properties": {"a": {}, "z": {}}}, {"a": 1, "z": 2}, {"a": 1}, "correct"),
        ({"prefixItems": [{"x-match": "ignore"}]}, [9, 2], [1, 2], "correct"),
    ],
)
def test_the_schema_says_how_to_compare(field, given, expected, status):
    assert am.grade({"v": given}, reference={"v": expected}, schema={"properties": {"v": field}}).status == status


def test_a_schema_may_refer_to_itself():
    schema = {"properties": {"tags": {"uniqueItems": True}, "child": {"$ref": "#"}}}
    response, reference = ({"child": {"child": {"tags": tags}}} for tags in ([1, 2], [2, 1]))
    assert am.grade(response, reference=reference, schema=schema).status == "correct"


@pytest.mark.parametrize("schema", [Order, None])
def test_a_pydantic_model_is_a_schema_and_so_is_the_class_of_a_reference(schema):
    reference = Order(parcel=Parcel(tags={"a", "b"}, weight=1), stops=[1, 2])
    for tags in (["a", "b"], ["b", "a"]):
        response = {"parcel": {"tags": tags, "weight": 1.05}, "stops": [1, 2]}
        assert am.grade(response, reference=reference, schema=schema).status == "correct"
    assert am.grade(response | {"stops": [2, 1]}, reference=reference, schema=schema).status == "incorrect"
    assert "forbids" in am.grade(response | {"more": 1}, reference=reference, schema=schema).reason


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        ('{"type"', "not valid JSON"),
        ({"type": "objekt"}, "at /type"),
        ({"name": "str"}, "no keyword"),
        ({"properties": {"a": {"x-match": "fuzzy"}}}, "x-match"),
        ({"properties": {"a": {"x-match": {"tolerance": -1}}}}, "x-match"),
        ({"$ref": "other.json"}, "not in the schema itself"),
        (7, "must be a JSON Schema"),
    ],
)
def test_an_invalid_schema(schema, cause):
    verdict = am.grade("{}", reference={"a": 1}, schema=schema)
    assert (verdict.status, cause in verdict.reason) == ("error", True)
    with pytest.raises(am.InputError, match=cause):
        am.Grader(schema=schema)


@pytest.mark.parametrize(
    ("pattern", "fits", "other"),
    [
        (r"^\p{L}+$", "Zoë", "Z1"),
        (r"^[\p{Lu}\d]\P{L}$", "É1", "é1"),
        (r"^\p{Script=Greek}$", "π", "p"),
        (r"^(?<twice>.)\k<twice>(?<!x)$", "aa", "ab"),
        (r"^[(?<a]\u{1F600}[^]$", "<😀\n", "P😀\n"),
        (r"(?i)^(?P<as_in_python>\\p)$", r"\P", "p"),
    ],
)
def test_patterns_are_ecmascripts(pattern, fits, other):
    schema = {"patternProperties": {pattern: {"pattern": pattern}}, "additionalProperties": False}
    statuses = [am.grade({"n": 1, key: fits}, reference={"n": 1}, schema=schema).status for key in (fits, other)]
    assert statuses == ["correct", "incorrect"]
    [violation] = load_schema(schema).validator.iter_errors({fits: other})
    assert repr(pattern) in violation.message


def test_an_unknown_property_is_still_invalid():
    assert "invalid" in am.grade("{}", reference={"a": 1}, schema={"pattern": r"\p{Nonsense}"}).reason


@pytest.mark.parametrize(("draft", "name"), [("04", "id"), ("06", "$id"), ("07", "$id")])
@pytest.mark.parametrize("ref", ["#/definitions/tags", "#tags", "#/properties/pair/items/0"])
def test_a_ref_follows_the_schemas_own_draft(draft, name, ref):
    schema = {
        "$schema": f"http://json-schema.org/draft-{draft}/schema#",
        "definitions": {"tags": {name: "#tags", "uniqueItems": True}},
        "properties": {"a": {"$ref": ref}, "pair": {"items": [{"uniqueItems": True}], "additionalItems": False}},
        "dependencies": {"b": {"required": ["a"]}, "pair": ["a"]},
        "additionalProperties": False,
    }
    assert am.grade('{"a": [2, 1]}', reference={"a": [1, 2]}, schema=schema).status == "correct"


class Invoice(BaseModel):
    total: Decimal = Field(alias="sum")
    sent: datetime.datetime
    fees: set[Decimal]
    code: str
    count: int


INVOICE = {"sum": "1.50", "sent": "2024-02-01T10:00:00Z", "fees": ["0.10", "2"], "code": "1.50", "count": 2}


@pytest.mark.parametrize("as_instance", [True, False])
@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"sum": 1.5}, "correct"),
        ({"sum": "1.5", "fees": [2.0, 0.1]}, "correct"),
        ({"sent": "2024-02-01T10:00:00+00:00"}, "correct"),
        ({"sent": "2024-02-01T11:00:00.000+01:00"}, "correct"),
        ({"sum": 1.51}, "incorrect"),
        ({"sum": "NaN"}, "incorrect"),
        ({"sum": None}, "incorrect"),
        ({"sent": "2024-02-01T10:00:00"}, "incorrect"),
        ({"code": "1.5"}, "incorrect"),
        ({"count": "2"}, "incorrect"),
    ],
)
def test_values_are_compared_as_the_model_parses_them(as_instance, change, status):
    given = {"reference": Invoice(**INVOICE)} if as_instance else {"reference": INVOICE, "schema": Invoice}
    assert am.grade(json.dumps(INVOICE | change), **given).status == status
