import csv
import json

import pytest

SAMPLES = [
    {"question": question, "gold": gold, "model": model, "reward": reward, "output": f"Answer: {said}"}
    for model, reward, answers in (("a", 0.1, (1, 5)), ("b", 0.2, (1, 6)), ("c", 0.9, (2, 6)))
    for question, gold, said in zip(("How many now?", "How many then?"), ("2", "6"), answers, strict=True)
]


def picks(cli, tmp_path, *arguments):
    outcome = cli("select", *arguments, "--out", tmp_path / "picks.jsonl", "--json")
    return outcome, [json.loads(line) for line in (tmp_path / "picks.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("name", ["in.jsonl", "in.csv"])
def test_samples_in_any_order_become_pools(cli, save, tmp_path, name):
    path = save("in.jsonl", SAMPLES)
    if name == "in.csv":
        with open(path := tmp_path / name, "w", newline="") as file:
            csv.writer(file).writerows([SAMPLES[0], *(row.values() for row in SAMPLES)])
    outcome, rows = picks(cli, tmp_path, path, "--selector", "weighted")
    assert [(row["reference"], row["models"], row["pick"]["index"]) for row in rows] == [
        ("2", list("abc"), 2),
        ("6", list("abc"), 2),
    ]
    assert outcome.json["models"] == {"c": 1, "b": 0.5, "a": 0}
    assert cli("select", tmp_path / "picks.jsonl", "--json").json["final"] == 0.5


def test_a_file_for_each_model_names_it(cli, save, tmp_path):
    files = [
        save(f"{model}.jsonl", [{"id": 1, "reference": "2", "text": f"Answer: {said}"}])
        for model, said in (("large", 2), ("small", 3))
    ]
    _, [row] = picks(cli, tmp_path, *files, "--map", "response=text")
    assert (row["models"], row["candidates"]) == (["large", "small"], ["Answer: 2", "Answer: 3"])


def test_a_broken_sample_is_an_error_of_its_own(cli, save, tmp_path):
    outcome, rows = picks(cli, tmp_path, save("in.jsonl", [*SAMPLES, {"question": "How many now?", "gold": "2"}]))
    assert (outcome.code, outcome.json["errors"], len(rows[0]["candidates"])) == (3, 1, 3)


def test_rows_that_share_no_question_are_refused(cli, save):
    outcome = cli("select", save("in.jsonl", [{"reference": "1", "response": "1"}] * 3))
    assert (outcome.code, "--map item=COLUMN" in outcome.err) == (2, True)


def test_a_list_of_responses_is_a_pool(cli, save):
    rows = [{"reference": "1", "response": ["Answer: 2", "Answer: 1", "Answer: 1"]}] * 2
    assert cli("select", save("in.jsonl", rows), "--json").json["final"] == 1
