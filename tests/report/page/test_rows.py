import pytest

import answermatch as am
from answermatch.files.labels import draw_key
from answermatch.report.page import rows as page_rows
from tests.report.page.made_up import MARKUP, panels, pools, questions_with_a_leak, sums


def test_markup_cannot_leave_the_embedded_data_or_the_panels(graded, embedded):
    row = dict.fromkeys(["id", "model", "question", "reference", "response", MARKUP], MARKUP)
    page = graded([row, row | {"model": "other"}])[1]
    text = page.read_text()
    assert (text.count("<script"), text.count("</script"), text.count("<img src=x"), text.count("<!--")) == (3, 3, 0, 0)
    assert embedded(page)[1][0]["fields"] == row
    assert MARKUP in panels(page)["Leaderboard"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_ROWS", 25), ("MAX_BYTES", 10_000)])
def test_past_a_limit_the_page_keeps_the_start_of_the_draw_and_says_so(graded, embedded, monkeypatch, limit, value):
    monkeypatch.setattr(page_rows, limit, value)
    page = graded(sums(200))[1]
    about, rows = embedded(page)
    assert 15 < len(rows) < 35
    assert about["draw"] == sorted(range(1, 201), key=lambda number: draw_key(0, number))[: len(rows)]
    assert [row["number"] for row in rows] == sorted(about["draw"])
    assert f"a random sample of {len(rows)} of the 200 rows" in panels(page)["Rows"]
    assert "of 200 rows" in panels(page)["Accuracy"]


def test_errors_are_shown_but_never_drawn(graded, embedded):
    about, rows = embedded(graded('{"reference": "1", "response": "1"}\n{broken\n')[1])
    assert [row["verdict"]["status"] for row in rows] == ["correct", "error"]
    assert (about["draw"], about["graded"]) == ([1], 1)


def test_values_that_are_not_text_are_made_readable(graded, embedded):
    row = {
        "prompt": [{"role": "user", "content": "Which?"}],
        "gold": ["Mars", 4],
        "output": [{"role": "assistant", "content": "😀 \\boxed{4}"}],
    }
    (record,) = embedded(graded([row])[1])[1]
    assert record["shown"] == {"question": "Which?", "response": "😀 \\boxed{4}"}
    assert record["references"] == ["Mars", "4"]
    assert record["span"] == [10, 11]
    assert set(record["fields"]) == {"question", "reference", "response"}


def test_rows_that_a_label_or_a_log_judged_otherwise_are_marked(graded, embedded):
    right = {"reference": "1", "response": "1"}
    others = [{"label": 0}, {"label": 1}, {"label": None}, *({"logged": {"tool": "t", "score": s}} for s in (0, 1))]
    about, rows = embedded(graded([right | other for other in others])[1])
    assert about["index"]["differs"] == [["differs from t", [3]], ["differs from the label", [0]]]
    assert [row.get("opinions") for row in rows] == [
        [["label", False]],
        [["label", True]],
        None,
        [["t", False]],
        [["t", True]],
    ]


def test_a_saved_summary_of_other_rows_links_to_none_that_it_did_not_count(cli, graded, save, tmp_path, unlinked):
    saved = save("saved.json", cli("grade", save("other.jsonl", sums(100)), "--json").out)
    cli("report", graded(sums(20))[0], "--summary", saved, "--out", tmp_path / "page.html")
    accuracy = (tmp_path / "page.html").read_text().partition('id="panel-accuracy"')[2].partition("</section>")[0]
    assert "of 100 rows" in accuracy
    assert "<a " not in accuracy and 'id="live"' not in accuracy
    unlinked.clear()


@pytest.mark.parametrize(
    ("function", "rows", "count"),
    [("convert", questions_with_a_leak(), 60), ("select", pools(), 5), ("lint", sums(10), 0)],
)
def test_a_result_in_python_puts_its_rows_on_its_page(tmp_path, function, rows, count):
    getattr(am, function)(rows).report(tmp_path / "page.html")
    text = (tmp_path / "page.html").read_text()
    assert (text.count('"number":'), "data-rows=" in text) == (count, count > 0)


def test_labels_that_the_first_release_exported_decide_their_rows(cli, embedded, request, tmp_path):
    samples, page = request.config.rootpath / "tests/files/samples", tmp_path / "page.html"
    cli("report", samples / "labels-v1-verdicts.jsonl", "--labels", samples / "labels-v1.jsonl", "--out", page)
    assert sum(row["verdict"]["decided_by"] == "label" for row in embedded(page)[1]) == 4
    assert "--labels decided 4 rows" in panels(page)["Accuracy"]
