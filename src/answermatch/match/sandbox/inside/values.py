"""The values that cross between the program and its tests as copies. None of them carries code of its own."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

ATOMS: frozenset[type] = frozenset([type(None), bool, int, float, str])
_COLLECTIONS = (list, tuple, set, frozenset)
_BASES: tuple[Any, ...] = (int, float, str, bytes, complex, dict, *_COLLECTIONS)
TYPES: dict[str, Any] = {kind.__name__: kind for kind in (*ATOMS, *_BASES)}
"""Tests pass these classes themselves, as in `only(items, int)`."""


def _fields(*names: str) -> Callable[[Any], list[Any]]:
    return lambda value: [getattr(value, name) for name in names]


_CLOCK = ("hour", "minute", "second", "microsecond", "tzinfo")
# Each class, with the arguments that make an equal value.
_COPIED: dict[str, Callable[[Any], list[Any]]] = {
    "builtins.bytes": lambda value: [value.decode("latin-1"), "latin-1"],
    "builtins.bytearray": lambda value: [bytes(value)],
    "builtins.complex": _fields("real", "imag"),
    "builtins.range": _fields("start", "stop", "step"),
    "builtins.slice": _fields("start", "stop", "step"),
    "array.array": lambda value: [value.typecode, value.tolist()],
    "collections.Counter": lambda value: [dict(value)],
    "collections.OrderedDict": lambda value: [list(value.items())],
    "collections.defaultdict": lambda value: [value.default_factory, dict(value)],
    "collections.deque": lambda value: [list(value), value.maxlen],
    "datetime.date": _fields("year", "month", "day"),
    "datetime.datetime": _fields("year", "month", "day", *_CLOCK),
    "datetime.time": _fields(*_CLOCK),
    "datetime.timedelta": _fields("days", "seconds", "microseconds"),
    "datetime.timezone": lambda value: [value.utcoffset(None)],
    "decimal.Decimal": lambda value: [str(value)],
    "fractions.Fraction": _fields("numerator", "denominator"),
    "pathlib.PosixPath": lambda value: [str(value)],
    "numpy.ndarray": lambda value: [value.ravel().tolist(), value.dtype.str, value.shape],
}


def encoded(value: Any, otherwise: Callable[[Any], list[Any]]) -> Any:
    """An atom, or a list that starts with a tag. `otherwise` takes what cannot be copied."""
    kind = type(value)
    if kind in ATOMS:
        return value
    if kind in _COLLECTIONS:
        is_flat = ATOMS.issuperset(map(type, value))
        return [kind.__name__, *(value if is_flat else (encoded(item, otherwise) for item in value))]
    if kind is dict:
        return ["dict", encoded(list(value), otherwise), encoded(list(value.values()), otherwise)]
    if kind is type and value in TYPES.values():
        return ["type", value.__name__]
    name = f"{package_of(kind)}.{kind.__name__}"
    if name in _COPIED:
        return [name, *(encoded(part, otherwise) for part in _COPIED[name](value))]
    if "numpy" in sys.modules and isinstance(value, sys.modules["numpy"].generic) and type(value.item()) is not kind:
        return encoded(value.item(), otherwise)
    return otherwise(value)


def decoded(data: Any, otherwise: Callable[[str, list[Any]], Any]) -> Any:
    if type(data) in ATOMS:
        return data
    tag, *parts = data
    if not ATOMS.issuperset(map(type, parts)):
        parts = [decoded(part, otherwise) for part in parts]
    if tag == "dict":
        return dict(zip(*parts, strict=True))
    if tag == "type":
        return TYPES[parts[0]]
    if TYPES.get(tag) in _COLLECTIONS:
        return TYPES[tag](parts)
    if tag not in _COPIED:
        return otherwise(tag, parts)
    package, _, name = tag.partition(".")
    if package == "numpy":
        return __import__(package).array(*parts[:2]).reshape(parts[2])
    return getattr(__import__(package), name)(*parts)


def package_of(kind: type) -> str:
    return str(kind.__module__).partition(".")[0]


def as_plain(value: Any) -> list[Any]:
    """In a list, the built-in value that a named tuple, an IntEnum or the like holds. Else an empty list."""
    if isinstance(value, type({}.keys()) | type({}.items())):
        return [set(value)]
    if isinstance(value, str):
        return [str.__str__(value)]
    return [base(value) for base in _BASES if isinstance(value, base)][:1]


def refill(value: Any, content: Any) -> None:
    """Make an argument what the other side made of its copy."""
    if type(value) is not type(content):
        raise TypeError("an argument has changed its type")
    if hasattr(value, "update") or hasattr(value, "maxlen"):
        value.clear()
        (value.update if hasattr(value, "update") else value.extend)(content)
    else:
        value[:] = content
