"""The row browser, in Chromium."""

import pytest

from answermatch.report.page import rows as page_rows
from tests.report.page.chromium import chosen, found
from tests.report.page.made_up import MARKUP, sums

pytestmark = pytest.mark.live


def test_filters_combine_and_reset(graded, visit):
    tab = visit(graded(sums(120))[1])
    assert found(tab) == "120 rows"
    tab.select_option("#model", "small")
    assert found(tab) == "60 of 120 rows"
    tab.select_option("#status", "no_answer")
    assert found(tab) == "24 of 120 rows"
    tab.select_option("#state", "refused")
    assert (found(tab), chosen(tab)) == ("12 of 120 rows", "row-7")
    tab.select_option("#rule", "number")
    assert found(tab) == "0 of 120 rows"
    assert "No row fits" in tab.inner_text("#detail")
    tab.click("#reset")
    assert found(tab) == "120 rows"


def test_the_legend_leads_to_its_rows(graded, visit):
    tab = visit(graded(sums(40))[1])
    tab.click(".legend [data-count=cut_off] a")
    assert (found(tab), chosen(tab)) == ("4 of 40 rows", "row-9")


def test_search_wants_every_word_and_takes_no_pattern(graded, visit):
    tab = visit(graded(sums(40))[1])
    for query, count in [
        ("SORRY", 4),
        ("sorry row-17", 1),
        ('"but I can"', 4),
        ('"I but"', 0),
        (r"\frac{1}", 4),
        (".*", 0),
    ]:
        tab.fill("#search", query)
        assert found(tab) == f"{count} of 40 rows", query


def test_keys_and_buttons_move_through_the_pages(graded, visit):
    tab = visit(graded(sums(120))[1])
    tab.click("#later")
    assert (tab.inner_text("#range"), chosen(tab)) == ("51 to 100", "row-50")
    tab.keyboard.press("k")
    assert (tab.inner_text("#range"), chosen(tab)) == ("1 to 50", "row-49")
    tab.keyboard.press("/")
    tab.keyboard.type("jk")
    assert tab.input_value("#search") == "jk"


def test_files_without_a_model_can_be_told_apart(cli, graded, visit, tmp_path):
    rows = [{"id": 1, "reference": "4", "response": "4"}]
    cli("report", graded(rows, name="a")[0], graded(rows * 2, name="b")[0], "--out", tmp_path / "both.html")
    tab = visit(tmp_path / "both.html")
    tab.select_option("#run", "b-verdicts")
    assert found(tab) == "2 of 3 rows"


def test_a_row_shows_its_rule_its_reason_and_the_span(graded, visit, embedded):
    conversation = [
        {"role": "user", "content": "Add them."},
        {"role": "assistant", "content": "😀😀 The answer is 42."},
    ]
    page = graded([{"reference": "41", "response": conversation}])[1]
    verdict = embedded(page)[1][0]["verdict"]
    tab = visit(page)
    assert tab.inner_text("#detail .reason") == verdict["reason"]
    assert verdict["decided_by"] in tab.inner_text("#detail .why .facts")
    assert tab.inner_text("#detail .response") == "😀😀 The answer is 42."
    assert tab.inner_text("#detail .response .read") == "42"


def test_the_span_of_a_huge_response_is_in_view(graded, visit):
    filler = "Let me think about it some more, step {}.\n"
    response = "".join(map(filler.format, range(5000))) + "The answer is 42."
    tab = visit(graded([{"reference": "42", "response": response}])[1])
    box, mark = (tab.locator(part).bounding_box() for part in ("#detail", "#detail .read"))
    assert box["y"] < mark["y"] < box["y"] + box["height"]
    tab.click("#detail .more")
    assert tab.text_content("#detail .response") == response


def test_markup_stays_text(graded, visit):
    row = dict.fromkeys(["id", "model", "question", "reference", "response", MARKUP], MARKUP)
    tab = visit(graded([row, row | {"model": "other"}])[1])
    assert "<script>window.ran = 1</script><!--<script> <img" in tab.inner_text("#detail .response")
    assert MARKUP in tab.inner_text("#panel-leaderboard")
    tab.click("#label-random")
    assert tab.locator("img, b").count() == 0
    assert tab.evaluate("window.ran") is None


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_narrow_window_needs_no_sideways_scrolling(graded, visit, scheme):
    rows = [{"id": "x" * 200, "model": "m" * 200, "reference": "1", "response": "$" + "1+" * 200 + "1$"}, *sums(20)]
    tab = visit(graded(rows)[1], viewport={"width": 340, "height": 700}, color_scheme=scheme)
    assert tab.evaluate("document.documentElement.scrollWidth") == 340
    red = int(tab.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0])
    assert (red < 64) == (scheme == "dark")


def test_fifty_thousand_rows_are_all_there_and_few_are_drawn(cli, graded, visit, tmp_path):
    verdicts = graded(sums(1000))[0]
    verdicts.write_text(verdicts.read_text() * (page_rows.MAX_ROWS // 1000))
    cli("report", verdicts, "--out", tmp_path / "large.html")
    tab = visit(tmp_path / "large.html")
    tab.select_option("#status", "incorrect")
    tab.fill("#search", "row-993")
    assert found(tab) == "50 of 50,000 rows"
    assert tab.locator("#sampled").count() == 0
    assert tab.locator("*").count() < 2000


def test_j_after_choosing_a_filter_moves_the_row_and_not_the_filter(graded, visit):
    tab = visit(graded(sums(30, ["a", "jamba", "kimi"]))[1])
    tab.focus("#model")
    tab.select_option("#model", "a")
    for key, row in [("j", "row-3"), ("j", "row-6"), ("k", "row-3")]:
        tab.keyboard.press(key)
        assert (tab.input_value("#model"), chosen(tab)) == ("a", row)


def is_uncovered(locator):
    """Whether a click on its middle would reach it, with the page as it is scrolled."""
    return locator.evaluate(
        """(node) => {
            const { x, y, width, height } = node.getClientRects()[0];
            return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


@pytest.mark.parametrize(("width", "height"), [(1280, 650), (800, 600)])
def test_in_a_low_window_the_answer_is_in_view(graded, visit, width, height):
    row = {"question": "A long question. " * 200, "reference": "Some working.\n" * 30 + r"$\boxed{42}$", "label": 1}
    responses = [
        "Let me think.\n" * lines + "The answer is 41.\n" + "Done.\n" * after
        for lines, after in [(0, 0), (9, 0), (90, 1)]
    ]
    tab = visit(
        graded([row | {"response": text} for text in responses])[1], viewport={"width": width, "height": height}
    )
    tab.click("nav >> text=Rows")
    for _ in responses:
        assert is_uncovered(tab.locator("#detail .response .read"))
        assert is_uncovered(tab.locator("#detail .reason"))
        tab.keyboard.press("j")


def test_at_800_px_no_table_is_clipped_and_no_name_is_cut(graded, visit):
    models = ["Meta-Llama-3.1-70B-Instruct-Turbo", "Meta-Llama-3.1-8B-Instruct", "NousResearch_Hermes-2-Pro-Mistral-7B"]
    rows = [row | {"id": f"{row['id']}-{row['model']}"} for row in sums(3000, models)]
    tab = visit(graded(rows)[1], viewport={"width": 800, "height": 700})
    clipped = """(all) => all
        .filter((node) => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight + 8)
        .map((node) => node.textContent)"""
    assert tab.locator(".scroll, .item .origin").evaluate_all(clipped) == []
    assert tab.locator(".item .origin").all_inner_texts()[:3] == models
