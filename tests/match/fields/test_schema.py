import pytest
from pydantic import BaseModel, Field

import answermatch as am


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
