"""Model-labelled cases: some after public bug reports about other graders, and some after faults seen in this one."""

import json
from pathlib import Path

import pytest

import answermatch as am

CASES = [
    json.loads(line)
    for name in ("reported_cases.jsonl", "fault_cases.jsonl")
    for line in (Path(__file__).parent / name).read_bytes().splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    flags = case.get("flags", [])
    tolerance = float(flags[flags.index("--tolerance") + 1]) if "--tolerance" in flags else None
    kind = flags[flags.index("--kind") + 1] if "--kind" in flags else "auto"
    (verdict,) = am.Grader(kind=kind, strict="--strict" in flags, tolerance=tolerance).grade_many([case])
    assert verdict.correct == bool(case["label"]), case["why"]
