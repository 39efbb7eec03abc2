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
