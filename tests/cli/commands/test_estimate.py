import random

import pytest

from answermatch.files.labels import Population, draw_key
from answermatch.records import Verdict


@pytest.fixture
def run(save):
    """Verdicts that accept 30% of the wrong answers, and labels for 200 of them as the page exports them."""
    chance, population = random.Random(0), Population()
    rows, truth = [], []
    for number in range(2000):
        truth.append(number % 10 < (7 if number % 2 else 3))
        score = float(truth[-1] or chance.random() < 0.3)
        verdict = {"status": "correct" if score else "incorrect", "score": score, "decided_by": "", "reason": ""}
        rows.append({"id": number, "model": "large" if number % 2 else "small", "verdict": verdict})
        population.add(rows[-1], Verdict(**verdict))
    draw = {"format": 1, "method": "random", "verdicts": population.fingerprint, "population": 2000, "seed": 1}
    drawn = sorted(range(1, 2001), key=lambda row: draw_key(1, row))[:200]
    labels = [
        rows[row - 1] | {"label": int(truth[row - 1]), "draw": draw | {"row": row, "position": position}}
        for position, row in enumerate(drawn, 1)
    ]
    return save("v.jsonl", rows), labels


def test_a_lenient_grader_is_corrected(cli, save, run):
    arguments = ["estimate", run[0], "--labels", save("labels.jsonl", run[1]), "--width", 0.08]
    result = cli(*arguments, "--json").json
    assert result["interval"][0] < 0.5 < result["interval"][1] < result["graded_accuracy"]
    for name, truth in (("large", 0.6), ("small", 0.4)):
        assert result["models"][name]["interval"][0] < truth < result["models"][name]["interval"][1]
    out = cli(*arguments).out
    assert f"Corrected accuracy {result['accuracy']:.1%}" in out and f"label about {result['more_labels']} more" in out


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda rows: [row | {"draw": None} for row in rows], "drawn at random"),
        (lambda rows: [row | {"draw": row["draw"] | {"method": "undecided"}} for row in rows], "not at random"),
        (lambda rows: [row for row in rows if row["label"]], "rows left out"),
        (lambda rows: [row | {"draw": row["draw"] | {"verdicts": "v0"}} for row in rows], "other verdicts"),
        (lambda rows: [], "no rows"),
    ],
)
def test_labels_that_are_not_a_random_sample_are_refused(cli, save, run, change, words):
    outcome = cli("estimate", run[0], "--labels", save("labels.jsonl", change(run[1])))
    assert (outcome.code, outcome.out) == (2, "") and words in outcome.err


def test_one_label_is_explained(cli, save, run):
    out = cli("estimate", run[0], "--labels", save("labels.jsonl", run[1][:1])).out
    assert "All labels are equal" in out and "no row from 1 model" in out and "nan" not in out.lower()


def test_a_width_in_points_is_refused(cli, run):
    outcome = cli("estimate", run[0], "--labels", run[0], "--width", 5)
    assert outcome.code == 2 and "0.05" in outcome.err
