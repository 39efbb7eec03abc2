import csv
import gzip
import io
import json
import pickle

import pytest

from answermatch.errors import InputError
from answermatch.files import encodings, sources
from answermatch.files.columns import ITEM_COLUMNS
from answermatch.files.formats import delimited, json_stream
from answermatch.files.reader import Reader

ROWS = [
    {"id": "007", "reference": "1/2", "response": 'Café, "maybe";\nthe answer is €0.50'},
    {"id": "008", "reference": "[1, 2]", "response": "-5"},
    {"id": "009", "reference": "0.50", "response": "NA"},
]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def table(separator=",", end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end, quoting=csv.QUOTE_ALL).writerows(
        [ROWS[0], *(row.values() for row in ROWS)]
    )
    return text.getvalue()


SAVED = {
    "plain.jsonl": JSONL,
    "no-suffix": JSONL,
    "lines.json": JSONL,
    "crlf.jsonl": JSONL.replace("\n", "\r\n\r\n"),
    "cr.jsonl": JSONL.replace("\n", "\r"),
    "unended.jsonl": JSONL.rstrip(),
    "joined.jsonl": "".join("\ufeff" + line + "\n" for line in JSONL.splitlines()),
    "fenced.jsonl": f"```jsonl\n{JSONL}```\n",
    "utf16.jsonl": JSONL.encode("utf-16"),
    "utf16-unmarked.jsonl": JSONL.encode("utf-16-be"),
    "utf32.jsonl": JSONL.encode("utf-32"),
    "windows.jsonl": JSONL.encode("cp1252"),
    "packed.jsonl.gz": gzip.compress(JSONL.encode()),
    "array.json": json.dumps(ROWS),
    "array.jsonl": json.dumps(ROWS, indent=2),
    "pretty.jsonl": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "wrapped.json": json.dumps({"run": "a", "results": ROWS}, indent=1),
    "pandas.json": json.dumps({name: dict(enumerate(row[name] for row in ROWS)) for name in ROWS[0]}),
    "split.json": json.dumps({"columns": list(ROWS[0]), "data": [list(row.values()) for row in ROWS]}),
    "keyed.json": json.dumps({row["id"]: row for row in ROWS}),
    "plain.csv": table(),
    "excel.csv": ("sep=;\r\n" + table(";", "\r\n")).encode("utf-8-sig"),
    "titled.csv": "Results, final, by team, for May\n\n" + table() + ",,\n\n",
    "windows.csv": table().encode("cp1252"),
    "unicode.txt": table("\t", "\r\n").encode("utf-16"),
    "packed.tsv.gz": gzip.compress(table("\t").encode()),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_rows(read, name):
    rows = read(name, SAVED[name])
    assert [row.problem for row in rows] == [None] * 3
    assert [row.fields for row in rows] == ROWS


@pytest.mark.parametrize("name", ["plain.jsonl", "utf16.jsonl", "array.json", "plain.csv", "packed.jsonl.gz"])
@pytest.mark.parametrize("size", range(41, 48))
def test_block_boundaries_change_nothing(read, monkeypatch, name, size):
    monkeypatch.setattr(sources, "BLOCK_BYTES", size)
    assert [row.fields for row in read(name, SAVED[name])] == ROWS


@pytest.mark.parametrize("name", ["plain.jsonl", "array.json", "plain.csv", "packed.tsv.gz"])
def test_standard_input_is_known_by_its_content(monkeypatch, save, name):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(save(name, SAVED[name]).read_bytes())))
    assert [row.fields for row in Reader(["-"], ITEM_COLUMNS)] == ROWS


def test_a_folder_gives_its_data_files_in_order(save, tmp_path):
    save("b/late.csv", "reference,response\n2,2\n")
    save("a.jsonl", [{"gold": "1", "output": "1"}])
    for ignored in ("notes.md", ".hidden.jsonl", "~$open.xlsx"):
        save(ignored, "nothing")
    assert [row.fields["reference"] for row in Reader([tmp_path], ITEM_COLUMNS)] == ["1", "2"]


def test_batches_are_bounded_and_picklable(save):
    batches = list(Reader([save("big.jsonl", JSONL * 4000)], ITEM_COLUMNS).batches())
    assert len(batches) > 2
    assert batches[-1].progress == 1
    assert [row.line for batch in batches for row in pickle.loads(pickle.dumps(batch)).rows()] == list(range(1, 12001))


def test_a_guessed_encoding_is_reported_and_can_be_overruled(read, caplog):
    content = "reference,response\nда,да\n".encode("cp1251")
    read("a.csv", content)
    assert "--encoding" in caplog.text
    assert read("a.csv", content, encoding="cp1251")[0].fields["response"] == "да"
    with pytest.raises(InputError, match="unknown encoding"):
        read("a.csv", content, encoding="hex")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["€5", "é", "½ × ¾ ± 2° §", "ÄÖÜ Größe", "\x1b[31mcafé\x1b[0m"])
@pytest.mark.parametrize("before", [0, 300])
def test_every_promised_encoding_opens_wherever_its_first_accent_is(read, monkeypatch, encoding, text, before):
    monkeypatch.setattr(sources, "BLOCK_BYTES", 256)
    rows = read("a.csv", ("reference,response\n" + "1,2\n" * before + f"1,{text}").encode(encoding))
    assert rows[-1].fields["response"] == text


def test_a_damaged_byte_names_the_flag_and_costs_only_its_line(read):
    line = '{"reference": "π", "response": "ρ"}\n'.encode()
    content = line + line.replace(b'"}', b'\xe2"}')
    with pytest.raises(InputError, match="--encoding"):
        read("a.jsonl", content)
    sound, damaged = read("a.jsonl", content, encoding="utf-8")
    assert sound.fields["response"] == "ρ"
    assert "--encoding" in damaged.problem
    with pytest.raises(InputError, match="--encoding"):
        read("a.csv", b"reference,response\n1,\xe2\n", encoding="utf-8")


def test_a_folder_skips_metrics_and_earlier_results(cli, save, tmp_path):
    save("run.jsonl", ROWS)
    save("metrics.json", '{"accuracy": 0.5, "by_subject": {"a": 1}}')
    save("config.json", '{"output": "here", "seed": 1}')
    save("scores.csv", "step,loss\n1,0.5\n2,0.4\n")
    for name in ("verdicts.csv", "verdicts.jsonl", "verdicts.jsonl"):
        outcome = cli("grade", tmp_path, "--out", tmp_path / name, "--json")
        assert (outcome.code, outcome.json["rows"]) == (0, 3)
    assert outcome.err.count("note: skipped") == 5
    (tmp_path / "run.jsonl").unlink()
    (tmp_path / "verdicts.csv").unlink()
    assert cli("grade", tmp_path, "--json").json["rows"] == 3


def test_a_file_of_responses_in_a_folder_is_never_skipped(save, tmp_path):
    save("a.jsonl", ROWS)
    save("b.jsonl", [{"key": "1", "response": "1"}])
    with pytest.raises(InputError, match=r"b\.jsonl: no reference"):
        list(Reader([tmp_path], ITEM_COLUMNS))


@pytest.mark.parametrize(
    ("name", "start", "unit", "cause"),
    [
        ("a.jsonl", '{"reference": "1", "response": "', "x", "a line is over the limit"),
        ("a.csv", "reference,response\n1,", "x", "a line is over the limit"),
        ("a.csv", 'reference,response\n1,"', "x\n", "line 2: a cell is over the limit"),
        ("a.json", '[{"reference": "1", "response": "', "x", "value is over the limit"),
        ("a.json", '[{"reference": "1", "response": "', "x,", "value is over the limit"),
    ],
)
def test_what_is_over_a_limit_is_refused(read, monkeypatch, name, start, unit, cause):
    monkeypatch.setattr(sources, "BLOCK_BYTES", 100)
    monkeypatch.setattr(encodings, "MAX_LINE_BYTES", 1000)
    monkeypatch.setattr(json_stream, "MAX_LINE_BYTES", 1000)
    monkeypatch.setattr(delimited, "MAX_ROW_LINES", 1000)
    with pytest.raises(InputError, match=cause):
        read(name, start + unit * 5000)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", "", "no rows"),
        ("a.csv", "reference,response\n", "no rows"),
        ("a.jsonl", "hello\nworld\n", "no row can be read; line 1"),
        ("a.bin", b"\xd0\xcf\x11\xe0" + bytes(range(32)) * 9, "not a format"),
        ("a.jsonl.gz", gzip.compress(JSONL.encode())[:-12], "cut short"),
        ("a.json", '{\n"reference": 1,\noops\n}', "line 3: not valid JSON"),
        ("a.json", json.dumps({"train": ROWS, "test": ROWS}), "each hold rows"),
        ("a.xlsx", b"PK\x03\x04 and no more", "not a readable xlsx"),
        ("a.parquet", b"PAR1 and no more", "not a readable Parquet"),
    ],
)
def test_an_unusable_file_names_the_cause(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


def test_a_missing_file_suggests_its_neighbour(save, tmp_path):
    save("results.jsonl", JSONL)
    with pytest.raises(InputError, match=r"did you mean .*results\.jsonl"):
        Reader([tmp_path / "result.jsonl"], ITEM_COLUMNS)
