"""Time and peak memory of `answermatch grade --out` as rows and workers grow.

    python benchmarks/scale.py [ROWS]

The rows are generated, and all differ, so that no cache helps. Ray is measured too if it is installed. Run it on an
idle Linux machine; it prints the table of docs/scale.md.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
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


def own_cpu_seconds(pid: int) -> float:
    """Of a process that has ended and not been waited for, without its workers."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(source: Path, rows: int, workers: int, engine: str = "local") -> None:
    flags = ["--out", str(source.with_name("out.jsonl")), "--workers", str(workers), "--engine", engine]
    command = [sys.executable, "-m", "answermatch", "grade", str(source), *flags]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    seconds, cpu = time.perf_counter() - start, own_cpu_seconds(process.pid)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("answermatch grade failed")
    figures = f"{seconds:.1f} | {round(rows / seconds, -2):,.0f} | {cpu:.1f} | {usage.ru_maxrss / 1024:.0f} MB"
    print(f"| {engine} | {rows:,} | {workers} | {figures} |", flush=True)


def main() -> None:
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    print("| Engine | Rows | Workers | Seconds | Rows a second | Main process, CPU seconds | Largest process |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "rows.jsonl")
        write_rows(source, rows // 10)
        measure(source, rows // 10, 1)
        write_rows(source, rows)
        measure(source, rows, 1)
        measure(source, rows, 2)
        if find_spec("ray"):
            measure(source, rows, 2, "ray")


if __name__ == "__main__":
    main()
