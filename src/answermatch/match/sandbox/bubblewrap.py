"""One command in a sandbox of its own, and a socket to it."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

from answermatch.errors import InputError
from answermatch.match.sandbox.base import FOLDER_BYTES
from answermatch.match.structured.settings import Sandbox

NOBODY = 65534
IN_A_CONTAINER = "in a container that you can afford to lose, give --no-sandbox (no_sandbox=True)"
_LEAST_MEMORY, _MOST = 64, 1_000_000
_FOLDER = "/scratch"
# Not all of /usr, because images keep their application and its data in /usr/src.
_SYSTEM = "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share/zoneinfo /etc/ld.so.cache".split()  # noqa: SIM905


def cores() -> int:
    return len(os.sched_getaffinity(0))


def check(sandbox: Sandbox) -> None:
    """Raises InputError where no program can be run."""
    for name, value, least in (("seconds", sandbox.seconds, 1), ("memory", sandbox.memory, _LEAST_MEMORY)):
        if type(value) is not int or not least <= value <= _MOST:
            raise InputError(f"--test-{name} must be a whole number from {least} to {_MOST:,}, not {value!r}")
    if sys.platform != "linux":
        raise InputError("running tests needs Linux; use a container or a virtual machine")
    if sandbox.isolated and shutil.which("bwrap") is None:
        raise InputError(f"running tests needs bubblewrap: `sudo apt install bubblewrap`; or, {IN_A_CONTAINER}")


@cache
def is_root() -> bool:
    """The machine's own root, whom the kernel exempts from the limit on processes even in a user namespace."""
    return os.geteuid() == 0 and Path("/proc/self/uid_map").read_text().split()[:2] == ["0", "0"]


@cache
def _slots(process_id: int) -> threading.Semaphore:
    """Trainers call from dozens of threads, and a program that waits for a core would run out of wall time."""
    return threading.Semaphore(cores())


@contextmanager
def started(
    command: Sequence[str], environment: Mapping[str, str], readable: Sequence[str], sandbox: Sandbox
) -> Iterator[tuple[socket.socket, IO[bytes]]]:
    """The command's standard input, which carries both directions, and its standard error. Raises OSError.

    An isolated command is the first process of its namespace, so nothing inside can signal it, and all inside end with
    it. Where `is_root()`, it must become NOBODY before it runs anything else.
    """
    with _slots(os.getpid()), ExitStack() as stack:
        ours, theirs = map(stack.enter_context, socket.socketpair())
        if sandbox.isolated:
            process = _isolated(stack, [*_arguments(readable), "--", *command], environment, theirs)
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="answermatch-", ignore_cleanup_errors=True))
            process = _spawn(stack, command, environment, theirs, folder)
            stack.callback(os.killpg, process.pid, signal.SIGKILL)
        theirs.close()
        assert process.stderr is not None
        yield ours, process.stderr


def _spawn(
    stack: ExitStack,
    command: Sequence[str],
    environment: Mapping[str, str],
    channel: socket.socket,
    folder: str = "/",
    inherited: Sequence[int] = (),
) -> "subprocess.Popen[bytes]":
    process = subprocess.Popen(
        command,
        stdin=channel.fileno(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        cwd=folder,
        env=environment,
        pass_fds=inherited,
        start_new_session=True,
    )
    return stack.enter_context(process)


def _isolated(
    stack: ExitStack, arguments: Sequence[str], environment: Mapping[str, str], channel: socket.socket
) -> "subprocess.Popen[bytes]":
    ours, theirs = socket.socketpair()
    told, telling = os.pipe()
    with ours, theirs, open(told, "rb") as information:
        try:
            # For root, bubblewrap waits while we give the new namespace a second user.
            waiting = ["--userns-block-fd", str(theirs.fileno())] * is_root()
            inherited = [telling, *[theirs.fileno()] * is_root()]
            command = [shutil.which("bwrap") or "bwrap", "--info-fd", str(telling), *waiting, *arguments]
            process = _spawn(stack, command, environment, channel, inherited=inherited)
        finally:
            os.close(telling)
        first: list[int] = []
        stack.callback(_end, process, first)
        with suppress(ValueError):  # it could not start, and says why on standard error
            first.append(json.load(information)["child-pid"])
        if first and is_root():
            for name in ("uid_map", "gid_map"):
                Path(f"/proc/{first[0]}/{name}").write_text(f"0 0 1\n{NOBODY} {NOBODY} 1\n")
    return process


def _end(process: "subprocess.Popen[bytes]", first: Sequence[int]) -> None:
    """Bubblewrap exits only after the namespace's first process, and that one only after all the others."""
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.kill(first[0] if first else process.pid, signal.SIGKILL)


def _arguments(readable: Sequence[str]) -> list[str]:
    arguments = ["--unshare-all", "--unshare-user", "--as-pid-1", "--die-with-parent", "--hostname", "sandbox"]
    arguments += ["--cap-drop", "ALL"]
    if is_root():
        arguments += [word for name in ("SETUID", "SETGID", "SYS_RESOURCE") for word in ("--cap-add", f"CAP_{name}")]
    elif _has("--disable-userns"):
        arguments.append("--disable-userns")
    # Bubblewrap would make these for its own user alone.
    for parent in sorted({parent for path in (*_SYSTEM, *readable) for parent in Path(path).parents}):
        arguments += ["--perms", "0755", "--dir", str(parent)]
    for path in _SYSTEM:
        arguments += ["--symlink", os.readlink(path), path] if os.path.islink(path) else ["--ro-bind-try", path, path]
    for path in readable:
        arguments += ["--ro-bind", path, path]
    arguments += ["--proc", "/proc", "--dev", "/dev"]
    for path in (_FOLDER, "/dev/shm"):
        arguments += [*["--size", str(FOLDER_BYTES)] * _has("--size"), "--perms", "1777", "--tmpfs", path]
    # Below a folder that it can write, a program could put its own modules in the place of those that the tests import.
    if not any(Path(path).is_relative_to("/tmp") for path in readable):
        arguments += ["--symlink", _FOLDER, "/tmp"]
    return [*arguments, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", _FOLDER]


@cache
def _has(flag: str) -> bool:
    """Ubuntu 22.04 has bubblewrap 0.6, which lacks two of the flags."""
    return flag in subprocess.run(["bwrap", "--help"], capture_output=True, text=True).stdout
