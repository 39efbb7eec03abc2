"""A JSON document of any size, built value by value from ijson's events."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import ijson

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.encodings import MAX_LINE_BYTES, ending_in, utf8_blocks
from answermatch.files.sources import BLOCK_BYTES, NAME_THE_ENCODING, Source

CUT_SHORT = "the JSON is never closed, so the file may be cut short"
MAX_HELD_BYTES = 1 << 28
# Python writes NaN, Infinity and lone surrogates, which ijson refuses. The words pass through it as numbers.
_MASK = "70123456890123456890"
_WORDS = {int(f"{_MASK}1"): None, int(f"{_MASK}2"): "Infinity", -int(f"{_MASK}2"): "-Infinity"}
_SURROGATE = re.compile(rb"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)
_FENCE = re.compile(rb"\n```\w*")


class CutShortError(InputError):
    """What came before it is sound."""


def _pieces(source: Source) -> Iterator[bytes]:
    for block in ending_in(b",", chain([b"\n"], utf8_blocks(source)), f"{source.name}: a JSON value"):
        block = block.replace(b"NaN", f"{_MASK}1".encode()).replace(b"Infinity", f"{_MASK}2".encode())
        if b"\\ud" in block or b"\\uD" in block:
            block = _SURROGATE.sub(lambda found: found[1] or rb"\ufffd", block)
        block = _FENCE.sub(b"\n", block)
        for at in range(0, len(block), BLOCK_BYTES):
            yield from block[at : at + BLOCK_BYTES].splitlines(keepends=True)


def _events(source: Source) -> Iterator[tuple[int, int, list[tuple[str, Any]]]]:
    """Each line's number, the bytes read so far, and the line's events."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True, allow_comments=True)
    line = size = parsed = 0
    waiting, has_ended = bytearray(), False
    try:
        for piece in _pieces(source):
            waiting += piece
            size += len(piece)
            if size - parsed > MAX_LINE_BYTES + len(piece):
                raise InputError(f"{source.name}, line {line}: a JSON value is over the limit of 64 MB")
            # The parser starts an unfinished string afresh each time, so it gets twice as much each time.
            if (ends_line := piece[-1] == 10) or 2 * len(waiting) >= size - parsed:
                parser.send(bytes(waiting))
                waiting.clear()
            if events:
                yield line, (parsed := size), events
                events.clear()
            line += ends_line
        parser.send(bytes(waiting) + b" ")
        yield line, size, events
        has_ended = True
        parser.close()
    except (ijson.JSONError, SystemError, ValueError) as problem:
        if isinstance(problem, InputError):
            raise
        if has_ended:
            raise CutShortError(f"{source.name}: {CUT_SHORT}") from None
        cause = found[1] if (found := re.search(r"error: ([^\n\\]+)", str(problem))) else "a number is too long"
        advice = f" {NAME_THE_ENCODING}" * ("UTF8" in cause)
        raise InputError(f"{source.name}, line {line}: not valid JSON: {cause}{advice}") from None


def _float(number: Any) -> float | str:
    """From a Decimal, which keeps the digits but would write 0.0000001 with an exponent."""
    return jsontext.read_float(f"{number:f}" if -20 < number.as_tuple().exponent < 0 else f"{number:e}")


def walk(source: Source, depth: int, into_lists: bool = False) -> Iterator[tuple[int, list[Any], list[Any]]]:
    """Pauses after each value down to `depth`, with its last line, its path, and the containers on that path.

    The first container lists the top-level values. Emptying the last container is what keeps memory flat.
    In a top-level array it pauses only after each item, unless `into_lists`.
    """
    holders: list[Any] = [[]]
    path: list[Any] = [0]
    freed = 0
    for line, size, events in _events(source):
        if size - freed > MAX_HELD_BYTES:
            raise InputError(f"{source.name}, line {line}: no row in 256 MB of JSON; name their key with --rows-at")
        for event, value in events:
            if type(value) is str and _MASK in value:
                value = value.replace(f"{_MASK}1", "NaN").replace(f"{_MASK}2", "Infinity")
            if event == "map_key":
                path[-1] = value
                continue
            if event == "number":
                value = _WORDS.get(value, value) if type(value) is int else _float(value)
            elif event in ("start_map", "start_array"):
                holders.append({} if event == "start_map" else [])
                path.append(0)
                if len(path) > jsontext.MAX_DEPTH + depth:
                    raise InputError(f"{source.name}, line {line}: {jsontext.TOO_DEEP}")
                continue
            elif event in ("end_map", "end_array"):
                value = holders.pop()
                path.pop()
            if is_list := type(holder := holders[-1]) is list:
                holder.append(value)
            else:
                holder[path[-1]] = value
            if len(path) <= 2 or (len(path) <= depth + 1 and (into_lists or type(holders[1]) is dict)):
                yield line, path, holders
                freed = freed if holder else size
            if is_list:
                path[-1] += 1
