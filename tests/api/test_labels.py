import json

import pytest

import answermatch as am

ROWS = [
    {"id": "sure", "reference": "4", "response": "4"},
    {"id": "near", "reference": "1/3", "response": "The answer is 0.33."},
    {"id": "far", "reference": "4", "response": "5"},
]


def statuses(labels, rows=ROWS, **settings):
    return [verdict.status for verdict in am.evaluate(rows, labels=labels, **settings).verdicts]


def test_labelling_the_undecided_rows_gives_the_final_figure(examples):
    path = examples / "facts.jsonl"
    before = am.evaluate(path)
    after = am.evaluate(path, labels=before.to_pandas().query("status == 'undecided'").assign(label=1))
    assert before.accuracy_range[0] < before.accuracy_range[1] == after.accuracy
    assert after.accuracy_range == (after.accuracy, after.accuracy)
    assert after.signature == f"{before.signature}|labels:{before.statuses['undecided']}"


def test_grade_report_and_compare_agree(cli, save, tmp_path):
    rows, labels = save("rows.jsonl", ROWS), save("labels.csv", "id,label\nnear,no\nsure,no\nfar,yes\n")
    cli("grade", rows, "--out", verdicts := tmp_path / "verdicts.jsonl")
    graded = cli("grade", rows, "--labels", labels, "--json").json
    reported = cli("report", verdicts, "--labels", labels, "--out", tmp_path / "page.html", "--json").json
    compared = cli("compare", verdicts, "--labels", labels, "--json").json
    assert graded["accuracy_range"] == reported["accuracy_range"] == [1 / 3, 1 / 3]
    assert compared["leaderboard"][0]["accuracy"] == pytest.approx(1 / 3)
    assert graded["decided_by"] == {"label": 3}


def test_the_pages_export_decides_its_own_row_among_samples(save):
    rows = [{"id": 1, "reference": "1/3", "response": f"The answer is {each}."} for each in ("0.33", "0.3", "0.333")]
    draw = {"format": 1, "method": "undecided", "verdicts": "v0", "population": 3, "row": 2}
    export = save("labels-undecided.jsonl", [am.evaluate(rows).to_rows()[1] | {"label": 0, "draw": draw}])
    decided = [verdict.decided_by == "label" for verdict in am.evaluate(rows, labels=export).verdicts]
    assert decided == [False, True, False]


@pytest.mark.parametrize(
    ("yes", "no"),
    [(1, 0), (True, False), ("Y", "n"), ("PASS", "fail"), ("C", "I"), ("resolved", "no match"), (0.9, 0.1)],
)
def test_spellings(yes, no):
    assert statuses({"far": yes, "near": no, "sure": None}) == ["correct", "incorrect", "correct"]


def test_labels_of_your_own(cli, save):
    labels = save(
        "labels.jsonl",
        [{"id": name, "grade": grade} for name, grade in zip(("far", "near", "sure"), "ABC", strict=True)],
    )
    flags = "--labels", labels, "--map", "label=grade", "--label-values", "A=1,B=0,C=not_attempted", "--out", "-"
    out = cli("grade", save("rows.jsonl", ROWS), *flags).out
    assert [json.loads(line)["verdict"]["status"] for line in out.splitlines()] == ["no_answer", "incorrect", "correct"]


@pytest.mark.parametrize(
    ("labels", "rows", "words"),
    [
        ({"other": 1}, ROWS, "no label fits a row"),
        ({"far": "B"}, ROWS, "is not a label|must be 1"),
        ({"far": None}, ROWS, "blank"),
        ([{"label": 1}], ROWS, "needs the id"),
        ({"far": 1}, [*ROWS, ROWS[2] | {"response": "6"}], "several different rows"),
        ([ROWS[2] | {"response": "an earlier response", "label": 1}], ROWS, "no label fits a row"),
    ],
)
def test_labels_that_cannot_be_placed_are_refused(labels, rows, words):
    with pytest.raises(am.InputError, match=words):
        statuses(labels, rows)
