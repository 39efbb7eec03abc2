import json

import pytest

import answermatch as am

BOOK, PAY = {"name": "book", "kwargs": {"seat": "2B"}}, {"name": "pay", "kwargs": {"card": 7}}
LOOK, TAKEN = {"name": "get_seats", "kwargs": {}}, {"name": "book", "kwargs": {"seat": "1A"}}
READ_ONLY = ["get_*", "search_*", "list_*", "think", "calculate", "transfer_to_human_agents"]


def openai(call, result, failed):
    function = {"name": call["name"], "arguments": json.dumps(call["kwargs"])}
    return [
        {"role": "assistant", "content": None, "tool_calls": [{"id": "c", "type": "function", "function": function}]},
        {"role": "tool", "tool_call_id": "c", "content": "Error: " * failed + result},
    ]


def responses(call, result, failed):
    return [
        {
            "type": "function_call",
            "id": "f",
            "call_id": "c",
            "name": call["name"],
            "arguments": json.dumps(call["kwargs"]),
        },
        {"type": "function_call_output", "call_id": "c", "output": json.dumps({"error" if failed else "ok": result})},
    ]


def anthropic(call, result, failed):
    return [
        {
            "role": "assistant",
            "content": [{"type": "tool_use", "id": "c", "name": call["name"], "input": call["kwargs"]}],
        },
        {
            "role": "user",
            "content": [{"type": "tool_result", "tool_use_id": "c", "content": result, "is_error": failed}],
        },
    ]


def gemini(call, result, failed):
    response = {"name": call["name"], "response": {"error" if failed else "output": result}}
    return [
        {"role": "model", "parts": [{"functionCall": {"name": call["name"], "args": call["kwargs"]}}]},
        {"role": "user", "parts": [{"functionResponse": response}]},
    ]


def hermes(call, result, failed):
    return [
        {"role": "assistant", "content": f"<think>Next.</think><tool_call>{json.dumps(call)}</tool_call>"},
        {"role": "user", "content": f"<tool_response>\n{'ValueError: ' * failed}{result}\n</tool_response>"},
    ]


def talk(*calls, form=openai):
    """The user speaks before each call and at the end. The seat 1A is taken."""
    messages = [{"role": "system", "content": "Help."}]
    for call in calls:
        messages += [{"role": "user", "content": "Go on."}, *form(call, "seat 1A", call is TAKEN)]
    goodbye = {"role": "assistant", "content": "I have called book(seat='2B') for you."}
    return [*messages, goodbye, {"role": "user", "content": "Thanks."}]


def grade(response, reference=(BOOK, PAY), **settings):
    return am.Grader(**{"ignore_tools": ["get_*"], **settings}).grade(response, reference=list(reference))


@pytest.mark.parametrize("form", [openai, responses, anthropic, gemini, hermes])
def test_every_turn_counts_but_for_failed_and_ignored_calls(form):
    messages = talk(LOOK, TAKEN, BOOK, PAY, form=form)
    for response in (messages, messages[:-2], messages[:-3], {"messages": messages}, json.dumps(messages)):
        verdict = grade(response, [LOOK, BOOK, PAY], strict=True)
        assert (verdict.status, verdict.details["left_out"]) == ("correct", {"failed": 1, "ignored": 1})
    assert grade(messages, ignore_tools=()).reason == 'step 1, in message 3: the call to "get_seats" is not wanted'
    assert grade([BOOK, PAY], messages, kind="tool_calls").status == "correct"


def test_results_of_parallel_calls_go_by_their_ids():
    calls = [{"id": name, "function": {"name": "book", "arguments": {"seat": name}}} for name in ("1A", "2B")]
    results = [
        {"role": "tool", "tool_call_id": name, "content": text} for name, text in (("2B", "ok"), ("1A", "Error: no"))
    ]
    assert grade([{"role": "assistant", "tool_calls": calls}, *results], [BOOK]).status == "correct"


@pytest.mark.parametrize(
    "result", ["Error rates fell.", '{"error": null}', '{"log": {"error": "x"}}', '{"error": 0.1}']
)
def test_a_result_that_only_speaks_of_errors_is_none(result):
    assert grade(openai(BOOK, result, False), [BOOK]).status == "correct"


OTHER, CANCEL = {"name": "book", "kwargs": {"seat": "9Z"}}, {"name": "cancel", "kwargs": {}}
NEXT = "the reference's call {}, is wanted next"


@pytest.mark.parametrize(
    ("calls", "settings", "reason"),
    [
        ((PAY, BOOK), "", None),
        ((LOOK, OTHER, PAY, CANCEL), "", 'step 2, in message 6: book.seat: expected "2B", not "9Z"'),
        ((BOOK, BOOK, PAY), "", 'step 2, in message 6: the call to "book" is not wanted'),
        ((TAKEN, PAY), "", 'step 3, after the last call: "book" is not called'),
        ((CANCEL, PAY, OTHER, BOOK), "extra_calls", None),
        ((CANCEL, OTHER, PAY), "extra_calls", 'step 2, in message 6: book.seat: expected "2B", not "9Z"'),
        ((BOOK, LOOK, PAY), "ordered_calls", None),
        ((PAY, BOOK), "ordered_calls", "step 1, in message 3: " + NEXT.format("1, to book")),
        ((BOOK, CANCEL, PAY), "ordered_calls", 'step 2, in message 6: the call to "cancel" is not wanted'),
        ((PAY, BOOK, CANCEL, PAY), "ordered_calls extra_calls", None),
        ((PAY, BOOK), "ordered_calls extra_calls", "step 3, after the last call: " + NEXT.format("2, to pay")),
    ],
)
def test_order_extra_calls_and_the_first_wrong_step(calls, settings, reason):
    verdict = grade(talk(*calls), **dict.fromkeys(settings.split(), True))
    assert verdict.status == ("incorrect" if reason else "correct")
    assert verdict.reason.startswith(reason or "every call matches"), verdict.reason
    assert (verdict.details["partial"] == 1, "first_wrong_step" in verdict.details) == (not reason, bool(reason))


def test_the_order_is_a_stage_of_its_own():
    funnel = grade([PAY, BOOK], ordered_calls=True).details["funnel"]
    assert (funnel["right_arguments"], funnel["right_order"]) == (True, False)


def test_a_task_that_needs_no_call():
    assert [grade(talk(*calls), []).correct for calls in ([], [LOOK, TAKEN], [BOOK])] == [True, True, False]
    assert [grade(talk(BOOK), wanted, extra_calls=True).correct for wanted in ([], [LOOK])] == [False, True]
    assert am.grade(talk(BOOK), reference=[]).status == "incorrect"


def test_the_settings_are_in_the_signature(cli, save):
    rows = save("rows.jsonl", [{"messages": talk(LOOK, PAY, BOOK), "reference": [BOOK, PAY]}])
    summary = cli("grade", rows, "--ignore-tool", "get_*", "--ordered-calls", "--extra-calls", "--json").json
    assert summary["signature"].endswith("|ordered_calls:yes|extra_calls:yes|ignore_tools:get_*")
    assert summary["sections"]["tool_calls"]["funnel"][-1] == {
        "stage": "right_order",
        "passed": 0,
        "lost": 1,
        "share": 0,
    }


def test_agreement_with_tau_bench(shared_data):
    rows = [json.loads(line) for line in (shared_data / "tau_airline.jsonl").read_text("utf-8").splitlines()]
    verdicts = am.Grader(ignore_tools=READ_ONLY).grade_many(rows)
    assert sum(v.correct == row["label"] for v, row in zip(verdicts, rows, strict=True)) >= 0.9 * len(rows)
