import asyncio

import numpy as np
import pandas as pd
import pyarrow
import pytest

from answermatch import Grader, InputError

ROWS = [
    {"gold": "007", "output": "The answer is 007.", "options": None},
    {"gold": "B", "output": "The answer is Mars.", "options": ["Venus", "Mars"]},
    {"gold": "1/2", "output": None, "options": None},
    {"gold": None, "output": "4", "options": None},
]
STATUSES = ["correct", "correct", "no_answer", "error"]


def statuses(*arguments, **keywords):
    return [verdict.status for verdict in Grader().grade_many(*arguments, **keywords)]


@pytest.mark.parametrize(
    "shape",
    [
        list,
        iter,
        pd.DataFrame,
        lambda rows: pd.DataFrame(rows, index=[9, 3, 3, 1]).convert_dtypes(),
        lambda rows: pyarrow.Table.from_pylist(rows).to_pandas(),
        pyarrow.Table.from_pylist,
        lambda rows: pyarrow.Table.from_pylist(rows).to_pydict(),
    ],
)
def test_every_table_gives_the_same_verdicts(shape):
    assert statuses(shape(ROWS)) == STATUSES


def test_responses_with_references():
    assert statuses(["4", "0.1"], references=np.array([5, 0.1], dtype="float32")) == ["incorrect", "correct"]
    assert statuses(pd.Series(["4", "0.1"]), references=pd.Series([4, 0.1], dtype="float32")) == ["correct"] * 2
    assert statuses([], references=[]) == statuses([]) == []


def test_columns_can_be_named_and_a_bad_row_keeps_its_place():
    rows = [{"a": "4", "b": {"text": "4"}}, None, {"a": "4"}]
    assert statuses(rows, columns={"reference": "a", "response": "b.text"}) == ["correct", "error", "error"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rows": ["4"]}, "references="),
        ({"rows": "file.jsonl"}, "not a str"),
        ({"rows": ["4"], "references": "4"}, "must be a list"),
        ({"rows": ["4"], "references": ["4", "5"]}, "lengths differ"),
        ({"rows": [{"a": 1}]}, 'columns={"reference": "COLUMN", "response": "COLUMN"}'),
    ],
)
def test_a_misuse_names_the_fix(arguments, cause):
    with pytest.raises(InputError, match=cause):
        statuses(**arguments)


def test_both_forms_work_under_a_running_loop_as_in_a_notebook():
    async def cell():
        other = asyncio.create_task(asyncio.sleep(0))
        verdicts = await Grader().grade_many_async(ROWS * 300)
        assert other.done()
        assert verdicts == Grader().grade_many(ROWS) * 300

    asyncio.run(cell())
