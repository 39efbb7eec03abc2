"""Reading a row's reference and response in the notation of their columns."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from answermatch.errors import InputError
from answermatch.notation.readings import TEXT, Chosen, Fields, read, stated

GRADED = ("reference", "response")
_UNREAD = "cell"
"""The note on a cell that could not be read, so that it is looked at afresh when its row is graded again."""
_LEFT_OPEN = {"number": ("index0", TEXT), "sign": ("accounting", TEXT)}
_NO_VALUE = re.compile(r"#(?:N/A|NV|(?:DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC|ERROR|WERT)!|NAME\?)|nan|NaN|NULL|<NA>|\\N")
_LONGEST_MARK = len("grand totals:")
_TOTALS = re.compile(r"(?:grand |sub)?totals?:?", re.IGNORECASE)


def _is_ordinary(cell: Any) -> bool:
    return type(cell) is str and (len(cell) > _LONGEST_MARK or cell.isdecimal())


def _is_echoed(written: Any, fields: Fields) -> bool:
    """An answer that spells the reference as the file does is in the file's notation too."""
    if type(written) is not str or written.isalnum() or fields.get("choices"):
        return False
    return written in str(fields.get("response") or fields.get("candidates"))


@dataclass(frozen=True, slots=True)
class Notation:
    is_sheet: bool = False
    """Whether a spreadsheet may have written the cells."""
    stated: Chosen = field(default_factory=dict)
    surveyed: Chosen = field(default_factory=dict)

    def apply(self, fields: dict[str, Any], paths: Mapping[str, str], notes: dict[str, str]) -> str | None:
        """Changes `fields`, and returns why the row cannot be used, if it cannot.

        `notes` has a notation for any of `paths`, and gains those that would read this row in the same way again.
        """
        if not (notes or self.stated or self.surveyed) and all(map(_is_ordinary, map(fields.get, GRADED))):
            return None
        for column in filter(paths.get, GRADED):
            value, note = fields.get(column), notes.get(paths[column], "").removeprefix("json")
            try:
                if note == _UNREAD or (self.is_sheet and not note):
                    self._check(column, fields, paths)
                if chosen := self._chosen(column, note, value):
                    fields[column], used = read(value, fields, chosen)
                    if used:
                        notes[paths[column]] = ",".join(["json"] * (type(value) is list) + used)
                    if used and column == "reference" and _is_echoed(value, fields):
                        fields[column] = [fields[column], value]
            except (ValueError, InputError) as problem:
                notes[paths[column]] = _UNREAD
                return str(problem)
        return None

    def _chosen(self, column: str, note: str, value: Any) -> Chosen:
        noted = (_LEFT_OPEN if note == _UNREAD else stated(note)) if note else None
        if column == "reference":
            return {**(noted or self.surveyed), **self.stated}
        # A response that is only a number was changed by the spreadsheet too, but the model's own 1.375 was not.
        mark = (noted or {}).get("mark") or self.stated.get("mark") or self.surveyed.get("mark")
        return {"mark": mark} if mark and type(value) is str and "," in value else {}

    def _check(self, column: str, fields: Fields, paths: Mapping[str, str]) -> None:
        if not isinstance(cell := fields.get(column) or "", str) or self.stated.get("sign") == (TEXT,):
            return
        if _NO_VALUE.fullmatch(cell) and not (isinstance(options := fields.get("choices"), list) and cell in options):
            raise ValueError(f"the {column} is {cell}, which stands for no value; if not, give --reference-as text")
        if column == "response" and fields.get(column) != 0 and (not cell or _TOTALS.fullmatch(cell)):
            skipped = ("reference", paths.get("reference"), paths["response"] * (paths["response"] != "response"))
            labels = [text for name, text in fields.items() if name not in skipped and type(text) not in (dict, list)]
            labels = [text for label in labels if label is not None and (text := str(label).strip())]
            is_bare = not labels and ("id" in paths or "question" in paths or fields.get("reference") == "-")
            if is_bare or (any(map(_TOTALS.fullmatch, labels)) and (not cell or len(labels) == 1)):
                raise ValueError("the row seems to hold totals or units, and no response")
