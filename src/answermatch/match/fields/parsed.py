"""Values that JSON spells in several ways, such as decimals and times, compared as a Pydantic model parses them."""

from collections.abc import Hashable
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from typing import Any

from answermatch.files.jsontext import WrittenFloat

_Place = tuple[str, ...]
"""A field's path without positions, so that the order of a set's items does not matter."""
_Spellings = dict[_Place, dict[Any, Any]]


def respelt(expected: Any, given: Any, *models: Any) -> tuple[Any, Any]:
    """Both values, with the reference's spelling wherever the first model among `models` would parse the same."""
    model: Any = next((model for model in models if hasattr(model, "model_validate")), None)
    if model is None:
        return expected, given
    is_class = isinstance(model, type)
    try:
        instance = model.model_validate(expected) if is_class else model
    except ValueError:
        return expected, given
    spellings: _Spellings = {}
    _collect(instance.model_dump(by_alias=True), expected, (), spellings)
    return _replaced(expected, (), spellings), _replaced(given, (), spellings)


def _collect(parsed: Any, written: Any, place: _Place, spellings: _Spellings) -> None:
    if isinstance(parsed, dict) and isinstance(written, dict):
        for key in parsed.keys() & written.keys():
            _collect(parsed[key], written[key], (*place, key), spellings)
    elif isinstance(parsed, list | tuple) and isinstance(written, list):
        for pair in zip(parsed, written, strict=False):
            _collect(*pair, place, spellings)
    elif isinstance(parsed, set | frozenset) and isinstance(written, list):
        for kind in set(map(type, parsed)):
            for item in written:
                _collect(_parse(kind, item), item, place, spellings)
    elif isinstance(parsed, Hashable) and not isinstance(parsed, str | int | float | Enum | None):
        spellings.setdefault(place, {}).setdefault(type(parsed), {}).setdefault(parsed, written)


def _replaced(value: Any, place: _Place, spellings: _Spellings) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(inner, (*place, key), spellings) for key, inner in value.items()}
    if isinstance(value, list):
        return type(value)(_replaced(inner, place, spellings) for inner in value)
    for kind, known in spellings.get(place, {}).items():
        if (parsed := _parse(kind, value)) in known:
            return known[parsed]
    return value


def _parse(kind: type, value: Any) -> Any:
    with suppress(ValueError, TypeError):
        parsed = _adapter(kind).validate_python(str(value) if isinstance(value, WrittenFloat) else value)
        return parsed if isinstance(parsed, Hashable) else None
    return None


@lru_cache(maxsize=64)
def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)
