"""CPU time of `am.grade` beside Math-Verify, in one run on one core.

    pip install '.[bench]'
    python -m benchmarks.speed FOLDER [SET ...]

FOLDER holds gsm8k.jsonl, math.jsonl and hardverify.jsonl, with `response` and `reference` in each row. Both graders
warm up on other rows, and then see each row once. The exit code is 1 if a target is missed.
"""

import gc
import json
import logging
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import math_verify

import answermatch as am
from benchmarks.hostile import HOSTILE, long_response

Row = dict[str, str]

TARGETS = {"gsm8k": 25, "math": 25, "hardverify": 100}
HOSTILE_LIMIT_MS = 100
IMPORT_SHARE = 1 / 3
WARM_UP = [
    {"response": r"So it is $\boxed{\sqrt{12}}$.", "reference": r"2\sqrt{3}"},
    {"response": "She walks 300 cm.\nA: 300 cm", "reference": "3 m"},
    {"response": r"x \ge 2", "reference": r"[2, \infty)"},
    {"response": "It must be the larger one.", "reference": "the first circle"},
]


def ours(row: Row) -> bool:
    return am.grade(row["response"], reference=row["reference"], question=row.get("question")).correct


def peer(row: Row) -> bool:
    """Math-Verify finds no bare formula, so one is boxed for it."""
    reference, response = row["reference"], row["response"]
    if "boxed" not in response and "\n" not in response:
        response = rf"\boxed{{{response.strip('$')}}}"
    gold = math_verify.parse(reference if "boxed" in reference else rf"\boxed{{{reference.strip('$')}}}")
    return math_verify.verify(gold, math_verify.parse(response))


def seconds(grade: Callable[[Row], bool], rows: list[Row]) -> float:
    gc.collect()
    start = time.process_time()
    for row in rows:
        grade(row)
    return time.process_time() - start


def start_seconds(statement: str) -> float:
    code = f"import time; start = time.process_time(); {statement}; print(time.process_time() - start)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5))


def compare_sets(folder: Path, names: list[str]) -> bool:
    print(f"{'set':12}{'rows':>6}{'ours, µs':>10}{'peer, µs':>10}{'ratio':>7}{'target':>8}")
    met = True
    for name in names:
        rows = [json.loads(line) for line in (folder / f"{name}.jsonl").read_bytes().splitlines()]
        fast, slow = (seconds(grade, rows) / len(rows) * 1e6 for grade in (ours, peer))
        print(f"{name:12}{len(rows):6}{fast:10.1f}{slow:10.0f}{slow / fast:7.0f}{TARGETS.get(name, ''):>8}")
        met &= slow / fast >= TARGETS.get(name, 0)
    return met


def compare_imports() -> bool:
    fast, slow = start_seconds("import answermatch"), start_seconds("import math_verify")
    loaded = start_seconds("from answermatch import grade")
    print(f"\nimport: {fast * 1000:.0f} ms against {slow * 1000:.0f} ms, a share of {fast / slow:.2f}")
    print(f"with the grader loaded: {loaded * 1000:.0f} ms, a share of {loaded / slow:.2f}")
    return fast / slow < IMPORT_SHARE


def compare_hostile() -> bool:
    print(f"\n{'hostile response':26}{'ours, ms':>9}{'peer, ms':>10}")
    slowest = 0.0
    for name, (response, reference) in HOSTILE.items():
        fast, slow = (seconds(grade, [{"response": response, "reference": reference}]) * 1000 for grade in (ours, peer))
        print(f"{name:26}{fast:9.1f}{slow:10.0f}", flush=True)
        slowest = max(slowest, fast)
    return slowest < HOSTILE_LIMIT_MS


def show_growth() -> None:
    print(f"\n{'characters':>12}{'boxed, ms':>11}{'unmarked, ms':>14}")
    for chars in (10**5, 10**6, 10**7):
        responses = long_response(chars), long_response(chars, "So she has 42 apples.")
        boxed, unmarked = (seconds(ours, [{"response": text, "reference": "42"}]) * 1000 for text in responses)
        print(f"{chars:12,}{boxed:11.1f}{unmarked:14.1f}")


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    logging.disable(logging.CRITICAL)
    for grade in (ours, peer):
        seconds(grade, WARM_UP)
    met = compare_sets(Path(sys.argv[1]), sys.argv[2:] or list(TARGETS))
    if len(sys.argv) == 2:
        met &= compare_imports()
        met &= compare_hostile()
        show_growth()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
