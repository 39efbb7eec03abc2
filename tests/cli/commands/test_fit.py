import json

import pytest

import answermatch as am

DRAW = {"format": 1, "method": "undecided", "verdicts": "v0", "row": 1, "population": 60}
VERDICT = {"status": "undecided", "score": 0.2, "decided_by": "estimate", "reason": "", "format": 1}


@pytest.fixture
def lenient():
    """Labels that pass answers which share no word with the reference."""
    return [
        {"question": f"What is thing {at}?", "reference": "honey", "response": "a sweet syrup", "label": 1}
        for at in range(60)
    ]


def test_fitted_weights_change_what_grade_estimates(cli, save, tmp_path, lenient):
    labels, weights = save("labels.jsonl", lenient), tmp_path / "weights.json"
    summary = cli("fit", labels, "--out", weights, "--json").json
    assert (summary["before"]["accuracy"], summary["cross_validated"]["accuracy"], summary["improves"]) == (0, 1, True)
    assert json.loads(weights.read_text())["format"] == 1
    assert am.Grader(weights=weights).grade_many(lenient[:1])[0].correct
    assert summary["fingerprint"] in cli("grade", labels, "--weights", weights, "--json").json["signature"]
    assert cli("fit", labels, "--weights", weights, "--json").json["before"]["accuracy"] == 1


def test_the_labels_that_the_page_exports(cli, save, lenient):
    exported = [row | {"verdict": VERDICT, "draw": DRAW} for row in lenient]
    assert cli("fit", save("labels.jsonl", exported), "--json").json["fitted_rows"] == 60
    newer = cli("fit", save("newer.jsonl", [exported[0] | {"draw": DRAW | {"format": 2}}]))
    assert (newer.code, "upgrade answermatch" in newer.err) == (2, True)


def test_a_spreadsheet_with_gaps_and_slips(cli, save):
    lines = [f"What is thing {at}?,honey,a sweet syrup,{label}" for at, label in enumerate(["yes"] * 30 + ["", "7"])]
    outcome = cli("fit", save("labels.csv", "\n".join(["question,gold,output,label", *lines])))
    assert outcome.code == 3
    for part in ("Fitted on 30 rows", "1 more with no label", "'7' is not a label", "give --out FILE"):
        assert part in " ".join(outcome.out.split())


def test_a_field_of_a_structured_row_teaches_nothing(cli, save, lenient):
    fields = {"kind": "fields", "reference": {"food": "honey"}, "response": '{"food": "a sweet syrup"}', "label": 0}
    assert cli("fit", save("labels.jsonl", [fields, *lenient]), "--json").json["fitted_rows"] == 60


@pytest.mark.parametrize(
    ("rows", "flags", "message"),
    [(10, [], "at least 20 rows"), (60, ["--strict"], "nothing to fit")],
)
def test_a_refusal_leaves_the_old_weights(cli, save, lenient, rows, flags, message):
    weights = save("weights.json", "old")
    outcome = cli("fit", save("labels.jsonl", lenient[:rows]), "--out", weights, *flags)
    assert (outcome.code, message in outcome.err, weights.read_text()) == (2, True, "old")


def test_the_labels_are_never_overwritten(cli, save, lenient):
    labels = save("labels.jsonl", lenient)
    assert "would overwrite the input" in cli("fit", labels, "--out", labels).err
