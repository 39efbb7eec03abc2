import csv
import io
import itertools
import json

import pandas
import pytest

import answermatch as am
from answermatch.errors import InputError
from answermatch.files.formats import base
from answermatch.multiple_choice.questions import read_questions

NUMBERS, WORDS = ["1", "2", "3"], ["x", "y", "z"]


def table(rows, separator=","):
    text = io.StringIO()
    cells = ([json.dumps(value) if isinstance(value, list) else value for value in row.values()] for row in rows)
    csv.writer(text, delimiter=separator).writerows([rows[0], *cells])
    return text.getvalue()


def options(*pairs):
    return [{"question": "Which?", "choices": choices, "answer": gold, "response": "B"} for choices, gold in pairs]


@pytest.fixture
def statuses(cli, tmp_path):
    def grade(source, *flags, out="out.jsonl"):
        cli("grade", source, "--out", tmp_path / out, *flags)
        if out.endswith(".csv"):
            return [
                row["verdict.status"] for row in csv.DictReader(io.StringIO((tmp_path / out).read_text("utf-8-sig")))
            ]
        return [json.loads(line)["verdict"]["status"] for line in (tmp_path / out).read_text().splitlines()]

    return grade


SECOND_IS_RIGHT = {
    "a lone index": [(NUMBERS, 1)],
    "indexes": [(NUMBERS, 1), (WORDS, 1)],
    "as pandas writes them": [(NUMBERS, 1.0), (WORDS, 1.0)],
    "texts": [(NUMBERS, 2), (["10", "20", "30"], 20)],
    "from 1": [(["2", "5", "7"], 2), (["x", "y"], 2), (["v", "w"], 2)],
    "letters that are texts": [(["N", "C", "O"], "C"), (["Na", "Fe", "K"], "Fe")],
}


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
@pytest.mark.parametrize("case", SECOND_IS_RIGHT)
def test_the_column_decides_which_option_is_named(save, statuses, case, suffix):
    rows = options(*SECOND_IS_RIGHT[case])
    path = save(f"a.{suffix}", table(rows) if suffix == "csv" else rows)
    assert set(statuses(path)) == {"correct"}
    assert {question.gold for question in read_questions(path).questions} == {(1,)}
    assert all(verdict.correct for verdict in am.Grader().grade_many(pandas.DataFrame(rows)))


def test_options_in_columns_of_their_own_are_decided_alike(save):
    path = save("a.csv", "question,A,B,C,answer\nOne?,1,2,3,1.0\nTwo?,x,y,z,0.0\n")
    assert [question.reference for question in read_questions(path).questions] == ["2", "x"]


def test_an_option_may_be_named_by_its_label(save, statuses):
    assert statuses(save("a.jsonl", options(({"text": WORDS, "label": NUMBERS}, "2")))) == ["correct"]


def test_the_row_that_decides_may_come_last(read, monkeypatch):
    monkeypatch.setattr(base, "CHUNK_ROWS", 7)
    rows = read("a.csv", table(options(*[(NUMBERS, 1)] * 300, (WORDS, 0))))
    assert [(row.line, row.fields["reference"]) for row in rows] == [(line, int(line < 302)) for line in range(2, 303)]


def test_an_open_column_is_asked_about(read, save, statuses):
    content = table(options((NUMBERS, 1), (NUMBERS, 2)))
    assert all("--reference-as index0 or" in row.problem for row in read("a.csv", content))
    path = save("a.csv", content)
    assert statuses(path, "--reference-as", "index0") == ["correct", "incorrect"]
    for notation in ("text", "index1"):
        assert statuses(path, "--reference-as", notation) == ["incorrect", "correct"]
        assert [one.reference for one in read_questions(path, reference_as=notation).questions] == ["1", "2"]
    with pytest.raises(InputError, match="use one of index0"):
        read("a.csv", content, reference_as="index")


@pytest.mark.parametrize(
    ("cells", "notation", "expected"),
    [
        (["1,375", "0,125", "1.234,5", "12.500", "7"], None, ["1.375", "0.125", "1234.5", "12500", "7"]),
        (["1 234,5 €", "-3,142"], None, ["1234.5 €", "-3.142"]),
        (["1,375", "0.5"], None, ["1,375", "0.5"]),
        (["1,375", "2,5", r"\pi", "1,2,3"], None, ["1,375", "2,5", r"\pi", "1,2,3"]),
        (["1,375"], "decimal-comma", ["1.375"]),
        (["(5)", "5-", "7"], None, [None, None, "7"]),
        (["(5)", "-7"], None, ["(5)", "-7"]),
        (["(3,125)", "(1,2)"], None, ["(3,125)", "(1,2)"]),
        (["($1,234.50)", "5-"], "accounting", ["-$1,234.50", "-5"]),
        (["(1.234,5)"], "accounting,decimal-comma", ["-1234.5"]),
        (["01/02/2024", "25/12/2023"], None, ["2024-02-01", "25/12/2023"]),
        (["01/02/2024", "12/25/2023"], None, ["2024-01-02", "12/25/2023"]),
        (["01/02/2024"], None, ["01/02/2024"]),
        (["45323", "36494"], None, ["2024-02-01", "1999-11-30"]),
        (["45323", "12", "7"], None, ["45323", "12", "7"]),
        (["12500"], None, ["12500"]),
        (["#N/A", "#DIV/0!", "nan", "NULL", "None", "NA"], None, [None, None, None, None, "None", "NA"]),
        (["NULL"], "text", ["NULL"]),
    ],
)
def test_a_table_has_one_notation(read, cells, notation, expected):
    content = table([{"reference": cell, "response": "In 2024."} for cell in cells], ";")
    rows = read("a.csv", content, reference_as=notation)
    assert [None if row.problem else row.fields["reference"] for row in rows] == expected


@pytest.mark.parametrize("cells", [["1,375"], ["1,375", "0,125", "0.5", "2.5"], ["(5)", "-7"], ["45323", "1", "2"]])
def test_a_reading_that_may_be_wrong_is_never_silent(read, caplog, cells):
    caplog.set_level("INFO")
    read("a.csv", table([{"reference": cell, "response": "In 2024."} for cell in cells]))
    assert "--reference-as" in caplog.text


def test_plain_columns_and_json_texts_pass_without_a_word(read, caplog):
    caplog.set_level("INFO")
    read("a.csv", table([{"reference": cell, "response": "x"} for cell in ("1.375", "12500", "-5", "B")]))
    cells = ["0,125", "1,375", "(5)", "NULL"]
    rows = read("a.jsonl", [{"reference": cell, "response": "x"} for cell in cells])
    assert [row.fields["reference"] for row in rows if not row.problem] == cells
    assert not caplog.text


def test_a_bare_response_follows_the_decimal_mark(save, statuses):
    path = save("a.csv", "reference;response\n0,5;0,5\n1,375;1,375\n1,375;1.375\n1.375;1.375\n1375;1,375\n")
    assert statuses(path) == ["correct"] * 4 + ["incorrect"]


def test_prose_may_spell_a_value_as_the_file_does(save, statuses):
    path = save("a.csv", "reference;response\n0,5;0.5\n1,375;The answer is 1,375.\n1,375;The answer is 1375.\n")
    assert statuses(path) == ["correct", "correct", "incorrect"]
    said = ["04/03/2021", "March 4, 2021", "April 3, 2021"]
    rows = [
        {"reference": "25/12/2021", "response": "25 Dec 2021"},
        *({"reference": said[0], "response": s} for s in said),
    ]
    assert statuses(save("a.jsonl", rows)) == ["correct"] * 3 + ["incorrect"]


def test_an_exact_reference_stays_as_it_is(read):
    assert read("a.csv", "reference;response;kind\n0,5;a;\n1,375;a;exact\n")[1].fields["reference"] == "1,375"


@pytest.mark.parametrize(
    ("line", "is_error"),
    [("Total,18,", True), (",-,", True), (",18,Total", True), ("3,18,", False), ("3,a,Total", False)],
)
def test_a_row_of_totals_or_units_is_no_lost_point(read, line, is_error):
    assert [bool(row.problem) for row in read("a.csv", f"id,gold,output\n1,2,2\n{line}\n")] == [False, is_error]


TYPED = [
    {"reference": "-x", "response": "=1+1"},
    {"reference": ["a", "b"], "response": "b"},
    {"reference": '["a", "b"]', "response": "b"},
    {"reference": [1, 2], "response": "The answer is 2"},
    {"reference": {"a": 1}, "response": {"a": 1}},
    {"reference": 1, "choices": ["5", "1", "3"], "response": "The answer is B"},
    {"reference": 0, "choices": ["5", "0", "3"], "response": "The answer is A"},
    {"reference": True, "response": "yes"},
    {"reference": "NULL", "response": "NULL"},
    {"reference": "0,125", "response": "0.125"},
    {"reference": "1,375", "response": "1375"},
    {"reference": "1"},
]
ROUND_TRIPS = {
    "typed.jsonl": (TYPED, ()),
    "nested.jsonl": ([{"doc": {"gold": [1, 2]}, "response": "2"}], ("--map", "reference=doc.gold")),
    "texts.jsonl": (options((NUMBERS, "2"), (NUMBERS, "1")), ()),
    "index.csv": (table(options((NUMBERS, 1))), ()),
    "open.csv": (table(options((NUMBERS, 1), (NUMBERS, 2))), ()),
    "stated.csv": (table(options((NUMBERS, 1), (NUMBERS, 2))), ("--reference-as", "index1")),
    "sheet.csv": ("id;reference;response\n1;0,5;0.5\n2;1,375;1,375\n3;#N/A;5\n4;(5);-5\n5;['a' 'b'];b\nTotal;9;\n", ()),
}


@pytest.mark.parametrize("name", ROUND_TRIPS)
def test_verdict_files_are_graded_again_to_the_same_verdicts(save, statuses, tmp_path, name):
    content, flags = ROUND_TRIPS[name]
    for route in (["1.csv", "2.csv", "3.jsonl", "4.jsonl"], ["1.jsonl", "2.csv", "3.jsonl"]):
        first = statuses(save(name, content), *flags, out=route[0])
        for source, out in itertools.pairwise(route):
            assert statuses(tmp_path / source, out=out) == first


def test_a_cell_that_was_mended_in_the_verdict_file_counts(save, statuses, tmp_path):
    assert statuses(save("a.csv", "reference,response\n#REF!,5\n"), out="v.csv") == ["error"]
    assert statuses(save("mended.csv", (tmp_path / "v.csv").read_text().replace("#REF!", "5"))) == ["correct"]


def test_a_figure_that_holds_a_serials_year_makes_no_date(read, caplog):
    rows = read("in.csv", "reference,response\n45366,It is 120245\n12500,It is 12500\n")
    assert ([row.fields["reference"] for row in rows], caplog.text) == (["45366", "12500"], "")
