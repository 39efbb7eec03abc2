"""lint on plain references. Structured ones are in tests/cli/commands/test_lint.py."""

import json

import pytest

import answermatch as am


def flaws(rows, **settings):
    return {flaw: each.rows for flaw, each in am.lint(rows, **settings).flaws.items()}


def rows_in(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.mark.parametrize(
    ("row", "flaw"),
    [
        ({"reference": ""}, "unreadable"),
        ({"reference": None}, "unreadable"),
        ({"reference": []}, "unreadable"),
        ({"reference": r"\frac{1}{2"}, "unreadable"),
        ({"reference": "Paris", "kind": "number"}, "unreadable"),
        ({"reference": "1", "kind": "riddle"}, "unreadable"),
        ({"reference": "E", "choices": ["red", "green"]}, "unreadable"),
        ({"reference": "a} b", "kind": "exact"}, "unearnable"),
        ({"reference": "The last column of the matrix must not be a pivot column, and all others must be"}, "prose"),
        ({"reference": "n^2", "question": r"Show that the sum is \(n^2\)."}, "copy"),
        ({"reference": "x+1", "question": "Simplify x + 1."}, "copy"),
        ({"reference": "17", "question": "How many are left?\nAnswer: 17"}, "copy"),
        ({"reference": "17", "question": [{"role": "user", "content": r"How many? \boxed{17}"}]}, "copy"),
        ({"reference": "0=0"}, "constant"),
        ({"reference": "See solution"}, "constant"),
        ({"reference": r"\text{none of these}"}, "constant"),
        ({"reference": "C", "choices": ["red", "green", "blue"]}, "guess"),
        ({"reference": r"\text{Yes}"}, "guess"),
        ({"reference": False}, "guess"),
    ],
)
def test_each_flaw(row, flaw):
    assert flaws([row]) == {flaw: 1}


@pytest.mark.parametrize(
    "row",
    [
        {"reference": 0},
        {"reference": "1", "question": "How many even primes are there?"},
        {"reference": "3", "question": "Ann has 3 pens and 6 books. How many more books than pens has she?"},
        {"reference": "$y = 2x + 1$", "question": "Find the line through $(0, 1)$ and $(1, 3)$."},
        {"reference": "[-1, 2]"},
        {"reference": r"\{1, 2\}"},
        {"reference": "∅"},
        {"reference": "None"},
        {"reference": ["Mumbai", "Bombay"]},
        {"reference": "3 * 6 = 18\n#### 18"},
        {"reference": r"So $x = \boxed{2}$ and $y = \boxed{5}$."},
        {"reference": "2024-03-01"},
        {"reference": "T", "question": "Which letter stands for temperature?"},
        {"reference": "ant, bee, cat, dog, eel, fox, gnu, hen, ibis, jay, kiwi, lark, mole"},
    ],
)
def test_a_sound_reference_is_kept(row):
    result = am.lint([row])
    assert (result.flaws, result.findings, result.to_rows()) == ({}, [], [row])


@pytest.mark.parametrize(
    ("given", "conflicting"),
    [
        (["8", "9"], 2),
        (["8", "8", "9"], 3),
        (["8", "8.0", r"\frac{8}{1}"], 0),
        (["Bombay", ["Mumbai", "Bombay"]], 0),
        (["8", ""], 0),
    ],
)
def test_conflicts(given, conflicting):
    rows = [{"question": "How  many?" if n else "How many?\n", "reference": each} for n, each in enumerate(given)]
    assert am.lint(rows).conflicting == conflicting


def test_what_makes_one_question():
    rows = [{"id": 1, "seed": 7, "question": f"What is {n} squared?", "reference": n * n} for n in (3, 4)]
    assert flaws(rows) == {}
    assert flaws(rows, columns={"item": "seed"}) == {"conflict": 2}
    same_text = [row | {"question": "Count the dots."} for row in rows]
    assert flaws(same_text) == {"conflict": 2}
    assert flaws(same_text, columns={"question": ""}) == {}


def test_it_uses_the_graders_settings():
    rows = [{"question": "A rod of $100$ grows by a hundredth. How long is it?", "reference": "101"}]
    assert [flaws(rows, tolerance=each) for each in (None, 0.05)] == [{}, {"copy": 1}]


def test_the_command(cli, examples, tmp_path):
    source, kept, dropped = examples / "training.jsonl", tmp_path / "kept.jsonl", tmp_path / "dropped.jsonl"
    outcome = cli("lint", source, "--out", kept, "--dropped", dropped, "--json")
    counts = [outcome.json[key] for key in ("references", "unusable", "gameable", "conflicting", "kept")]
    assert (outcome.code, counts) == (0, [12, 2, 3, 2, 5])
    assert rows_in(kept) == [row for row in rows_in(source) if row["id"] in (1, 2, 3, 11, 12)]
    assert {row["id"]: row["lint_flaw"] for row in rows_in(dropped)}.items() >= {5: "conflict", 8: "copy"}.items()
    assert outcome.json == am.lint(source).to_dict()
    assert flaws(kept) == {}
    shown = cli("lint", source).out
    assert r"\boxed{n^2} earns the point" in shown and "line 5 has the reference 9" in shown
    assert cli("lint", source, "--keep", "guess,conflict", "--json").json["kept"] == 8


def test_the_commonest_answer_is_a_floor():
    result = am.lint([{"reference": each} for each in ("2", "2", "$2$", "3")])
    assert result.commonest == {"2": 3} and "Always answering 2 earns 75.0%" in str(result)


def test_verl_rows_are_read_and_written_as_they_are(save):
    rows = [
        {"prompt": [{"role": "user", "content": "Show that it is $n^2$."}], "reward_model": {"ground_truth": truth}}
        for truth in ("n^2", "")
    ]
    rows.append({"prompt": [{"role": "user", "content": "How many?"}], "reward_model": {"ground_truth": "4"}})
    for source in (rows, save("train.jsonl", rows)):
        result = am.lint(source)
        assert (result.gameable, result.unusable, result.to_rows()) == (1, 1, rows[2:])


def test_structured_and_broken_rows_beside_plain_ones(cli, save, tmp_path):
    path = save("mixed.jsonl", '{"reference": {"a": 1}}\n{"reference": "4"}\n{"reference": \n{"reference": ""}\n')
    outcome = cli("lint", path, "--out", tmp_path / "kept.jsonl", "--json")
    assert (outcome.code, [outcome.json[key] for key in ("errors", "plain", "kept")]) == (3, [1, 2, 2])
    assert rows_in(tmp_path / "kept.jsonl") == [{"reference": {"a": 1}}, {"reference": "4"}]


@pytest.mark.parametrize(
    "flags", [("--keep", "typo"), ("--out", "rows.jsonl"), ("--out", "a.jsonl", "--dropped", "a.jsonl")]
)
def test_bad_flags(cli, save, flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = save("rows.jsonl", [{"reference": "4"}, {"reference": ""}])
    assert cli("lint", path, *flags).code == 2
    assert len(rows_in(path)) == 2
