import pickle

import pytest

import answermatch as am
from answermatch import Aspect

TRIP = {"to": {"country": "FR", "city": "Paris"}, "legs": [{"mode": "rail", "km": 9}, {"mode": "air", "km": 700}]}
TO_LYON = TRIP | {"to": {"country": "FR", "city": "Lyon"}}


def grade(response, *aspects, reference=TRIP, **settings):
    return am.Grader(aspects=aspects, **settings).grade(response, reference=reference)


def outcomes(verdict):
    return [aspect["passed"] for aspect in verdict.details["aspects"].values()]


def test_only_breaking_aspects_cost_the_point():
    verdict = grade(TO_LYON, "to.country", Aspect("to.city", breaking=False))
    assert (verdict.status, outcomes(verdict)) == ("correct", [True, False])
    assert grade(TO_LYON, "to.country", "to.city").reason == 'to.city fails: expected "Paris", not "Lyon"'
    assert grade(TO_LYON, Aspect("to.country", breaking=False)).status == "incorrect"


def test_in_a_chain_a_failure_invalidates_the_rest():
    assert outcomes(grade(TO_LYON, "to.city", "to.country")) == [False, True]
    assert outcomes(grade(TO_LYON, "to.city", "to.country", chain=True)) == [False, None]


def test_a_path_through_every_item():
    legs = [{"mode": "rail", "km": 1}, {"mode": "air", "km": 700}]
    assert outcomes(grade({"legs": legs}, "legs[].mode", "legs[].km", "legs[-1].km")) == [True, False, True]
    assert outcomes(grade({"legs": legs[:1]}, "legs[].mode")) == [False]
    assert outcomes(grade({"legs": legs[::-1]}, "legs[].mode")) == [False]
    as_set = {"properties": {"legs": {"uniqueItems": True}}}
    assert outcomes(grade({"legs": legs[::-1]}, "legs[].mode", "legs[].km", schema=as_set)) == [True, False]


@pytest.mark.parametrize(("response", "status"), [("Fly to Lyon, France", "correct"), ("Paris, Texas", "incorrect")])
def test_a_regular_expression(response, status):
    assert grade(response, Aspect("country", regex=r", (\w+)"), reference="Paris, France").status == status


def test_functions_of_one_value_and_of_both():
    legs = Aspect("legs", function=lambda trip: len(trip["legs"]))
    no_longer = Aspect("no_longer", function=lambda given, expected: len(given["legs"]) <= len(expected["legs"]))
    assert outcomes(grade({"legs": [1]}, legs, no_longer)) == [False, True]
    assert "KeyError" in grade({"to": 1}, legs).reason


def test_a_function_that_breaks_is_an_error():
    def flaky(trip):
        if trip != TRIP:
            raise OSError("disk")

    assert grade(TRIP, Aspect("bad", function=lambda trip: trip["nope"])).status == "error"
    assert grade(TO_LYON, Aspect("flaky", function=flaky)).reason == "aspect flaky fails on the response: OSError: disk"


def test_an_aspect_that_never_applies_gives_no_point():
    assert grade(TRIP, "to.contry").status == "error"
    assert grade("f(x=2)", "x", reference="f(x=1)", kind="tool_calls", tool_names_only=True).status == "error"


def test_an_undecided_field_leaves_its_aspect_undecided():
    schema = {"properties": {"pet": {"x-match": "text"}}}
    verdict = grade({"pet": "a feline"}, "pet", reference={"pet": "domestic cat"}, schema=schema)
    assert (verdict.status, verdict.correct) == ("undecided", False)


def test_no_answer_stays_no_answer():
    assert grade("", "to.country").status == "no_answer"


@pytest.mark.parametrize(
    ("response", "reference", "expected"),
    [
        ("f(x=1, y=3)", "f(x=1, y=2)", [True, True, False]),
        ("g(x=1, y=2)", "f(x=1, y=2)", [False, False, False]),
        ("Hello.", [], [True, True, True]),
        ("f(x=1)", [], [False, False, False]),
    ],
)
def test_stages_and_arguments_of_calls(response, reference, expected):
    assert outcomes(grade(response, "right_tool", "x", "f.y", reference=reference, kind="tool_calls")) == expected


def test_built_in_aspects_of_code():
    settings = {"reference": "def f(a):\n    return a", "kind": "code"}
    assert grade("def f(a):\n    return 1", "same_interface", **settings).status == "correct"
    assert "not one of parses" in grade("x = 1", "same_interfase", **settings).reason


def test_aspects_are_settings_of_the_grader():
    grader = am.Grader(aspects=["to.city", Aspect("size", function=len)], chain=True)
    assert pickle.loads(pickle.dumps(grader)).signature == grader.signature != am.Grader(aspects=["to.city"]).signature


@pytest.mark.parametrize(
    "build",
    [
        lambda: Aspect("a", regex="("),
        lambda: Aspect("a", path="b", regex="c"),
        lambda: am.Grader(aspects=["a", "a"]),
        lambda: am.Grader(aspects=["a[x"]),
        lambda: am.Grader(chain=True),
    ],
)
def test_bad_settings(build):
    with pytest.raises(am.InputError):
        build()
