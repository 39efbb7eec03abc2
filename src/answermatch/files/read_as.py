"""`read_as`: our note in an output row, on how to read its cells so that it is graded in the same way again."""

from collections.abc import Mapping
from typing import Any

from answermatch.files.cells import SPREAD_FIELDS, STRUCTURED_COLUMNS, from_cell, structure
from answermatch.files.columns import MISSING, follow
from answermatch.notation.column import GRADED

READ_AS = "read_as"
_KEEP_THEIR_TYPE = {*SPREAD_FIELDS, *STRUCTURED_COLUMNS, READ_AS}


def restored(record: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
    """The record with the types that a table lost, and its other notes."""
    if not isinstance(notes := from_cell("schema", record[READ_AS]) or {}, dict):
        return record, {}
    record = {name: cell for name, cell in record.items() if name != READ_AS and (cell or notes.get(name) != "absent")}
    left = {name: str(note).removeprefix("json").strip(",") for name, note in notes.items() if note != "absent"}
    for name in left:
        if str(notes[name]).startswith("json") and type(record.get(name)) is str:
            record[name] = structure(record[name].strip(), record[name])
    return record, {name: note for name, note in left.items() if note}


def noted(row: dict[str, Any], renamed: Mapping[str, str]) -> dict[str, Any]:
    """A graded row, with notes on the types that a table is about to lose."""
    if not isinstance(notes := row.get(READ_AS, {}), dict):
        return row
    graded = {renamed.get(column, column): column for column in GRADED}
    for name, value in row.items():
        note = str(notes.get(name, ""))
        is_typed = name in graded or (type(value) in (list, dict) and name not in _KEEP_THEIR_TYPE)
        if is_typed and not isinstance(value, str | None) and not note.startswith("json"):
            notes[name] = f"json,{note}".strip(",")
        elif name in graded and not note and from_cell(graded[name], value) is not value:
            notes[name] = "text"
    if "raw" not in row:
        notes |= {name: "absent" for name in graded if name and follow(row, name) is MISSING}
    return row | {READ_AS: notes} if notes else row
