"""Labelling and export, in Chromium."""

import json

import pytest

from answermatch.report.page import rows as page_rows
from tests.report.page.made_up import MARKUP, panels, sums

pytestmark = pytest.mark.live


@pytest.fixture
def export(tmp_path):
    def download(tab):
        with tab.expect_download() as started:
            tab.keyboard.press("e")
        path = tmp_path / started.value.suggested_filename
        started.value.save_as(path)
        return path

    return download


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def label(tab, queue, keys):
    tab.click(f"#label-{queue}")
    for key in keys:
        tab.keyboard.press(key)


def test_a_random_sample_reaches_estimate_and_agree(cli, graded, visit, export, tmp_path):
    verdicts, page = graded([*sums(200), {"response": "a row with no reference"}])
    tab = visit(page)
    label(tab, "random", "mmn" * 10)
    labels = export(tab)
    assert [row["label"] for row in lines(labels)] == [1, 1, 0] * 10

    estimate = cli("estimate", verdicts, "--labels", labels, "--json", "--report", tmp_path / "estimate.html")
    assert (estimate.json["labels"], estimate.json["rows"]) == (30, 200)
    assert f"Corrected {estimate.json['accuracy']:.1%}" in panels(tmp_path / "estimate.html")["Corrected accuracy"]
    agreed = sum(row["label"] == (row["verdict"]["score"] >= 0.5) for row in lines(labels))
    assert cli("agree", labels, "--json").json["matchers"][0]["accuracy"] == pytest.approx(agreed / 30)


def test_a_sampled_page_still_gives_a_sample_of_every_row(cli, graded, visit, export, monkeypatch):
    monkeypatch.setattr(page_rows, "MAX_ROWS", 30)
    verdicts, page = graded(sums(200))
    tab = visit(page)
    assert "30 of the 200 rows" in tab.inner_text("#sampled")
    label(tab, "random", "mn" * 16)
    assert cli("estimate", verdicts, "--labels", export(tab), "--json").json["labels"] == 30


def test_the_random_sample_hides_the_verdict(graded, visit):
    tab = visit(graded([{"model": "famous", "label": "earlier", "reference": "4", "response": "The answer is 5."}])[1])
    label(tab, "random", "")
    assert tab.inner_text("#labelling-row").split() == ["Reference", "4", "Response", "The", "answer", "is", "5."]
    assert tab.locator("#labelling .read").count() == 0
    assert tab.locator("#labelling").bounding_box() == {"x": 0, "y": 0, **tab.viewport_size}


def test_no_row_of_the_random_sample_can_be_skipped(graded, visit, export):
    tab = visit(graded(sums(20))[1])
    label(tab, "random", "mjjj")
    assert tab.inner_text("#progress") == "Row 2 of 20 · 1 labelled"
    for key in "nmkku":
        tab.keyboard.press(key)
    assert [row["draw"]["position"] for row in lines(export(tab))] == [1]
    tab.keyboard.press("m")
    assert [row["label"] for row in lines(export(tab))] == [1, 1, 1]


def test_a_held_key_labels_one_row(graded, visit):
    tab = visit(graded(sums(20))[1])
    label(tab, "random", "")
    for _ in range(5):
        tab.keyboard.down("m")
    assert tab.inner_text("#progress").endswith(" 1 labelled")


def test_undecided_rows_can_be_skipped_and_are_refused_by_estimate(cli, graded, visit, export):
    verdicts, page = graded(sums(40))
    tab = visit(page)
    label(tab, "undecided", "mjn")
    labels = export(tab)
    assert [(row["id"], row["label"]) for row in lines(labels)] == [("row-5", 1), ("row-25", 0)]
    refusal = cli("estimate", verdicts, "--labels", labels)
    assert refusal.code == 2
    assert "not at random" in refusal.err


def test_labels_survive_a_reload_and_a_new_grading_but_not_other_rows(graded, visit):
    tab = visit(graded(sums(20))[1])
    label(tab, "random", "mnm")
    for rows, flags, expected in [(None, [], 3), (sums(20), ["--strict"], 3), (sums(20)[::-1], [], 0)]:
        if rows:
            graded(rows, *flags)
        tab.reload()
        tab.locator("body.ready").wait_for()
        assert tab.inner_text("#count-random") == f"{expected} labelled"


def test_clearing_asks_first(graded, visit):
    tab = visit(graded(sums(20))[1])
    label(tab, "random", ["m", "Escape"])
    for reply, expected in [("dismiss", "1 labelled"), ("accept", "0 labelled")]:
        tab.once("dialog", lambda dialog, reply=reply: getattr(dialog, reply)())
        tab.click("#clear-random")
        assert tab.inner_text("#count-random") == expected


def test_without_storage_the_page_says_so_and_still_exports(graded, visit, export):
    tab = visit(graded(sums(20))[1], "Storage.prototype.setItem = () => { throw new Error('full'); };")
    label(tab, "random", "mn")
    assert tab.is_visible("#unsaved")
    assert [row["label"] for row in lines(export(tab))] == [1, 0]


def test_the_export_changes_no_value(graded, visit, export):
    row = '{"id": 12345678901234567890123, "gold": 0.50, "label": 0, "tags": ["a"], "output": %s}\n'
    tab = visit(graded(row % json.dumps(MARKUP + "\ud800\u2028"))[1])
    label(tab, "random", "m")
    text = export(tab).read_text()
    assert '"id":12345678901234567890123' in text
    assert '"reference":0.50' in text
    exported = json.loads(text)
    assert exported["response"] == MARKUP + "\ud800\u2028"
    assert (exported["label"], exported["input_label"], exported["tags"]) == (1, 0, ["a"])
