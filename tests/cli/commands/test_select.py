import json
import math
import random

import pytest

from answermatch.candidates import runs
from answermatch.candidates.selectors import NAMES
from tests.candidates.pools import sums
from tests.support.fixtures import no_keys  # noqa: F401
from tests.support.server import Http, StandInServer, chat, prompt_of


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def helpful(body):
    """Any request gets a usable reply, which depends on all of its prompt."""
    draw = random.Random(prompt_of(body) + str(body.get("seed")))
    if body.get("logprobs"):
        return chat("Yes", top_logprobs={word: math.log(draw.uniform(0.01, 0.2)) for word in ("Yes", "No", *"ABC")})
    return f"Best: {draw.choice('12')}" if "Best: N" in prompt_of(body) else f"Final answer: {draw.choice([42, 21])}"


@pytest.fixture
def pools(examples):
    return examples / "pools.jsonl"


@pytest.fixture
def server():
    with StandInServer(helpful) as running:
        running.flags = ("--model", running.url, "--model-name", "small")
        yield running


def test_each_row_gets_its_pick_and_outcome(cli, pools, tmp_path):
    summary = cli("select", pools, "--out", tmp_path / "picks.jsonl", "--json").json
    assert [summary[name] for name in ("raw_oracle", "oracle", "conversion", "final")] == [11 / 12, 1 / 3, 3 / 4, 1 / 4]
    rows = lines(tmp_path / "picks.jsonl")
    assert [{name: row[name] for name in row if name not in ("pick", "outcome")} for row in rows] == lines(pools)
    assert rows[0]["pick"] == {"index": 1, "answer": "1/2", "votes": 2}
    assert rows[1]["outcome"] == {"correct": False, "lost": "fragment", "undecided": False}


def test_base_and_constructed_stand_in_one_table(cli, pools):
    shown = " ".join(cli("select", pools, "--construct", "--sweep").out.split())
    for line in ("Oracle 33.3% 91.7% +58.3", "Final 25.0% 66.7% +41.7", "wins, losses 5, 0", "exact McNemar p 0.062"):
        assert line in shown
    assert all(word in shown for word in ("95% interval", "pass@k", "Samples", "Cap"))


@pytest.mark.parametrize("selector", [name for name in NAMES if name != "learned"])
def test_no_pick_depends_on_the_references(cli, pools, save, server, selector, tmp_path):
    rows = lines(pools)
    shuffled = [row | {"reference": other["reference"]} for row, other in zip(rows, rows[1:] + rows[:1], strict=True)]
    removed = [{name: value for name, value in row.items() if name != "reference"} for row in rows]
    picks, asked = [], []
    for variant in (rows, shuffled, removed):
        flags = ("--construct", "--selector", selector, *server.flags, "--out", tmp_path / "picks.jsonl")
        cli("select", save("in.jsonl", variant), *flags)
        picks.append([row["pick"] for row in lines(tmp_path / "picks.jsonl")])
        asked.append(len(server.bodies))
    assert picks[0] == picks[1] == picks[2]
    assert not any("error" in pick for pick in picks[0])
    # The cache answered the later runs, so no prompt had changed.
    assert 0 < asked[0] == asked[2]


def test_a_bad_row_is_an_error_and_the_rest_go_on(cli, save, tmp_path):
    bad = [{"candidates": []}, {"candidates": ["4", None]}, {"candidates": ["4", "5"], "scores": [1]}]
    bad += [{"candidates": None}, {"candidates": ["4", "5"], "scores": [1, None]}]
    path = save("in.jsonl", [row | {"reference": "4"} for row in (*bad, {"candidates": ["4"]})])
    outcome = cli("select", path, "--out", tmp_path / "picks.jsonl", "--json")
    assert (outcome.code, outcome.json["errors"], outcome.json["final"]) == (3, 5, 1)
    causes = ("is empty", "candidate 1 is null", "2 candidates but 1 scores", "are null", "score 1 is null")
    for line, (row, cause) in enumerate(zip(lines(tmp_path / "picks.jsonl"), causes, strict=False), 1):
        assert cause in row["pick"]["error"]
        assert f"line {line}: {row['pick']['error']}" in outcome.err


def test_pools_with_no_reference_are_picked_from_and_not_scored(cli, save):
    rows = [{"candidates": ["4", "5", "5"]}, {"candidates": ["4"], "reference": "4"}]
    assert "not scored" in cli("select", save("in.jsonl", rows[:1])).out
    assert "1 row with no reference" in cli("select", save("in.jsonl", rows)).out


def test_the_mode_is_locked_for_the_whole_file(cli, save):
    rows = [{"reference": "4", "candidates": ["Answer: 4"]}] * 99
    rows.append({"reference": "4", "candidates": ["Answer: yes", "Answer: yes", "Answer: 4"]})
    summary = cli("select", save("in.jsonl", rows), "--json").json
    assert (summary["kind"], summary["final"]) == ("number", 1)


def test_each_file_has_its_own_mode(cli, save):
    sums = save("sums.jsonl", [{"reference": "4", "candidates": ["Answer: 4"]}] * 250)
    cities = save("cities.jsonl", [{"reference": "Paris", "candidates": ["Answer: Paris"]}])
    summary = cli("select", sums, cities, "--json").json
    assert (summary["kind"], summary["final"]) == ("number, text", 1)


@pytest.fixture
def large(pools, save):
    """Several batches' worth, with an error in a late one."""
    rows = [row | {"pad": "x" * 4_000} for row in lines(pools)] * 15
    return save("large.jsonl", [*rows, {"candidates": []}])


def test_workers_change_nothing(cli, large, tmp_path):
    one, two = (
        cli(
            "select",
            large,
            "--construct",
            "--sweep",
            "--json",
            "--workers",
            count,
            "--out",
            tmp_path / f"{count}.jsonl",
        )
        for count in (1, 2)
    )
    assert one == two
    assert "line 181" in two.err
    assert (tmp_path / "1.jsonl").read_bytes() == (tmp_path / "2.jsonl").read_bytes()


def test_an_interrupted_run_resumes(cli, large, tmp_path, monkeypatch):
    flags = ("select", large, "--construct", "--json", "--out")
    whole = cli(*flags, tmp_path / "whole.jsonl").json
    run, sizes = runs.Evaluation.run, []

    def stop_once(self, cases):
        sizes.append(len(cases))
        if len(sizes) == 2:
            raise KeyboardInterrupt
        return run(self, cases)

    monkeypatch.setattr(runs.Evaluation, "run", stop_once)
    monkeypatch.setattr("answermatch.runner.journal._WORTH_KEEPING_BYTES", 0)
    assert cli(*flags, tmp_path / "picks.jsonl").code == 130
    assert cli(*flags, tmp_path / "picks.jsonl").json == whole
    assert sum(sizes[2:]) == 180 - sizes[0]
    assert (tmp_path / "picks.jsonl").read_bytes() == (tmp_path / "whole.jsonl").read_bytes()


def test_the_same_manifest_and_cache_give_the_same_output(cli, pools, server, tmp_path):
    flags = ("select", pools, "--construct", "--selector", "verifier", *server.flags, "--seed", 7, "--json", "--out")
    cli(*flags, tmp_path / "a.jsonl")
    manifest = json.loads((tmp_path / "a.jsonl.manifest").read_text())
    assert (manifest["seed"], manifest["input_hash"][:7]) == (7, "sha256:")
    assert "small" in manifest["models"]["model"]
    assert all(manifest["versions"][name] for name in ("prompts", "parser", "rulebook", "scorer"))
    server.script = Http(400, "the cache should have answered")
    assert cli(*flags, tmp_path / "b.jsonl", "--same-as", tmp_path / "a.jsonl.manifest").json["manifest"] == manifest
    assert (tmp_path / "a.jsonl").read_bytes() == (tmp_path / "b.jsonl").read_bytes()


def test_a_run_that_differs_from_its_manifest_replaces_nothing(cli, pools, save, tmp_path):
    out = tmp_path / "picks.jsonl"
    cli("select", pools, "--out", out)
    before, same = out.read_bytes(), ("--out", out, "--same-as", f"{out}.manifest")
    assert "settings.selector was majority and is first" in cli("select", pools, "--selector", "first", *same).err
    assert "input_hash was" in cli("select", save("in.jsonl", lines(pools)[:3]), *same).err
    assert out.read_bytes() == before


def test_several_seeds_are_shown_apart_and_tested_by_question(cli, pools, server):
    flags = ("select", pools, "--construct", *server.flags, "--seeds", 3)
    summary = cli(*flags, "--json").json
    assert [each["seed"] for each in summary["seeds"]] == ["0", "1", "2"]
    assert summary["final"] == pytest.approx(sum(each["final"] for each in summary["seeds"]) / 3)
    assert summary["change"]["wins"] <= summary["scored"] == 12
    assert "Seed" in cli(*flags).out


def test_a_proposers_cost_is_counted_apart(cli, pools, server, tmp_path):
    proposer = (
        "--proposer",
        server.url,
        "--proposer-name",
        "large",
        "--proposer-prices",
        "1,2",
        "--propose",
        "replace",
    )
    usage = cli("select", pools, *server.flags, *proposer, "--out", tmp_path / "picks.jsonl", "--json").json["usage"]
    assert (usage["proposer"]["calls"], usage["model"]["cost"]) == (12, None)
    assert usage["proposer"]["cost"] > 0
    pick = lines(tmp_path / "picks.jsonl")[0]["pick"]
    assert (pick["index"], pick["text"]) == (None, f"Final answer: {pick['answer']}")


def test_a_failed_call_is_an_error_and_not_a_miss(cli, pools, server):
    server.script = lambda body: chat(None) if "hexagon" in prompt_of(body) else helpful(body)
    outcome = cli("select", pools, "--selector", "verifier", *server.flags, "--retries", 0, "--json")
    assert (outcome.code, outcome.json["errors"], outcome.json["scored"]) == (3, 1, 11)


def test_a_dry_run_counts_calls_and_makes_none(cli, pools, server, tmp_path):
    outcome = cli("select", pools, "--selector", "verifier", *server.flags, "--dry-run", "--out", tmp_path / "p.jsonl")
    assert (outcome.code, server.bodies, list(tmp_path.glob("p.*"))) == (0, [], [])
    assert "29 to make" in outcome.out


def test_a_matcher_settles_undecided_answers(cli, save, server):
    row = {"question": "What is it?", "reference": "a young dog", "candidates": ["a puppy"]}
    flags = ("select", save("in.jsonl", [row]), "--matcher", server.url, "--matcher-model", "m", "--no-cache", "--json")
    assert cli(*flags, "--dry-run").code == 0
    for verdict in (0, 1):
        server.script = f"<verdict>{verdict}</verdict>"
        summary = cli(*flags).json
        assert (summary["final"], summary["usage"]["matcher"]["calls"]) == (verdict, 1)


def test_a_selector_of_ones_own(cli, pools, save, tmp_path, monkeypatch):
    source = "class Last:\n    def select(self, pools):\n        return [Pick.of(p.candidates[-1]) for p in pools]"
    save("last_one.py", f"from answermatch.candidates import Pick\n{source}")
    monkeypatch.syspath_prepend(tmp_path)
    cli("select", pools, "--selector", "last_one:Last", "--out", tmp_path / "picks.jsonl")
    assert all(row["pick"]["index"] == len(row["candidates"]) - 1 for row in lines(tmp_path / "picks.jsonl"))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--selector verifier", "give --model"),
        ("--kind code", "cannot be of the kind code"),
        ("--cap 0", "1 or more"),
        ("--seeds 3", "has no model"),
        ("--propose replace", "need --proposer"),
        ("--dry-run", "has none"),
        ("--selector json:JSONDecoder", "select(pools) method"),
    ],
)
def test_bad_usage(cli, pools, flags, cause):
    outcome = cli("select", pools, *flags.split())
    assert outcome.code == 2
    assert cause in outcome.err


def test_the_first_sentence_accounts_for_every_question(cli, pools):
    assert " ".join(cli("select", pools).out.split()).startswith(
        "The right answer was picked for 3 of 12 questions (25.0%), where 11 (91.7%) were possible; of the rest, 1 had "
        "no right answer, 1 had one that was passed over and 7 had one in a broken or unfinished sample."
    )


@pytest.mark.parametrize("flags", [(), ("--stop-at", 0.9), ("--workers", 2)])
def test_a_frozen_vote_never_sees_the_references(cli, save, tmp_path, flags):
    book, rows, picks = tmp_path / "book.json", sums(30, seed=1), []
    assert (
        "beats the majority"
        in cli("calibrate", save("fit.jsonl", sums(60)), "--selector", "learned", "--out", book).out
    )
    shuffled = [row | {"reference": other["reference"]} for row, other in zip(rows, rows[::-1], strict=True)]
    for variant in (rows, shuffled, [{**row, "reference": None} for row in rows]):
        out = ("--out", tmp_path / "picks.jsonl", "--json")
        summary = cli(
            "select", save("in.jsonl", variant), "--selector", "learned", "--rulebook", book, *out, *flags
        ).json
        picks.append([row["pick"] for row in lines(tmp_path / "picks.jsonl")])
        assert (summary["samples_used"] < 1) == ("--stop-at" in flags)
    assert picks[0] == picks[1] == picks[2]
    assert all(0 < pick["confidence"] <= 1 for pick in picks[0])


def test_learned_needs_a_rulebook(cli, pools):
    outcome = cli("select", pools, "--selector", "learned")
    assert (outcome.code, "--rulebook" in outcome.err) == (2, True)
