"""Messages on a pipe, as JSON: unlike pickle and marshal, that is safe to read from a program that means harm."""

from __future__ import annotations

# Importing json itself, with re and enum, would add a third to the time of a row.
import _json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_BYTES = 1 << 27


class _Decoding:
    strict = True
    object_hook = object_pairs_hook = array_hook = None
    parse_int = int
    parse_float = parse_constant = float


_accelerator: Any = _json
_scan = _accelerator.make_scanner(_Decoding)
_write = _accelerator.make_encoder(None, None, _json.encode_basestring_ascii, None, ":", ",", False, False, True)


def framed(payload: bytes) -> bytes:
    return len(payload).to_bytes(4) + payload


def send(pipe: int, message: object) -> None:
    left = memoryview(framed("".join(_write(message, 0)).encode()))
    while left:
        left = left[os.write(pipe, left) :]


def receive(pipe: int) -> Any:
    """Raises EOFError, or another exception for what is not a message."""
    return _scan(receive_bytes(pipe).decode(), 0)[0]


def receive_bytes(pipe: int) -> bytes:
    size = int.from_bytes(_exactly(pipe, 4))
    if size > MAX_BYTES:
        raise ValueError("the message is too long")
    return _exactly(pipe, size)


def _exactly(pipe: int, size: int) -> bytes:
    pieces = []
    while size:
        if not (piece := os.read(pipe, min(size, 1 << 20))):
            raise EOFError
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)
