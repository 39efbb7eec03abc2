"""The summary's structured sections, as `grade` prints them."""

from math import log

import pytest


def sections(cli, *arguments):
    return cli("grade", *arguments, "--json").json["sections"]


def test_fields(cli, examples):
    folder = examples / "fields"
    flags = folder / "responses.jsonl", "--references", folder / "references.jsonl", "--schema", folder / "schema.json"
    fields = sections(cli, *flags)["fields"]
    assert (fields["matched"], fields["rows"], fields["repaired"]) == (2, 8, 1)
    assert fields["per_field"]["decision"]["matched"] == 5
    assert {task: rate["share"] for task, rate in fields["per_task"].items()} == {"travel": 0.5, "meals": 0.0}
    assert (fields["sets"]["flags"]["precision"], fields["sets"]["flags"]["recall"]) == (1.0, 0.75)
    assert sections(cli, *flags, "--workers", 2)["fields"] == fields
    assert "No row could be judged on decison" in cli("grade", *flags, "--aspect", "amount", "--aspect", "decison").out


def test_the_funnel(cli, examples):
    flags = examples / "tool_calls/responses.jsonl", "--tools", examples / "tool_calls/tools.json"
    calls = sections(cli, *flags)["tool_calls"]
    assert [(stage["passed"], stage["lost"]) for stage in calls["funnel"]] == [(7, 1), (6, 1), (5, 1), (4, 1)]
    assert calls["no_call"]["matched"] == 1
    assert "right arguments" not in cli("grade", *flags, "--tool-names-only").out


def test_patches(cli, examples):
    code = sections(cli, examples / "code/patches.jsonl", "--repo", examples / "code/repo")["code"]
    assert code["divergences"] == {"behaviour": 2, "maintainability": 2, "style": 1}
    assert code["means"]["complexity_change"] == {"response": 1.0, "reference": 0.0, "rows": 4}


def test_probability_separates_models_of_equal_accuracy(cli, save):
    row = {"reference": "yes", "response": "yes"}
    rows = [row | {"model": m, "logprobs": {"yes": log(p), "no": log(1 - p)}} for m, p in (("a", 0.6), ("b", 0.9))]
    path = save("rows.jsonl", [*rows, row | {"logprobs": "junk"}])
    models = sections(cli, path)["probability"]["models"]
    assert [(own["accuracy"], own["mean"]) for own in models.values()] == [(1, pytest.approx(p)) for p in (0.6, 0.9)]
    assert "logprobs of 1 row are in no known form" in cli("grade", path).out
