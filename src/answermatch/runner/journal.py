"""Resuming: what each batch came to, kept in a hidden file beside the output until the output is whole.

An entry is found by a digest of its batch's content and the settings, so an edited input or a changed flag never
brings back a stale result.
"""

import logging
import os
import pickle
import struct
import time
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from hashlib import blake2b
from typing import IO

from answermatch.errors import InputError
from answermatch.files.destination import beside, claimed
from answermatch.files.reader import Batch
from answermatch.files.writer import Writer
from answermatch.version import __version__

_log = logging.getLogger(__name__)

FORMAT_VERSION = 1
_MAGIC = b"answermatch journal "
_ENTRY = struct.Struct("<16sQI")
# Less than this is redone in a moment, and is not worth a stray file.
_WORTH_KEEPING_BYTES = 1 << 18
_WORTH_KEEPING_SECONDS = 2


class Journal:
    """With no file, nothing is kept."""

    def __init__(self, file: IO[bytes] | None = None, signature: str = "") -> None:
        self._file = file
        self._signature = signature
        self._replaying = file is not None
        self._pending: deque[bytes | None] = deque()

    def pair(self, batches: Iterable[Batch]) -> Iterator[tuple[Batch, bytes | None]]:
        """Each batch with what an earlier run recorded for it, or None."""
        for index, batch in enumerate(batches):
            digest = self._digest(batch) if self._file else None
            saved = self._saved(digest) if self._replaying else None
            if saved is not None and index == 0 and self._file:
                _log.info("resuming an interrupted run; to start afresh, delete %s", self._file.name)
            self._pending.append(digest if saved is None else None)
            yield batch, saved

    def record(self, result: bytes) -> None:
        """Call this once for each batch of `pair`, in order."""
        digest = self._pending.popleft()
        if digest and self._file:
            self._file.write(_ENTRY.pack(digest, len(result), zlib.crc32(result)) + result)
            self._file.flush()

    def _digest(self, batch: Batch) -> bytes:
        digest = blake2b(digest_size=16)
        binder = batch.binder
        digest.update(ascii((__version__, self._signature, binder.paths, binder.columns, binder.notation)).encode())
        pickler = pickle.Pickler(_Into(digest), protocol=5)
        # Without the memo, equal rows give equal bytes whichever strings they happen to share.
        pickler.fast = True
        pickler.dump(batch.chunk)
        return digest.digest()

    def _saved(self, digest: bytes | None) -> bytes | None:
        assert self._file is not None
        start = self._file.tell()
        head = self._file.read(_ENTRY.size)
        if len(head) == _ENTRY.size:
            found, size, checksum = _ENTRY.unpack(head)
            is_whole = found == digest and size <= os.fstat(self._file.fileno()).st_size
            if is_whole and zlib.crc32(result := self._file.read(size)) == checksum:
                return result
        self._replaying = False
        self._file.seek(start)
        self._file.truncate()
        return None


class _Into:
    def __init__(self, digest: blake2b) -> None:
        self.write = digest.update


@contextmanager
def open_journal(writer: Writer | None, signature: str) -> Iterator[Journal]:
    """Use it inside the writer's block. `signature` names every setting that can change a result."""
    if writer is None or writer.path is None:
        yield Journal()
        return
    path = beside(writer.path, "resume")
    with claimed(path) as is_alone:
        if not is_alone:
            _log.warning("another run is writing %s, and the later one to finish wins", writer.path)
            yield Journal()
            return
        file = open(path, "a+b", opener=_private)  # noqa: SIM115
        try:
            _start(file)
            writer.when_closed.append(partial(_tidy, path, time.monotonic()))
            yield Journal(file, signature)
        finally:
            # Closing flushes, which fails again on a full disk.
            with suppress(OSError):
                file.close()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0), 0o600)


def _start(file: IO[bytes]) -> None:
    file.seek(0)
    version = file.readline(100).removeprefix(_MAGIC).strip()
    if version.isdigit() and int(version) > FORMAT_VERSION:
        raise InputError(f"{file.name}: left by a newer version of answermatch; upgrade, or delete it to start afresh")
    if version != b"%d" % FORMAT_VERSION:
        file.seek(0)
        file.truncate()
        file.write(b"%s%d\n" % (_MAGIC, FORMAT_VERSION))


def _tidy(path: str, started: float, is_whole: bool) -> None:
    with suppress(OSError):
        size, was_slow = os.path.getsize(path), time.monotonic() - started > _WORTH_KEEPING_SECONDS
        if is_whole or size < (len(_MAGIC) + _ENTRY.size if was_slow else _WORTH_KEEPING_BYTES):
            os.unlink(path)
