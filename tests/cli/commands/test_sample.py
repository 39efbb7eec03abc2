import json

import pytest

from tests.support.fixtures import no_keys  # noqa: F401
from tests.support.server import StandInServer, chat, prompt_of


@pytest.fixture
def sample(cli, tmp_path):
    """Runs the command, and gives its outcome, its rows and the server."""

    def run(questions, script, *flags):
        out = tmp_path / "pools.jsonl"
        with StandInServer(script) as server:
            outcome = cli("sample", questions, "--model", server.url, "--model-name", "m", "--out", out, *flags)
        return outcome, [json.loads(line) for line in out.read_text().splitlines()], server

    return run


def test_pools_are_ready_for_select(cli, sample, examples, tmp_path):
    outcome, rows, server = sample(examples / "pool_questions.jsonl", "Final answer: 42", "--kind", "number", "--json")
    assert (outcome.json["candidates"], outcome.json["calls_per_question"]) == (12 * 16, 1)
    assert (rows[0]["id"], rows[0]["kind"], rows[0]["finish_reasons"]) == ("pens", "number", ["stop"] * 16)
    assert not any("42" in prompt_of(body) for body in server.bodies)
    assert cli("select", tmp_path / "pools.jsonl", "--json").json["final"] == 1 / 12
    assert json.loads((tmp_path / "pools.jsonl.manifest").read_text())["settings"]["max_tokens"] == 128


def test_each_seed_has_its_own_pools_and_figures(cli, sample, examples, tmp_path):
    script = lambda body: f"Final answer: {19 if body['seed'] else 42}"  # noqa: E731
    _, rows, _ = sample(examples / "pool_questions.jsonl", script, "--seeds", 2, "--samples", 1)
    assert [(row["id"], row["seed"]) for row in rows[:3]] == [("pens", 0), ("pens", 1), ("stamps", 0)]
    seeds = cli("select", tmp_path / "pools.jsonl", "--construct", "--json").json["seeds"]
    assert [(each["seed"], each["final"]) for each in seeds] == [("0", 1 / 12), ("1", 2 / 12)]


def test_a_baseline_reports_its_calls(sample, examples):
    outcome, rows, _ = sample(examples / "pool_questions.jsonl", "Final answer: 1", "--method", "self-refine")
    assert "5 a question" in outcome.out
    assert rows[0]["calls"] == 5


def test_a_question_that_fails_keeps_its_row(sample, save):
    questions = save("in.jsonl", [{"question": "bad"}, {"question": " "}, {"question": "good"}])
    script = lambda body: chat(None) if "bad" in prompt_of(body) else "Final answer: 1"  # noqa: E731
    outcome, rows, _ = sample(questions, script, "--samples", 1, "--retries", 0)
    assert outcome.code == 3
    assert [row["candidates"] for row in rows] == [None, None, ["Final answer: 1"]]
    assert rows[1]["error"] == "the question is empty"


def test_a_model_and_a_file_are_needed(cli, examples):
    assert "needs --model" in cli("sample", examples / "pool_questions.jsonl").err
    assert "needs --out" in cli("sample", examples / "pool_questions.jsonl", "--model", "hf:unused").err


def test_stopping_early_saves_calls_and_draws_the_same_samples(sample, save):
    questions = save("in.jsonl", [{"question": "How many, easily?"}, {"question": "How many, at a guess?"}])
    script = lambda body: chat(f"Final answer: {42 if 'easily' in prompt_of(body) else body['seed']}")  # noqa: E731
    _, whole, counted = sample(questions, script, "--no-cache")
    outcome, early, server = sample(questions, script, "--no-cache", "--stop-at", 0.95, "--json")
    assert (len(counted.bodies), len(server.bodies), outcome.json["samples_used"]) == (32, 20, 20 / 32)
    assert [row["candidates"] for row in early] == [whole[0]["candidates"][:4], whole[1]["candidates"]]


def test_a_server_that_takes_n_is_asked_once_for_an_easy_question(sample, examples):
    _, _, server = sample(examples / "pool_questions.jsonl", "Final answer: 42", "--stop-at", 0.95)
    assert [body["n"] for body in server.bodies] == [4] * 12
