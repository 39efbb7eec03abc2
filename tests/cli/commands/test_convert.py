import json

import pytest

from tests.support.server import StandInServer, prompt_of

ROWS = [
    {"question_id": 5, "question": "What is 6 times 7?", "options": ["41", "42"], "answer": "B", "subject": "sums"},
    {"question_id": 6, "question": "Which of these is odd?", "options": ["1", "2"], "answer": "A", "subject": "logic"},
    {
        "question_id": 7,
        "question": "Who wrote Emma?",
        "options": ["Austen", "Eliot"],
        "answer": "A",
        "subject": "logic",
    },
]


def rows_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_every_row_is_kept_or_dropped_with_a_reason(cli, save, tmp_path):
    source = save("q.jsonl", [*ROWS, ROWS[0] | {"question_id": 8, "answer": "C"}])
    outcome = cli("convert", source, "--out", tmp_path / "free.jsonl", "--json")
    kept, dropped = rows_in(tmp_path / "free.jsonl"), rows_in(tmp_path / "free.dropped.jsonl")
    assert [(row["id"], row["reference"]) for row in kept] == [(5, "42"), (7, "Austen")]
    assert not {"choices", "options", "answer"} & kept[0].keys()
    assert [(row["question_id"], row["conversion"]["reason"]) for row in dropped] == [
        (6, "points_at_options"),
        (8, "error"),
    ]
    summary = outcome.json
    assert (outcome.code, summary["kept"], summary["dropped"], summary["errors"]) == (3, 2, 1, 1)
    assert summary["categories"]["sums"] == {"questions": 1, "kept": 1, "share_before": 1 / 3, "share_after": 0.5}
    assert summary["mix_shift"] == pytest.approx(1 / 6)


@pytest.mark.parametrize("suffix", [".jsonl", ".csv"])
def test_several_references_reach_the_grader(cli, save, tmp_path, suffix):
    row = {"question": "Who wrote Middlemarch?", "choices": ["George Eliot", "Dickens", "Mary Ann Evans"]}
    source = save("q.jsonl", [row | {"reference": ["A", "C"], "aliases": ["Marian Evans"], "response": "Marian Evans"}])
    cli("convert", source, "--out", (out := tmp_path / f"free{suffix}"))
    assert cli("grade", out, "--json").json["statuses"]["correct"] == 1
    cli("convert", out, "--out", tmp_path / "again.jsonl")
    assert rows_in(tmp_path / "again.jsonl")[0]["reference"] == ["George Eliot", "Mary Ann Evans", "Marian Evans"]


def test_a_model_rates_what_the_rules_leave(cli, save, tmp_path):
    def rate(body):
        return f"<specificity>9</specificity><uniqueness>{7 if 'Emma' in prompt_of(body) else 8}</uniqueness>"

    with StandInServer(rate) as server:
        command = "convert", save("q.jsonl", ROWS), "--model", server.url, "--model-name", "m", "--json"
        command += "--cache", tmp_path / "cache", "--out", tmp_path / "free.jsonl"
        assert cli(*command, "--dry-run").json["usage"]["calls"] == 2
        assert not (server.bodies or (tmp_path / "free.jsonl").exists())
        assert cli(*command).json["reasons"] == {"points_at_options": 1, "not_unique": 1}
        assert cli(*command, "--threshold", 7).json["kept"] == 2
        assert len(server.bodies) == 2


def test_terminal_summary(cli, examples):
    out = cli("convert", examples / "multiple_choice.jsonl").out
    assert "Kept 29 of 48 questions" in out
    assert "share after" in out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--threshold", "8"], "need --model"),
        (["--min-score", "8"], "from 0 to 1"),
        (["--out", "a.jsonl", "--dropped", "a.jsonl"], "a file of its own"),
        (["--dropped", "q.jsonl"], "would overwrite the input"),
    ],
)
def test_unusable_flags(cli, save, tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    outcome = cli("convert", save("q.jsonl", ROWS), *flags)
    assert outcome.code == 2
    assert message in outcome.err
