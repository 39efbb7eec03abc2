from dataclasses import replace

import pytest

from answermatch.errors import InputError
from answermatch.files.columns import ITEM_COLUMNS, Columns


def mapped(**mapping):
    return replace(ITEM_COLUMNS, mapping=mapping)


@pytest.mark.parametrize(
    ("names", "reference", "response"),
    [
        (["Ground Truth", " Model-Output "], "Ground Truth", " Model-Output "),
        (["answer", "response"], "answer", "response"),
        (["answer", "gold"], "gold", "answer"),
        (["answer", "reference"], "reference", "answer"),
        (["solution", "answer", "completion"], "answer", "completion"),
        (["reference", "gold", "response", "output"], "reference", "response"),
    ],
)
def test_usual_names_are_detected(names, reference, response):
    assert ITEM_COLUMNS.resolve(names, {}) == {"reference": reference, "response": response}


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("gold,target,response", "'gold' and 'target' could each be the reference.*--map reference=gold"),
        ("reference,response,response", "could each be the response"),
        ("label,response,notes", "no reference column among: label, response, notes.*--map reference=COLUMN"),
    ],
)
def test_doubt_is_an_error_that_names_the_flag(read, header, message):
    with pytest.raises(InputError, match=message):
        read("a.csv", f"{header}\n1,2,3\n")


def test_a_dotted_path_reaches_inside_and_frees_its_root(read):
    given = {"doc": {"gold": "4"}, "choices": [{"message": {"content": "four"}}]}
    columns = mapped(reference="doc.gold", response="choices.0.message.content")
    good, bad = read("a.jsonl", [given, given | {"choices": []}], columns)
    assert good.fields == {"doc": {"gold": "4"}, "reference": "4", "response": "four"}
    assert good.given == given
    assert bad.problem == "the row has no choices.0.message.content"


def test_an_empty_mapping_ignores_a_column(read):
    [row] = read("a.jsonl", [{"reference": "1", "response": "1", "kind": "easy"}], mapped(kind=""))
    assert "kind" not in row.fields
    assert row.given["kind"] == "easy"


def test_a_wrong_mapping_is_refused(read):
    with pytest.raises(InputError, match="must be one of reference"):
        mapped(gold="reference")
    with pytest.raises(InputError, match="no column 'gould'"):
        read("a.jsonl", [{"gold": "1", "response": "1"}], mapped(reference="gould"))


def test_a_row_without_its_response_does_not_borrow_another_column(read):
    rows = read("a.jsonl", [{"reference": "1", "response": "2", "answer": "1"}, {"reference": "1", "answer": "1"}])
    assert [row.problem for row in rows] == [None, "the row has no response"]


def test_a_column_that_starts_late_is_still_found(read):
    plain = {"reference": "A", "response": "A" * 300}
    assert read("a.jsonl", [plain] * 1500 + [plain | {"options": ["x"]}])[-1].fields["choices"] == ["x"]


def test_other_commands_ask_for_other_columns(read):
    pools = Columns(required=("candidates",), optional=("scores",))
    [row] = read("a.csv", "Completions,rewards\n\"['a', 'b']\",[0.5 1.]\n", pools)
    assert (row.fields["candidates"], row.fields["scores"]) == (["a", "b"], [0.5, 1.0])
