"""Running tests in the sandbox, beside a plain Python process for each row.

python benchmarks/run_tests.py ROWS.jsonl

The rows have HumanEval's `test` and `entry_point`, a whole function as `response`, and `tests_pass`. The peer runs them
with no sandbox, so use only rows that you trust.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import answermatch as am

COPIES = 5


def clocks() -> dict[str, float]:
    """CPU time counts every child process, and holds up better than wall time on a busy machine."""
    return {"wall": time.perf_counter(), "CPU": sum(os.times()[:4])}


def plainly(rows: list[dict[str, Any]], workers: int, folder: str) -> None:
    def run(row: dict[str, Any]) -> None:
        program = f"{row['response']}\n{row['test']}\ncheck({row['entry_point']})"
        subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=folder)

    with ThreadPoolExecutor(workers) as threads:
        list(threads.map(run, rows))


def sandboxed(rows: list[dict[str, Any]], workers: int, folder: str) -> None:
    """The whole command, with its start."""
    command = [sys.executable, "-m", "answermatch", "grade", "-", "--run-tests", "--workers", str(workers)]
    subprocess.run(command, input="\n".join(map(json.dumps, rows)), text=True, capture_output=True, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.rows.read_text("utf-8").splitlines()]
    labels = [row.pop("tests_pass") for row in rows]
    verdicts = am.Grader(run_tests=True).grade_many(rows)
    agreed = sum(verdict.correct == label for verdict, label in zip(verdicts, labels, strict=True))
    print(f"Agreement with tests_pass: {agreed} of {len(rows)}, {agreed / len(rows):.1%}")
    # A timeout would cost both sides the same seconds, and so flatter the ratio.
    timed = [row for row, verdict in zip(rows, verdicts, strict=True) if "time limit" not in verdict.reason] * COPIES
    print(f"Rows a second on {len(timed)} rows, the best of {options.rounds} rounds")
    print("workers  clock    plain  sandbox  ratio")
    for workers in sorted({1, len(os.sched_getaffinity(0))}):
        spent = {run: [] for run in (plainly, sandboxed)}
        for run in [*spent] * options.rounds:
            with tempfile.TemporaryDirectory() as folder:
                start = clocks()
                run(timed, workers, folder)
                spent[run].append({name: now - start[name] for name, now in clocks().items()})
        for name in clocks():
            plain, ours = (len(timed) / min(each[name] for each in rounds) for rounds in spent.values())
            print(f"{workers:7}  {name:5} {plain:8.1f} {ours:8.1f} {ours / plain:6.2f}", flush=True)


if __name__ == "__main__":
    main()
