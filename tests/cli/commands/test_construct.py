import json
from pathlib import Path

import pytest

from answermatch.candidates.selectors import WITHOUT_MODEL

FIRST_FORMAT = Path(__file__).parents[2] / "candidates" / "samples" / "constructed-v1.jsonl"


@pytest.fixture
def written(cli, tmp_path):
    def run(*arguments, name="out.jsonl"):
        cli(*arguments, "--out", tmp_path / name)
        return [json.loads(line) for line in (tmp_path / name).read_text("utf-8").splitlines()]

    return run


def test_the_summary_counts_each_defect_before_and_after(cli, examples):
    summary = cli("construct", examples / "pools.jsonl", "--json").json
    assert (summary["given"]["mode_mismatch"], summary["constructed"].get("mode_mismatch")) == (3, None)
    assert sum(summary["routes"].values()) == 12
    assert "well formed 20 27" in " ".join(cli("construct", examples / "pools.jsonl").out.split())


def test_a_row_keeps_its_fields_and_explains_its_candidates(written, save):
    row = {"topic": "pens", "responses": ["Answer: 1", "Answer: 2", "Answer: 2", "So we get the"], "kind": "number"}
    [built] = written("construct", save("in.jsonl", [row]))
    assert (built["topic"], built["votes"], "responses" in built) == ("pens", [1, 2, 1], False)
    assert built["construction"]["origins"] == [0, 1, 3]
    assert [each["defect"] for each in built["construction"]["diagnostics"]] == [None, None, None, "fragment"]


def test_no_constructed_pool_depends_on_the_references(written, examples, save):
    rows = [json.loads(line) for line in (examples / "pools.jsonl").read_text("utf-8").splitlines()]
    references = [row.pop("reference") for row in rows]
    expected = written("construct", save("in.jsonl", rows))
    for order in (references, references[::-1]):
        labelled = [row | {"reference": reference} for row, reference in zip(rows, order, strict=True)]
        built = written("construct", save("in.jsonl", labelled))
        assert [row.pop("reference") for row in built] == order
        assert built == expected


@pytest.mark.parametrize("name", ["built.jsonl", "built.csv"])
@pytest.mark.parametrize("selector", WITHOUT_MODEL)
def test_selecting_from_the_file_equals_selecting_with_construct(cli, written, examples, selector, name, tmp_path):
    cli("construct", examples / "pools.jsonl", "--cap", 2, "--workers", 2, "--out", tmp_path / name)
    later = written("select", tmp_path / name, "--selector", selector)
    at_once = written("select", examples / "pools.jsonl", "--construct", "--cap", 2, "--selector", selector)
    assert [row["pick"] | {"index": 0} for row in later] == [row["pick"] | {"index": 0} for row in at_once]


def test_a_bad_row_stays_in_its_place(written, save):
    rows = written("construct", save("in.jsonl", [{"candidates": []}, {"candidates": ["4"]}]))
    assert "the pool is empty" in rows[0]["construction"]["error"]
    assert rows[1]["candidates"] == ["Final answer: 4"]


def test_the_first_format_stays_readable_and_a_newer_one_is_refused(cli, written, save):
    assert written("select", FIRST_FORMAT, "--selector", "weighted")[0]["pick"]["votes"] == 3
    newer = save("in.jsonl", FIRST_FORMAT.read_text().replace('"format":1', '"format":2'))
    assert "upgrade answermatch" in cli("select", newer).err
