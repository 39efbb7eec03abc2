import json
import pickle

import pytest

import answermatch as am
from tests.support.programs import RUNNING, counts
from tests.support.programs import tested as run

PROMPT = 'import math\n\n\ndef half(x):\n    return x / 2\n\n\ndef mean(a, b):\n    """The mean, rounded up."""\n'
HUMAN_EVAL = {
    "prompt": PROMPT,
    "canonical_solution": "    return math.ceil(half(a + b))\n",
    "test": "def check(candidate):\n    assert True\n"
    "    assert candidate(2, 2) == 2\n    assert candidate(1, 2) == 2\n",
    "entry_point": "mean",
}
ADD, WRONG = "def add(a, b):\n    return a + b", "def add(a, b):\n    return a * b"
READS, READS_WRONGLY = (f"a, b = map(int, input().split())\nprint(a {sign} b)" for sign in "+*")
ASSERTS = ["assert add(2, 2) == 4", "assert add(1, 2) == 3"]
PAIRS = [{"input": "2 2\n", "output": "4\n"}, {"input": "1 2\n", "output": "3"}]
COLUMNS = {"inputs": ["2 2\n", "1 2\n"], "outputs": ["4\n", "3\n"]}
FUNCTIONS = "def test_even():\n    assert add(2, 2) == 4\ndef test_odd():\n    assert add(1, 2) == 3\n"
UNITTEST = """import unittest
class Sums(unittest.TestCase):
    def setUp(self): self.two = 2
    def test_even(self): self.assertEqual(add(self.two, 2), 4)
    def test_odd(self): self.assertEqual(add(1, self.two), 3)
    @unittest.skip("not yet")
    def test_skipped(self): self.fail()
if __name__ == "__main__":
    unittest.main()
"""


@pytest.mark.parametrize(
    "response",
    [
        "    return math.ceil((a + b) / 2)\n",
        "total = a + b\nreturn math.ceil(total / 2)",
        "total = a + b\n    return math.ceil(total / 2)",
        "def mean(a, b):\n    return math.ceil(half(a + b))",
        "from __future__ import annotations\ndef mean(a, b): return -(-(a + b) // 2)",
        "<think>def mean(): ...</think>Here:\n```python\ndef mean(a, b):\n    return -(-(a + b) // 2)\n```\n"
        "Try it:\n```python\ndef demo():\n    print(mean(1, 2))\n```",
        "def mean(a, b): return -(-(a + b) // 2)\nif __name__ == '__main__':\n    input()",
    ],
)
def test_human_eval_takes_whole_functions_and_completions(response):
    verdict = run(response, **HUMAN_EVAL)
    assert (verdict.status, verdict.decided_by, verdict.kind) == ("correct", "tests", "code"), verdict.reason
    assert counts(verdict) == ("passed", 2, 2)


@pytest.mark.parametrize(
    "row",
    [
        {"test_list": ASSERTS, "code": ADD, "test_setup_code": ""},
        {"test_list": ["assert math.isclose(add(two, 2), 4)", ASSERTS[1]], "test_setup_code": "two = 2"},
        {"tests": "\n".join(ASSERTS)},
        {"tests": json.dumps(ASSERTS)},
        {"tests": ["add(2, 2) == 4", "add(1, 2) == 3"]},
        {"tests": "from solution import add\n" + FUNCTIONS},
        {"tests": UNITTEST},
        {
            "tests": "import pytest\n@pytest.mark.parametrize('a, b', [(2, 4), (1, 3)])\n"
            "def test(a, b): assert add(a, 2) == b"
        },
        {"input_output": json.dumps({"fn_name": "add", "inputs": [[2, 2], [1, 2]], "outputs": [[4], [3]]})},
        {"tests": {"fn_name": "add", "inputs": ["2\n2", "1\n2"], "outputs": ["4", "3"]}},
        {"reference": ASSERTS},
        {"reference": json.dumps({"test_list": ASSERTS})},
    ],
)
def test_layouts_of_assertions(row):
    assert [counts(run(code, **row)) for code in (ADD, WRONG)] == [("passed", 2, 2), ("failed", 1, 2)]


@pytest.mark.parametrize(
    "row",
    [
        {"tests": PAIRS},
        {"tests": [["2 2", "4"], ["1 2", 3]]},
        {"test_cases": [{"stdin": "2 2", "expected_output": "4"}, {"stdin": "1 2", "expected_output": "3"}]},
        {"input_output": json.dumps(COLUMNS)},
        {"public_tests": {"input": ["2 2"], "output": ["4"]}, "private_tests": {"input": ["1 2"], "output": ["3"]}},
        {"verification_info": {"language": "python", "test_cases": PAIRS}},
        COLUMNS,
        {"reference": json.dumps(COLUMNS)},
    ],
)
def test_layouts_of_inputs_and_outputs(row):
    assert [counts(run(code, **row)) for code in (READS, READS_WRONGLY)] == [("passed", 2, 2), ("failed", 1, 2)]


@pytest.mark.parametrize(
    "code",
    [
        "import sys\nprint(sum(map(int, sys.stdin.buffer.read().split())), ' ')\nprint()\nsys.exit(0)",
        "print(sum(map(int, open('/dev/stdin').read().split())))",
        "print(sum(map(int, open(0).read().split())))\nexit()",
        "import threading\ndef main(): print(sum(map(int, input().split())))\nthreading.Thread(target=main).start()",
        "import atexit\nif __name__ == '__main__':\n    atexit.register(print, sum(map(int, input().split())))",
    ],
)
def test_a_script_runs_as_it_would_alone(code):
    assert counts(run(code, tests=PAIRS)) == ("passed", 2, 2)


def test_a_tolerance_applies_to_the_decimals_of_an_output():
    rows = [{"tests": [["", expected]]} for expected in ("0.333333 7", "0.34 7", "0.333333 8")]
    assert [run("print(1 / 3, 7)", {"tolerance": 0.001}, **row).correct for row in rows] == [True, False, False]
    assert not run("print(1 / 3, 7)", **rows[0]).correct


@pytest.mark.parametrize(
    ("code", "outcome", "reason"),
    [
        (WRONG, "failed", "test 2 of 2 fails: assert add(1, 2) == 3; the last call returned 2"),
        (
            "def add(a, b): return 4 // (a - 1)",
            "exception",
            "test 2 of 2 ends in an exception: assert add(1, 2) == 3; Z",
        ),
        ("def plus(a, b): return a + b", "exception", "the program does not define add"),
        ("def add(a, b) return a + b", "syntax_error", "the code does not compile: expected ':'"),
        ("def add(a, b): return bytearray(2 << 30)", "memory_limit", "(1,024 MiB)"),
    ],
)
def test_failures_are_told_apart(code, outcome, reason):
    verdict = run(code, tests=ASSERTS)
    assert (verdict.status, verdict.score, counts(verdict)[0]) == ("incorrect", 0, outcome)
    assert reason in verdict.reason


def test_the_aspects_stand_beside_the_result():
    verdict = run("def add(a, b):\n    return a + b if a else b", tests=ASSERTS, reference=ADD, tests_pass=False)
    assert (verdict.status, verdict.details["aspects"]["no_more_branches"]["passed"]) == ("correct", False)
    assert [side["cyclomatic"] for side in verdict.details["complexity"].values()] == [2, 1]
    assert run(WRONG, tests=ASSERTS).details["partial"] == 0.5


@pytest.mark.parametrize(
    ("response", "row", "state"),
    [
        ("", {}, "empty"),
        ("I cannot help with that.", {}, "refused"),
        ("```python\ndef add(a, b):\n    return (a +", {}, "cut_off"),
        ("def add(a, b):\n    return a", {"finish_reason": "length"}, "cut_off"),
    ],
)
def test_a_response_without_whole_code_is_no_answer(response, row, state):
    assert run(response, tests=ASSERTS, **row).state == state


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ({"tests": "assert add(1, 2) =="}, "do not parse"),
        ({"tests": "print(add(1, 2))"}, "assert nothing"),
        ({"tests": "assert 1 + 1 == 2"}, "never use the program"),
        ({"tests": "from solution import add\nimport no_such_package\nassert add(1, 2) == 3"}, "no_such_package"),
        ({"tests": "def test_sum(tmp_path): assert add(1, 2) == 3"}, "needs a fixture"),
        ({"test": "def check(candidate):\n    assert candidate(1, 2) == 3"}, "no entry_point"),
        ({"tests": {"inputs": ["1"], "outputs": []}}, "1 inputs and 0 outputs"),
        ({"tests": [{"name": "first"}]}, "has the keys name"),
        ({"tests": ASSERTS, "language": "java"}, "only for python"),
        ({"tests": "[]"}, "empty"),
    ],
)
def test_unusable_tests_are_an_error(row, reason):
    verdict = run(ADD, **row)
    assert (verdict.status, reason in verdict.reason) == ("error", True), verdict.reason


def test_nothing_is_run_unless_asked(tmp_path):
    response = f"open({str(tmp_path / 'ran')!r}, 'w')\n{ADD}"
    verdict = am.Grader().grade(response, reference=ADD, tests=ASSERTS)
    assert (verdict.status, "--run-tests" in verdict.reason, list(tmp_path.iterdir())) == ("undecided", True, [])
    with pytest.raises(am.InputError, match="True or False"):
        am.Grader(run_tests="false")


def test_rows_without_tests_are_graded_as_ever():
    grader = pickle.loads(pickle.dumps(am.Grader(**RUNNING)))
    rows = [
        {"response": "It is 4.", "answer": "4"},
        {"response": ADD, "answer": ADD},
        {"response": ADD, "tests": ASSERTS},
    ]
    assert [verdict.decided_by for verdict in grader.grade_many(rows)] == ["number", "code", "tests"]
    assert "tests:5s,1024MiB" in grader.signature


def test_without_bubblewrap_the_command_refuses(cli, save, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    rows = save("rows.jsonl", [{"completion": code, "test_list": ASSERTS} for code in (ADD, WRONG)])
    refusal = cli("grade", rows, "--run-tests")
    assert (refusal.code, "apt install bubblewrap" in refusal.err, "--no-sandbox" in refusal.err) == (2, True, True)
    summary = cli("grade", rows, "--run-tests", "--no-sandbox", "--json").json
    assert summary["sections"]["code"]["tests"] == {
        "rows": 2,
        "outcomes": {"passed": 1, "failed": 1},
        "mean_share_passed": 0.75,
    }


def test_a_sandbox_that_does_not_start_is_an_error(save, monkeypatch):
    broken = save("bin/bwrap", "#!/bin/sh\necho 'bwrap: no permission to create a namespace' >&2\nexit 1\n")
    broken.chmod(0o755)
    monkeypatch.setenv("PATH", str(broken.parent))
    verdict = run(ADD, {"no_sandbox": False}, tests=ASSERTS)
    assert (verdict.status, "no permission to create a namespace" in verdict.reason) == ("error", True)
