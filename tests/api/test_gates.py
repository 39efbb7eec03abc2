import pytest

import answermatch as am


def run(wrong, size=40):
    return [
        {"id": n, "topic": "law" if n < 10 else "art", "reference": "1", "response": "2" if n in wrong else "1"}
        for n in range(size)
    ]


def gate(old, new, **settings):
    return am.compare({"old": am.evaluate(old), "new": am.evaluate(new)}, fail_if_worse=True, **settings).gate


@pytest.mark.parametrize(("floor", "code"), [(0.75, 0), (0.7501, 1), (75, 2), ("nan", 2)])
def test_a_floor(cli, save, floor, code):
    outcome = cli("grade", save("run.jsonl", run(range(10))), "--min-accuracy", floor)
    assert outcome.code == code
    assert outcome.err.count("\n") == (code > 0)
    assert (outcome.err == "failed: Accuracy 75.00% (30 of 40) is below the minimum of 75.01%.\n") == (code == 1)


def test_a_run_with_nothing_graded_does_not_pass():
    assert not am.evaluate([{"reference": "", "response": "1"}], min_accuracy=0).gate


def test_only_a_significant_drop_fails():
    assert not gate(run([]), run(range(6)))
    assert gate(run([]), run(range(5)))
    assert gate(run(range(20)), run([]))


def test_a_drop_in_one_slice_fails():
    old, new = run(range(30, 40)), run(range(10))
    assert gate(old, new)
    assert "worse than old in law" in gate(old, new, by="topic").reason


def test_runs_that_cannot_be_compared_do_not_pass():
    with pytest.raises(am.InputError, match="shared questions"):
        gate(run([]), [row | {"id": f"other {row['id']}"} for row in run([])])


def test_a_regression_between_checkpoints(cli, examples, tmp_path):
    old, new, summary = tmp_path / "old.jsonl", tmp_path / "new.jsonl", tmp_path / "summary.md"
    for path in (old, new):
        cli("grade", examples / "checkpoints" / path.name, "--out", path)
    outcome = cli("compare", old, new, "--fail-if-worse", "--markdown", summary)
    reason = "new is worse than old: -25.0 points on 40 shared questions (p = 0.002)."
    assert (outcome.code, outcome.err) == (1, f"failed: {reason}\n")
    assert summary.read_text("utf-8").startswith(f"**Failed.** {reason}\n\n| Model |")
    assert cli("compare", new, old, "--fail-if-worse").code == 0
