import json

import pytest

from tests.support.server import Http, StandInServer, prompt_of

ROWS = [
    {"id": "a", "question": "What is 6 times 7?", "choices": ["41", "42"], "reference": "B", "category": "sums"},
    {"id": "b", "question": "What is 5 times 5?", "choices": ["24", "25"], "reference": "B", "category": "sums"},
]


def pupil(body):
    """Takes 42 for the answer to everything, and otherwise picks B."""
    prompt = prompt_of(body)
    if "<verdict>" in prompt:
        return "<verdict>1</verdict>"
    if "Proposed answer" in prompt:
        return f"<answer>{'answer: 42' in prompt}</answer>"
    return "<answer>B</answer>" if "\nB. " in prompt else "<answer>42</answer>"


def rows_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def figures(outcome, key="accuracy"):
    (model,) = outcome.json["side_by_side"].values()
    return {name: one[key] for name, one in model["protocols"].items()}


@pytest.fixture
def run(cli, save, tmp_path):
    def call(server, *flags, rows=ROWS):
        model = "--model", server.url, "--model-name", "m", "--cache", tmp_path / "cache", "--retries", 0
        return cli("run", save("q.jsonl", rows), *model, *flags)

    return call


@pytest.mark.parametrize("name", ["run.jsonl", "run.csv"])
def test_protocols_side_by_side_and_graded_again(cli, run, tmp_path, name):
    with StandInServer(pupil) as server:
        flags = "--protocol", "matching,judge,choice,verify", "--out", (out := tmp_path / name), "--json"
        flags += "--matcher", server.url, "--matcher-model", "j", "--model-prices", "1,2", "--matcher-prices", "3,4"
        outcome = run(server, *flags)
        assert len(server.bodies) == 2 + 2 + 2 + 4
        assert run(server, *flags).json["usage"]["model"]["calls"] == 0
    assert figures(outcome) == {"matching": 0.5, "judge": 1, "choice": 1, "verify": 0.5}
    spent = figures(outcome, "matching")
    assert spent["matching"]["prompt_tokens"] == 0 < spent["judge"]["cost"]
    assert figures(outcome, "answering")["matching"] == figures(outcome, "answering")["judge"]
    assert cli("protocols", out, "--json").json["side_by_side"] == outcome.json["side_by_side"]
    cli("grade", out, "--out", tmp_path / "again.jsonl")
    assert figures(cli("protocols", tmp_path / "again.jsonl", "--json")) == figures(outcome) | {"judge": 0.5}


@pytest.mark.parametrize("name", ["run.jsonl", "run.csv"])
def test_a_failed_call_stays_an_error_and_a_rerun_asks_only_for_it(cli, run, tmp_path, name):
    def flaky(body):
        return Http(400, {"error": {"message": "no"}}) if "5 times" in prompt_of(body) else pupil(body)

    with StandInServer(flaky) as server:
        outcome = run(server, "--protocol", "matching", "--out", tmp_path / name, "--json")
        assert (outcome.code, figures(outcome)) == (3, {"matching": 1})
        assert cli("grade", tmp_path / name, "--json").json["errors"] == 1
        usage = run(server, "--protocol", "matching", "--json").json["usage"]["model"]
    assert (usage["calls"], usage["cached"]) == (1, 1)


def test_a_converted_file_runs_both_ways(cli, run, save, tmp_path):
    cli("convert", save("mc.jsonl", ROWS), "--out", tmp_path / "free.jsonl")
    with StandInServer(pupil) as server:
        outcome = run(server, "--out", tmp_path / "run.jsonl", rows=rows_in(tmp_path / "free.jsonl"))
    assert "+50.0 points (choice minus matching" in outcome.out
    rows = rows_in(tmp_path / "run.jsonl")
    assert [(row["id"], row["reference"]) for row in rows[:2]] == [("a/matching", "42"), ("a/choice", "B")]
    assert (rows[0]["finish_reason"], rows[0]["model"], rows[0]["category"]) == ("stop", "m", "sums")
    assert rows[0]["completion_tokens"] > 0


def test_questions_without_options_or_tied_to_them(run):
    gsm8k = [{"question": "6 times 7?", "answer": "6*7=42\n#### 42"}]
    with StandInServer(pupil) as server:
        assert figures(run(server, "--json", rows=gsm8k)) == {"matching": 1}
        assert "cloze needs options" in run(server, "--protocol", "cloze", rows=gsm8k).err
        assert "`convert` drops those" in run(server, rows=[ROWS[0] | {"question": "Which of these is even?"}]).err


def test_a_dry_run_sends_and_writes_nothing(run, tmp_path):
    with StandInServer(pupil) as server:
        assert run(server, "--dry-run", "--out", tmp_path / "o.jsonl", "--json").json["usage"]["model"]["calls"] == 4
    assert not (server.bodies or (tmp_path / "o.jsonl").exists())


def test_a_dry_run_counts_the_judges_calls_once_the_responses_are_known(run):
    with StandInServer(pupil) as server:
        flags = "--protocol", "judge", "--matcher", server.url, "--matcher-model", "j", "--dry-run", "--json"
        assert "only for those in the cache" in run(server, *flags).err
        run(server, "--protocol", "matching")
        usage = run(server, *flags).json["usage"]
    assert (usage["model"]["calls"], usage["judge"]["calls"], len(server.bodies)) == (0, 2, 2)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--protocol", "essay"], "unknown protocol 'essay'"),
        (["--protocol", "judge"], "add --matcher"),
        (["--protocol", "matching,cloze"], "--protocol without cloze"),
        (["--protocol", "judge", "--matcher", "local"], "needs a chat model"),
        (["--limit", "0"], "at least 1"),
        (["--batch-out", "asks.jsonl"], "leave out --model"),
    ],
)
def test_refusals_come_before_any_answer_is_paid_for(run, flags, message):
    with StandInServer(pupil, "llamacpp") as server:
        outcome = run(server, *flags)
    assert outcome.code == 2
    assert message in outcome.err
    assert not any("messages" in body for body in server.bodies)


def batch_result(request):
    choice = {"message": {"content": pupil(request["body"])}, "finish_reason": "stop"}
    body = {"model": "m-2025", "choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}}
    return {"custom_id": request["custom_id"], "response": {"status_code": 200, "body": body}, "error": None}


def test_batch_requests_go_out_and_results_come_back(cli, save, tmp_path):
    command, asks = ("run", save("q.jsonl", ROWS), "--model-name", "m", "--json"), tmp_path / "asks.jsonl"
    assert cli(*command, "--batch-out", asks).json == {"requests": 4, "files": [str(asks)]}
    first, *rest = rows_in(asks)
    assert (first["method"], first["url"], first["body"]["model"]) == ("POST", "/v1/chat/completions", "m")
    expired = {"custom_id": first["custom_id"], "response": None, "error": {"code": "batch_expired"}}
    part = save("part.jsonl", [expired, *map(batch_result, reversed(rest))])
    outcome = cli(*command, "--batch-in", part, "--batch-out", asks)
    assert (outcome.code, rows_in(asks)) == (3, [first])
    assert "a/matching: the model call failed: batch_expired" in outcome.err
    outcome = cli(*command, "--batch-in", part, "--batch-in", save("last.jsonl", [batch_result(first)]))
    assert (outcome.code, figures(outcome)) == (0, {"matching": 0.5, "choice": 1})
    assert figures(outcome, "answering")["choice"]["prompt_tokens"] == 14
    assert "no result belongs" in cli(*command, "--batch-in", part, "--protocol", "verify").err
    assert "Batch cannot" in cli(*command, "--batch-out", asks, "--protocol", "cloze").err
