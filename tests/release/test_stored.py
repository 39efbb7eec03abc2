"""Files that a release wrote from `examples/` open whole.

The released labels, journal and reply cache are opened in tests/files, tests/runner and tests/models.
"""

import json
from pathlib import Path

import pytest

import answermatch as am

STORED = Path(__file__).parent / "0.1.0"


def rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("name", ["verdicts.jsonl", "verdicts.csv"])
def test_verdict_files_give_the_same_figures(cli, name, tmp_path):
    board = cli("compare", STORED / name, "--json").json["leaderboard"]
    assert [round(12 * entry["accuracy"]) for entry in board] == [11, 5]
    assert cli("report", STORED / name, "--out", tmp_path / "page.html").code == 0


def test_weights_load():
    grader = am.Grader(weights=STORED / "weights.json")
    assert "weights:" in grader.signature
    assert 0 < grader.grade("Ice is less dense than water.", reference="it is less dense than liquid water").score < 1


def test_a_rulebook_picks_as_it_did(cli, examples, tmp_path):
    out = tmp_path / "picks.jsonl"
    assert cli("select", examples / "pools.jsonl", "--rulebook", STORED / "rulebook.json", "--out", out).code == 0
    assert [row["pick"]["answer"] for row in rows(out)] == [
        row["pick"]["answer"] for row in rows(STORED / "picks.jsonl")
    ]


def test_constructed_pools_keep_their_candidates(cli, tmp_path):
    out = tmp_path / "picks.jsonl"
    assert cli("select", STORED / "constructed.jsonl", "--selector", "majority", "--out", out).code == 0
    assert len(rows(out)) == len(rows(STORED / "constructed.jsonl"))


def test_a_manifest_is_compared_with_the_run(cli, examples, tmp_path):
    manifest = STORED / "picks.jsonl.manifest"
    outcome = cli("select", examples / "pools.jsonl", "--selector", "first", "--same-as", manifest)
    assert outcome.code == 2
    assert "selector" in outcome.err
