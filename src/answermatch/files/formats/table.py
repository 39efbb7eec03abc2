"""What CSV files and worksheets share: a header somewhere near the top, then rows of cells."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from answermatch.files.cells import GUARD_COLUMN, SPREAD_FIELDS, gather, is_blank
from answermatch.files.columns import Columns

HEADER_SEARCH_ROWS = 50
_SPREAD_PREFIXES = tuple(f"{name}." for name in SPREAD_FIELDS)


def _name(cell: Any) -> str:
    return "" if cell is None else str(cell).strip().strip("\ufeff")


def find_header(rows: Sequence[Sequence[Any]], columns: Columns) -> tuple[int, tuple[int, int]]:
    """The index of the likeliest header, and its merit: the required columns that it names, and its width."""
    best, best_merit = 0, (0, 0)
    for index, cells in enumerate(rows):
        names = [name for name in map(_name, cells) if 0 < len(name) < 200]
        gathered = [name.partition(".")[0] for name in names if name.startswith(_SPREAD_PREFIXES)]
        merit = (columns.count_required(names + gathered), len(names))
        if merit[0] == len(columns.required) > 1:
            return index, merit
        # Width alone only tells a header from a title: a line of prose in a cell can be wider than either.
        if merit[0] > best_merit[0] or (merit[0] == best_merit[0] and best_merit[1] < min(2, merit[1])):
            best, best_merit = index, merit
    return best, best_merit


class Header:
    def __init__(self, cells: Sequence[Any]) -> None:
        self._cells = [_name(cell) for cell in cells]
        self._unnamed = [f"column {index}" for index, name in enumerate(self._cells, 1) if not name]
        self._unnamed += [GUARD_COLUMN] * (GUARD_COLUMN in self._cells)
        self.names: list[str] = []
        counts: Counter[str] = Counter()
        for index, name in enumerate(self._cells, 1):
            counts[name] += 1
            self.names.append(f"column {index}" if not name else name + f" ({counts[name]})" * (counts[name] > 1))
        self._spread = any(name.startswith(_SPREAD_PREFIXES) for name in self.names)

    def is_filler(self, cells: Sequence[Any]) -> bool:
        """Whether a row is blank, the end of a Markdown fence, or the header again, as in files that were joined."""
        if all(map(is_blank, cells)) or (len(cells) == 1 and cells[0] == "```"):
            return True
        return _name(cells[0]) == self._cells[0] and list(map(_name, cells)) == self._cells

    def overflows(self, cells: Sequence[Any]) -> bool:
        return len(cells) > len(self.names) and not all(map(is_blank, cells[len(self.names) :]))

    def record(self, cells: Sequence[Any]) -> dict[str, Any]:
        record = dict(zip(self.names, cells, strict=False))
        for name in self._unnamed:
            if is_blank(record.get(name)):
                record.pop(name, None)
        return gather(record) if self._spread else record
