"""CPU time a row beside other graders, each set and grader in a fresh process, with no warm-up.

    pip install '.[bench]'
    python -m benchmarks.speed FILE... [--release PYTHON] [--runs 5]

Each FILE is JSON Lines, gzipped or not, with `response` and `reference`; only totals are printed. PYTHON is an
interpreter that has the last release installed. The clock starts after the imports, so whatever a grader loads on first
use counts. With no FILE, it times hostile and long responses. The exit code is 1 if a target is missed.
"""

import argparse
import gzip
import json
import logging
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

# How many times faster than each peer. None only reports the ratio.
TARGETS = {
    "gsm8k": {"release": 1, "mathruler": None, "math-verify": None, "string match": None},
    "math": {"release": None, "mathruler": 5, "math-verify": None, "string match": None},
    "hardverify": {"release": None, "mathruler": 6, "math-verify": None, "string match": None},
    "mmlu_letters": {"release": 1.5},
    "evouna_nq": {"release": 1.5},
}
HOSTILE_LIMIT_MS = 100
MOST_ROWS = 2_700
SLOW_PEER_ROWS = 400


def ours():
    from answermatch import grade

    return lambda row: grade(
        row["response"], reference=row["reference"], question=row.get("question"), choices=row.get("choices")
    )


def boxed(text):
    """The math graders find no bare answer, so one is boxed for them, outside the clock."""
    if "boxed" in text:
        return text
    lead, _, last = text.rpartition("\nA: ")
    return rf"{lead}\boxed{{{last.strip('$')}}}"


def mathruler():
    from mathruler.grader import extract_boxed_content, grade_answer

    return lambda row: grade_answer(extract_boxed_content(row["boxed"]), row["reference"])


def math_verify():
    from math_verify import parse, verify

    return lambda row: verify(parse(row["boxed_reference"]), parse(row["boxed"]))


def string_match():
    return lambda row: row["boxed"].rpartition("\\boxed{")[2].rpartition("}")[0].replace(" ", "") == row["reference"]


GRADERS = {
    "ours": ours,
    "release": ours,
    "mathruler": mathruler,
    "math-verify": math_verify,
    "string match": string_match,
}


def microseconds(grade, rows):
    start = time.process_time()
    for row in rows:
        grade(row)
    return (time.process_time() - start) / len(rows) * 1e6


def time_here(name, path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file][: SLOW_PEER_ROWS if name == "math-verify" else MOST_ROWS]
    for row in rows:
        row |= {"boxed": boxed(row["response"]), "boxed_reference": boxed(str(row["reference"]))}
    logging.disable(logging.CRITICAL)
    start = time.process_time()
    grade = GRADERS[name]()
    print(json.dumps([(time.process_time() - start) * 1e3, microseconds(grade, rows)]))


def compare(path, release, runs):
    name = path.name.split(".")[0]
    targets = {peer: goal for peer, goal in TARGETS.get(name, TARGETS["math"]).items() if release or peer != "release"}
    times = {grader: [] for grader in ("ours", *targets)}
    for run in range(runs):
        for grader in times:
            if not (run and grader == "math-verify"):
                command = [release if grader == "release" else sys.executable, __file__, path, "--only", grader]
                times[grader].append(json.loads(subprocess.check_output(command)))
    own, is_met = median(row for _, row in times["ours"]), True
    for grader, taken in times.items():
        loading, row = map(median, zip(*taken, strict=True))
        goal = targets.get(grader)
        print(f"{name:14}{grader:14}{loading:11.0f}{row:11.1f}{row / own:14.2f}{goal or '':>8}", flush=True)
        is_met &= row / own >= (goal or 0)
    return is_met


def time_hostile():
    from benchmarks.hostile import HOSTILE, long_response

    grade, slowest = ours(), 0
    for name, (response, reference) in HOSTILE.items():
        row = {"response": response, "reference": reference}
        taken = microseconds(grade, [row]) / 1e3
        print(f"{name:30}{taken:8.1f} ms", flush=True)
        slowest = max(slowest, taken)
    print(f"\n{'characters':>12}{'boxed, ms':>11}{'unmarked, ms':>14}")
    for chars in (10**5, 10**6, 10**7):
        responses = long_response(chars), long_response(chars, "So she has 42 apples.")
        marked, unmarked = (microseconds(grade, [{"response": text, "reference": "42"}]) / 1e3 for text in responses)
        print(f"{chars:12,}{marked:11.1f}{unmarked:14.1f}")
    return slowest < HOSTILE_LIMIT_MS


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--release", metavar="PYTHON")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", choices=GRADERS, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.only:
        return time_here(args.only, args.files[0])
    if not args.files:
        return not time_hostile()
    print(f"{'set':14}{'grader':14}{'import, ms':>11}{'µs a row':>11}{'times ours':>14}{'target':>8}")
    met = [compare(path, args.release, args.runs) for path in args.files]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
