"""Finding the rows that answer one question, in memory that does not grow with the rows.

This is the rule of `stats.identity` as SQL, on a temporary database that spills to disk.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import Any, NamedTuple
from weakref import finalize

from answermatch.errors import AnswermatchError

_TABLE = "CREATE TABLE rows (series, part, item, id, question, options, reference, credited, kind, answer)"
_NAME = "coalesce(item, question, id)"
_REUSED = """
    SELECT count(DISTINCT name) FROM (
        SELECT coalesce(item, id) AS name FROM rows WHERE name IS NOT NULL GROUP BY series, name
        HAVING min(question) < max(question) OR min(options) < max(options) OR min(reference) < max(reference)
    )
"""
_KEEP_REPEATS = f"""
    DROP TABLE IF EXISTS repeats;
    CREATE TABLE repeats AS SELECT * FROM rows
    WHERE {_NAME} IN (SELECT {_NAME} AS name FROM rows GROUP BY name HAVING count(*) > 1);

    UPDATE repeats SET question = NULL WHERE item IS NULL AND question IS NOT NULL AND (
        (series, question, options) IN (
            SELECT series, question, options FROM repeats GROUP BY 1, 2, 3 HAVING min(reference) < max(reference)
        ) OR series IN (
            SELECT series FROM rows GROUP BY 1
            HAVING min(question) = max(question) AND min(options) = max(options) AND count(id)
        )
    );
"""
_REPEATS = f"""
    SELECT {_NAME} AS name, question, options, reference, series, part, credited, kind, answer, count(*) FROM repeats
    WHERE name IS NOT NULL GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9 ORDER BY 1, 2, 3, 4, 5, 6, 7, 8, 9
"""


class Entry(NamedTuple):
    """Equal rows of one question."""

    series: int
    part: int
    credited: int
    kind: str | None
    answer: bytes | None
    rows: int


class Ledger:
    def __init__(self) -> None:
        self._database = sqlite3.connect("", check_same_thread=False)
        finalize(self, self._database.close)
        self._database.execute(_TABLE)

    def extend(self, rows: Iterable[tuple[Any, ...]]) -> None:
        """Each row is its series, its part, the fields of its `Identity`, its credit, its kind and its answer."""
        with _room():
            self._database.executemany("INSERT INTO rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def reused_names(self) -> int:
        """How many ids and items stand for more than one question within a series."""
        with _room():
            return int(self._database.execute(_REUSED).fetchone()[0])

    def repeats(self) -> Iterator[list[Entry]]:
        """The entries of each question that has several rows, in the order of their series."""
        with _room():
            self._database.executescript(_KEEP_REPEATS)
            for _, rows in groupby(self._database.execute(_REPEATS), lambda row: row[:4]):
                entries = [Entry(*row[4:]) for row in rows]
                if len(entries) > 1 or entries[0].rows > 1:
                    yield entries


@contextmanager
def _room() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as problem:
        raise AnswermatchError(
            f"a temporary file cannot be written ({problem}); free some space, or set TMPDIR to another folder"
        ) from None
