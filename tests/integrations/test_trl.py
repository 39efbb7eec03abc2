import pytest

from answermatch import Grader, InputError

pytestmark = pytest.mark.live


def test_grade_many_takes_a_real_data_set():
    import datasets

    rows = datasets.Dataset.from_dict({"answer": [1, 0], "choices": [["Venus", "Mars"]] * 2, "output": ["B", "B"]})
    for shape in (rows, rows.with_format("numpy"), rows.with_format("pandas"), rows.to_iterable_dataset()):
        assert [verdict.correct for verdict in Grader().grade_many(shape)] == [True, False]
    assert len(Grader().grade_many(rows["output"], references=rows["output"])) == 2
    with pytest.raises(InputError, match="choose one of 'test'"):
        Grader().grade_many(datasets.DatasetDict(test=rows))
