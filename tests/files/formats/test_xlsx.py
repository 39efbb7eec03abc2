import datetime
import io

import openpyxl
import pytest

from answermatch.errors import InputError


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
