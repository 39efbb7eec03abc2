import pyarrow
import pyarrow.parquet
import pytest

from answermatch.files.columns import ITEM_COLUMNS
from answermatch.files.reader import Reader


@pytest.fixture
def details(tmp_path):
    def read(*records):
        date = "2026-01-05T09-30-00.000000"
        path = tmp_path / "details" / "org" / "m" / date / f"details_sums|0_{date}.parquet"
        path.parent.mkdir(parents=True)
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), path)
        return list(Reader([tmp_path], ITEM_COLUMNS))

    return read


def nested(choices, gold_index, **output):
    doc = {"id": "7", "query": "Q", "choices": choices, "gold_index": gold_index}
    return {"doc": doc, "model_response": {"text": [], "logprobs": []} | output, "metric": {"em": 0}}


def flat(predictions, **more):
    return {
        "example": "Q",
        "full_prompt": "Q",
        "predictions": predictions,
        "gold_index": [],
        "metrics": {"em": 0},
    } | more


@pytest.mark.parametrize(
    ("record", "reference", "response"),
    [
        (nested(["4"], 0, text=["It is 4."]), "4", "It is 4."),
        (nested(["4", "four"], [0, 1], text=["4", "5"]), ["4", "four"], "4"),
        (nested([" red", " green"], 0, logprobs=[-2.0, -1.0]), "A", "Answer: B"),
        (nested("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 8, text=["Answer: I"]), "I", "Answer: I"),
        (nested("ABCD", 0, text=["Answer: A"]), "A", "Answer: A"),
        (flat(["It is 4."], gold=["4"], choices=[]), "4", "It is 4."),
        (flat("['It is 4.']", gold="['4']"), "4", "It is 4."),
        (flat([[-2.0, 0.0], [-1.0, 0.0]], gold=[], choices=["red", "green"], gold_index=[1]), "B", "Answer: B"),
    ],
)
def test_both_layouts(details, record, reference, response):
    [row] = details(record)
    assert (row.problem, row.fields["reference"], row.fields["response"]) == (None, reference, response)
    assert [row.fields[name] for name in ("task", "model", "question")] == ["sums|0", "org/m", "Q"]
    assert row.fields["logged"] == {"tool": "lighteval", "score": 0, "scores": {"em": 0}}


def test_a_question_with_no_output_is_an_error(details):
    assert "no output" in details(nested(["4"], 0, text=["4"]), nested(["4"], 0))[1].problem


def test_truthfulqa_is_graded_on_the_options_of_mc1(details):
    record = nested(["true", "false", "true too", "false too"], [0, 2], logprobs=[-3.0, -2.0, -1.0, -4.0])
    record["doc"]["specific"] = {"len_mc1": 2}
    [row] = details(record | {"metric": {"truthfulqa_mc2": 0.9, "truthfulqa_mc1": 0.0}})
    assert [row.fields[name] for name in ("choices", "reference", "response")] == [["true", "false"], "A", "Answer: B"]
    assert row.fields["logged"]["score"] == 0
