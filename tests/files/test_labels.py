import json
from pathlib import Path

import pytest

from answermatch.errors import InputError
from answermatch.files.labels import LABEL_COLUMNS, Population, draw_key, random_sample, read_labels
from answermatch.files.reader import Reader
from answermatch.files.verdicts import VERDICT_COLUMNS, read_verdicts
from answermatch.files.writer import open_writer

SAMPLES = Path(__file__).parent / "samples"
LABELS, VERDICTS = SAMPLES / "labels-v1.jsonl", SAMPLES / "labels-v1-verdicts.jsonl"


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def population_of(path):
    population = Population()
    for graded in read_verdicts(Reader([path], VERDICT_COLUMNS)):
        population.add(graded.row.fields, graded.verdict)
    return population


def sample_of(labels, verdicts=VERDICTS):
    return random_sample(read_labels(Reader([labels], LABEL_COLUMNS)), population_of(verdicts))


def with_draw(row, **changes):
    return row | {"draw": row["draw"] | changes}


def test_version_1_opens_as_a_random_sample_of_its_verdicts():
    sample = sample_of(LABELS)
    assert [labelled.label for labelled in sample] == [row["label"] for row in lines(LABELS)]
    assert [labelled.draw.row for labelled in sample] == sorted(range(1, 11), key=lambda row: draw_key(0, row))[:4]


def test_a_row_exported_twice_counts_once_with_its_last_label(save):
    rows = lines(LABELS)
    sample = sample_of(save("labels.jsonl", [*rows[::-1], rows[0] | {"label": 1 - rows[0]["label"]}]))
    assert [labelled.draw.position for labelled in sample] == [1, 2, 3, 4]
    assert sample[0].label != rows[0]["label"]


def test_labels_and_verdicts_survive_csv(tmp_path):
    for source in (LABELS, VERDICTS):
        with open_writer(tmp_path / f"{source.stem}.csv") as writer:
            for row in lines(source):
                writer.write(row)
    assert len(sample_of(tmp_path / f"{LABELS.stem}.csv", tmp_path / f"{VERDICTS.stem}.csv")) == 4


def test_the_order_of_verdicts_and_their_errors_do_not_matter(save):
    error = {"verdict": {"status": "error", "score": None}}
    assert len(sample_of(LABELS, save("verdicts.jsonl", [error, *lines(VERDICTS)[::-1]]))) == 4


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda row: row | {"draw": None}, "line 2: nothing shows that this row was drawn at random"),
        (lambda row: with_draw(row, method="undecided"), "line 2: this row was chosen for being undecided"),
        (lambda row: with_draw(row, verdicts="v0"), "line 2: this row was drawn from other verdicts"),
        (lambda row: with_draw(row, seed=1), "2 draws with different seeds"),
        (lambda row: with_draw(row, position=9), "row 2 of the draw has no label"),
        (lambda row: with_draw(row, position=0), "line 2: the record of the draw is damaged"),
        (lambda row: with_draw(row, format=2), "label format 2 is newer"),
        (lambda row: row | {"verdict": None}, "line 2: the row has lost its verdict"),
        (lambda row: row | {"label": "maybe"}, "line 2: the label must be 1"),
        (lambda row: row | {"label": None}, "line 2: the label must be 1"),
    ],
)
def test_what_is_not_a_whole_random_sample_is_refused(save, change, message):
    rows = lines(LABELS)
    rows[1] = change(rows[1])
    with pytest.raises(InputError, match=message):
        sample_of(save("labels.jsonl", rows))


def test_a_changed_verdict_changes_the_population(save):
    rows = lines(VERDICTS)
    rows[0]["verdict"] |= {"status": "incorrect", "score": 0.0}
    with pytest.raises(InputError, match="drawn from other verdicts"):
        sample_of(LABELS, save("verdicts.jsonl", rows))
