"""JSON values: their types, their strict equality, and how they are shown."""

import dataclasses
import math
from collections.abc import Hashable, Mapping
from decimal import Decimal, InvalidOperation
from enum import Enum
from numbers import Integral
from typing import Any

from answermatch.extract.inputs import UnusableError
from answermatch.files import jsontext
from answermatch.files.columns import MISSING

TOO_DEEP = f"nested more than {jsontext.MAX_DEPTH} levels deep"
MAX_DIFFERENCES = 50
UNSURE = 0.4
"""The score where no rule is sure of one part of an answer, and no estimate is at hand."""
_MAX_SHOWN = 200

Differences = list[dict[str, Any]]


class Unordered(list[Any]):
    """A list that was given as a Python set."""


def is_given(value: Any) -> bool:
    """A table's empty cell is "" or NaN."""
    return value is not None and not (isinstance(value, str | float) and (value == "" or value != value))


def type_of(value: Any) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int | float | jsontext.HugeNumber):
        return "number"
    return "string" if isinstance(value, str) else "object" if isinstance(value, dict) else "array"


def exact_number(value: Any) -> Decimal:
    """The number as it was written, so that digits beyond a float's precision still count."""
    try:
        return Decimal(value if isinstance(value, int) else str(value))
    except InvalidOperation:
        return Decimal("NaN")


def identity(value: Any) -> Hashable:
    """Equal for strictly equal values: true is not 1, "1" is not 1, and 1 is 1.0."""
    kind = type_of(value)
    if kind == "object":
        return kind, frozenset((key, identity(inner)) for key, inner in value.items())
    if kind == "array":
        return kind, tuple(map(identity, value))
    if kind == "number":
        number = exact_number(value)
        return kind, str(value) if number.is_nan() else number
    return kind, value


def as_json(value: Any, name: str, depth: int = 0) -> Any:
    """A Python value as JSON would hold it. Raises UnusableError."""
    if value is None or type(value) in (str, int, float, bool, jsontext.WrittenFloat, jsontext.HugeNumber):
        return value
    if depth >= jsontext.MAX_DEPTH:
        raise UnusableError(f"the {name} is {TOO_DEEP}")
    if isinstance(value, Mapping):
        return {str(key): as_json(inner, name, depth + 1) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(inner, name, depth + 1) for inner in value]
    if isinstance(value, set | frozenset):
        return Unordered(sorted((as_json(inner, name, depth + 1) for inner in value), key=repr))
    return as_json(_unwrapped(value, name), name, depth + 1)


def _unwrapped(value: Any, name: str) -> Any:
    if isinstance(value, Enum):
        return value.value
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", by_alias=True)
    if hasattr(value, "tolist"):
        return value.tolist()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Decimal | float):
        return jsontext.read_float(str(value))
    if isinstance(value, str | bytes):
        return value.decode(errors="replace") if isinstance(value, bytes) else "".join(value)
    raise UnusableError(f"the {name} holds a {type(value).__name__}, which JSON cannot")


def text_of(value: Any) -> str:
    return value if isinstance(value, str) else jsontext.encode(value).decode()


def shown(value: Any, limit: int = _MAX_SHOWN) -> Any:
    """The value, or the start of its text if it is too long or too deep for a verdict."""
    text = text_of(value)
    is_deep = not isinstance(value, str) and text.count("[") + text.count("{") > jsontext.MAX_DEPTH // 2
    return value if len(text) <= limit and not is_deep else text[:limit] + "..."


def difference(path: str, problem: str, expected: Any = MISSING, given: Any = MISSING) -> dict[str, Any]:
    sides = {"expected": expected, "given": given}
    return {"path": path, "problem": problem} | {side: shown(v) for side, v in sides.items() if v is not MISSING}


def describe(differences: Differences, count: int | None = None) -> str:
    """The first of some differences, in words."""
    first, count = differences[0], count or len(differences)
    expected, given = (_written(first.get(side)) for side in ("expected", "given"))
    words = {
        "missing": f"{expected} is missing",
        "extra": f"{given} is not in the reference",
        "forbidden": "the schema forbids this field",
        "uncalled": "the right tool is not called",
        "invalid": "the JSON is not valid",
        "tool": f"{expected} is not called" if "expected" in first else f"the call to {given} is not wanted",
        "order": "the right items are in another order",
        "length": f"the number of items is {given}, not {expected}",
        "unsure": f"no rule is sure whether {given} is {expected}",
        "not_allowed": f"expected one of {expected}, not {given}",
        "type": f"expected {expected}, not {given}, which has another type",
    }.get(first["problem"], f"expected {expected}, not {given}")
    more = f" (and {count - 1:,} more)" if count > 1 else ""
    return ("" if first["path"] == "$" else f"{shown(first['path'], 100)}: ") + words + more


def _written(value: Any) -> str:
    is_unwritable = isinstance(value, float) and not math.isfinite(value)
    return str(value if is_unwritable else shown(jsontext.encode(value).decode(), 60))
