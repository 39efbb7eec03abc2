import json

import pytest

from answermatch.files import sources
from answermatch.files.formats import json_scanner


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


def rows_with(*damaged):
    """Five rows, which each hold a list of objects that start with the same key as they do."""
    texts = [f'{{"id": {i}, "steps": [{{"id": 1}}, {{"id": 2}}], "reference": "1", "response": "a"}}' for i in range(5)]
    return [text.replace(*DAMAGE[damaged[0]]) if i in damaged[1:] else text for i, text in enumerate(texts)]


DAMAGE = {
    "bare word": ('"a"', "oops"),
    "open quote": ('"a"', '"a'),
    "stray quote": ('"a"', '"a " b"'),
    "no comma": (', "steps"', ' "steps"'),
    "no brace": ('"a"}', '"a"'),
    "bad escape": ('"a"', r'"\sqrt2"'),
}


@pytest.mark.parametrize("layout", ["[%s]", '{"run": 1, "results": [%s], "seconds": 2}'])
@pytest.mark.parametrize("separator", [", ", ",\n  "])
@pytest.mark.parametrize("places", [(0,), (1, 2), (4,)])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_syntax_error_costs_only_its_row(read, layout, separator, places, damage):
    rows = read("a.json", layout % separator.join(rows_with(damage, *places)))
    assert [row.fields.get("id") for row in rows] == [None if i in places else i for i in range(5)]
    assert all("not valid JSON" in rows[i].problem for i in places)


@pytest.mark.parametrize(("cut", "rows", "cause"), [(1, 6, "never closed"), (4, 5, "unterminated string")])
def test_a_file_that_is_cut_short_keeps_its_whole_rows(read, cut, rows, cause):
    found = read("a.json", f"[{','.join(rows_with(None))}]"[:-cut])
    assert [bool(row.problem) for row in found] == [False] * (rows - 1) + [True]
    assert cause in found[-1].problem


@pytest.mark.parametrize(
    "wrap", [lambda rows: {"settings": {"a": [{}]}, "results": rows}, lambda rows: dict(enumerate(rows))]
)
def test_an_object_that_holds_the_rows_is_streamed(read, monkeypatch, wrap):
    monkeypatch.setattr(sources, "BLOCK_BYTES", 500)
    monkeypatch.setattr(json_scanner, "MAX_VALUE_CHARACTERS", 2000)
    rows = read("a.json", json.dumps(wrap([{"reference": i, "response": "a"} for i in range(500)])))
    assert [row.fields["reference"] for row in rows] == list(range(500))
