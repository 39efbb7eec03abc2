"""Cases modelled on public bug reports about other graders. They are model-labelled."""

import json
from pathlib import Path

import pytest

import answermatch as am

CASES = [json.loads(line) for line in (Path(__file__).parent / "reported_cases.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reported_case(case):
    verdict = am.grade(
        case["response"], reference=case["reference"], question=case.get("question"), choices=case.get("choices")
    )
    assert verdict.correct == bool(case["label"]), case["why"]
