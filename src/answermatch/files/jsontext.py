"""JSON in and out, without changing how a number was written."""

import json
import math
import re
from typing import Any

import msgspec

MAX_DEPTH = 200
TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep"
_SURROGATE = re.compile("[\ud800-\udfff]")


class WrittenFloat(float):
    """A float that prints as it was written: rounding rules tell 0.50 from 0.5."""

    __slots__ = ("text",)
    text: str

    def __new__(cls, text: str) -> "WrittenFloat":
        number = super().__new__(cls, text)
        number.text = text
        return number

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return WrittenFloat, (self.text,)


class HugeNumber(str):
    """A number beyond Python's conversions. It is graded as text and written back as a number."""

    __slots__ = ()


def read_float(text: str) -> float | str:
    value = float(text)
    if repr(value) == text:
        return value
    return WrittenFloat(text) if math.isfinite(value) else HugeNumber(text)


def _read_integer(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return HugeNumber(text)


def _write_other(value: object) -> object:
    if isinstance(value, WrittenFloat | HugeNumber):
        return msgspec.Raw(str(value))
    if isinstance(value, float):
        return float(value)
    return str(value)


_decode = msgspec.json.Decoder(float_hook=read_float).decode
_encode = msgspec.json.Encoder(enc_hook=_write_other).encode
# Python's own writer produces NaN, Infinity and lone surrogates, which the fast decoder refuses.
_decode_leniently = json.JSONDecoder(
    parse_float=read_float,
    parse_int=_read_integer,
    parse_constant=lambda name: None if name == "NaN" else name,
    strict=False,
).decode


def decode(text: bytes | str) -> Any:
    """Parse one JSON value. Raises ValueError with a short cause."""
    try:
        try:
            value = _decode(text)
        except (msgspec.DecodeError, UnicodeError):
            value = _decode_leniently(text if isinstance(text, str) else text.decode())
    except json.JSONDecodeError as problem:
        raise ValueError(f"not valid JSON: {describe(problem)} at column {problem.colno}") from None
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    if len(text) > 2 * MAX_DEPTH and _too_deep(value):
        raise ValueError(TOO_DEEP)
    return value


def describe(problem: json.JSONDecodeError) -> str:
    return problem.msg[0].lower() + problem.msg[1:].removesuffix(" at").removesuffix(" starting")


def _too_deep(value: Any) -> bool:
    level = [value] if type(value) in (dict, list) else []
    for _ in range(MAX_DEPTH):
        if not level:
            return False
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is dict or type(inner) is list
        ]
    return bool(level)


def encode(value: Any) -> bytes:
    """One line of valid JSON. NaN becomes null."""
    try:
        return _encode(value)
    except UnicodeEncodeError:
        return _encode(_escape_surrogates(value))


def _escape_surrogates(value: Any) -> Any:
    if isinstance(value, str):
        return msgspec.Raw(json.dumps(value)) if _SURROGATE.search(value) else value
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return {_SURROGATE.sub("\ufffd", str(key)): _escape_surrogates(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_escape_surrogates(inner) for inner in value]
    return value
