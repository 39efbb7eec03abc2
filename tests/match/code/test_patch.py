import difflib
import json

import pytest

import answermatch as am

BASE = "import os\n\n\ndef clamp(x):\n    return max(x, 0)\n\n\ndef price(x):\n    x = x * 2\n    return x\n"


def diff(old, new, context=3, path="shop.py"):
    sides = BASE.splitlines(True), BASE.replace(old, new).splitlines(True)
    return "".join(difflib.unified_diff(*sides, f"a/{path}", f"b/{path}", n=context))


GOLD = diff("x * 2", "clamp(x) * 2")
OWN_HELPER = diff(
    "def price(x):\n    x = x", "def low(x):\n    return x if x else 0\n\n\ndef price(x):\n    x = low(x)"
)


def grade(response, repo=None, **row):
    return am.Grader(repo=repo).grade_many([{"response": response, "reference": GOLD, **row}])[0]


def failed(verdict):
    return {name for name, aspect in verdict.details["aspects"].items() if aspect["passed"] is False}


@pytest.fixture
def repo(save):
    return save("repo/shop.py", BASE).parent


@pytest.fixture(params=[False, True], ids=["diffs alone", "with files"])
def maybe_repo(request, repo):
    return repo if request.param else None


@pytest.mark.parametrize(
    "response",
    [
        GOLD,
        GOLD.replace("\n", "\r\n"),
        f"The fix:\n```diff\n{GOLD}```\nDone.",
        f"diff --git a/shop.py b/shop.py\nindex 1111111..2222222 100644\n{GOLD}",
        GOLD.replace("-6,5 +6,5", "-16,5 +16,5"),
        diff("x * 2", "clamp( x )*2  # never negative"),
        diff("x * 2", "clamp(x) * 2", context=0),
    ],
)
def test_the_same_edit(response, maybe_repo):
    assert grade(response, maybe_repo).status == "correct"


@pytest.mark.parametrize(
    "response",
    [
        diff("x * 2", "clamp(x) * 3"),
        diff("    x = x * 2", "    if x:\n        x = clamp(x) * 2"),
        diff("x * 2", "clamp(x) * 2", path="other.py"),
        GOLD + diff("import os", "import sys", context=0),
    ],
)
def test_another_edit_is_undecided_and_earns_no_point(response, maybe_repo):
    verdict = grade(response, maybe_repo)
    assert (verdict.status, verdict.correct) == ("undecided", False)


def test_what_each_patch_touches(maybe_repo):
    verdict = grade(diff("max(x, 0)", "abs(x)"), maybe_repo)
    touched = {"files": ["shop.py"], "functions": ["shop.py::clamp"], "added": 1, "removed": 1, "hunks": 1}
    assert verdict.details["response"] == touched
    assert verdict.details["reference"]["functions"] == ["shop.py::price"]
    assert failed(verdict) == {"same_functions", "same_edit", "same_helpers"}


def test_helpers_and_the_change_in_complexity(repo):
    details = grade(OWN_HELPER, repo).details
    assert details["helpers"] == {"shared": [], "reference_only": ["clamp"], "response_only": [], "own": ["low"]}
    changes = {name: (f["before"], f["after"]) for name, f in details["complexity_change"]["response"].items()}
    assert changes == {"shop.py::price": (1, 1), "shop.py::low": (0, 2)}


@pytest.mark.parametrize(
    ("response", "passes", "status", "classes"),
    [
        (OWN_HELPER, True, "correct", {"maintainability"}),
        (OWN_HELPER, False, "incorrect", {"behaviour", "maintainability"}),
        (diff("x * 2", "clamp(x)*2"), None, "correct", {"style"}),
        (GOLD, None, "correct", set()),
    ],
)
def test_divergences_are_classed(response, passes, status, classes):
    verdict = grade(response, tests_pass=passes)
    assert (verdict.status, {found["class"] for found in verdict.details["divergences"]}) == (status, classes)


@pytest.mark.parametrize(
    ("response", "status", "cause"),
    [
        (GOLD.replace("@@ -6,5 +6,5 @@", "@@ here @@"), "incorrect", "line 3 is not a hunk header"),
        ("--- a/shop.py\n+++ b/shop.py\n", "incorrect", "no hunk follows"),
        ("@@ -1 +1 @@\n-a\n+b\n", "incorrect", "to name its file"),
        (GOLD.replace("-6,5 +6,5", "-6,9 +6,12"), "undecided", "miscounts"),
        ("Call clamp first.", "no_answer", "does not contain a diff"),
    ],
)
def test_a_malformed_diff(response, status, cause):
    verdict = grade(response)
    assert (verdict.status, verdict.correct, cause in verdict.reason) == (status, False, True)


def test_the_files_show_that_a_patch_is_wrong(repo):
    assert "does not apply" in grade(GOLD.replace("-    x = x * 2", "-    y = 1"), repo).reason
    assert failed(verdict := grade(diff("x * 2", "clamp(x * 2"), repo)) >= {"parses"}
    assert verdict.status == "incorrect"
    assert (repo / "shop.py").read_text() == BASE


def test_each_row_may_have_a_folder_of_its_own(save):
    repo = save("repo/task-1/shop.py", BASE).parent.parent
    assert grade(GOLD, repo, id="task-1").status == "correct"
    assert grade(GOLD, repo, id="task-2").status == "error"


def test_a_path_cannot_lead_out_of_the_repo(repo, save):
    save("outside.py", BASE)
    details = grade(diff("x * 2", "x", path="../outside.py"), repo).details
    assert "not among the base files" in details["repo_problem"]


def test_on_swebench_the_same_edit_always_passes_its_tests(shared_data):
    for row in map(json.loads, (shared_data / "swebench_patches.jsonl").read_text("utf-8").splitlines()):
        verdict = am.grade(row["response"], reference=row["reference"])
        assert verdict.status == "undecided" or (verdict.status == "correct") == row["tests_pass"] is True, row["id"]
