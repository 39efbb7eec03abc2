import json

import pandas
import pytest

import answermatch as am


def answers(right, wrong, **columns):
    return [{"reference": "1", "response": "1" if n < right else "2", **columns} for n in range(right + wrong)]


def test_paths_rows_and_frames_give_the_same_figures(examples):
    path = examples / "samples.jsonl"
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    expected = am.evaluate(path, by="subject").to_dict()
    for source in (str(path), [path], rows, iter(rows), pandas.DataFrame(rows)):
        assert am.evaluate(source, by="subject").to_dict() == expected
    assert am.evaluate(path, by="subject", workers=2).to_dict() == expected


def test_settings_reach_the_grader_and_the_reader():
    rows = [{"said": "101", "key": "100"}]
    columns = {"response": "said", "reference": "key"}
    assert [am.evaluate(rows, columns=columns, tolerance=each).accuracy for each in (None, 0.02)] == [0, 1]
    assert [each.status for each in am.evaluate(["4", "5"], references=["4", "4"]).verdicts] == ["correct", "incorrect"]


@pytest.mark.parametrize("name", ["verdicts.jsonl", "verdicts.csv"])
def test_saved_samples_stay_together(examples, tmp_path, name):
    result = am.evaluate(examples / "samples.jsonl")
    result.save(tmp_path / name)
    assert am.evaluate(tmp_path / name).samples == result.samples
    assert am.compare(tmp_path / name).leaderboard[0].questions == 12


@pytest.mark.parametrize("name", ["id", "item", "question"])
def test_samples_as_rows_are_samples_in_a_list(name):
    pools = {"a": ["1", "1", "2"], "b": ["2", "3", "1"]}
    listed = [{name: key, "reference": "1", "responses": pool} for key, pool in pools.items()]
    rows = [{name: key, "reference": "1", "response": pool[n]} for n in range(3) for key, pool in pools.items()]
    assert am.evaluate(rows).samples == am.evaluate(listed).samples
    assert am.evaluate(rows).samples.pass_at_k[2].value == pytest.approx((1 + 2 / 3) / 2)


def call(city):
    return json.dumps([{"name": "weather", "arguments": {"city": city}}])


@pytest.mark.parametrize(
    ("row", "right", "also_right", "wrong"),
    [
        ({"reference": "B", "choices": ["Venus", "Mars"]}, "The answer is B", "The answer is (B) Mars", "A"),
        ({"reference": "2024-03-01"}, "March 1, 2024", "2024-03-01", "2023-03-02"),
        ({"reference": "Paris"}, "The answer is Paris.", "paris", "Lyon"),
        ({"reference": "x^2+x"}, r"\boxed{x+x^2}", r"\boxed{x^2+x}", r"\boxed{x^3}"),
        ({"reference": {"a": 1, "b": 2}}, '{"a": 1, "b": 2}', '{"b":2,"a":1}', '{"a": 0, "b": 2}'),
        ({"reference": call("Oslo")}, call("Oslo"), call("Oslo").replace(" ", ""), call("Rome")),
    ],
)
def test_every_kind_votes_by_meaning(row, right, also_right, wrong):
    samples = am.evaluate([row | {"responses": [right, wrong, also_right]}]).samples
    assert [samples.avg_at_k[3].value, samples.maj_at_k[3].value] == pytest.approx([2 / 3, 1])


def test_an_id_that_is_used_again_merges_nothing():
    rows = [
        {"id": n, "question": f"Task {task}, question {n}", "reference": "1", "response": "1"}
        for task in range(10)
        for n in range(25)
    ]
    result = am.evaluate(rows)
    assert (result.questions, result.samples) == (250, None)
    compared = am.compare({"old": result, "new": result})
    assert compared.pairs[0].questions == 250
    assert all("25 such names" in each.notes[-1] for each in (result, compared))
    assert am.evaluate(rows, columns={"item": "id"}).questions == 25


def test_models_are_not_samples_of_one_another():
    result = am.evaluate([row | {"id": n, "model": m} for m in "ab" for n, row in enumerate(answers(2, 1))])
    assert (result.questions, result.samples, result.models["a"].samples) == (3, None, None)


def test_slices_and_their_averages():
    result = am.evaluate(answers(9, 1, topic="law", level=1) + answers(1, 1, topic="art", level=None), by="topic")
    assert {name: each.accuracy for name, each in result.slices.items()} == {"art": 0.5, "law": 0.9}
    assert result.slices["law"].interval == pytest.approx((0.596, 0.982), abs=0.001)
    assert (result.averages.micro.value, result.averages.macro.value) == pytest.approx((10 / 12, 0.7))
    assert list(am.evaluate(result, by=["topic", "level"]).slices) == ["art / (blank)", "law / 1"]
    assert result.to_pandas("slices")[["slice", "rows"]].values.tolist() == [["art", 2], ["law", 10]]


def test_files_are_shown_apart_and_verdicts_remember_them(cli, save, tmp_path):
    folder = save("bbh/dates.jsonl", answers(3, 1)).parent
    save("bbh/sports.jsonl", answers(0, 2))
    save("bbh/metrics.json", '{"accuracy": 0.5}')
    first = cli("grade", folder, "--out", folder / "verdicts.jsonl", "--json")
    assert {name: each["accuracy"] for name, each in first.json["slices"].items()} == {"dates": 0.75, "sports": 0}
    again = cli("grade", folder, "--json")
    assert again.json == first.json and "metrics.json" in again.err and "verdicts.jsonl" in again.err
    assert am.evaluate(folder / "verdicts.jsonl", by="file").to_dict()["slices"] == first.json["slices"]
    assert "slices" not in cli("grade", folder, "--merge", "--json").json


def test_a_missing_column_to_slice_by_writes_nothing(tmp_path):
    with pytest.raises(am.InputError, match="topic"):
        am.evaluate(answers(1, 1), by="topic", out=tmp_path / "verdicts.jsonl")
    assert not (tmp_path / "verdicts.jsonl").exists()


def test_attempts():
    rows = [*answers(6, 2), {"reference": "1", "response": "I don't know."}, {"reference": "1", "response": ""}]
    attempts = am.evaluate(rows).attempts
    assert (attempts.correct, attempts.incorrect, attempts.not_attempted) == (6, 2, 2)
    assert (attempts.accuracy_when_attempted, attempts.f_score) == pytest.approx((0.75, 2 * 0.6 * 0.75 / 1.35))


def test_stated_confidence_is_calibrated_and_is_not_the_answer():
    said = [(7, 90), (8, 90), (7, 50), (8, 50)]
    result = am.evaluate([{"reference": "7", "response": f"Answer: {n}\nConfidence: {c}%"} for n, c in said])
    stated = result.confidence
    assert (result.accuracy, stated.mean, stated.expected_error) == pytest.approx((0.5, 0.7, 0.2))
    assert (stated.rms_error, stated.brier) == pytest.approx((0.08**0.5, (0.01 + 0.81 + 0.25 + 0.25) / 4))
    assert "Calibration error 20.0%" in str(result)


def test_code_that_was_not_run_leads_with_the_range():
    rows = [
        {"reference": f"def f(x):\n    return x + {n}", "response": f"def f(x):\n    return {n} + x"} for n in (1, 2)
    ]
    result = am.evaluate(rows)
    assert result.largely_guessed
    headline = str(result).split("\n\n")[0]
    assert headline.startswith("Accuracy is from 0.0% to 100.0%") and "--run-tests" in headline
    assert "interval" not in headline


@pytest.mark.parametrize(
    ("reference", "response", "is_spared"),
    [
        ("1000000", "1000001", True),
        (500, "The answer is 500.5.", True),
        ("500 m", "501 m", True),
        ("(500, 2.5)", "(501, 2.5)", True),
        ("500.0", "501", False),
        ("2.5", "2.51", False),
        ({"n": 500}, '{"n": 501}', True),
        ({"n": [500.0]}, '{"n": [501]}', False),
        ([{"name": "f", "arguments": {"n": 500}}], '[{"name": "f", "arguments": {"n": 501}}]', True),
    ],
)
def test_a_tolerance_can_leave_whole_numbers_exact(cli, save, reference, response, is_spared):
    flags = "grade", save("rows.jsonl", [{"reference": reference, "response": response}]), "--tolerance", 0.01, "--json"
    loose, exact = cli(*flags).json, cli(*flags, "--exact-integers").json
    assert (loose["statuses"]["correct"], exact["statuses"]["incorrect" if is_spared else "correct"]) == (1, 1)
    assert exact["signature"] == loose["signature"] + "|integers:exact"
    assert am.grade(response, reference=reference, tolerance=0.01, exact_integers=True).correct != is_spared


def test_a_fields_own_tolerance_applies_to_whole_numbers():
    schema = {"properties": {"n": {"x-match": {"tolerance": 0.01}}}}
    assert am.grade('{"n": 501}', reference={"n": 500}, schema=schema, tolerance=0.01, exact_integers=True).correct


def test_help_leads_with_eight_flags(cli):
    first_screen = cli("grade", "--help").out.split("╭")[0]
    assert len([line for line in first_screen.splitlines() if line.strip().startswith("--")]) == 8
