import pytest


def test_broken_lines_keep_their_number_and_text(read):
    good = '{"reference": "1", "response": "1"}'
    rows = read("a.jsonl", f'[1, 2]\r\n{good}\r\n\r\n{{"reference": "1\r\n{good},\r\n')
    assert [(row.line, row.problem is None) for row in rows] == [(1, False), (2, True), (4, False), (5, True)]
    assert rows[0].problem == "not a JSON object"
    assert rows[2].given["raw"] == '{"reference": "1'


def test_only_newlines_end_a_row(read):
    [row] = read("a.jsonl", '{"reference": "1", "response": "a\u2028b\x85c"}\n')
    assert row.fields["response"] == "a\u2028b\x85c"


@pytest.mark.parametrize("name", ["a.jsonl", "a.log"])
@pytest.mark.parametrize("first", ["[INFO] loading", "{", "loading"])
def test_a_broken_first_line_does_not_hide_the_format(read, name, first):
    rows = read(name, first + '\n{"reference": "1", "response": "1"}' * 2)
    assert [row.problem is None for row in rows] == [False, True, True]
