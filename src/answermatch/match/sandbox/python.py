"""The runner for Python.

The tests never share a process with the program. Assertions run in the sandbox's first process, which is sent them only
after it has forked the program's. An expected output is not sent at all.
"""

import importlib.util
import json
import marshal
import os
import site
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

from answermatch.match.sandbox import assertions, bubblewrap
from answermatch.match.sandbox.base import (
    MAX_FILE_BYTES,
    MAX_PROCESSES,
    MIB,
    Assertions,
    Exchanges,
    NotRunError,
    Program,
    Result,
)
from answermatch.match.sandbox.count import Count
from answermatch.match.structured.settings import Sandbox

_INSIDE = f"{__package__}.inside"
_MODULES = (_INSIDE, *(f"{_INSIDE}.{name}" for name in ("wire", "values", "peer", "program", "cases", "first")))
_BOOT = """
import marshal, sys
modules, job = marshal.loads(marshal.load(sys.stdin.buffer))
for name, code in modules:
    module = sys.modules[name] = type(sys)(name)
    exec(code, vars(module))
module.main(job)
"""
# A fixed seed keeps the order of a set, and so the verdict, the same in every run.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
_START_SECONDS = 60
_MAX_SHOWN = 60


class _Channel:
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._deadline = 0.0

    def allow(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds

    def send(self, payload: bytes, framed: bool = True) -> None:
        self._arm()
        self._connection.sendall(len(payload).to_bytes(4) * framed + payload)

    def receive(self) -> Any:
        """Raises OSError: a TimeoutError past the deadline."""
        return json.loads(self._exactly(int.from_bytes(self._exactly(4))))

    def _exactly(self, size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            self._arm()
            if not (piece := self._connection.recv(min(size - len(data), MIB))):
                raise ConnectionError
            data += piece
        return data

    def _arm(self) -> None:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        self._connection.settimeout(left)


class PythonRunner:
    def run(self, program: Program, tests: Assertions | Exchanges, sandbox: Sandbox) -> Result:
        """Raises NotRunError."""
        if isinstance(tests, Exchanges):
            with _started(program.source, "", sandbox, has_assertions=False) as channel:
                return _exchange(channel, tests, sandbox)
        plan = _plan(tests, program.question)
        with _started(program.source, program.question, sandbox, has_assertions=True) as channel:
            return _follow(channel, plan, sandbox)


def _follow(channel: _Channel, plan: assertions.Plan, sandbox: Sandbox) -> Result:
    found: list[str] = []

    def label(case: int) -> str:
        return assertions.label(plan.cases[case]) if case < len(plan.cases) else found[case - len(plan.cases)]

    count = Count(len(plan.cases), label, sandbox)
    running: list[int | None] = [None]
    channel.allow(sandbox.wall_seconds)
    try:
        channel.send(marshal.dumps((plan.code, len(plan.cases), plan.claimed, plan.mentioned)))
        while (event := channel.receive()) != ["done"]:
            match event:
                case ["broken", cause]:
                    raise NotRunError(cause)
                case ["found", labels]:
                    found += labels
                    count.total += len(labels)
                case ["begin", case]:
                    running.append(case)
                case ["end", outcome, note, doubt]:
                    count.add(running.pop(), outcome, note, doubt)
    except OSError as cause:
        count.interrupted(running[-1], cause)
    return count.result()


def _exchange(channel: _Channel, tests: Exchanges, sandbox: Sandbox) -> Result:
    count = Count(len(tests.pairs), lambda case: f"for the input {_shown(tests.pairs[case][0])}", sandbox)
    for case, (given, expected) in enumerate(tests.pairs):
        channel.allow(sandbox.wall_seconds)
        try:
            channel.send(given.encode(errors="replace"))
            outcome, note, printed = channel.receive()
        except OSError as cause:
            count.interrupted(case, cause)
            break
        if outcome == "passed" and not tests.matches(expected, printed):
            outcome, note = "failed", f"expected {_shown(expected)}, not {_shown(printed)}"
        count.add(case, outcome, note)
        if outcome not in ("passed", "failed", "exception"):
            break
    return count.result()


def _shown(text: str) -> str:
    text = text.rstrip()
    return repr(text[:_MAX_SHOWN]) + "..." * (len(text) > _MAX_SHOWN)


@contextmanager
def _started(source: str, question: str, sandbox: Sandbox, has_assertions: bool) -> Iterator[_Channel]:
    executable, libraries, packages = _interpreter()
    job = {
        "source": source,
        "given": _given(question),
        "has_assertions": has_assertions,
        "packages": packages,
        "isolated": sandbox.isolated,
        "user": bubblewrap.NOBODY if sandbox.isolated and bubblewrap.is_root() else None,
        "seconds": sandbox.seconds,
        "memory_bytes": sandbox.memory * MIB,
        "processes": MAX_PROCESSES,
        "file_bytes": MAX_FILE_BYTES,
    }
    command, readable = [executable, "-sSPB", "-c", _BOOT], [executable, *libraries, *packages]
    try:
        with bubblewrap.started(command, _ENVIRONMENT, readable, sandbox) as (connection, errors):
            channel = _Channel(connection)
            channel.allow(_START_SECONDS)
            try:
                channel.send(marshal.dumps(marshal.dumps((_modules(), job))), framed=False)
                channel.receive()
            except ConnectionError:
                raise OSError(errors.read().decode(errors="replace").strip().rpartition("\n")[2]) from None
            yield channel
    except OSError as cause:
        hint = f"; it needs user namespaces, or, {bubblewrap.IN_A_CONTAINER}" * sandbox.isolated
        raise NotRunError(f"the sandbox did not start ({str(cause) or 'no cause is given'}){hint}") from None


@cache
def _interpreter() -> tuple[str, list[str], list[str]]:
    """This Python, its libraries and its installed packages. A virtual environment's own folder may hold anything."""
    executable = os.path.realpath(sys.executable)
    homes = (sys.base_prefix, os.path.realpath(sys.base_prefix))
    libraries = {os.path.join(home, name) for home in homes for name in ("lib", sys.platlibdir)}
    installed = (*site.getsitepackages(), site.getusersitepackages())
    packages = [os.path.realpath(path) for path in sys.path if path in installed]
    return executable, sorted(filter(os.path.isdir, libraries)), list(filter(os.path.isdir, packages))


@cache
def _modules() -> list[tuple[str, Any]]:
    specs: list[Any] = [importlib.util.find_spec(name) for name in _MODULES]
    return [(spec.name, spec.loader.get_code(spec.name)) for spec in specs]


# A question's samples usually come one after another.
_plan = lru_cache(maxsize=32)(assertions.plan)


@lru_cache(maxsize=32)
def _given(question: str) -> bytes:
    return marshal.dumps([assertions.compiled([node], "question.py") for node in assertions.given_code(question)])
