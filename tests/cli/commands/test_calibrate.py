import pytest

from tests.candidates.pools import PARTIAL


@pytest.fixture
def labelled(save):
    def write(*texts):
        rows = [{"question": f"How many pens, {'x' * n}?", "reference": "42", "candidates": texts} for n in range(20)]
        return save("labelled.jsonl", rows)

    return write


def test_a_frozen_rulebook_is_used_by_select(cli, labelled, tmp_path):
    pools, book = labelled(PARTIAL, PARTIAL, "Answer: 13"), tmp_path / "book.json"
    assert (
        "Construction helps: on 10 held-out questions it won 10 and lost 0"
        in cli("calibrate", pools, "--out", book).out
    )
    assert cli("select", pools, "--construct", "--json").json["final"] == 0
    assert cli("select", pools, "--rulebook", book, "--json").json["final"] == 1
    assert "checked with the selector majority" in cli("select", pools, "--rulebook", book, "--selector", "first").err
    assert "checked with a cap of 8" in cli("select", pools, "--rulebook", book, "--cap", 2).err


def test_a_rulebook_that_does_not_help_says_so_when_made_and_when_used(cli, labelled, tmp_path):
    pools, book = labelled("Answer: 42"), tmp_path / "book.json"
    assert cli("calibrate", pools, "--out", book, "--json").json["helps"] is False
    assert "leaves every pool alone" in cli("construct", pools, "--rulebook", book).err


def test_without_references_no_rulebook_is_written(cli, save, tmp_path):
    outcome = cli("calibrate", save("in.jsonl", [{"candidates": ["4"]}] * 20), "--out", tmp_path / "book.json")
    assert (outcome.code, list(tmp_path.glob("book*"))) == (2, [])
    assert "the row has no reference" in outcome.err
