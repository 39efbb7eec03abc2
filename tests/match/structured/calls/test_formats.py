import json

import pytest

import answermatch as am

TOOLS = [{"name": "add", "input_schema": {"properties": {"x": {"type": "integer"}, "tag": {"type": "string"}}}}]
ARGUMENTS = {"x": 1, "tag": "7"}
TEXT = json.dumps(ARGUMENTS)
CALL = {"name": "add", "arguments": ARGUMENTS}
CHAT = {"role": "assistant", "tool_calls": [{"type": "function", "function": {"name": "add", "arguments": TEXT}}]}
FORMS = [
    CHAT,
    json.dumps(CHAT),
    {"choices": [{"message": CHAT}]},
    [{"role": "user", "content": "Add."}, CHAT],
    {"output": [{"type": "reasoning"}, {"type": "function_call", "call_id": "c", "name": "add", "arguments": TEXT}]},
    {"role": "assistant", "content": [{"type": "tool_use", "id": "t", "name": "add", "input": ARGUMENTS}]},
    {"candidates": [{"content": {"role": "model", "parts": [{"functionCall": {"name": "add", "args": ARGUMENTS}}]}}]},
    f"<tool_call>\n{json.dumps(CALL)}\n</tool_call>",
    "<tool_call><function=add><parameter=x>\n1\n</parameter><parameter=tag>7</parameter></function></tool_call>",
    json.dumps([CALL]),
    f"```json\n{json.dumps(CALL)}\n```",
    f"[TOOL_CALLS]add[ARGS]{TEXT}",
    f"Action: add\nAction Input: {TEXT}",
    "[add(x=1, tag='7')]",
    "add(1, '7')",
    "add(x=3 - 2, tag='7')",
]


def grade(response, **settings):
    return am.grade(response, reference=[CALL], tools=TOOLS, **settings)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_as_a_response_and_as_a_reference(form):
    assert grade(form, strict=True).details["calls"] == [CALL]
    assert am.grade(CHAT, reference=form, tools=TOOLS, kind="tool_calls").status == "correct"


@pytest.mark.parametrize(
    ("response", "repair"),
    [
        (f"<tool_call>{CALL!r}</tool_call>", "Python literals"),
        (f"add({TEXT})", "arguments as one object"),
        ("I will call add(x=1, tag='7') now.", "in prose"),
    ],
)
def test_a_repaired_call_counts_unless_grading_is_strict(response, repair):
    assert (grade(response).status, grade(response).details["repairs"]) == ("correct", [repair])
    assert grade(response, strict=True).details["funnel"]["well_formed"] is False


@pytest.mark.parametrize(
    "response", ["Recall that add(x) is linear.", "I would not call add(x=1, tag='7').", "<think>add(x=1)</think>Two."]
)
def test_a_mention_is_not_a_call(response):
    assert grade(response).details["funnel"]["called"] is False


def test_nothing_is_executed(tmp_path):
    verdict = grade(f"add(x=open({str(tmp_path / 'ran')!r}, 'w'), tag=9**9**9**9)")
    assert (verdict.status, list(tmp_path.iterdir())) == ("incorrect", [])


def test_a_call_that_was_cut_is_no_answer():
    assert grade('<tool_call>{"name": "add", "arguments": {"x":').state == "cut_off"


def test_an_unknown_form_is_an_error_and_not_a_wrong_answer():
    verdict = grade({"payload": 1})
    assert (verdict.status, "no known form" in verdict.reason) == ("error", True)
