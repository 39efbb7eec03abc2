import json

import pytest

import answermatch as am

PARAMETERS = {"city": {"type": "string"}, "days": {"type": "integer"}, "unit": {"type": "string", "default": "c"}}
TOOLS = [
    {
        "type": "function",
        "function": {"name": "weather", "parameters": {"properties": PARAMETERS, "required": ["city"]}},
    },
    {"name": "clock.now"},
]


def grade(response, reference="weather(city='Oslo')", **settings):
    return am.Grader(kind="tool_calls", tools=TOOLS, **settings).grade(response, reference=reference)


@pytest.mark.parametrize(
    ("response", "funnel"),
    [
        ("It is cold.", [False, None, None, None]),
        ({"type": "function_call", "name": "weather", "arguments": "{'city': 'Oslo'}"}, [True, False, None, None]),
        ("weather(city='Oslo', city='Oslo')", [True, False, None, None]),
        ("clock.now()", [True, True, False, None]),
        ("[weather(city='Oslo'), weather(city='Oslo')]", [True, True, False, None]),
        ("weather(city='oslo')", [True, True, True, False]),
        ("weather(city='Oslo', days=1)", [True, True, True, False]),
        ("weather(city='Oslo', unit='f')", [True, True, True, False]),
        ("weather(city='Oslo', unit='c')", [True] * 4),
        ("functions.weather(city='Oslo')", [True] * 4),
    ],
)
def test_the_first_failure_ends_the_chain(response, funnel):
    verdict = grade(response)
    assert verdict.details["funnel"] == dict(
        zip(("called", "well_formed", "right_tool", "right_arguments"), funnel, strict=True)
    )
    assert verdict.status == ("correct" if all(funnel) else "incorrect")


def test_parallel_calls_match_in_any_order():
    reference = "[weather(city='Oslo'), weather(city='Riga'), clock.now()]"
    assert grade("[clock_now(), weather(city='Riga'), weather(city='Oslo')]", reference).status == "correct"
    verdict = grade("[clock.now(), weather(city='Rome'), weather(city='Oslo')]", reference)
    assert verdict.reason == 'weather.city: expected "Riga", not "Rome"'
    assert (verdict.score, verdict.details["partial"]) == (0.0, 2 / 3)


def test_a_call_that_is_wanted_twice_must_be_made_twice():
    twice = "[weather(city='Oslo'), weather(city='Oslo')]"
    assert [grade(response, twice).correct for response in (twice, "weather(city='Oslo')")] == [True, False]


def test_the_chain_can_stop_at_the_name():
    assert grade("weather(city='Rome')", tool_names_only=True).status == "correct"
    assert grade("clock.now()", tool_names_only=True).status == "incorrect"
    assert grade("weather(city='Rome')", reference="weather").status == "correct"


@pytest.mark.parametrize("reference", [[], "[]", None, "none"])
def test_a_reference_may_want_no_call(reference):
    responses = ["George Eliot.", "I can't help with that.", "[]", "weather(city='Oslo')", ""]
    assert [grade(text, reference).status for text in responses] == ["correct"] * 3 + ["incorrect", "no_answer"]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("city='new-york', days=2", "correct"),
        ("city='NYC', days=2, unit='f'", "correct"),
        ("city='NYC', days=2, unit='k'", "incorrect"),
        ("city='NYC'", "incorrect"),
        ("city='NYC', days='2'", "incorrect"),
        ("city='NYC', days=2.0", "incorrect"),
        ("city='NYC', days=2, hours=1", "incorrect"),
    ],
)
def test_lists_of_allowed_values(arguments, status):
    reference = [{"weather": {"city": ["New York", "NYC"], "days": [2], "unit": ["", "f"]}}]
    assert grade(f"weather({arguments})", reference).status == status


def test_allowed_values_nest():
    reference = [{"plot": {"range": [[1.0, 3.0]], "style": [{"colour": ["red", "blue"], "width": ["", 1]}]}}]
    assert am.grade("plot(range=[1, 3], style={'colour': 'Blue'})", reference=reference).status == "correct"
    verdict = am.grade("plot(range=[3, 1], style={'colour': 'blue'})", reference=reference)
    assert verdict.reason == "plot.range: expected one of [[1.0,3.0]], not [3,1]"


@pytest.mark.parametrize("reference", ["", "call the weather tool", '{"name": "weather", ', [{"a": 1, "b": 2}]])
def test_an_unusable_reference(reference):
    assert grade("weather(city='Oslo')", reference).status == "error"


def test_agreement_with_bfcl(shared_data):
    rows = [json.loads(line) for line in (shared_data / "bfcl.jsonl").read_text("utf-8").splitlines()]
    rows = [row for row in rows if row["label"] is not None]
    verdicts = am.Grader(kind="tool_calls").grade_many(rows)
    assert sum(v.correct == row["label"] for v, row in zip(verdicts, rows, strict=True)) >= 0.98 * len(rows)
