import json

import pytest

TRUTH = [1, 1, 1, 1, 1, 1, 0, 0, 0, 0]
GUESS = [1, 1, 1, 1, 0, 0, 1, 0, 0, 0]
PI = (0.7 - 0.505) / (1 - 0.505)
DRAW = {"format": 1, "method": "random"}


def table(**columns):
    return [
        {"id": n} | dict(zip(columns, cells, strict=True))
        for n, cells in enumerate(zip(*columns.values(), strict=True))
    ]


def verdicts(scores):
    return [{"status": {0: "incorrect", 1: "correct", None: "error"}.get(s, "undecided"), "score": s} for s in scores]


def text(outcome):
    return " ".join(outcome.out.split())


def test_two_columns(cli, save):
    outcome = cli("agree", save("l.jsonl", table(a=TRUTH, b=GUESS)), "--columns", "a", "b", "--json")
    (matcher,) = outcome.json["matchers"]
    assert (outcome.code, outcome.err, outcome.json["scotts_pi"]) == (0, "", pytest.approx(PI))
    assert (matcher["false_accepts"], matcher["false_rejects"], matcher["accuracy"]) == (1, 2, 0.7)


@pytest.mark.parametrize(
    ("yes", "no"), [("Yes", "no"), ("TRUE", "FALSE"), ("1,0", "0,0"), ("match", "No match"), (" 1", "0.0")]
)
def test_labels_as_a_spreadsheet_has_them(cli, save, yes, no):
    lines = [f"{yes if a else no};{yes if b else no}" for a, b in zip(TRUTH, GUESS, strict=True)]
    path = save("l.csv", "\n".join(["Exported;today", "Gold;Prediction", *lines, f"N/A;{yes}", f"{no};"]))
    outcome = cli("agree", path, "--columns", "gold", "prediction", "--json")
    assert (outcome.code, outcome.json["scotts_pi"]) == (0, pytest.approx(PI))


def test_rows_inside_a_json_object(cli, save):
    path = save("l.json", json.dumps({"name": "trial", "rows": table(a=TRUTH, b=GUESS)}, indent=1))
    assert cli("agree", path, "--columns", "a", "b", "--json").json["scotts_pi"] == pytest.approx(PI)


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_grade_then_agree(cli, examples, tmp_path, suffix):
    graded = tmp_path / f"v.{suffix}"
    cli("grade", examples / "labelled.jsonl", "--out", graded)
    (alone,) = cli("agree", graded, "--json").json["matchers"]
    flags = ["--columns", "label", "verdict", "judge", "--people", "label", "second_label"]
    result = cli("agree", graded, *flags, "--json").json
    assert alone["rows"] == 24 and result["matchers"][0] == alone
    assert (result["matchers"][1]["false_accepts"], result["people"][0]["accuracy"]) == (3, pytest.approx(22 / 24))
    assert (result["contests"][0]["first"], result["contests"][0]["second"]) == ("verdict", "judge")
    assert "Between people" in cli("agree", graded, *flags).out


def test_labels_are_joined_to_several_verdict_files(cli, save):
    labels = save("labels.csv", "id,label\n" + "".join(f"{n},{label}\n" for n, label in enumerate(TRUTH)))
    rules = save("rules.jsonl", table(verdict=verdicts([*GUESS, 1]))[::-1])
    judge = save("judge.jsonl", table(verdict=verdicts(TRUTH)))
    result = cli("agree", rules, labels, judge, "--json").json
    assert [(each["name"], each["scotts_pi"]) for each in result["matchers"]] == [
        ("rules", pytest.approx(PI)),
        ("judge", 1),
    ]
    assert result["contests"][0]["difference"] == -0.3
    assert cli("agree", judge, rules, "--json").json["scotts_pi"] == pytest.approx(PI)


def test_a_label_that_verdict_files_carry_is_one_rater(cli, save):
    files = [save(f"{name}.jsonl", table(label=TRUTH, verdict=verdicts(GUESS))) for name in "ab"]
    result = cli("agree", *files, "--json").json
    assert (result["trusted"], [each["name"] for each in result["matchers"]]) == ("label", ["a", "b"])


def test_two_exports_are_two_people(cli, save):
    shared = {"verdict": verdicts(TRUTH), "draw": [DRAW] * 10}
    files = save("one.jsonl", table(label=TRUTH, **shared)), save("two.jsonl", table(label=GUESS, **shared))
    result = cli("agree", *files, "--json").json
    assert [(each["name"], each["scotts_pi"]) for each in result["matchers"]] == [("verdict", 1)]
    assert result["people"][0]["scotts_pi"] == pytest.approx(PI)


def test_equal_ids_with_other_responses_are_other_rows(cli, save):
    files = [save(f"{name}.jsonl", table(label=TRUTH, verdict=verdicts(GUESS), response=[name] * 10)) for name in "ab"]
    (matcher,) = cli("agree", *files, "--json").json["matchers"]
    assert matcher["rows"] == 20


def test_a_join_that_would_be_a_guess_is_refused(cli, save):
    labels = save("labels.jsonl", table(label=[1, 0]))
    outcome = cli("agree", labels, save("v.jsonl", table(verdict=verdicts([1, 0])) * 2))
    assert outcome.code == 2 and "cannot be joined safely" in outcome.err
    outcome = cli("agree", labels, save("w.jsonl", [{"verdict": each} for each in verdicts([1, 0, 1])]))
    assert outcome.code == 2 and "--map id=COLUMN" in outcome.err


def test_errors_are_left_out_and_not_rejects(cli, save):
    path = save("v.jsonl", table(label=[*TRUTH, 1, "maybe"], verdict=verdicts([*GUESS, None, 1])))
    outcome = cli("agree", path, "--json")
    assert (outcome.code, outcome.json["errors"], outcome.json["scotts_pi"]) == (3, 2, pytest.approx(PI))
    assert "line 12: label: 'maybe' is not a label" in outcome.err


def test_calibration_and_the_rows_of_disagreement(cli, save, tmp_path):
    rows = table(label=[1, 1, 0, 0], verdict=verdicts([0.4, 1, 1, 0]), response=["[b]\x1b[2J"] * 4)
    outcome = cli("agree", save("v.jsonl", rows), "--out", tmp_path / "off.jsonl", "--examples", 1)
    written = [json.loads(line) for line in (tmp_path / "off.jsonl").read_text().splitlines()]
    assert written == [
        rows[2] | {"ratings": {"label": 0, "verdict": 1}},
        rows[0] | {"ratings": {"label": 1, "verdict": 0.4}},
    ]
    assert "Brier score 0.340" in outcome.out and "line 3" in outcome.out and "line 1" not in outcome.out
    assert "\x1b" not in outcome.out and "[b]\\x1b[2J" in outcome.out


def test_self_preference(cli, save):
    judged = [1] * 12 + [0] * 8 + [1] + [0] * 19 + [1] * 20
    path = save(
        "v.jsonl", table(label=[0] * 40 + [1] * 20, judge=judged, model=["own"] * 20 + ["other"] * 30 + ["own"] * 10)
    )
    flags = ["--columns", "label", "judge", "--own-model"]
    assert "judge favours own. Advantage +36.7 points" in text(cli("agree", path, *flags, "own"))
    assert "the models are: other, own" in cli("agree", path, *flags, "mine").err


@pytest.mark.parametrize(
    ("first", "second", "explanation"),
    [([1, 1], [1, 1], "All labels are equal"), ([1, None], [None, 0], "No row has a label from both")],
)
def test_degenerate_labels_are_explained(cli, save, first, second, explanation):
    arguments = ["agree", save("l.jsonl", table(a=first, b=second)), "--columns", "a", "b"]
    outcome = cli(*arguments)
    assert outcome.code == 0 and explanation in text(outcome) and "nan" not in outcome.out.lower()
    assert cli(*arguments, "--json").json["scotts_pi"] is None


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "name them with --columns"),
        (["--columns", "a", "c"], "the columns are: id, a, stars"),
        (["--columns", "a", "stars"], "line 2: stars: '4' is not a label"),
        (["--people", "a"], "two or more"),
    ],
)
def test_unusable_columns(cli, save, flags, words):
    outcome = cli("agree", save("l.jsonl", table(a=[1, 0, 1], stars=[1, 4, 5])), *flags)
    assert outcome.code == 2 and words in outcome.err and outcome.err.count("\n") == 1
