"""Time and peak memory of `answermatch grade --out` as rows and workers grow.

    python benchmarks/scale.py [ROWS]

The rows are generated, and all differ, so that no cache helps. Run it on an idle Linux machine.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def write_rows(path: Path, count: int) -> None:
    rng = random.Random(0)
    with path.open("w") as file:
        for index in range(count):
            trays, rolls, sold = rng.randint(20, 999), rng.randint(20, 999), rng.randint(1, 399)
            left = trays * rolls - sold
            said = left + (rng.random() < 0.3)
            ending = rng.choice([f"The answer is {said}.", f"#### {said:,}", f"So $\\boxed{{{said}}}$ rolls are left."])
            row = {
                "id": index,
                "model": f"model-{index % 4}",
                "question": f"A baker fills {trays} trays with {rolls} rolls each and sells {sold}. How many are left?",
                "reference": str(left),
                "response": f"There are {trays} * {rolls} = {trays * rolls} rolls.\nThen {sold} are sold.\n{ending}",
            }
            file.write(json.dumps(row) + "\n")


def measure(source: Path, rows: int, workers: int) -> None:
    command = ["grade", str(source), "--out", str(source.with_name("out.jsonl")), "--workers", str(workers)]
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "answermatch", *command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit("answermatch grade failed")
    cpu, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"{rows:>9,} {workers:>7} {seconds:>8.1f} {cpu:>7.1f} {rows / seconds:>8,.0f} {megabytes:>19.0f}")


def main() -> None:
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    print("     rows workers  seconds     CPU   rows/s  largest process, MB")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "rows.jsonl")
        write_rows(source, rows // 10)
        measure(source, rows // 10, 1)
        write_rows(source, rows)
        measure(source, rows, 1)
        measure(source, rows, 2)


if __name__ == "__main__":
    main()
