import datetime
import io

import openpyxl
import pytest

from answermatch.errors import InputError
from answermatch.files import encodings
from answermatch.files.formats import xlsx


def workbook(formats=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cell, number_format in formats:
        sheet[cell].number_format = number_format
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def test_cells_are_read_as_the_sheet_shows_them(read):
    values = [7, 0.5, 0.35, 0.1 + 0.2, 0.125, datetime.date(2024, 2, 1), "1/2", "=x"]
    content = workbook(
        [("A4", "000"), ("A5", "0.00"), ("A6", "0%"), ("A8", "0.00")],
        Notes=[["About this run"]],
        Data=[["Results"], [], ["Reference", "Response"], *([value] for value in values)],
    )
    rows = read("a.xlsx", content)
    assert [str(row.fields["reference"]) for row in rows] == [
        "007",
        "0.50",
        "35%",
        "0.3",
        "0.125",
        "2024-02-01",
        "1/2",
        "=x",
    ]
    assert (rows[0].line, rows[0].problem, rows[0].fields["response"]) == (4, None, None)


def test_two_sheets_of_rows_need_a_choice(read):
    content = workbook(May=[["reference", "response"], [1, 1]], June=[["reference", "response"], [2, 2]])
    with pytest.raises(InputError, match="--sheet"):
        read("a.xlsx", content)
    assert read("a.xlsx", content, sheet="June")[0].fields == {"reference": 2, "response": 2}


def test_a_format_in_the_far_corner_adds_no_rows_or_columns(read):
    content = workbook([("XFD1", "0"), ("A100000", "0")], Data=[["reference", "response"], [1, 1]])
    assert [row.given for row in read("a.xlsx", content)] == [{"reference": 1, "response": 1}]


def test_an_error_cell_is_an_error_row(read):
    rows = read("a.xlsx", workbook(Data=[["reference", "response"], ["#N/A", 5], [5, "#DIV/0!"], [5, 0]]))
    assert [bool(row.problem) for row in rows] == [True, True, False]


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_LINE_BYTES", "a cell"), ("MAX_SHEET_BYTES", "a sheet"), ("MAX_ROWS", "a sheet"), ("MAX_COLUMNS", "a sheet")],
)
def test_what_is_over_a_limit_is_refused(read, monkeypatch, limit, cause):
    monkeypatch.setattr(xlsx, limit, 20_000 if "BYTES" in limit else 1)
    monkeypatch.setattr(xlsx, "BLOCK_BYTES", 1000)
    monkeypatch.setattr(encodings, "MAX_LINE_BYTES", 20_000)
    with pytest.raises(InputError, match=f"{cause} is over the limit"):
        read("a.xlsx", workbook(Data=[["reference", "response"], [1, "x" * 30_000]]))
