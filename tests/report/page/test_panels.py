"""Each panel, from what the real command hands over. Drift in a summary's form shows here as plain tables."""

import json
import re

import pytest

from answermatch.report.page.templating import Axis
from tests.report.page.made_up import panels, sums
from tests.support.server import StandInServer


@pytest.fixture
def report(cli, tmp_path, save):
    """Run a command with --report. Its saved summary must make the same panel."""

    def run(title, *arguments):
        page, again = tmp_path / "page.html", tmp_path / "again.html"
        result = cli(*arguments, "--json", "--report", page)
        assert result.code in (0, 3), result.err
        assert "unknown form" not in result.err
        assert cli("report", "--summary", save("summary.json", result.out), "--out", again).err == ""
        text = panels(page)[title]
        # The column of bars needs the rows.
        assert panels(again)[title].replace(" Points ", " ") == text.replace(" Points ", " ")
        assert not re.search(r"\b(nan|None|inf)\b", text)
        return result.json, text

    return run


def test_the_page_opens_with_the_accuracy_and_where_the_points_went(graded):
    shown = panels(graded(sums(100, ["only"]), "--strict")[1])
    assert list(shown) == ["Accuracy", "Rows", "Label"]
    assert shown["Accuracy"].startswith("50.0% 50 of 100 rows · 95% interval 40.4% to 59.6%")
    for part in ("Wrong 20 20.0%", "Cut off 10 10.0%", "No answer 10 10.0% refused 10", "Undecided 10 10.0%"):
        assert part in shown["Accuracy"]


def test_rows_that_are_all_errors_get_an_explanation(graded):
    shown = panels(graded([{"reference": "", "response": "4"}])[1])
    assert shown["Accuracy"].startswith("There is no accuracy, because no row could be graded.")


def test_several_models_get_a_leaderboard(graded):
    board = panels(graded(sums(100), "--strict")[1])["Leaderboard"]
    assert re.search(r"1 large 100.0% a .* 100.0% 50 2 small 0.0% b .* 60.0% 50", board)


def test_models_with_no_shared_question_get_the_notes_of_compare(graded, report):
    verdicts = graded([row | {"item": row["id"]} for row in sums(10)])[0]
    summary, text = report("Leaderboard", "compare", verdicts)
    assert summary["notes"]
    assert all(note in text for note in summary["notes"])


def test_slices(graded, report):
    verdicts = graded([row | {"topic": "ab"[row["item"] % 2]} for row in sums(20)])[0]
    assert "Slice: b" in report("Leaderboard", "compare", verdicts, "--by", "topic")[1]


def test_rank_changes(graded, report):
    first, second = graded(sums(20), name="a")[0], graded(sums(20, ["small", "large"]), name="b")[0]
    text = report("Rank changes", "compare", first, second)[1]
    assert "1 pair of models changes order. Kendall's τ is -1.00" in text
    assert re.search(r"1 small 100.0% ▲1 2 large [\d.]+% ▼1", text)


@pytest.mark.parametrize("labels", [[1, 0, 1, 1, 0, 0], [1] * 6])
def test_agreement(report, save, labels):
    rows = [{"a": a, "b": a * 0.7 + 0.1, "c": 1, "model": "mn"[at % 2]} for at, a in enumerate(labels)]
    flags = ["--columns", "a", "b", "c", "--people", "a", "c", "--own-model", "m"]
    summary, text = report("Agreement", "agree", save("labels.jsonl", rows), *flags)
    assert ("b 1.000" if 0 in labels else "b - -") in text
    assert all(note in text for note in summary["notes"])


def test_corrected_accuracy(report, request):
    samples = request.config.rootpath / "tests" / "files" / "samples"
    arguments = ["estimate", samples / "labels-v1-verdicts.jsonl", "--labels", samples / "labels-v1.jsonl"]
    summary, text = report("Corrected accuracy", *arguments)
    assert f"Corrected {summary['accuracy']:.1%}" in text


def test_fields(report, save):
    rows = [{"reference": {"city": "Oslo", "n": 1}, "response": json.dumps({"city": "Oslo", "n": n})} for n in (1, 2)]
    text = report("Fields", "grade", save("rows.jsonl", rows), "--kind", "fields")[1]
    assert re.search("Every field right 50.0% .* n 50.0% .* city 100.0%", text)


def test_the_tool_call_funnel(report, save):
    call = [{"name": "add", "arguments": {"a": 1}}]
    responses = ["add(a=1)", "add(a=2)", "subtract(a=1)", "I would rather not."]
    rows = [{"reference": call, "response": text, "model": "mn"[at % 2]} for at, text in enumerate(responses)]
    text = report("Tool calls", "grade", save("rows.jsonl", rows), "--kind", "tool_calls")[1]
    assert "Called 75.0% 3 1 Well formed 75.0% 3 0 Right tool 50.0% 2 1 Right arguments 25.0% 1 1" in text


@pytest.mark.parametrize("flags", [[], ["--construct"]])
def test_coverage_and_conversion(report, save, flags):
    pools = [["4", "4", "5"], ["5", "5", "4"], ["5", "6", "7"], ["4", "4", "4"]]
    rows = [{"reference": "4", "candidates": [f"The answer is {answer}." for answer in pool]} for pool in pools]
    text = report("Coverage and conversion", "select", save("pools.jsonl", rows), "--selector", "majority", *flags)[1]
    assert re.search("Coverage 75.0% .* Conversion 66.7% .* Final 50.0% .* As the pool grows", text)


def test_pools_with_no_reference(report, save):
    pools = save("pools.jsonl", [{"candidates": ["4", "5"]}])
    assert "No pool could be scored" in report("Coverage and conversion", "select", pools, "--selector", "first")[1]


@pytest.fixture
def questions(save):
    rows = []
    for number in range(60):
        choices = [f"no {number}", f"not {number}"]
        choices.insert(number % 3, f"the long and careful option {number}")
        question = "Which of the following is true?" * (number % 2) or f"What is the name of thing {number}?"
        rows.append({"question": f"{question} ({number})", "choices": choices, "reference": "ABC"[number % 3]})
    return save("questions.jsonl", rows)


def test_the_shortcut_audit(report, questions):
    text = report("Shortcut audit", "audit", questions)[1]
    assert "The options leak" in text
    assert "the longest option 100.0% 33.3%" in text


def test_converted_questions(report, questions):
    summary, text = report("Questions without options", "convert", questions)
    assert text.startswith(f"Kept {summary['kept']} of 60 questions")


def test_a_run_shows_its_protocols_and_its_cost(report, questions, tmp_path):
    with StandInServer(lambda body: "The answer is A") as server:
        model = ["--model", server.url, "--model-name", "m", "--model-prices", "1,2", "--no-cache"]
        summary, cost = report("Cost", "run", questions, "--limit", 4, *model)
    assert f"Calls made {summary['usage']['model']['calls']} " in cost
    shown = panels(tmp_path / "page.html")
    assert "Multiple choice minus answer matching" in shown["Protocols"]
    assert re.search("over 2 runs together .* By run .* matching", shown["Accuracy"])


@pytest.mark.parametrize("shares", [[], [0], [1], [0.5], [0.181, 0.705], [-1, 1], [0.999, 1]])
def test_an_axis_holds_its_values_between_a_few_ticks(shares):
    ticks = Axis.around(shares).ticks
    assert 2 <= len(ticks) <= 6
    assert all(ticks[0] <= share <= ticks[-1] <= 1 for share in shares)
