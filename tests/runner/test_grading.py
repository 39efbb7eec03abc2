import json
from types import SimpleNamespace

from answermatch.files.columns import ITEM_COLUMNS
from answermatch.files.reader import Reader
from answermatch.files.writer import Writer
from answermatch.grader import Grader
from answermatch.records import Verdict
from answermatch.runner.engines import Processes
from answermatch.runner.grading import grade_batches


def graded(path, grader, **options):
    blocks = []
    summary = grade_batches(Reader([path], ITEM_COLUMNS).batches(), grader, Writer(blocks.append), **options)
    return summary, [json.loads(line) for line in b"".join(blocks).splitlines()]


def test_workers_change_nothing(save):
    rows = [{"id": i, "reference": str(i), "response": str(i + i % 2), "pad": "x" * 2000} for i in range(600)]
    path = save("a.jsonl", [*rows, "broken"])
    summary, written = graded(path, Grader())
    assert (summary.accuracy, summary.errors) == (0.5, 1)
    assert [row.get("id") for row in written] == [*range(600), None]
    assert graded(path, Grader(), engine=Processes(2)) == (summary, written)


class Hesitant:
    signature, kind, run_tests = "hesitant", "auto", False
    matcher = SimpleNamespace(holds=("undecided",))

    def apply_rules(self, item):
        return Verdict("undecided", 0.1, "guess", "") if item.response == "?" else Verdict("incorrect", 0.0, "rule", "")

    def settle(self, items, verdicts):
        return [Verdict("correct", 1.0, "model", item.reference) for item in items]


def test_held_rows_are_settled_in_their_places(save):
    path = save("a.jsonl", [{"reference": f"r{i}", "response": text} for i, text in enumerate("?x?")])
    summary, written = graded(path, Hesitant())
    assert [row["verdict"]["reason"] for row in written] == ["r0", "", "r2"]
    assert summary.decided_by == {"model": 2, "rule": 1}
    assert graded(path, Hesitant(), hold=("undecided", "incorrect"))[0].accuracy == 1


def test_only_the_first_errors_are_logged(save, caplog):
    graded(save("a.jsonl", [{"reference": "1", "response": "1"}, *range(25)]), Grader())
    assert len(caplog.messages) == 11
    assert caplog.messages[0].endswith("a.jsonl, line 2: not a JSON object")
    assert caplog.messages[-1].startswith("15 more")
