"""Run `grade --matcher` against a stand-in server that misbehaves, and count the wrong verdicts.

    python -m benchmarks.faults

The exit code is 1 if any verdict is wrong, or if a run does not end as it should.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

from tests.support.server import FAULTS, HANG, Http, StandInServer, prompt_of

ROWS = 200
EVERY_FAULT = FAULTS | {"429": Http(429, "slow down", {"Retry-After": "1"}), "no verdict": "It is hard to say."}


def number_of(body):
    return int(re.search(r"Riddle (\d+)", prompt_of(body))[1])


def fair(body):
    return f"<verdict>{number_of(body) % 2}</verdict>"


class Trial:
    """A file of rows, with a cache and an output file of its own."""

    def __init__(self, folder, url):
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        rows = ({"question": f"Riddle {n}?", "reference": "honey", "response": "syrup"} for n in range(ROWS))
        (self.folder / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        self.command = [sys.executable, "-m", "answermatch", "grade", "rows.jsonl", "--out", "out.jsonl"]
        self.command += ["--matcher", url, "--matcher-model", "m", "--matcher-all", "--cache", "cache"]

    def start(self, *flags):
        environment = os.environ | {"ANSWERMATCH_API_KEY": "made-up-key"}
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([*self.command, *flags], cwd=self.folder, env=environment, **streams)

    def run(self, *flags):
        process = self.start(*flags)
        _, messages = process.communicate()
        return process.returncode, messages.strip()

    def written(self):
        return (self.folder / "out.jsonl").read_text()

    def outcomes(self):
        statuses = (json.loads(line)["verdict"]["status"] for line in self.written().splitlines())
        return Counter(
            "error" if status == "error" else "right" if status == ("incorrect", "correct")[n % 2] else "wrong"
            for n, status in enumerate(statuses)
        )


def faulty_rows(folder, name, fault):
    """Ten rows meet the fault once, and four others meet it at every try."""
    tries = Counter()

    def script(body):
        tries[number := number_of(body)] += 1
        return fault if number % 50 == 7 or (number % 20 == 0 and tries[number] == 1) else fair(body)

    with StandInServer(script) as server:
        trial = Trial(folder, server.url)
        code, _ = trial.run("--timeout", "3", "--retries", "1")
        first = trial.outcomes()
        server.script, server.bodies = fair, []
        trial.run()
    again = trial.outcomes()
    print(
        f"{name:18} exit {code}: {first['right']} right, {first['error']} error, {first['wrong']} wrong; "
        f"the rerun makes {len(server.bodies)} calls and has {again['right']} right"
    )
    return (code, first["right"], first["error"], len(server.bodies), again["right"]) == (3, ROWS - 4, 4, 4, ROWS)


def stopped(name, trial, calls):
    start = time.monotonic()
    code, message = trial.run()
    print(f"{name:18} exit {code} after {time.monotonic() - start:.1f} s and {len(calls)} calls: {message}")
    return code == 2 and len(calls) <= 8


def bad_key(folder):
    with StandInServer(Http(401, {"error": {"message": "Incorrect API key: made-up-key"}})) as server:
        return stopped("bad key", Trial(folder, server.url), server.bodies)


def dead_server(folder):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        return stopped("dead server", Trial(folder, f"http://127.0.0.1:{deaf.getsockname()[1]}"), [])


def killed(folder):
    stalled = threading.Semaphore(0)

    def stalls_halfway(body):
        if number_of(body) < ROWS // 2:
            return fair(body)
        stalled.release()
        return HANG

    with StandInServer(stalls_halfway) as server:
        trial, unbroken = Trial(folder, server.url), Trial(folder, server.url)
        with trial.start() as process:
            for _ in range(8):
                stalled.acquire(timeout=60)
            process.kill()
        server.script, server.bodies = fair, []
        trial.run()
        calls = len(server.bodies)
        unbroken.run()
    is_same = trial.written() == unbroken.written()
    print(f"{'kill -9 halfway':18} the rerun makes {calls} calls; same bytes as an unbroken run: {is_same}")
    return is_same and calls == ROWS // 2


def main():
    with tempfile.TemporaryDirectory() as folder:
        passed = [faulty_rows(folder, name, fault) for name, fault in EVERY_FAULT.items()]
        passed += [check(folder) for check in (bad_key, dead_server, killed)]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
