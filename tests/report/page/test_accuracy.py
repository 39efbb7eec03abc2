"""The accuracy panel follows the filters and the labels, in Chromium. Its figures must be those of `grade`."""

import pytest

from answermatch.report.page import rows as page_rows
from answermatch.report.terminal import percent, percent_range
from tests.report.page.chromium import label, ready
from tests.report.page.made_up import sampled, sums

pytestmark = pytest.mark.live


def check(tab, figures, has_interval=True):
    figure, words = ready(tab).inner_text("#accuracy-figure"), tab.inner_text("#accuracy-words")
    bounds, accuracy = percent_range(figures["accuracy_range"]), percent(figures["accuracy"])
    if figures["largely_guessed"]:
        assert figure == bounds and f"best guess is {accuracy}" in words
    else:
        assert figure == accuracy
        assert (bounds in words) == bool(figures["statuses"]["undecided"])
        assert (f"interval {percent_range(figures['interval'])}" in words) == has_interval
    for status in ("correct", "undecided", "incorrect", "no_answer"):
        assert tab.inner_text(f".legend [data-count={status}]") == str(figures["statuses"][status])


@pytest.mark.parametrize("rows", [sampled(), [row | {"topic": ["even", "odd"][row["item"] % 2]} for row in sums(64)]])
def test_the_panel_follows_the_filters(cli, graded, save, visit, rows):
    summary = cli("grade", save("rows.jsonl", rows), "--by", "topic", "--json").json
    tab = visit(graded(rows, "--by", "topic")[1])
    for model, figures in summary["models"].items():
        tab.select_option("#model", model)
        for name, own in [*figures["slices"].items(), ("", figures)]:
            tab.select_option("#slice", name)
            check(tab, own)
    assert "Only the rows with model: small" in tab.inner_text("#scope")
    tab.select_option("#status", "incorrect")
    check(tab, summary["models"]["small"])
    tab.click("#scope a")
    check(tab, summary, has_interval=False)
    assert not tab.is_visible("#scope")


@pytest.mark.parametrize("limit", [1000, 60])
def test_labels_count_at_once_and_as_they_do_on_the_command_line(cli, graded, save, visit, export, monkeypatch, limit):
    monkeypatch.setattr(page_rows, "MAX_ROWS", limit)
    rows = sums(100, ["only"])
    rows += [rows[5]] * 4 if limit > 100 else []  # one label is for all five
    tab = visit(graded(rows)[1])
    before = tab.inner_text("#accuracy-figure")
    flags = []
    for queue, keys in [("undecided", "mnm"), ("random", "mnnmnmnnmmnn")]:
        label(tab, queue, keys)
        flags += ["--labels", export(tab)]
        figures = cli("grade", save("rows.jsonl", rows), *flags, "--json").json
        so_far = tab.inner_text("#so-far")
        assert percent_range(figures["accuracy_range"]) in so_far if queue == "undecided" else so_far == ""
        tab.keyboard.press("Escape")
        check(tab, figures, has_interval=limit > 100)
        assert f"decide {figures['sections']['labels']['rows']} rows" in tab.inner_text("#scope")
    assert tab.inner_text("#accuracy-figure") != before
    assert tab.is_visible("#panel-attempts .stale")
    for queue in ("undecided", "random"):
        tab.once("dialog", lambda dialog: dialog.accept())
        tab.click(f"#clear-{queue}")
    assert (tab.inner_text("#accuracy-figure"), tab.is_visible("#panel-attempts .stale")) == (before, False)


def test_a_labelled_row_says_what_the_grader_had(graded, visit):
    tab = visit(graded(sums(10))[1])
    label(tab, "undecided", ["n", "Escape"])
    tab.select_option("#status", "incorrect")
    tab.click(".item:has-text('row-5')")
    assert tab.inner_text("#detail .reason").startswith("labelled here as no match; the grader had undecided: ")
