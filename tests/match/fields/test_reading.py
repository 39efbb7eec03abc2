import json

import pytest

import answermatch as am
from answermatch.match.structured import literals

REFERENCE = {"a": 1, "b": "x"}
JSON = json.dumps(REFERENCE)
MESSAGE = {"role": "assistant", "content": JSON}


@pytest.mark.parametrize(
    ("response", "repairs"),
    [
        (JSON, []),
        (f"```json\r\n{JSON}\r\n```", []),
        (f"It's {JSON}, as in [1].", []),
        (f"<answer>{JSON}</answer>", []),
        (f'<think>{{"a": 2}}</think>{JSON}', []),
        (f'{{"a": 2}}\nActually:\n{JSON}', []),
        (f'{JSON}\n\nNote that {{"a": 2}} would be wrong.', []),
        (f"The range [1, 5) is open.\n{JSON}", []),
        (REFERENCE, []),
        (MESSAGE, []),
        ({"choices": [{"message": MESSAGE}]}, []),
        ([{"type": "text", "text": JSON}], []),
        ({"role": "assistant", "content": [{"type": "tool_use", "name": "fill", "input": REFERENCE}]}, []),
        ("{'a': 1, 'b': 'x', 'c': None}", ["Python literals"]),
        ('{"a": 1, "b": "x",}', ["trailing comma"]),
        ('{"a": 1, // one\n"b": "x"}', ["comments"]),
        ('{a: 1, b: "x"}', ["unquoted keys"]),
        ("{“a”: 1, “b”: “x”}", ["curly quotes"]),
        ('{"a": 1 "b": "x"}', ["quotes or commas"]),
        ('{"a": 2, "a": 1, "b": "x"}', ["repeated key"]),
        ('```json\n{"a": 1, "b": "x"\n```', ["unclosed bracket"]),
        (json.dumps(JSON), ["encoded twice"]),
    ],
)
def test_json_is_found_and_repairs_are_recorded(response, repairs):
    verdict = am.grade(response, reference=REFERENCE)
    assert (verdict.status, verdict.details["repairs"]) == ("correct", repairs)


@pytest.mark.parametrize(
    ("response", "state"),
    [
        ("", "empty"),
        (None, "empty"),
        ("I cannot help with that.", "refused"),
        ("a is 1 and b is x", "no_final_answer"),
        ('{"a": 1, "b": "x', "cut_off"),
        (f"<think>{JSON}", "cut_off"),
        (f'{JSON} or {{"a": 2, "b": "x"}}', "hedged"),
    ],
)
def test_no_answer(response, state):
    verdict = am.grade(response, reference=REFERENCE)
    assert (verdict.status, verdict.state, verdict.score) == ("no_answer", state, 0.0)


def test_a_repair_invents_no_value():
    verdict = am.grade('{"a": 1, "b": }', reference={"a": 1, "b": ""})
    assert verdict.status == "incorrect"
    assert "not valid JSON" in verdict.reason


def test_a_tag_inside_a_string_is_data():
    value = {"html": "<s>old</s> <think>"}
    assert am.grade(json.dumps(value), reference=value).status == "correct"


def test_a_reference_that_looks_like_a_message_is_compared_as_it_is():
    assert am.grade(MESSAGE, reference=MESSAGE, kind="fields").status == "correct"


@pytest.mark.parametrize(
    ("response", "status"),
    [(JSON, "correct"), ("{'a': 1, 'b': 'x'}", "incorrect"), (f"Something like {JSON} maybe", "no_answer")],
)
def test_strict_wants_valid_json_set_apart(response, status):
    assert am.grade(response, reference=REFERENCE, strict=True).status == status


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("red, blue", ["red", "blue"]),
        ("- red\n- blue", ["red", "blue"]),
        ("The primes are 2, 3 and 5.", [2, 3, 5]),
        (r"\boxed{\{2, 3\}}", [2, 3]),
        ("[(1, 2), (3, 4)]", [[1, 2], [3, 4]]),
        ("7, 8", ["7", "8"]),
        ("None", []),
        ("[1, 2]", "1, 2"),
    ],
)
def test_lists_in_plain_text(response, reference):
    assert am.grade(response, reference=reference, kind="list").status == "correct"


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("{'tags': {1, 2}, 'none': None}", {"tags": [1, 2], "none": None}),
        (r'{"text": " z\n",}', {"text": " z\n"}),
        (r'{"text": "```json\n{}\n```",}', {"text": "```json\n{}\n```"}),
    ],
)
def test_a_repair_changes_no_value(written, value):
    """json-repair, given these as they are, loses the set, the newline and the fence."""
    assert literals.parse(written)[0] == value
