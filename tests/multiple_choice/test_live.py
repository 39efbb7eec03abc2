"""Real models, too small to answer well: these test the plumbing."""

import json
import random

import pytest

pytestmark = pytest.mark.live

CHAT = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
ENCODER = "hf:sentence-transformers/all-MiniLM-L6-v2"
CAPITALS = {"France": "Paris", "Italy": "Rome", "Japan": "Tokyo"}


def test_all_five_protocols(cli, save, tmp_path):
    rows = [
        {"question": f"What is the capital of {country}?", "choices": ["Bread", city], "answer": 1}
        for country, city in CAPITALS.items()
    ]
    command = "run", save("q.jsonl", rows), "--model", CHAT, "--protocol", "all", "--max-tokens", 32, "--json"
    command += (
        "--matcher",
        CHAT,
        "--matcher-mode",
        "token",
        "--cache",
        tmp_path / "cache",
        "--out",
        tmp_path / "o.jsonl",
    )
    outcome = cli(*command)
    (model,) = outcome.json["side_by_side"].values()
    protocols = model["protocols"]
    assert list(protocols) == ["matching", "judge", "choice", "verify", "cloze", "cloze-normalised"]
    assert all(one["graded"] == 3 and one["answering"]["prompt_tokens"] for one in protocols.values())
    assert protocols["cloze"]["accuracy"] == protocols["cloze-normalised"]["accuracy"] == 1
    assert protocols["judge"]["matching"]["prompt_tokens"] > 0
    results = [json.loads(line) for line in (tmp_path / "o.jsonl").read_text().splitlines()]
    assert "Paris" in results[0]["response"]
    assert {row["finish_reason"] for row in results} <= {"stop", "length"}
    assert [one["calls"] for one in cli(*command).json["usage"].values()] == [0, 0, 0]
    assert cli("grade", tmp_path / "o.jsonl", "--json").json["graded"] == 18


def test_a_fine_tuned_encoder_finds_a_planted_leak(cli, save):
    draw = random.Random(0)
    things = ["river", "engine", "market", "violin", "glacier", "senate", "harbour", "enzyme"]
    rows = [
        {"question": f"Question {number}?", "reference": "A"}
        | {"choices": [f"the {draw.choice(things)} {verb}" for verb in ("may change", "never moves", "always stops")]}
        for number in range(128)
    ]
    audit = cli("audit", save("q.jsonl", rows), "--model", ENCODER, "--epochs", 4, "--json").json
    assert audit["leak"]
    assert audit["accuracy"] > 0.8


def test_a_data_set_through_the_datasets_library(cli, save, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_DATASETS_OFFLINE", "1")
    monkeypatch.setenv("HF_DATASETS_CACHE", str(tmp_path / "cache"))
    choices = {"text": ["Lima", "Quito"], "label": ["1", "2"]}
    save("set/test.jsonl", [{"question": "What is the capital of Peru?", "choices": choices, "answerKey": "1"}])
    outcome = cli("convert", f"hf://{tmp_path / 'set'}@test", "--out", "-")
    assert json.loads(outcome.out)["reference"] == "Lima"
