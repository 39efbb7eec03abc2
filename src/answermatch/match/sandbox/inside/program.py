"""The process in which the program runs. Nothing that it says is believed, beyond the values that it returns."""

from __future__ import annotations

import _ctypes
import errno
import marshal
import os
import resource
import sys

from answermatch.match.sandbox.inside import wire
from answermatch.match.sandbox.inside.peer import Gone, Peer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_SIGXCPU, _SIGXFSZ = 24, 25
_CLOSE_ON_EXEC = 1
_MAX_NOTE = 300
_FAILURES = ("exception", "syntax_error", "memory_limit", "process_limit", "output_limit")


def from_libc(name: str) -> Any:
    """As ctypes.CDLL(None) would give it, whose import takes a tenth of a row's time."""
    function = type("Function", (_ctypes.CFuncPtr,), {"_flags_": _ctypes.FUNCFLAG_CDECL})
    return function((name, type("Library", (), {"_handle": _ctypes.dlopen("")})))


def limit(name: int, most: int, grace: int = 0) -> None:
    ceiling = resource.getrlimit(name)[1]
    ceiling = sys.maxsize if ceiling == resource.RLIM_INFINITY else ceiling
    resource.setrlimit(name, (min(most, ceiling), min(most + grace, ceiling)))


def failure(error: BaseException) -> tuple[str, str]:
    """The outcome that an exception stands for, and its words."""
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return "memory_limit", ""
    if isinstance(error, BlockingIOError) or str(error) == "can't start new thread":
        return "process_limit", ""
    if getattr(error, "errno", None) in (errno.EFBIG, errno.ENOSPC):
        return "output_limit", ""
    return "exception", f"{type(error).__name__}: {error}".removesuffix(": ")[:_MAX_NOTE]


class Child:
    """Forked before any test has been read. Its output is a file, so the limit on files is the limit on output."""

    def __init__(self, job: dict[str, Any], given: bytes = b"") -> None:
        self._job = job
        create = from_libc("memfd_create")  # conda's Python lacks os.memfd_create
        self._input, self._output, self._errors, self._report = (create(b"stream", _CLOSE_ON_EXEC) for _ in range(4))
        self._read = 0
        with open(self._input, "wb", closefd=False) as file:
            file.write(given)
        os.lseek(self._input, 0, os.SEEK_SET)
        self.pid = os.fork()

    def serve(self, reading: int, writing: int) -> NoReturn:
        """In the child: load the program as a module, and answer the tests' requests."""
        self._enter(reading, writing)
        # A process that the program forks must not answer too, nor hold the pipes open.
        os.register_at_fork(after_in_child=lambda: _shut(reading, writing))
        try:
            _Answering(reading, writing, self._load("solution")).serve()
        except Gone:
            os._exit(0)
        except BaseException as error:
            self._fail(error)
        os._exit(1)

    def run(self) -> NoReturn:
        """In the child: run the program as a script. It ends as scripts do, after its threads and exit handlers."""
        self._enter()
        try:
            self._load("__main__")
        except Exception as error:
            self._fail(error)
        sys.exit()

    def _enter(self, *kept: int) -> None:
        for number, stream in enumerate((self._input, self._output, self._errors)):
            os.dup2(stream, number)
        bounds = [2, *sorted((self._report, *kept)), 1 << 10]
        for at in range(len(bounds) - 1):
            os.closerange(bounds[at] + 1, bounds[at + 1])
        sys.stdin = sys.__stdin__ = open(0, encoding="utf-8", closefd=False)  # type: ignore[misc]  # noqa: SIM115
        limit(resource.RLIMIT_CPU, self._job["seconds"], grace=1)
        limit(resource.RLIMIT_FSIZE, self._job["file_bytes"])
        if self._job["isolated"]:  # elsewhere, all of the user's processes would count
            limit(resource.RLIMIT_NPROC, self._job["processes"] + 1)

    def _load(self, name: str) -> dict[str, Any]:
        try:
            code = compile(self._job["source"], "solution.py", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError) as error:
            self._fail(error, "syntax_error")
        module = sys.modules[name] = type(sys)(name)
        for statement in marshal.loads(self._job["given"]):
            try:  # noqa: SIM105
                exec(statement, vars(module))
            except Exception:  # the program may do without it
                pass
        exec(code, vars(module))
        return vars(module)

    def _fail(self, error: BaseException, outcome: str = "") -> NoReturn:
        try:
            found, note = failure(error.with_traceback(None))
            if isinstance(error, SystemExit):
                note = "it exits before its tests are done"
            wire.send(self._report, [outcome or found, note.removeprefix("SyntaxError: ")])
        finally:
            os._exit(1)

    def printed(self) -> str:
        """What it has written since this was last asked."""
        data = os.pread(self._output, os.fstat(self._output).st_size, self._read)
        self._read += len(data)
        return data.decode(errors="replace")

    def has_filled_its_output(self) -> bool:
        return any(os.fstat(stream).st_size >= self._job["file_bytes"] for stream in (self._output, self._errors))

    def wait(self) -> tuple[str, str]:
        """How it ended: "passed" stands for the exit code 0."""
        while (ended := os.wait3(0))[0] != self.pid:  # orphans are handed to the first process
            pass
        code, usage = os.waitstatus_to_exitcode(ended[1]), ended[2]
        if self.has_filled_its_output() or code == -_SIGXFSZ:
            return "output_limit", ""
        if code == -_SIGXCPU or usage.ru_utime + usage.ru_stime >= self._job["seconds"]:
            return "timeout", ""
        if code == 0:
            return "passed", ""
        try:
            os.lseek(self._report, 0, os.SEEK_SET)
            outcome, note = wire.receive(self._report)
            return _FAILURES[_FAILURES.index(outcome)], str(note)[:_MAX_NOTE]
        except Exception:
            return "exception", f"it exits with code {code}" if code > 0 else f"it is killed by signal {-code}"

    def close(self) -> None:
        for stream in (self._input, self._output, self._errors, self._report):
            os.close(stream)


def _shut(*pipes: int) -> None:
    nothing = os.open(os.devnull, os.O_RDONLY)
    for pipe in pipes:
        os.dup2(nothing, pipe, inheritable=False)
    os.close(nothing)


class _Answering(Peer):
    def perform(self, operation: str, arguments: list[Any]) -> Any:
        if operation == "name":
            return self._named(*arguments)
        try:
            return super().perform(operation, arguments)
        finally:
            if sys.__stdout__ and not sys.__stdout__.closed:
                sys.__stdout__.flush()

    def _named(self, name: str) -> Any:
        if name in self.names:
            return self.names[name]
        if hasattr(self.names.get("Solution"), name):  # the form of LeetCode's answers
            return getattr(self.names["Solution"](), name)
        raise NameError(f"the program does not define {name}")
