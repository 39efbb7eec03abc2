"""`answermatch serve` under wrk on loopback, beside `Grader.grade_many` on the same rows.

    python benchmarks/server.py [--seconds 10] [--workers 1]

Needs Linux and wrk. The rows are generated, and too many for a cache to hold. It exits with 1 if a request fails, if
batches cost over twice the library's CPU time, or if memory grows.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scale import write_rows

import answermatch as am

ROWS, BATCH = 50_000, 250
MAX_GROWTH = 1.05
SCRIPT = """
local requests, at = {}, 0
function init(args)
  for body in io.lines(args[1]) do requests[#requests + 1] = wrk.format("POST", nil, nil, body) end
end
function request()
  at = at % #requests + 1
  return requests[at]
end
function done(run, latency)
  local lost = run.errors
  print(run.requests, run.duration, latency:percentile(50), latency:percentile(99),
        lost.connect + lost.read + lost.write + lost.status + lost.timeout)
end
"""


def usage(pid: int) -> tuple[float, float]:
    """The CPU seconds and the resident MiB of a process and its children."""
    seconds = pages = 0.0
    for each in (pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()):
        fields = Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()
        seconds += (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        pages += int(fields[21])
    return seconds, pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def library_rate(batches: list[list[object]]) -> float:
    grader = am.Grader()
    grader.grade_many(batches[0])
    start = time.process_time()
    return sum(len(grader.grade_many(batch)) for batch in batches[1:]) / (time.process_time() - start)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    command = [sys.executable, "-m", "answermatch", "serve", "--port", "0", "--workers", str(options.workers)]
    with tempfile.TemporaryDirectory() as name, subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            return measure(Path(name), server, options.seconds, options.workers)
        finally:
            server.terminate()


def measure(folder: Path, server: subprocess.Popen[str], seconds: int, workers: int) -> int:
    url = server.stderr.readline().split()[-1]
    write_rows(folder / "rows", ROWS)
    rows = [json.loads(line) for line in (folder / "rows").read_text().splitlines()]
    batches = [rows[at : at + BATCH] for at in range(0, ROWS, BATCH)]
    (folder / "batches").write_text("\n".join(map(json.dumps, batches)))
    (folder / "script").write_text(SCRIPT)
    peer = library_rate(batches)
    print(f"The library: {peer:,.0f} rows a CPU second")
    print("request  connections  requests  rows/s  p50 ms  p99 ms  rows/CPU s  to library  failed   MiB")
    failures, memory, ratio = 0, [], 0.0
    # The first round fills the caches, and the second shows whether memory still grows.
    for bodies, size, connections in [("rows", 1, 16 * workers), ("batches", BATCH, 2 * workers)] * 2:
        flags = ["-t1", f"-c{connections}", f"-d{seconds}", "--timeout", "30", "-s", folder / "script"]
        before, _ = usage(server.pid)
        report = subprocess.check_output(["wrk", *flags, f"{url}/grade", "--", folder / bodies], text=True)
        after, resident = usage(server.pid)
        count, micros, median, p99, failed = map(float, report.splitlines()[-1].split())
        rate = count * size / (after - before)
        failures, memory, ratio = failures + failed, [*memory, resident], rate / peer
        print(
            f"{bodies:8} {connections:11} {count:9,.0f} {count * size / micros * 1e6:7,.0f} {median / 1e3:7.1f} "
            f"{p99 / 1e3:7.1f} {rate:11,.0f} {ratio:11.2f} {failed:7.0f} {resident:5.0f}"
        )
    return int(failures > 0 or ratio < 0.5 or memory[-1] > memory[1] * MAX_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
