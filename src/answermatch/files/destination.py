"""Writing a file so that a failure leaves the earlier one whole."""

import os
import stat
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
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


@contextmanager
def claimed(path: str) -> Iterator[bool]:
    """Keeps a working file for this run. False if a run that is still alive has it."""
    import filelock

    lock = filelock.FileLock(f"{path}.lock", timeout=0)
    with suppress(filelock.Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        if lock.is_locked:
            with suppress(OSError):
                os.unlink(lock.lock_file)
            lock.release()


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
    draft = beside(path, "part")
    try:
        with claimed(draft) as is_alone, ExitStack() as cleanup:
            draft += "" if is_alone else os.urandom(4).hex()
            # A run that was killed outright could not remove its own.
            Path(draft).unlink(missing_ok=True)
            cleanup.callback(Path(draft).unlink, missing_ok=True)
            with open(draft, "xb") as file:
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
