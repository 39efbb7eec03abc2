import json
import sys

import pytest
from radon.complexity import cc_visit
from radon.metrics import h_visit
from radon.visitors import ComplexityVisitor

import answermatch as am

PYTHON = 'def f(a):\n    """Doc."""\n    text = "a  # b"\n    if a:\n        text += "x"\n    return text\n'
C = 'int f(int a) {\n  // one\n  if (a) return 1; /* two */\n  return puts("a // b");\n}'


def grade(response, reference=PYTHON, **row):
    return am.Grader(kind="code").grade_many([{"response": response, "reference": reference, **row}])[0]


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("def f( a ):  # hi\n\n  text='a  # b'\n  if a: text+='x'\n  return text", PYTHON),
        (f"Here:\n```python\n{PYTHON}```\nUse it so:\n```python\nprint(f(1))\n```", PYTHON),
        (f"Sure, here it is:\n\n{PYTHON}\nThis works well.", PYTHON),
        ('int f(int a){if(a)return 1;return puts("a // b");}', C),
        (f"Here is the code:\n\n{C}", C),
        ("function f(a){return a+1;}", "function f(a) {\n  // one more\n  return a + 1;\n}"),
        ("select a from t -- all", "SELECT a\nFROM t"),
        ("func f() int { return 1 }", "func f() int {\n\treturn 1\n}"),
        ("x = 2", ["x = 1", "x  =  2"]),
    ],
)
def test_comments_and_layout_do_not_count(response, reference):
    assert grade(response, reference).status == "correct"


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        (PYTHON.replace("a  #", "a #"), PYTHON),
        (PYTHON.replace("    return", "        return"), PYTHON),
        ("x = True", "x = 1"),
        ("x = 1.0", "x = 1"),
        ('"hello"', '"goodbye"'),
        ("x = 7 // 3;", "x = 7 // 2;"),
        (C.replace("// b", "//b"), C),
        ("int f(){return a+ +b;}", "int f(){return a++b;}"),
        ("function f(){a\n++b}", "function f(){a++\nb}"),
        ("function f(){return\n1}", "function f(){return 1}"),
        ("select 'a' from t", "SELECT 'A' FROM t"),
        ("ls -a", "ls -l"),
    ],
)
def test_other_code_is_undecided_and_earns_no_point(response, reference):
    verdict = grade(response, reference)
    assert (verdict.status, verdict.correct) == ("undecided", False)


def test_renamed_locals_are_a_matter_of_style():
    verdict = grade(PYTHON.replace("text", "label"))
    assert (verdict.status, verdict.correct) == ("undecided", True)
    assert [found["class"] for found in verdict.details["divergences"]] == ["style"]


def test_a_body_continues_the_question():
    assert grade("    return a+1", "def f(a):\n    return a + 1", question="def f(a):\n").status == "correct"


def test_code_that_does_not_parse():
    verdict = grade("def f(a)\n    return a")
    assert (verdict.status, verdict.reason) == ("incorrect", "the code does not parse: expected ':' on line 1")
    assert grade(PYTHON, "def f(:\n    pass").status == "error"


def test_newer_syntax_is_not_called_wrong():
    verdict = grade("def f[T](a: T):\n    return a")
    assert verdict.status == "undecided"
    assert ("3.12" in verdict.reason) == (sys.version_info < (3, 12))


@pytest.mark.parametrize(
    ("response", "row", "state"),
    [("I cannot do that.", {}, "refused"), ("```python\ndef f(a):\n    if", {"finish_reason": "length"}, "cut_off")],
)
def test_no_code(response, row, state):
    assert grade(response, **row).state == state


@pytest.mark.parametrize(
    ("result", "status", "divergence"),
    [(True, "correct", "maintainability"), ("FAILED", "incorrect", "behaviour"), ("", "undecided", "behaviour")],
)
def test_a_test_result_decides(result, status, divergence):
    verdict = grade("def f(a):\n    return a", tests_pass=result)
    assert (verdict.status, verdict.details["divergences"][0]["class"]) == (status, divergence)


def test_unusable_columns():
    assert "tests_pass" in grade(PYTHON, tests_pass="3 of 5").reason
    assert "unknown language" in grade(PYTHON, language="pythonn").reason


def test_no_response_is_run(tmp_path):
    assert grade(f"open({str(tmp_path / 'ran')!r}, 'w')").status == "undecided"
    assert not list(tmp_path.iterdir())


def assert_radon_agrees(measures, source):
    halstead = h_visit(source).total
    assert measures["cyclomatic"] == ComplexityVisitor.from_code(source).total_complexity
    assert measures["functions"] == {f.fullname: f.complexity for f in cc_visit(source) if f.letter != "C"}
    for name in ("volume", "difficulty", "effort"):
        assert measures[f"halstead_{name}"] == getattr(halstead, name)


def test_complexity_is_radons():
    source = "class A:\n    def m(self, xs):\n        return [x * 2 for x in xs if x and x > 1]\n\n" + PYTHON
    complexity = grade(source).details["complexity"]
    assert complexity["response"]["functions"] == {"A.m": 4, "f": 2}
    assert_radon_agrees(complexity["response"], source)
    assert_radon_agrees(complexity["reference"], PYTHON)


def test_other_languages_have_complexity_too():
    complexity = grade("int f(int a) { return a; }", C).details["complexity"]
    assert (complexity["response"]["cyclomatic"], complexity["reference"]["cyclomatic"]) == (1, 2)
    assert 0 < complexity["response"]["halstead_volume"] < complexity["reference"]["halstead_volume"]


def test_complexity_is_radons_on_humaneval(shared_data):
    for row in map(json.loads, (shared_data / "humaneval_code.jsonl").read_text("utf-8").splitlines()):
        for side, measures in grade(**row).details["complexity"].items():
            assert_radon_agrees(measures, row[side])
