"""Replies on disk, in SQLite."""

import os
import sqlite3
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from answermatch.errors import InputError

VERSION = 1
_APPLICATION_ID = 0x414D4331
_BUSY_SECONDS = 30


def default_path() -> Path:
    if chosen := os.environ.get("ANSWERMATCH_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "answermatch", "replies.sqlite")


class Cache:
    """Maps a request's hash to its reply. Threads and processes may share one file. It opens on first use."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().absolute()
        self._lock = threading.Lock()
        # SQLite forbids using a connection across a fork.
        self._by_process: dict[int, sqlite3.Connection] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Cache, (self.path,)

    def __del__(self) -> None:
        if connection := self._by_process.pop(os.getpid(), None):
            connection.close()

    def get(self, key: bytes) -> str | None:
        found = self._run("SELECT reply FROM replies WHERE key = ?", (key,))
        return found[0][0] if found else None

    def put(self, key: bytes, model: str, reply: str) -> None:
        self._run("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?)", (key, model, int(time.time()), reply))

    def remove(self, key: bytes) -> None:
        self._run("DELETE FROM replies WHERE key = ?", (key,))

    def _run(self, statement: str, values: Sequence[object]) -> list[Any]:
        with self._lock:
            try:
                if os.getpid() not in self._by_process:
                    self._by_process[os.getpid()] = self._open()
                return self._by_process[os.getpid()].execute(statement, values).fetchall()
            except (sqlite3.Error, OSError) as problem:
                cause = getattr(problem, "strerror", None) or problem
                raise InputError(f"{self.path}: the cache is unusable ({cause}); name another with --cache") from None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("BEGIN IMMEDIATE")
            self._check_or_create(connection)
            connection.execute("COMMIT")
            # With a write-ahead log, a commit survives the death of the process without waiting for the disk.
            # The switch is refused while another process has the file open, and is then left to a later run.
            with suppress(sqlite3.OperationalError):
                connection.execute("PRAGMA journal_mode = WAL")
                connection.execute("PRAGMA synchronous = NORMAL")
        except BaseException:
            connection.close()
            raise
        return connection

    def _check_or_create(self, connection: sqlite3.Connection) -> None:
        def one(query: str) -> int:
            return int(connection.execute(query).fetchone()[0])

        if not one("SELECT count(*) FROM sqlite_master"):
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {VERSION}")
            connection.execute("CREATE TABLE replies (key BLOB PRIMARY KEY, model TEXT, time INTEGER, reply TEXT)")
        elif one("PRAGMA application_id") != _APPLICATION_ID:
            raise InputError(f"{self.path}: this database is not an answermatch cache; name another with --cache")
        elif (version := one("PRAGMA user_version")) > VERSION:
            raise InputError(f"{self.path}: the cache has version {version}; upgrade answermatch to read it")
