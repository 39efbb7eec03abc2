import json


def test_a_long_array_streams_with_line_numbers(read):
    given = [{"reference": str(index), "response": "é" * (700_000 if index == 5 else 100)} for index in range(3000)]
    rows = read("a.json", json.dumps(given, indent=1, ensure_ascii=False))
    assert [row.fields for row in rows] == given
    assert rows[-1].line == 2 + 4 * 2999


def test_an_element_that_is_not_an_object_is_a_broken_row(read):
    rows = read("a.json", '[{"reference": 1, "response": 1},\n null]')
    assert [(row.line, row.problem) for row in rows] == [(1, None), (2, "not a JSON object")]


def test_one_object_with_the_columns_is_one_row(read):
    given = {"reference": "4", "response": [{"role": "assistant", "content": "4"}]}
    assert [row.fields for row in read("a.json", json.dumps(given, indent=2))] == [given]
