"""A verdict explains itself, and a question shows all its responses, in Chromium."""

import pytest

from tests.report.page.chromium import chosen, found
from tests.report.page.made_up import sampled

pytestmark = pytest.mark.live


def table(tab):
    return [line.locator("th, td").all_inner_texts() for line in tab.locator("#detail .parts tbody tr").all()]


@pytest.mark.parametrize(
    ("reference", "answer", "marked"),
    [
        ("12.5 kg", "12.8 kg", ["12.5", "12.8"]),
        (r"\frac{x+1}{3}", r"\frac{x-1}{3}", ["+", "−"]),
        ("0.5", "1/2", []),
    ],
)
def test_the_difference_from_the_reference_is_marked(graded, visit, reference, answer, marked):
    tab = visit(graded([{"reference": reference, "response": rf"So $\boxed{{{answer}}}$"}])[1])
    assert tab.locator("#detail .differs").all_text_contents() == marked


def test_the_parts_of_an_answer_stand_beside_the_references(graded, visit):
    row = {"reference": "(a) 12 m; (b) 3 s; (c) 5 kg", "response": "Answer: (a) 1200 cm; (b) 4 s; (c) 5 kg"}
    tab = visit(graded([row])[1])
    assert table(tab) == [
        ["(a)", "12 m", "1200 cm", "same"],
        ["(b)", "3 s", "4 s", "differs"],
        ["(c)", "5 kg", "5 kg", "same"],
    ]
    assert tab.locator("#detail .differs").all_text_contents() == ["3", "4"]


def test_the_fields_that_differ_stand_beside_the_references(graded, visit):
    row = {"reference": {"city": "New York", "n": 1, "ok": True}, "response": '{"city": "New Delhi", "ok": true}'}
    tab = visit(graded([row], "--kind", "fields")[1])
    assert table(tab) == [["city", '"New York"', '"New Delhi"', "another value"], ["n", "1", "none", "missing"]]
    assert tab.locator("#detail .differs").all_text_contents() == ["York", "Delhi"]


def test_details_of_a_users_own_matcher_are_only_listed(cli, save, tmp_path, visit):
    verdict = {"status": "incorrect", "score": 0, "details": {"tests": 3, "parts": ["a"], "differences": "many"}}
    rows = save("verdicts.jsonl", [{"reference": "1", "response": "2", "verdict": verdict}])
    cli("report", rows, "--out", tmp_path / "page.html")
    tab = visit(tmp_path / "page.html")
    assert (table(tab), tab.locator("#detail dd").all_text_contents()) == ([], ["3", '["a"]', "many"])


def test_labels_of_yes_and_no_stand_beside_the_verdict_and_filter(graded, visit):
    tab = visit(graded([{"id": said, "reference": "1", "response": "1", "label": said} for said in ("yes", "No")])[1])
    assert tab.locator("#detail h3 .chip").all_inner_texts() == ["correct", "label: match"]
    tab.select_option("#differs", "differs from the label")
    assert (found(tab), chosen(tab)) == ("1 of 2 rows", "No")
    assert tab.locator("#detail h3 .chip").all_inner_texts() == ["correct", "label: no match"]


def test_the_matches_of_a_search_are_marked_wherever_they_are(graded, visit):
    response = "First, a **blue** whale.\n" + "More.\n" * 9000 + r"With $\gamma = 2$, the answer is 42."
    row = {"question": "Which Whale?", "reference": "42", "response": response, "note": "whaleboat"}
    tab = visit(graded([row])[1], view="#q=whale")
    assert tab.locator("#detail .hit:visible").all_text_contents() == ["Whale", "whale", "whale"]
    tab.fill("#search", r'\gamma "is 42"')
    found(tab)
    assert tab.locator("#detail .response .hit").all_text_contents() == ["γ=2", "is ", "42"]


def test_all_the_responses_to_a_question_stand_side_by_side(graded, visit):
    page = graded(sampled())[1]
    tab = visit(page, view="#row=10")
    assert tab.inner_text("#responses") == "All 8 responses"
    tab.keyboard.press("a")
    names = [f"{model} · sample {sample}" for model in ("large", "small") for sample in range(4)]
    assert tab.locator(".card .name").all_inner_texts() == [names.pop(1), *names]
    assert "5 of 8 responses count as right" in tab.inner_text("#detail h3")
    assert tab.locator(".tally").all_text_contents() == ["5 gave102", "3 gave103"]
    first, second = (card.bounding_box() for card in tab.locator(".card").all()[:2])
    assert first["y"] == second["y"] and first["x"] < second["x"]
    tab.click(".card >> text=small · sample 3")
    assert (chosen(tab), tab.locator(".card").count()) == ("Row 52", 0)
    tab.go_back()
    assert tab.locator(".card").count() == 8


def test_rows_that_share_only_an_id_or_an_instruction_are_not_one_question(graded, visit):
    rows = [{"id": 1, "question": "Name the animal.", "reference": name, "response": name} for name in ("cat", "dog")]
    assert visit(graded(rows)[1]).locator("#responses").count() == 0


def test_many_samples_come_a_few_at_a_time(graded, visit):
    rows = [{"id": 1, "reference": "1", "response": f"It is {number}."} for number in range(30)]
    tab = visit(graded(rows)[1], view="#show=question")
    assert tab.locator(".card").count() == 24
    tab.click("text=Show more (6 left)")
    assert tab.locator(".card").count() == 30
