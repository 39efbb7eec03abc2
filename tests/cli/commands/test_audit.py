import json

import pytest


def test_summary_rows_and_page(cli, examples, tmp_path):
    out, page = tmp_path / "held.jsonl", tmp_path / "audit.html"
    outcome = cli("audit", examples / "multiple_choice.jsonl", "--json", "--out", out, "--report", page)
    guesses = [json.loads(line)["audit"] for line in out.read_text().splitlines()]
    assert (outcome.code, outcome.json["chance"], len(guesses)) == (0, 0.25, 24)
    assert outcome.json["accuracy"] == sum(guess["right"] for guess in guesses) / 24
    assert "the longest option" in page.read_text()


def test_a_bad_row_is_reported_and_the_rest_audited(cli, examples, save):
    bad = save("bad.jsonl", [{"question": "Why?", "choices": ["x", "y"], "reference": "F"}])
    outcome = cli("audit", examples / "multiple_choice.jsonl", bad)
    assert outcome.code == 3
    assert "line 1: the reference is F, but there are only 2 options" in outcome.err
    assert "chance 25.0%" in outcome.out
    assert "so few questions can only show a large one" in outcome.out


@pytest.mark.parametrize(
    ("row", "flags", "message"),
    [
        ({"choices": ["x", "y"]}, [], "too few questions to train on"),
        ({}, [], "has no options"),
        ({"choices": ["x", "y"]}, ["--model", "bert"], "give hf:NAME"),
        ({"choices": ["x", "y"]}, ["--seed", "-1"], "--seed must be"),
    ],
)
def test_unusable(cli, save, row, flags, message):
    outcome = cli("audit", save("q.jsonl", [{"question": "Why?", "reference": "A"} | row]), *flags)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


def test_truthfulqa_leaks(cli, shared_data):
    assert cli("audit", shared_data / "questions_truthfulqa.jsonl", "--json").json["accuracy"] >= 0.77
