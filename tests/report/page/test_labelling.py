"""Labelling and export, in Chromium."""

import json

import pytest

from answermatch.report.page import rows as page_rows
from tests.report.page.chromium import label, ready
from tests.report.page.made_up import MARKUP, panels, sums

pytestmark = pytest.mark.live


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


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


def test_a_removed_label_costs_no_other_and_the_gap_is_named(cli, graded, visit, export):
    verdicts, page = graded(sums(40))
    tab = visit(page)
    label(tab, "random", "m" * 20 + "k" * 18 + "u")
    assert tab.inner_text("#progress") == "Row 3 of 40 · 19 labelled"
    assert "Row 3 of the draw has no label" in tab.inner_text("#notice")
    labels = export(tab)
    assert [row["draw"]["position"] for row in lines(labels)] == [1, 2, *range(4, 21)]
    assert "row 3 of the draw has no label" in cli("estimate", verdicts, "--labels", labels).err
    tab.keyboard.press("n")
    assert (tab.inner_text("#progress"), tab.is_visible("#notice")) == ("Row 21 of 40 · 20 labelled", False)
    assert cli("estimate", verdicts, "--labels", export(tab), "--json").json["labels"] == 20


def test_u_takes_back_the_labels_that_were_just_given(graded, visit, export):
    tab = visit(graded(sums(20))[1])
    label(tab, "random", "nmmu")
    assert tab.inner_text("#progress") == "Row 3 of 20 · 2 labelled"
    tab.keyboard.type("kkmu")
    assert [row["label"] for row in lines(export(tab))] == [0, 1]
    tab.reload()
    ready(tab).click("#undo")
    assert tab.inner_text("#progress") == "Row 2 of 20 · 1 labelled"


def test_a_double_click_labels_one_row(graded, visit):
    tab = visit(graded(sums(20))[1])
    label(tab, "random", "")
    tab.dblclick("#match")
    assert tab.inner_text("#progress") == "Row 2 of 20 · 1 labelled"


@pytest.mark.parametrize("is_told", [True, False])
def test_a_second_tab_overwrites_no_label(graded, visit, export, is_told):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation());"
    first = visit(graded(sums(20))[1], "" if is_told else deaf)
    second = first.context.new_page()
    second.goto(first.url)
    label(ready(second), "random", "")
    label(first, "random", "mmm")
    second.wait_for_function("() => Object.values(localStorage).some((text) => text.split(':').length === 4)")
    if not is_told:
        second.keyboard.press("n")
    second.locator("#progress", has_text="Row 4 of 20 · 3 labelled").wait_for()
    assert "Another tab" in second.inner_text("#notice")
    second.keyboard.press("n")
    assert [row["label"] for row in lines(export(second))] == [1, 1, 1, 0]


def test_labels_that_the_first_release_stored_are_still_there(cli, request, tmp_path, visit):
    cli("report", request.config.rootpath / "tests/release/0.1.0/verdicts.jsonl", "--out", tmp_path / "page.html")
    stored = """if (location.protocol === "file:")
        localStorage.setItem("answermatch-labels:1:838f276115b1c2611e3c5c74:random", '{"3":1}');"""
    assert visit(tmp_path / "page.html", stored).inner_text("#count-random") == "1 labelled"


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
