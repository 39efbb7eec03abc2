"""Writing a file so that a failure leaves the earlier one whole."""

import os
import re
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO

from answermatch.errors import InputError
from answermatch.files.sources import STANDARD_STREAM, StrPath


def _identity(path: str | int) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_dev, status.st_ino


def is_standard_output(path: StrPath) -> bool:
    """Whether the path is "-", or another name for standard output such as /dev/stdout."""
    path = os.fspath(path)
    return path == STANDARD_STREAM or (path != os.devnull and _identity(path) == (_identity(1) or ()))


def _refuse_inputs(path: str, inputs: Iterable[StrPath]) -> None:
    target: str | int = 1 if path == STANDARD_STREAM else path
    if not os.path.isfile(target):
        return
    for source in map(os.fsdecode, inputs):
        if _identity(0 if source == STANDARD_STREAM else source) == _identity(target):
            raise InputError(f"{path}: the output would overwrite the input {source}; choose another output file")


def is_replaced(path: StrPath) -> bool:
    """Whether the output is an ordinary file, which is moved into place at the end, and not a pipe or a device."""
    return not is_standard_output(path) and (os.path.isfile(path) or not os.path.exists(path))


def beside(path: StrPath, ending: str) -> str:
    """The path of a hidden working file for this output."""
    # A symbolic link stays a link, and a rename is atomic only within one folder.
    folder, name = os.path.split(os.path.realpath(path))
    short = name if len(name) <= 50 else f"{name[:41]}-{zlib.crc32(os.fsencode(name)):08x}"
    return os.path.join(folder, f".{short}.{ending}")


def try_lock(file: IO[bytes]) -> bool:
    """Take a file for this process until it is closed. False if a running process has it."""
    if sys.platform == "win32":
        return True
    import fcntl

    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as problem:
        # Some network file systems have no locks at all.
        return not isinstance(problem, BlockingIOError)
    return True


def _remove_abandoned_drafts(path: str) -> None:
    """A run that was killed outright could not remove its own."""
    folder, start = os.path.split(beside(path, ""))
    with suppress(OSError):
        for name in filter(re.compile(re.escape(start) + r"[0-9a-f]{8}\.part").fullmatch, os.listdir(folder)):
            with open(os.path.join(folder, name), "rb") as draft:
                # An empty one may be a moment from being locked.
                is_abandoned = draft.read(1) and try_lock(draft)
            if is_abandoned:
                os.unlink(draft.name)


@contextmanager
def open_destination(path: StrPath, inputs: Iterable[StrPath] = ()) -> Iterator[IO[bytes]]:
    """A stream whose content replaces `path` only if the block ends without an exception.

    Standard output ("-"), pipes and devices are written directly.
    """
    path = os.fspath(path)
    _refuse_inputs(path, inputs)
    if is_standard_output(path):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif not os.path.basename(path) or os.path.isdir(path):
        raise InputError(f"{path or repr(path)}: the output must be a file, such as {os.path.join(path, 'out.jsonl')}")
    elif not is_replaced(path):
        with open(path, "wb") as device:
            yield device
    else:
        with _replacing(path) as file:
            yield file


@contextmanager
def _replacing(path: str) -> Iterator[IO[bytes]]:
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    if not os.path.isdir(folder):
        raise InputError(f"{path}: the folder {os.path.dirname(path) or folder} does not exist; create it first")
    if not os.access(folder, os.W_OK) or (os.path.exists(target) and not os.access(target, os.W_OK)):
        raise InputError(f"{path}: no permission to write there; choose another output file")
    _remove_abandoned_drafts(path)
    draft = beside(path, f"{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb") as file:
            try_lock(file)
            with suppress(OSError):
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as problem:
        if problem.filename in (None, draft):
            problem.filename = path
        raise
    finally:
        with suppress(OSError):
            os.unlink(draft)
