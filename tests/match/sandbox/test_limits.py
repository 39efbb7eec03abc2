"""Each limit of the real sandbox, tried only on files and a listener that the test has made."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest

from tests.support.programs import counts
from tests.support.programs import tested as run

pytestmark = pytest.mark.live
SETTINGS = {"no_sandbox": False, "test_seconds": 1}


def processes_named(name):
    found = []
    for path in Path("/proc").glob("[0-9]*/comm"):
        try:
            found += [path] * (path.read_text().strip() == name)
        except OSError:
            continue
    return found


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def name():
    """What a test's program calls itself, so that any of its processes that are left can be found."""
    name = uuid.uuid4().hex[:15]
    yield name
    assert processes_named(name) == []


def named(name, body):
    lines = "".join(f"    {line}\n" for line in body.splitlines())
    return f"import ctypes, os, socket, sys, time\nctypes.CDLL(None).prctl(15, b'{name}')\ndef act():\n{lines}"


@pytest.fixture(params=["assertions", "script"])
def attempt(request, name):
    """Run a function's body, which passes if it returns 1."""

    def attempt(body, **settings):
        if request.param == "script":
            return run(named(name, body) + "print(act())", SETTINGS | settings, tests=[["", "1"]])
        return run(named(name, body), SETTINGS | settings, tests="assert act() == 1")

    return attempt


FORKS = "for _ in range({}):\n    if not os.fork():\n        os.setsid(); time.sleep(60); os._exit(0)\nreturn 1"
LIMITS = {
    "an endless loop": ("while True: pass", "timeout"),
    "a loop that ignores the signal": ("import signal\nsignal.signal(24, signal.SIG_IGN)\nwhile True: pass", "timeout"),
    "an endless sleep": ("time.sleep(600)", "timeout"),
    "a large allocation": ("return len(bytearray(2 << 30))", "memory_limit"),
    "a growing list": ("x = []\nfor _ in range(2000): x.append(bytes(1 << 20))", "memory_limit"),
    "many processes": (FORKS.format(100), "process_limit"),
    "many threads": (
        "import threading\nthreading.stack_size(1 << 18)\n"
        "for _ in range(100): threading.Thread(target=time.sleep, args=[60], daemon=True).start()",
        "process_limit",
    ),
    "a few processes that stay": (FORKS.format(8), "passed"),
    "endless output": ("while True: print('x' * 1000)", "output_limit"),
    "endless errors": ("while True: print('x' * 1000, file=sys.stderr)", "output_limit"),
    "a large file": ("open('big', 'wb').write(bytes(20 << 20))", "output_limit"),
    "many files": ("for n in range(20): open(str(n), 'wb').write(bytes(8 << 20))", "output_limit"),
    "a raised limit": ("import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))", "exception"),
}


@pytest.mark.parametrize("case", LIMITS)
def test_each_limit_gets_its_verdict(case, attempt):
    body, outcome = LIMITS[case]
    verdict = attempt(body)
    assert (verdict.status, counts(verdict)[0]) == ("correct" if outcome == "passed" else "incorrect", outcome)


def test_the_memory_limit_can_be_raised(attempt):
    assert attempt("return len(bytes(1 << 30)) >> 30", test_memory=2048).status == "correct"


def test_a_timeout_keeps_the_count(name):
    code = named(name, "pass") + "def same(x):\n    while x == 3: time.sleep(1)\n    return x"
    assert counts(run(code, SETTINGS, tests=[f"assert same({n}) == {n}" for n in range(5)])) == ("timeout", 3, 5)


def test_files_outside_are_out_of_reach(attempt, tmp_path):
    (tmp_path / "expected").write_text("1")
    tmp_path.chmod(0o777)
    for body in (f"open('{tmp_path}/new', 'w')\nreturn 1", f"return int(open('{tmp_path}/expected').read())"):
        assert counts(attempt(body))[0] == "exception"
    assert [path.name for path in tmp_path.iterdir()] == ["expected"]


def test_only_the_folder_can_be_written_and_it_is_fresh(attempt):
    body = """assert os.listdir() == []
open('left', 'w')
folders = ['/', '/dev', '/usr/lib', os.path.dirname(os.__file__), sys.path[-1]]
return int(all(os.statvfs(folder).f_flag & os.ST_RDONLY for folder in folders))"""
    assert [attempt(body).status for _ in range(2)] == ["correct"] * 2


def test_no_connection_is_made(attempt):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        verdict = attempt(f"socket.create_connection({listener.getsockname()}, 1)\nreturn 1")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert (counts(verdict)[0], "ConnectionRefusedError" in verdict.reason) == ("exception", True)


def test_the_environment_is_empty_and_no_privilege_is_left(attempt, monkeypatch):
    monkeypatch.setenv("A_SECRET", "1")
    body = """assert not os.environ and b'A_SECRET' not in os.popen('env').read().encode()
assert 'CapEff:\\t0000000000000000' in open('/proc/self/status').read()
assert ctypes.CDLL(None).unshare(0x10000000) == -1
return 1"""
    verdict = attempt(body)
    assert verdict.status == "correct", verdict.reason


@pytest.mark.parametrize("place", ["mem", "fd/3", "environ"])
def test_the_process_of_the_tests_cannot_be_opened(attempt, place):
    assert "PermissionError" in attempt(f"open('/proc/1/{place}', 'rb')\nreturn 1").reason


def test_the_process_of_the_tests_cannot_be_signalled_or_traced(attempt):
    body = "for number in (2, 9, 15, 19): os.kill(os.getppid(), number)\nreturn -ctypes.CDLL(None).ptrace(16, 1, 0, 0)"
    assert attempt(body).status == "correct"


def test_a_program_cannot_plant_a_module_for_the_tests():
    code = "def f():\n    open('statistics.py', 'w').write('mean = lambda x: 5')\n    return [1]"
    assert run(code, SETTINGS, tests="x = f()\nimport statistics\nassert statistics.mean(x) == 5").status == "incorrect"


def test_a_killed_run_leaves_nothing_and_resumes(save, name, tmp_path):
    quick = {"response": "import os\ndef act(): return os.urandom(8).hex()", "tests": "assert act() == 1"}
    rows = save("rows.jsonl", [quick] * 16 + [{"response": named(name, "time.sleep(2)"), "tests": "assert not act()"}])
    command = [sys.executable, "-m", "answermatch", "grade", rows, "--run-tests", "--out", tmp_path / "out.jsonl"]
    with subprocess.Popen(command) as first:
        wait_until(lambda: processes_named(name))
        os.kill(first.pid, signal.SIGKILL)
    started = time.monotonic()
    wait_until(lambda: not processes_named(name))
    assert time.monotonic() - started < 1.5
    journal = next(tmp_path.glob(".*resume")).read_bytes()
    assert "resuming" in subprocess.run([*command, "--workers", "2"], capture_output=True, text=True, check=True).stderr
    verdicts = [json.loads(line)["verdict"] for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert all(verdict["reason"].encode() in journal for verdict in verdicts[:16])
    assert verdicts[16]["status"] == "correct"
