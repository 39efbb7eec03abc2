import json

import pytest

import answermatch as am
from answermatch.match.judges.budget import Budgeted
from answermatch.records import Item, Verdict
from tests.support.scripted import ScriptedModel
from tests.support.server import StandInServer, prompt_of

YES = "<verdict>1</verdict>"
ROWS = [
    {"id": n, "question": f"What does cobbler {n} mend?", "reference": "worn leather shoes", "response": response}
    for n, response in enumerate(["old footwear", "worn boots", "leather shoes", "clocks", "worn leather belts"] * 2)
]


def settled(scores, budget, answers="abcdefgh"):
    model = ScriptedModel(YES)
    judge = am.load_matcher(model, cache=False)
    limited = Budgeted(judge.model, judge, budget)
    verdicts = [Verdict("undecided", score, "estimate", "", text) for score, text in zip(scores, answers, strict=False)]
    found = limited.settle([Item(verdict.answer, "z") for verdict in verdicts], verdicts)
    return [verdict.decided_by == "matcher" for verdict in found], len(model.requests), limited.account


@pytest.mark.parametrize(
    ("budget", "sent"), [(0, [0, 0, 0, 0]), (1, [0, 0, 1, 0]), (3, [0, 1, 1, 1]), (9, [1, 1, 1, 1])]
)
def test_the_least_certain_rows_go_first(budget, sent):
    assert settled([0.99, 0.2, 0.55, 0.7], budget)[:2] == (sent, sum(sent))


def test_equal_rows_count_once_and_all_get_the_verdict():
    assert settled([0.5, 0.1, 0.5, 0.4], 2, "abac")[:2] == ([1, 0, 1, 1], 2)


def test_the_forecast_sums_the_doubt_that_is_left():
    account = settled([0.5, 0.1, 0.5, 0.7], 1, "abac")[2]
    assert {each["budget"]: each["wrong"] for each in account["forecast"]} == {0: 1.4, 1: 0.4, 2: 0.1, 3: 0.0}


@pytest.mark.parametrize("workers", [1, 2])
def test_one_budget_covers_every_file_and_keeps_the_order(cli, save, tmp_path, workers):
    doubts = [min(verdict.score, 1 - verdict.score) for verdict in am.Grader().grade_many(ROWS)]
    files, out = [save("a.jsonl", ROWS[:4]), save("b.jsonl", ROWS[4:])], tmp_path / "out.jsonl"
    with StandInServer(lambda body: YES) as server:
        flags = ["--matcher", server.url, "--matcher-model", "m", "--budget", 2, "--workers", workers]
        outcome = cli("grade", *files, "--out", out, *flags)
        again = cli("grade", *files, "--out", out, *flags, "--json")
    rows = [json.loads(line) for line in out.read_text().splitlines()]
    sent = [row["id"] for row in rows if row["verdict"]["decided_by"] == "matcher"]
    assert [row["id"] for row in rows] == list(range(10))
    assert sorted(doubts[at] for at in sent) == sorted(doubts)[-2:]
    assert len({prompt_of(body) for body in server.bodies}) == len(server.bodies) == 2
    assert "the least certain 2 of" in outcome.out
    assert again.json["signature"].endswith("|budget:2")
    assert rows[0]["verdict"]["signature"] == again.json["signature"]


def test_a_dry_run_forecasts_with_or_without_a_budget(cli, save):
    with StandInServer(lambda body: YES) as server:
        command = ["grade", save("a.jsonl", ROWS), "--matcher", server.url, "--matcher-model", "m", "--dry-run"]
        shown, limited = cli(*command), cli(*command, "--budget", 3, "--json").json["sections"]
    guesses = [min(verdict.score, 1 - verdict.score) for verdict in am.Grader().grade_many(ROWS)]
    assert "wrong guesses left" in shown.out
    assert limited["budget"]["forecast"][0] == {"budget": 0, "wrong": round(sum(guesses), 1)}
    assert (limited["matcher"]["calls"], server.bodies) == (3, [])


def test_labelled_rows_take_none_of_the_budget():
    model = ScriptedModel(YES)
    labels = [row | {"label": 0} for row in ROWS[1:]]
    result = am.evaluate(ROWS, matcher=am.load_matcher(model, cache=False), budget=5, labels=labels)
    assert [verdict.decided_by for verdict in result.verdicts] == ["matcher"] + ["label"] * 9


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--budget", "3"], "needs --matcher"),
        (["--matcher", "hf:x", "--budget=-1"], "0 or more"),
        (["--matcher", "hf:x", "--budget", "3", "--strict"], "--strict scores"),
        (["--matcher", "hf:x", "--budget", "3", "--reference-free"], "makes no guesses"),
        (["--matcher", "hf:x", "--matcher-first", "local"], "give --budget"),
        (["--matcher", "hf:x", "--budget", "3", "--matcher-first", "hf:y"], "takes `local`"),
        (["--matcher", "local", "--budget", "3", "--matcher-first", "local"], "a larger --matcher"),
    ],
)
def test_a_budget_that_makes_no_sense_is_refused(cli, save, flags, message):
    outcome = cli("grade", save("a.jsonl", ROWS), *flags)
    assert outcome.code == 2
    assert message in outcome.err
