import json
import re

import pytest

from tests.report.page.made_up import panels, sums


@pytest.fixture
def verdicts(cli, save, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("grade", save("rows.jsonl", sums(40)), "--out", "verdicts.jsonl", "--report", "graded.html", "--workers", 1)
    return tmp_path / "verdicts.jsonl"


def data_of(page):
    return page.read_text().partition('id="about">')[2]


def test_report_writes_the_page_that_grade_does(cli, verdicts, tmp_path):
    result = cli("report", verdicts, "--json")
    assert (result.code, result.json) == (0, {"report": "report.html", "rows": 40, "rows_in_page": 40, "errors": 0})
    assert panels(tmp_path / "report.html") == panels(tmp_path / "graded.html")
    assert data_of(tmp_path / "report.html") == data_of(tmp_path / "graded.html")


def test_the_page_names_no_address_and_no_folder(cli, verdicts, tmp_path):
    text = cli("report", verdicts, "--out", "-").out
    assert text.startswith("<!doctype html>")
    assert text.endswith("</html>\n")
    assert set(re.findall(r"https?://[^\"' ]*", text)) == {
        "http://www.w3.org/1998/Math/MathML",
        "http://www.w3.org/2000/svg",
    }
    assert str(tmp_path) not in text


def test_the_seed_chooses_the_draw(cli, verdicts):
    draws = [re.search(r'"draw":\[.*?]', cli("report", verdicts, "--out", "-", "--seed", n).out)[0] for n in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


def test_saved_summaries_need_no_rows(cli, save, verdicts, tmp_path):
    saved = save("saved.json", cli("compare", verdicts, "--json").out.encode("utf-16"))
    assert cli("report", "--summary", saved, "--summary", save("my-notes.json", '{"took": 1500}')).code == 0
    shown = panels(tmp_path / "report.html")
    assert list(shown) == ["Leaderboard", "My-notes summary"]
    assert shown["My-notes summary"] == "Took 1,500"


def test_an_edited_summary_becomes_plain_tables(cli, save, verdicts, tmp_path):
    result = cli("report", "--summary", save("odd.json", json.dumps({"pairs": 3, "leaderboard": [{"model": "m"}]})))
    assert (result.code, "shown as plain tables" in result.err) == (0, True)
    assert panels(tmp_path / "report.html")["Leaderboard"] == "Pairs 3 Leaderboard Model m"


def test_a_damaged_line_is_an_error_row(cli, verdicts, tmp_path):
    verdicts.write_text(verdicts.read_text() + "{broken\n")
    assert cli("report", verdicts).code == 3
    assert "Errors: 1 could not be graded" in panels(tmp_path / "report.html")["Accuracy"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("report empty.jsonl", "no rows"),
        ("report rows.jsonl", "no verdict"),
        ("report --summary verdicts.jsonl", "--summary takes what a command printed with --json"),
        ("report --summary missing.json", "missing.json"),
        ("report verdicts.jsonl --out - --json", "both want standard output"),
        ("report verdicts.jsonl --seed -1", "--seed must be"),
        ("report verdicts.jsonl --out rows.jsonl", "the report is an HTML page"),
        ("grade --report rows.jsonl verdicts.jsonl", "the report is an HTML page"),
        ("grade rows.jsonl --report /dev/stdout", "--report needs a file"),
        ("grade rows.jsonl --report same --out ./same", "give each its own file"),
        ("grade rows.jsonl --report nowhere/page.html --out new.jsonl", "does not exist"),
        ("grade empty.jsonl --report graded.html", "no rows"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_no_file(cli, save, verdicts, tmp_path, arguments, message):
    save("empty.jsonl", "")
    before = {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    result = cli(*arguments.split())
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert message in result.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()} == before
