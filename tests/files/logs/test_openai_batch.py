import pytest

from answermatch.errors import InputError
from answermatch.files.logs.openai_batch import parse_result, read_results

QUESTIONS = [{"id": f"q{number}", "answer": str(number)} for number in (1, 2, 3)]


def result(name, body, status=200):
    return {"id": f"r-{name}", "custom_id": name, "response": {"status_code": status, "body": body}, "error": None}


def chat(name, content, **message):
    choice = {"message": {"content": content, **message}, "finish_reason": "stop"}
    return result(name, {"model": "m", "choices": [choice], "usage": {"prompt_tokens": 9, "completion_tokens": 2}})


def expired(name):
    return {"id": "r", "custom_id": name, "response": None, "error": {"code": "batch_expired", "message": "late"}}


CUT_RESPONSE = {
    "output": [{"type": "reasoning"}, {"type": "message", "content": [{"type": "output_text", "text": "So"}]}],
    "incomplete_details": {"reason": "max_output_tokens"},
}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (chat("a", "4"), ("4", "stop", None)),
        (chat("a", None, refusal="I cannot."), ("I cannot.", "stop", None)),
        (result("a", {"choices": [{"text": "4", "finish_reason": "length"}]}), ("4", "length", None)),
        (result("a", CUT_RESPONSE), ("So", "length", None)),
        (expired("a"), ("", None, "batch_expired: late")),
        (result("a", {"error": {"message": "too long"}}, 400), ("", None, "too long")),
        (result("a", None, 500), ("", None, "HTTP status 500")),
    ],
)
def test_each_sort_of_line(line, expected):
    parsed = parse_result(line)
    assert (parsed.text, parsed.finish_reason, parsed.error) == expected


def test_a_success_wins_over_a_failure(save):
    results = read_results(
        [save("1.jsonl", [expired("a"), chat("b", "2")]), save("2.jsonl", [chat("a", "1"), expired("b")])]
    )
    assert {name: (found.text, found.prompt_tokens) for name, found in results.items()} == {
        "a": ("1", 9),
        "b": ("2", 9),
    }
    with pytest.raises(InputError, match="not OpenAI Batch output"):
        read_results([save("3.jsonl", QUESTIONS)])


@pytest.mark.parametrize("flag", [["--references"], []])
def test_references_are_joined_by_id(cli, save, flag):
    output = save("output.jsonl", [expired("q1"), chat("q3", "3"), chat("q1", "1"), chat("q2", "5"), chat("q3", "3")])
    summary = cli("grade", output, *flag, save("questions.jsonl", QUESTIONS), "--json").json
    assert (summary["rows"], summary["credited"], summary["errors"]) == (3, 2, 0)


def test_a_failed_or_missing_request_is_never_a_wrong_answer(cli, save):
    output = save("output.jsonl", [chat("q1", "1"), expired("q2")])
    outcome = cli("grade", output, save("questions.jsonl", QUESTIONS), "--json")
    assert (outcome.code, outcome.json["rows"], outcome.json["errors"], outcome.json["accuracy"]) == (3, 3, 2, 1)


def test_output_alone_says_what_it_lacks(cli, save):
    outcome = cli("grade", save("output.jsonl", [chat("q1", "1")]))
    assert outcome.code == 2
    assert "holds no references; give them with --references" in outcome.err
