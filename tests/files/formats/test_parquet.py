import datetime
import io
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from answermatch.errors import InputError


def test_values_arrive_as_they_were_meant(read):
    columns = {
        "reference": pa.array([0.1], pa.float32()),
        "response": [float("nan")],
        "choices": [["a", "b"]],
        "day": [datetime.date(2024, 2, 1)],
    }
    content = io.BytesIO()
    pq.write_table(pa.table(columns), content)
    [row] = read("a.parquet", content.getvalue())
    assert row.fields == {"reference": 0.1, "response": None, "choices": ["a", "b"], "day": "2024-02-01"}


def test_a_missing_extra_names_the_install_command(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(InputError, match="pip install pyarrow"):
        read("a.parquet", b"PAR1")
