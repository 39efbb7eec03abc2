import json

import pytest

from answermatch.errors import InputError
from answermatch.files import sources
from answermatch.files.formats import json_stream


def test_a_long_array_streams_with_line_numbers(read):
    given = [{"reference": str(index), "response": "é" * (700_000 if index == 5 else 100)} for index in range(3000)]
    rows = read("a.json", json.dumps(given, indent=1, ensure_ascii=False))
    assert [row.fields for row in rows] == given
    assert rows[-1].line == 1 + 4 * 3000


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
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_syntax_error_names_its_line(read, layout, damage):
    with pytest.raises(InputError, match=r"line [34]: not valid JSON: \w"):
        read("a.json", layout % ",\n".join(rows_with(damage, 2)))


@pytest.mark.parametrize(("cut", "rows"), [(1, 6), (4, 5)])
def test_a_file_that_is_cut_short_keeps_its_whole_rows(read, cut, rows):
    found = read("a.json", f"[{','.join(rows_with(None))}]"[:-cut])
    assert [bool(row.problem) for row in found] == [False] * (rows - 1) + [True]
    assert "cut short" in found[-1].problem


@pytest.mark.parametrize(
    "wrap", [lambda rows: {"settings": {"a": [{}]}, "results": rows}, lambda rows: dict(enumerate(rows))]
)
def test_an_object_that_holds_the_rows_is_streamed(read, monkeypatch, wrap):
    monkeypatch.setattr(sources, "BLOCK_BYTES", 500)
    monkeypatch.setattr(json_stream, "MAX_HELD_BYTES", 2000)
    rows = read("a.json", json.dumps(wrap([{"reference": i, "response": "a"} for i in range(500)])))
    assert [row.fields["reference"] for row in rows] == list(range(500))


@pytest.mark.parametrize("size", [7, 1000])
def test_what_python_writes_is_read_as_in_json_lines(read, monkeypatch, size):
    monkeypatch.setattr(sources, "BLOCK_BYTES", size)
    text = (
        r'{"reference": "NaN, -Infinity", "response": "\ud83d\ude00 \\ud83d", "NaN": [NaN, Infinity, -Infinity], '
        '"numbers": [0.50, 0.0000001, 12345678901234567890123, -0.0, 1.5e+300]}'
    )
    [from_document], [from_line] = read("a.json", f"[{text}]"), read("a.jsonl", text)
    assert repr(from_document.given) == repr(from_line.given)


def test_half_a_character_costs_no_more_than_itself(read):
    [row] = read("a.json", r'[{"reference": "\ude00", "response": "a\ud83d b"}]')
    assert row.fields == {"reference": "\ufffd", "response": "a\ufffd b"}


def test_a_fence_and_a_comment_are_passed_over(read):
    assert len(read("a.json", '```json\n// made today\n[{"reference": 1, "response": 1}]\n```\n')) == 1


ROW = {"reference": "1", "response": "1"}
NESTED = json.dumps({"train": [ROW], "test": [ROW] * 2, "runs": [{"by_id": {"a": ROW, "b": ROW, "c": ROW}}]})


@pytest.mark.parametrize("name", ["a.json", "no-suffix"])
@pytest.mark.parametrize(("key", "count"), [("train", 1), ("test", 2), ("runs.0.by_id", 3)])
def test_the_key_of_the_rows_can_be_chosen(read, name, key, count):
    assert [row.fields["response"] for row in read(name, NESTED, rows_at=key)] == ["1"] * count


@pytest.mark.parametrize(
    ("content", "key", "cause"),
    [
        (NESTED, None, "--rows-at train"),
        (NESTED, "dev", "no rows at 'dev'.*train, test, runs"),
        (json.dumps({"run": {"data": {"rows": [ROW]}}}), None, "--rows-at"),
        ("[" * 100_000, None, "nested more than"),
        ("[" + "1" * 5000 + "]", None, "too long"),
    ],
    ids=range(5),
)
def test_rows_that_cannot_be_found_name_the_cause(read, content, key, cause):
    with pytest.raises(InputError, match=cause):
        read("a.json", content, rows_at=key)
