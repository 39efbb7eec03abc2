from dataclasses import replace

import pytest

from answermatch.errors import InputError
from answermatch.files.columns import ITEM_COLUMNS
from answermatch.files.reader import Reader
from answermatch.files.verdicts import VERDICT_COLUMNS, encode_verdict, read_verdicts
from answermatch.files.writer import open_writer
from answermatch.records import Verdict, error

VERDICT = Verdict("undecided", 0.25, "guess", "=why", "007", "answered", "boxed", (1, 4), "text", {"a": [1]})


@pytest.mark.parametrize("name", ["v.jsonl", "v.json", "v.csv", "v.tsv", "v.jsonl.gz", "v.csv.gz"])
def test_verdicts_and_their_columns_survive_every_format(read, tmp_path, name):
    mapped = replace(ITEM_COLUMNS, mapping={"reference": "key", "response": "reference"})
    first, broken = read("a.jsonl", '{"key": "-x", "reference": "é\\nverdict"}\n{oops\n', mapped)
    [second] = read("b.jsonl", [{"gold": "2", "output": "two", "options": ["a", "b"]}])
    written = [(first, VERDICT), (broken, error("bad")), (second, VERDICT)]
    with open_writer(tmp_path / name) as writer:
        for row, verdict in written:
            writer.write_lines(encode_verdict(row, verdict, "sig"))
    back = list(read_verdicts(Reader([tmp_path / name], VERDICT_COLUMNS)))
    assert [(graded.verdict, graded.signature) for graded in back] == [(verdict, "sig") for _, verdict in written]
    assert [back[0].row.fields[column] for column in ("reference", "response")] == ["-x", "é\nverdict"]
    assert [back[2].row.fields[column] for column in ("reference", "response", "choices")] == ["2", "two", ["a", "b"]]


def test_a_users_own_verdict_column_is_kept(read):
    [row] = read("a.jsonl", [{"reference": "1", "response": "1", "verdict": "pass"}])
    assert b'"input_verdict":"pass"' in encode_verdict(row, VERDICT, "sig")


def test_a_newer_format_is_refused(read):
    rows = read("v.jsonl", [{"verdict": {"status": "correct", "score": 1, "format": 2}}], VERDICT_COLUMNS)
    with pytest.raises(InputError, match=r"format 2 is newer.*upgrade"):
        list(read_verdicts(rows))


def test_a_damaged_verdict_is_an_error_row(read):
    given = [{"verdict": {"status": "correct", "score": 1}}, {"verdict": {"status": "fine", "score": 1}}, {"id": 3}]
    graded = read_verdicts(read("v.jsonl", given, VERDICT_COLUMNS))
    assert [row.verdict.status for row in graded] == ["correct", "error", "error"]
