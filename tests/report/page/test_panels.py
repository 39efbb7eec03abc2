"""Each panel, from what the real command hands over. Drift in a summary's form shows here as plain tables."""

import json
import re

import pytest

from answermatch.candidates.decomposition import LOSSES
from answermatch.records import STATES, STATUSES
from answermatch.report.page.templating import Axis, terms
from tests.report.page.made_up import panels, pools, questions_with_a_leak, sampled, sums, with_test_results
from tests.support.server import StandInServer

WITH_ROWS = re.compile(
    r" Questions by their samples: all right .*? none right \d+| Disagreement on .*?(?= What the terms)"
)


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
        # Only the page with the rows can list them, or count its questions by their samples.
        assert WITH_ROWS.sub("", panels(again)[title]) == WITH_ROWS.sub("", text)
        assert not re.search(r"\b(nan|None|inf)\b", text)
        return result.json, text

    return run


def test_the_page_opens_with_the_accuracy_and_where_the_points_went(graded):
    shown = panels(graded(sums(100, ["only"]), "--strict")[1])
    assert list(shown) == ["Accuracy", "Attempts", "Rows", "Label"]
    assert shown["Accuracy"].startswith("50.0% 50 of 100 rows · 95% interval 40.4% to 59.6%")
    for part in ("Incorrect 20 20.0%", "No answer 20 20.0% cut off 10 refused 10", "Undecided 10 10.0%"):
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
    assert [line["letters"] for line in summary["leaderboard"]] == [[], []]
    assert not re.search("Group|told apart|Paired tests", text)


def test_a_letter_is_shared_only_by_models_that_were_tested(graded, report):
    rows = [
        {"id": id_, "model": model, "reference": "1", "response": "1"} for model, id_ in ["a1", "b1", "c2", "d2", "e3"]
    ]
    summary, _ = report("Leaderboard", "compare", graded(rows)[0])
    assert [line["letters"] for line in summary["leaderboard"]] == [["a"], ["a"], ["b"], ["b"], []]


def test_the_terminal_and_the_page_have_the_same_words_and_counts(cli, save, tmp_path):
    result = cli("grade", save("rows.jsonl", sums(100)), "--report", tmp_path / "page.html")
    terminal, page = " ".join(result.out.split()), panels(tmp_path / "page.html")["Accuracy"].lower()
    for words in ("incorrect 20 20.0%", "no answer 20 20.0% cut off 10", "refused 10"):
        assert words in terminal and words in page
    assert re.search(r"small 50 [^a-z]*(to|-)[^a-z]* 20 20 10", terminal)
    assert re.search(r"small [\d.]+% 0 10 20 20 50", page)


def test_the_slices_of_a_run_have_their_intervals_and_averages(report, save):
    summary, text = report("Slices", "grade", save("rows.jsonl", sampled()), "--by", "topic")
    low, high = summary["slices"]["odd"]["interval"]
    assert f"odd {summary['slices']['odd']['accuracy']:.1%} {low:.1%} to {high:.1%}" in text
    assert f"Macro average {summary['averages']['macro']['value']:.1%}" in text


def test_pass_at_k_is_a_curve_and_a_table(report, save):
    summary, text = report("Several samples", "grade", save("rows.jsonl", sampled(["only"])))
    at = {name: summary["samples"][f"{name}_at_k"]["4"]["value"] for name in ("pass", "maj", "all")}
    assert (at["pass"], at["all"]) == (0.8, 0.2)
    assert "pass@k at 4: 80.0% (95% interval" in text
    assert f"10 4 80.0% {at['maj']:.1%} 20.0%" in text
    assert "all right 2 some right 6 none right 2" in text


def test_attempts(report, save):
    text = report("Attempts", "grade", save("rows.jsonl", sums(100, ["only"])), "--strict")[1]
    assert "All rows 50 30 20 62.5% 55.6%" in text


def test_stated_confidence(report, save):
    summary, text = report("Stated confidence", "grade", save("rows.jsonl", sampled(["only"])))
    assert f"Calibration error {summary['confidence']['expected_error']:.1%}" in text
    assert "90% to 100% 95.0% 70.0% 6 20" in text


def test_the_outcomes_of_tests(cli, save, tmp_path):
    cli("report", save("verdicts.jsonl", with_test_results()), "--out", tmp_path / "page.html")
    text = panels(tmp_path / "page.html")["Code and tests"]
    assert "Passed 50.0% 2 Failed 25.0% 1 Timeout 25.0% 1 A row passes 62.5% of its tests" in text


def test_a_term_is_explained_where_it_stands(report, save):
    assert {loss.replace("_", " ") for loss in (*LOSSES, *STATES, *STATUSES)} <= terms().keys()
    text = report("Coverage and conversion", "select", save("pools.jsonl", pools()), "--selector", "majority")[1]
    assert f"Selector miss 1 {terms()['selector miss']}" in text
    assert f"Raw oracle {terms()['raw oracle']}" in text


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
    answers = [["4", "4", "5"], ["5", "5", "4"], ["5", "6", "7"], ["4", "4", "4"]]
    rows = [{"reference": "4", "candidates": [f"The answer is {answer}." for answer in pool]} for pool in answers]
    text = report("Coverage and conversion", "select", save("pools.jsonl", rows), "--selector", "majority", *flags)[1]
    assert re.search("Coverage 75.0% .* Conversion 66.7% .* Final 50.0% .* As the pool grows", text)


def test_pools_with_no_reference(report, save):
    path = save("pools.jsonl", [{"candidates": ["4", "5"]}])
    assert "No pool could be scored" in report("Coverage and conversion", "select", path, "--selector", "first")[1]


@pytest.fixture
def questions(save):
    return save("questions.jsonl", questions_with_a_leak())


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
    assert re.search("over 2 runs together .* Run Accuracy .* matching", shown["Accuracy"])


@pytest.mark.parametrize("shares", [[], [0], [1], [0.5], [0.181, 0.705], [-1, 1], [0.999, 1]])
def test_an_axis_holds_its_values_between_a_few_ticks(shares):
    ticks = Axis.around(shares).ticks
    assert 2 <= len(ticks) <= 6
    assert all(ticks[0] <= share <= ticks[-1] <= 1 for share in shares)
