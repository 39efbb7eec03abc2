import json
from collections import Counter

import pytest


@pytest.fixture
def run(cli, shared_data):
    def select(name, *flags):
        path = shared_data / f"{name}.jsonl"
        rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
        return rows, cli("select", path, "--json", *flags).json

    return select


def test_gsm8k_agrees_with_its_labels_and_a_plain_vote(run):
    rows, summary = run("pool_gsm8k", "--selector", "majority")
    assert summary["oracle"] == pytest.approx(sum(any(row["labels"]) for row in rows) / len(rows), abs=0.003)
    plain = 0
    for row in rows:
        lines = [text.strip().splitlines()[-1] for text in row["candidates"]]
        plain += row["labels"][lines.index(Counter(lines).most_common(1)[0][0])]
    assert summary["final"] >= plain / len(rows)


@pytest.mark.parametrize("selector", ["best-score", "weighted"])
def test_math_gets_all_that_its_labels_get(run, selector, tmp_path):
    run("pool_math", "--selector", selector, "--out", tmp_path / "picks.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "picks.jsonl").read_text("utf-8").splitlines()]
    labelled_right = [row for row in rows if row["labels"][row["pick"]["index"]]]
    assert len(labelled_right) == 45
    assert all(row["outcome"]["correct"] for row in labelled_right)
    # The labels miss one answer, which differs from its reference only by a thousands separator.
    assert sum(row["outcome"]["correct"] for row in rows) == 46


@pytest.mark.parametrize(("name", "gain"), [("pool_gsm8k", 0.1), ("pool_addsub", 0.02)])
def test_the_fitted_vote_beats_the_majority_on_held_out_questions(cli, shared_data, name, gain):
    summary = cli("calibrate", shared_data / f"{name}.jsonl", "--selector", "learned", "--json").json
    check = summary["rulebook"]["vote"]["check"]
    assert check["learned"] >= check["majority"] + gain


def test_half_of_the_samples_lose_at_most_half_a_point(run):
    _, summary = run("pool_addsub", "--stop-at", 0.95)
    assert summary["samples_used"] <= 0.5
    assert summary["final"] >= summary["stages"][1]["final"] - 0.005
