"""The sandbox's first process. It gives up its privileges, and then runs the tests or hands the program each input."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os
import resource
import site
import sys

from answermatch.match.sandbox.inside import cases, wire
from answermatch.match.sandbox.inside.program import Child, from_libc, limit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SET_DEATH_SIGNAL, _SET_DUMPABLE = 1, 4
_OPEN_FILES = 64


def main(job: dict[str, Any]) -> None:
    _confine(job)
    host = os.dup(0)
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    wire.send(host, ["started"])
    if job["has_assertions"]:
        cases.run(host, job)
        os._exit(0)
    while True:
        child = Child(job, wire.receive_bytes(host))
        if not child.pid:
            child.run()
        wire.send(host, [*child.wait(), child.printed()])
        child.close()


def _confine(job: dict[str, Any]) -> None:
    if user := job["user"]:
        with open("/proc/sys/user/max_user_namespaces", "wb") as setting:  # of this namespace alone
            setting.write(b"0")
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    prctl = from_libc("prctl")
    # The program has our user, and could otherwise trace this process, or open its memory and pipes under /proc.
    if prctl(_SET_DUMPABLE, 0, 0, 0, 0) or prctl(_SET_DEATH_SIGNAL, _signal.SIGKILL, 0, 0, 0):
        raise OSError("prctl is not allowed")
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    limit(resource.RLIMIT_AS, job["memory_bytes"])
    limit(resource.RLIMIT_NOFILE, _OPEN_FILES)
    limit(resource.RLIMIT_CORE, 0)
    os.environ.clear()
    os.putenv("OMP_NUM_THREADS", "1")  # or NumPy starts a thread for each core, and exceeds the limits
    sys.path += job["packages"]
    for folder in (os.path.dirname(sys.modules["encodings"].__path__[0]), *job["packages"]):
        os.listdir(folder)  # or every import would fail, and be blamed on the program
    sys.argv[:] = ["solution.py"]
    sys.set_int_max_str_digits(0)
    site.setquit()
