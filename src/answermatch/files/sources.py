"""From the paths that a user names to open streams of bytes."""

import gzip
import io
import os
import shutil
import stat
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, TypedDict

from answermatch.errors import InputError

StrPath = str | os.PathLike[str]
STANDARD_STREAM = "-"
BLOCK_BYTES = 1 << 18
NAME_THE_ENCODING = "name its encoding with --encoding, as in --encoding cp1251"


class NothingToGradeError(InputError):
    """A sound file that holds no responses, such as a tool's summary. Among other files, it is skipped."""


class FileOptions(TypedDict, total=False):
    """What a user says about the files, with the flags of the same names."""

    encoding: str | None
    sheet: str | None
    rows_at: str | None
    reference_as: str | None


@dataclass(slots=True)
class Source:
    """One open input, already decompressed."""

    name: str
    suffix: str
    """In lower case and without ".gz"."""
    head: bytes
    """The first block, by which a format knows its files."""
    options: FileOptions
    _rest: IO[bytes] | gzip.GzipFile
    _file: IO[bytes]
    _cleanup: ExitStack
    seen: set[int] = field(default_factory=set)
    """What the logs of this run have given so far, shared between its sources."""

    def blocks(self) -> Iterator[bytes]:
        block = self.head
        while block:
            yield block
            block = _read_block(self._rest, self.name)

    def seekable(self) -> IO[bytes]:
        """The whole content, for formats that keep their index at the end."""
        if self._rest is self._file and self._file.seekable():
            self._file.seek(0)
            return self._file
        copy = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        copy.write(self.head)
        shutil.copyfileobj(self._rest, copy)
        copy.seek(0)
        return copy

    def share_read(self) -> float | None:
        """How much of the file has been read, or None for a pipe."""
        try:
            status = os.fstat(self._file.fileno())
            return self._file.tell() / status.st_size if stat.S_ISREG(status.st_mode) and status.st_size else None
        except OSError:
            return None


def suffix_of(path: StrPath) -> str:
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix


def expand(paths: Iterable[StrPath], suffixes: frozenset[str]) -> list[str]:
    """Replace each folder by its data files, in name order. Raises InputError for a path that is missing."""
    found: list[str] = []
    for path in map(os.fsdecode, paths):
        if path != STANDARD_STREAM and os.path.isdir(path):
            inside = sorted(_files_under(path, suffixes))
            if not inside:
                raise InputError(f"{path}: no data files in this folder; looked for {', '.join(sorted(suffixes))}")
            found += inside
        elif path == STANDARD_STREAM or os.path.exists(path):
            found.append(path)
        else:
            raise InputError(f"{path}: no such file; {_suggest(path)}")
    return found


def _files_under(folder: str, suffixes: frozenset[str]) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for name in names:
            # Excel keeps a lock file named ~$book.xlsx beside an open workbook.
            if suffix_of(name) in suffixes and not name.startswith((".", "~$")):
                yield os.path.join(parent, name)


def _suggest(path: str) -> str:
    import difflib

    folder, name = os.path.split(path)
    try:
        close = difflib.get_close_matches(name, os.listdir(folder or "."), n=1, cutoff=0.8)
    except OSError:
        close = []
    return (
        f"did you mean {os.path.join(folder, close[0])}?" if close else "check the path, or give - for standard input"
    )


@contextmanager
def open_source(path: str, options: FileOptions | None = None) -> Iterator[Source]:
    with ExitStack() as cleanup:
        name = "standard input" if path == STANDARD_STREAM else path
        try:
            file = sys.stdin.buffer if path == STANDARD_STREAM else cleanup.enter_context(open(path, "rb"))
        except OSError as problem:
            raise InputError(f"{name}: cannot be read: {problem.strerror}") from None
        rest: IO[bytes] | gzip.GzipFile = file
        head = _read_block(file, name)
        if head.startswith(b"\x1f\x8b"):
            rest = cleanup.enter_context(gzip.GzipFile(fileobj=_Rejoined(head, file)))
            head = _read_block(rest, name)
        yield Source(name, suffix_of(path), head, options or {}, rest, file, cleanup)


def _read_block(stream: IO[bytes] | gzip.GzipFile, name: str) -> bytes:
    try:
        return stream.read(BLOCK_BYTES)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{name}: the gzip data is cut short or damaged; copy or compress the file again") from None


class _Rejoined(io.BytesIO):
    """Bytes already taken from a stream, then the rest of it, since a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        super().__init__(head)
        self._rest = rest

    def read(self, size: int | None = -1, /) -> bytes:
        taken = super().read(size)
        return taken + self._rest.read(-1 if size is None or size < 0 else size - len(taken))
