"""Every linked figure opens as many rows as it says, in Chromium."""

import json

import pytest

from answermatch.report.page import rows as page_rows
from tests.report.page.chromium import chosen, found, label
from tests.report.page.made_up import MARKUP, pools, questions_with_a_leak, sampled, sums, with_test_results
from tests.support.server import StandInServer

pytestmark = pytest.mark.live

FOLLOW_ALL = """async () => {
    const settled = async () => {
        while (document.querySelector("#browser[aria-busy=true]")) await new Promise((done) => setTimeout(done));
    };
    const [start, seen] = [location.hash, []];
    // So many steps in a second would be refused.
    history.pushState = history.replaceState = () => {};
    const follow = async (link) => {
        link.click();
        await settled();
        const opened = document.getElementById("found").textContent;
        seen.push([link.getAttribute("href"), link.textContent, +link.dataset.rows, opened]);
    };
    const back = document.body.appendChild(Object.assign(document.createElement("a"), { href: start || "#" }));
    // Copies, since the accuracy panel is drawn anew for each view.
    const links = [...document.querySelectorAll("a[data-rows]")].map((link) => link.cloneNode(true));
    for (const link of links) await follow(document.body.appendChild(link)).then(() => link.remove());
    back.click();
    await settled();
    delete history.pushState, delete history.replaceState;
    return seen;
}"""


def number(text):
    first = text.split()[0].replace(",", "")
    return int(first) if first.isdigit() else None


def follow_all(tab, is_sampled=False):
    """The facets that the page's links use."""
    seen = tab.evaluate(FOLLOW_ALL)
    for address, text, promised, opened in seen:
        assert number(opened) == promised > 0, address
        if not is_sampled and not address.startswith("#id="):
            assert number(text) in (None, promised), address
    return {part.partition("=")[0] for address, *_ in seen for part in address[1:].split("&")}


CALL = [{"name": "add", "arguments": {"a": 1}}]
CALLS = [
    {"reference": reference, "response": text, "model": model}
    for model in "mn"
    for reference in (CALL, [])
    for text in ["add(a=1)", "add(a=2)", "subtract(a=1)", "I would rather not.", "add(a=3)" if model == "m" else ""]
]
FIELDS = [
    {"task": task, "reference": {"city": "Oslo", "n": 1}, "response": text}
    for task, text in [("a", '{"city": "Oslo", "n": 1}'), ("a", "{'city': 'Rome', 'n': 1}"), ("b", '{"city": "Oslo"}')]
]
CODE = [{"reference": "def f(x):\n    return x", "response": f"def {name}(x):\n    return x + 1"} for name in "fg"]
ODD_NAMES = [
    row | {"model": f"{MARKUP}\ud800 #&= {row['model']}", "topic": "a+b %20"[row["item"] % 3 :]} for row in sums(20)
]
JUDGED = [
    {"label": a, "judge": b, "reference": "1", "response": "2"} for a, b in [(1, 1), (1, 0), (0, 1), (0, 0.9), (0, 0)]
]


@pytest.mark.parametrize(
    ("rows", "command", "facets"),
    [
        ([*sums(60), {"model": "small", "response": "1"}], "grade", "status state credit graded model pair"),
        (sampled(), "grade --by topic", "slice samples confidence pair show"),
        (ODD_NAMES, "grade --by topic", "model slice pair"),
        (CALLS, "grade --kind tool_calls", "passed lost_at call"),
        (FIELDS, "grade --kind fields", "fields wrong_field task problem json"),
        (CODE, "grade --kind code", "failed divergence"),
        (with_test_results(), "report", "tests"),
        (pools(), "select --selector majority --construct", "lost base_lost pool base_pool status right_after"),
        (questions_with_a_leak(), "audit", "applies shortcut_right id"),
        (questions_with_a_leak(), "convert", "dropped_for status"),
        (JUDGED, "agree --columns label judge", "false_accept false_reject"),
    ],
)
def test_each_figure_opens_its_rows(cli, save, visit, tmp_path, rows, command, facets):
    (name, *flags), page = command.split(), tmp_path / "page.html"
    result = cli(name, save("rows.jsonl", rows), "--out" if name == "report" else "--report", page, *flags)
    assert result.code in (0, 3) and "unknown form" not in result.err, result.err
    assert follow_all(visit(page)) >= set(facets.split())


@pytest.mark.parametrize("flags", [["--by", "topic"], ["--merge", "--across", "topic"]])
def test_the_figures_of_several_runs_and_slices(cli, graded, visit, tmp_path, flags):
    first, second = graded(sampled(), name="a")[0], graded(sampled(["small", "large"]), name="b")[0]
    cli("compare", first, second, "--report", tmp_path / "page.html", *flags)
    assert follow_all(visit(tmp_path / "page.html")) >= {"system", "run"}


def test_the_figures_of_a_regraded_log(cli, examples, tmp_path, visit):
    cli("grade", examples / "logs", "--report", tmp_path / "page.html")
    assert follow_all(visit(tmp_path / "page.html")) >= {"differs", "gained_on"}


def test_the_figures_of_protocols(cli, save, tmp_path, visit):
    questions = save("questions.jsonl", questions_with_a_leak()[::2])
    with StandInServer(lambda body: "The answer is A") as server:
        model = ["--model", server.url, "--model-name", "m", "--no-cache"]
        cli("run", questions, "--limit", 6, *model, "--report", tmp_path / "page.html")
    assert follow_all(visit(tmp_path / "page.html")) >= {"run", "pair"}


def test_the_figures_under_filters_and_labels(graded, visit):
    tab = visit(graded(sums(60, "abc"))[1], view="#q=row-1&model=a")
    assert "q" in follow_all(tab)
    label(tab, "undecided", ["m", "n", "m", "Escape"])
    tab.click("#reset")
    assert "labels" in follow_all(tab)


def test_in_a_sampled_page_a_figure_opens_those_of_its_rows_that_are_there(graded, visit, monkeypatch):
    monkeypatch.setattr(page_rows, "MAX_ROWS", 50)
    tab = visit(graded(sums(200))[1])
    assert follow_all(tab, is_sampled=True) >= {"status", "pair"}
    assert tab.inner_text(".legend [data-count=correct]") == "100"


def test_a_win_opens_on_both_responses(graded, visit):
    rows = [
        {"id": item, "model": model, "reference": "1", "response": "1" if item in right else "2"}
        for model, right in [("c", [1]), ("a", [1, 2, 3]), ("b", [1, 3, 4])]
        for item in range(1, 6)
    ]
    tab = visit(graded(rows)[1])
    tab.click("a[href*='pair=a+over+b']")
    assert (found(tab), chosen(tab)) == ("1 of 15 rows", "2")
    assert tab.locator(".card .head").all_text_contents() == ["correcta", "incorrectb", "incorrectc"]


def test_a_class_of_lost_pools_shows_the_candidates_and_their_votes(cli, save, visit, tmp_path):
    rows = [json.loads(json.dumps(row).replace("candidates", "tries")) for row in pools()]
    flags = ["--selector", "majority", "--map", "candidates=tries", "--report", tmp_path / "page.html"]
    cli("select", save("pools.jsonl", rows), *flags)
    tab = visit(tmp_path / "page.html")

    def groups():
        return [" ".join(text.split()) for text in tab.locator(".group > summary").all_inner_texts()]

    assert groups() == ["4 correctpicked 2 votes", "5 incorrect 1 vote"]
    tab.click("a[href='#lost=selector_miss']")
    assert groups() == ["5 incorrectpicked 2 votes", "4 correct 1 vote"]
    tab.click(".group:last-child > summary")
    assert tab.inner_text(".group[open] .response") == "The answer is 4."
    tab.click("a[href='#lost=fragment']")
    assert groups()[1] == "4 correct not usable: fragment 1 sample"
    assert "cut off or loops" in tab.inner_text("#chosen")
