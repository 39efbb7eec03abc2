"""How long `lint` takes on a training set, beside grading one wrong answer for each of its rows.

python benchmarks/lint.py ROWS.jsonl [--rows 50000] [--workers 1]

The file's rows are repeated with a number before each question, so that no two copies are one question.
"""

import argparse
import json
import time
from itertools import cycle, islice
from pathlib import Path

import answermatch as am

SAMPLE = 2_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    given = [json.loads(line) for line in options.file.read_text("utf-8").splitlines()]
    repeated = enumerate(islice(cycle(given), options.rows))
    rows = [row | {"question": f"Problem {number}. {row['question']}"} for number, row in repeated]
    sample = given[:: max(len(given) // SAMPLE, 1)]
    wrong = [
        row | {"response": f"\\boxed{{{other['reference']}}}"}
        for row, other in zip(sample, reversed(sample), strict=True)
    ]
    am.lint(sample)
    start = time.process_time()
    am.Grader(strict=True).grade_many(wrong)
    grading = (time.process_time() - start) / len(wrong)
    wall, start = time.perf_counter(), time.process_time()
    found = am.lint(rows, workers=options.workers)
    wall, cpu = time.perf_counter() - wall, time.process_time() - start
    print(f"{found.references:,} rows in {wall:.1f} s")
    if options.workers == 1:
        print(f"{cpu:.1f} CPU-seconds: {cpu / len(rows) / grading:.1f} times that of grading a wrong answer for each")


if __name__ == "__main__":
    main()
