import json
import os
import sys

from answermatch.grader import Grader

ROWS = [{"Gold": "4", "output": "4", "note": 1}, {"Gold": "4", "output": "5", "note": None}]


def test_rows_come_out_as_given_with_a_verdict(cli, save, tmp_path):
    outcome = cli("grade", save("a.jsonl", ROWS), "--out", tmp_path / "v.jsonl", "--json")
    written = [json.loads(line) for line in (tmp_path / "v.jsonl").read_text().splitlines()]
    verdicts = [row.pop("verdict") for row in written]
    assert written == ROWS
    assert [verdict["status"] for verdict in verdicts] == ["correct", "incorrect"]
    assert (verdicts[0]["format"], verdicts[0]["signature"]) == (1, Grader().signature)
    assert (outcome.code, outcome.json["accuracy"]) == (0, 0.5)
    assert "reading 'Gold' as the reference, 'output' as the response" in outcome.err


def test_a_broken_row_is_reported_and_the_rest_are_graded(cli, save):
    outcome = cli("grade", save("a.jsonl", '{oops\n{"reference": "4", "response": "4"}\n'), "--out", "-")
    broken, good = map(json.loads, outcome.out.splitlines())
    assert outcome.code == 3
    assert (broken["raw"], broken["verdict"]["status"], broken["verdict"]["score"]) == ("{oops", "error", None)
    assert good["verdict"]["status"] == "correct"
    assert "a.jsonl, line 1: not valid JSON" in outcome.err
    assert "Accuracy 100.0%" in outcome.err


def test_a_verdict_file_is_graded_again_without_its_map(cli, save, tmp_path):
    source = save("a.jsonl", [{"doc": {"key": "4"}, "said": "4"}])
    first, second = tmp_path / "1.jsonl", tmp_path / "2.jsonl"
    cli("grade", source, "--map", "reference=doc.key", "--map", "response=said", "--out", first)
    assert cli("grade", first, "--out", second).code == 0
    assert second.read_text() == first.read_text()


def test_a_bad_later_file_keeps_the_earlier_result(cli, save):
    earlier = save("v.jsonl", "earlier")
    assert cli("grade", save("a.jsonl", ROWS), save("b.csv", "x,y\n1,2\n"), "--out", earlier).code == 2
    assert earlier.read_text() == "earlier"


def test_output_can_be_thrown_away(cli, save):
    assert cli("grade", save("a.jsonl", ROWS), "--out", os.devnull, "--json").json["rows"] == 2


def test_the_example_shows_each_way_to_lose_a_point(cli, examples):
    summary = cli("grade", examples / "responses.jsonl", "--json").json
    assert min(summary["lost"]["wrong"], summary["lost"]["cut_off"], summary["lost"]["no_answer"]) > 0
    assert summary["models"]["large"]["accuracy"] > summary["models"]["small"]["accuracy"]


RULE = """
from answermatch.records import Verdict

class Generous:
    def match(self, answer, reference):
        return Verdict("correct", 1.0, "generous", "anything goes")
"""


def test_a_rule_is_loaded_from_the_working_folder(cli, save, tmp_path, monkeypatch):
    save("generous_rule.py", RULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", sys.path.copy())
    outcome = cli("grade", save("a.jsonl", ROWS), "--rule", "generous_rule:Generous", "--workers", "2", "--json")
    assert outcome.json["decided_by"] == {"generous": 2}


def test_a_json_number_is_graded_with_the_digits_it_was_given(cli, save):
    rows = '{"reference": "0.4999", "response": 0.500}\n{"reference": "0.4999", "response": "0.500"}\n'
    number, text = map(json.loads, cli("grade", save("a.jsonl", rows), "--out", "-").out.splitlines())
    assert number["verdict"] == text["verdict"]
