"""The rows that a page holds: all of them, or a random sample where they are too many."""

import heapq
from typing import NamedTuple

from answermatch.files import jsontext
from answermatch.files.labels import draw_key
from answermatch.files.verdicts import GradedRow

MAX_ROWS = 50_000
MAX_BYTES = 100_000_000


class Kept(NamedTuple):
    order: int
    """Minus its key in the draw."""
    number: int
    """Among all the rows, from 1."""
    size: int
    graded: GradedRow


class Sample:
    """Keeps the first rows of the seeded draw, so that a labelled sample of the page is one of the whole input too."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.total = 0
        self._kept: list[Kept] = []
        self._bytes = 0
        self._cutoff: int | None = None

    def __len__(self) -> int:
        return len(self._kept)

    def add(self, graded: GradedRow) -> None:
        self.total += 1
        key = draw_key(self.seed, self.total)
        if self._cutoff is not None and key >= self._cutoff:
            return
        size = len(jsontext.encode(graded.row.given))
        heapq.heappush(self._kept, Kept(-key, self.total, size, graded))
        self._bytes += size
        while len(self._kept) > MAX_ROWS or (self._bytes > MAX_BYTES and len(self._kept) > 1):
            last = heapq.heappop(self._kept)
            self._cutoff, self._bytes = -last.order, self._bytes - last.size

    def in_order(self) -> list[Kept]:
        return sorted(self._kept, key=lambda kept: kept.number)

    def as_drawn(self) -> list[Kept]:
        return sorted(self._kept, reverse=True)
