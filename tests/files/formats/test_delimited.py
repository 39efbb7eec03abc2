import pytest

from answermatch.errors import InputError


def responses(rows):
    return [row.line if row.problem else row.fields["response"] for row in rows]


def test_an_unclosed_quote_costs_only_its_own_row(read):
    rows = read("a.csv", 'reference,response\n1,"two\nlines"\n2,"open\n3,c\n4,"d"\n')
    assert responses(rows) == ["two\nlines", 4, "c", "d"]
    assert rows[1].given["raw"] == '2,"open'


def test_too_many_or_too_few_cells_are_row_errors(read):
    assert responses(read("a.csv", "reference,response\n1,a,b\n2\n3,\n4,d,,\n")) == [2, 3, "", "d"]


def test_hand_made_tsv_may_hold_quotes(read):
    assert responses(read("a.tsv", 'reference\tresponse\n1\t"Yes", I said\n2\t5" nail\n')) == [
        '"Yes", I said',
        '5" nail',
    ]


def test_spaces_after_commas(read):
    assert responses(read("a.csv", 'reference, response\n1, "a, b"\n')) == ["a, b"]


def test_a_huge_cell(read):
    assert responses(read("a.csv", f"reference,response\n1,{'x' * 2_000_000}\n")) == ["x" * 2_000_000]


def test_a_repeated_header_is_not_a_row(read):
    assert responses(read("a.csv", "reference,response\n1,a\n\ufeffreference,response\n2,b\n")) == ["a", "b"]


def test_an_apostrophe_is_text_in_a_table_that_we_did_not_write(read):
    assert responses(read("a.csv", "reference,response\n1,'-ing' is the suffix\n")) == ["'-ing' is the suffix"]


def test_stray_quotes_in_a_tsv_join_no_rows(read, caplog):
    rows = read("a.tsv", 'id\treference\tresponse\n1\ta\t"To be\n2\t6\t six\n3\t8\teight"\n4\t9\tnine\n')
    assert responses(rows) == ['"To be', " six", 'eight"', "nine"]
    assert [row.line for row in rows] == [2, 3, 4, 5]
    assert "line 2" in caplog.text


def test_quotes_that_may_join_rows_of_a_csv_get_a_warning(read, caplog):
    assert responses(read("a.csv", 'reference,response\n1,"To be\n2,b"\n')) == ["To be\n2,b"]
    assert "line 2" in caplog.text


@pytest.mark.parametrize(("separator", "cell"), [(",", "So:\nfirst, this\nthen, that"), ("\t", "if x:\n\treturn 1")])
def test_prose_and_code_span_lines_without_a_word(read, caplog, separator, cell):
    assert responses(read("a.csv", f'reference{separator}response\n1{separator}"{cell}"\n')) == [cell]
    assert not caplog.text


@pytest.mark.parametrize("rest", ["so, 3+3\nthen, we", "so,3+3\n1,000"])
def test_a_cell_that_is_cut_short_is_one_error(read, rest):
    rows = read("a.csv", f'reference,response\n5,five\n6,"Step one\n{rest}')
    assert responses(rows) == ["five", 3]
    assert "end of the file, on line 5" in rows[1].problem


@pytest.mark.parametrize("cell", ['"He said "hi" and\nthen, he left"', '"First,\nhe said "hi"\nthen, he left"'])
def test_a_broken_cell_of_several_lines_invents_no_row(read, cell):
    with pytest.raises(InputError, match="line 2: a quote"):
        read("a.csv", f"reference,response\n1,{cell}\n2,b\n")
