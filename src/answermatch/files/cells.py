"""Values in the cells of a table, where everything may be text."""

import ast
import re
import warnings
from collections.abc import Iterable
from typing import Any

from answermatch.files import jsontext

STRUCTURED_COLUMNS = frozenset({"choices", "candidates", "scores", "labels", "tools", "schema"})
SPREAD_FIELDS = ("verdict", "pick", "outcome", "logged")
"""Objects that a table holds as one column per key, such as verdict.status."""
GUARD_COLUMN = "answermatch.guarded"
"""An empty column that marks a table as ours, where it has guarded cells and no verdicts or picks."""
_TEXT_KEYS = frozenset({"status", "answer", "state", "decided_by", "reason", "read_by", "kind", "signature"})

_FORMULA = re.compile(r"'*(?:[=+\-@\t\r]|\s+=)")
_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_QUOTED = r"""(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_QUOTED_LIST = re.compile(rf"\[\s*+(?:{_QUOTED}\s*+,?\s*+)++\]")
# Outside quotes: a gap where NumPy leaves out a comma, and what it puts around an array within an object.
_NUMPY_NOTATION = re.compile(rf"({_QUOTED})|(?<=[}}\]])(\s++)(?=[{{\[])|\barray(?=\()|,\s*+dtype=\w++(?=\))")
_MAX_LITERAL = 4_000_000


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip(" \t\r\n\xa0\x1a"))


def to_cell(value: Any) -> str:
    """A value as text that a spreadsheet will not run as a formula."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else jsontext.encode(value).decode()
    return "'" + text if needs_guard(text) else text


def needs_guard(value: Any) -> bool:
    return isinstance(value, str) and bool(_FORMULA.match(value)) and not _PLAIN_NUMBER.fullmatch(value)


def is_ours(header: Iterable[str]) -> bool:
    """Whether we wrote a table. In anyone else's, a leading apostrophe is part of the text."""
    return not {GUARD_COLUMN, "verdict.format", "pick.index"}.isdisjoint(header)


def unguard(cell: str) -> str:
    """Undo the apostrophe that keeps a spreadsheet from running a cell."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell, 1) else cell


def from_cell(column: str, cell: Any) -> Any:
    """The value that a cell stands for in this column. Text is never turned into a number."""
    if not isinstance(cell, str):
        return cell
    text = cell.strip()
    if not text:
        return cell if column in ("response", "reference") else None
    if text[0] not in "[{":
        return cell
    if column in STRUCTURED_COLUMNS:
        return structure(text, cell)
    # Only quoted text makes a list of references: [1, 2] is an interval.
    if column == "reference" and _QUOTED_LIST.fullmatch(text):
        return structure(text, cell)
    if column in ("response", "question") and text[0] == "[" and "role" in text:
        value = structure(text, cell)
        if isinstance(value, list) and all(isinstance(message, dict) and "role" in message for message in value):
            return value
    return cell


def structure(text: str, otherwise: str) -> Any:
    """JSON, or the Python and NumPy notations that pandas writes."""
    try:
        return jsontext.decode(text)
    except ValueError:
        if len(text) > _MAX_LITERAL:
            return otherwise
    if _QUOTED_LIST.fullmatch(text):
        # NumPy writes no commas, and Python would join such strings into one.
        text = f"[{','.join(re.findall(_QUOTED, text))}]"
    elif text[-1:] == "]" and all(map(_PLAIN_NUMBER.fullmatch, numbers := text[1:-1].split())):
        text = f"[{','.join(numbers)}]"
    else:
        text = _NUMPY_NOTATION.sub(lambda found: found[1] or ("," if found[2] else ""), text)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            value = ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return otherwise
    return value if isinstance(value, list | dict) else otherwise


def spread(row: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in row.items():
        if name in SPREAD_FIELDS and isinstance(value, dict):
            flat.update({f"{name}.{key}": inner for key, inner in value.items()})
        else:
            flat[name] = value
    return flat


def gather(flat: dict[str, Any]) -> dict[str, Any]:
    """The inverse of `spread`, for cells that have become text."""
    row: dict[str, Any] = {}
    objects: dict[str, dict[str, Any]] = {}
    for name, cell in flat.items():
        outer, _, key = name.partition(".")
        if outer in SPREAD_FIELDS and key:
            objects.setdefault(outer, {})[key] = _gathered_value(key, cell)
        else:
            row[name] = cell
    return row | objects


def _gathered_value(key: str, cell: Any) -> Any:
    if cell in ("", None):
        return None
    if key in _TEXT_KEYS:
        return str(cell)
    try:
        return jsontext.decode(cell) if isinstance(cell, str) else cell
    except ValueError:
        return cell
