"""From a source in any usual encoding to valid UTF-8."""

import codecs
import logging
import re
from collections.abc import Iterator

from answermatch.errors import InputError
from answermatch.files.sources import Source

_log = logging.getLogger(__name__)
_LAST_CHARACTER = re.compile(rb"[\xc0-\xff][\x80-\xbf]*\Z")

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _encoding(source: Source) -> str:
    if named := source.options.get("encoding"):
        try:
            b"\0\0\0\0".decode(named, "replace")
        except (LookupError, UnicodeError):
            raise InputError(f"unknown encoding {named!r}; use a name such as utf-8 or cp1251") from None
        return named
    for mark, name in _MARKS:
        if source.head.startswith(mark):
            return name
    start = source.head[:200]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def preview(source: Source) -> str:
    """The start of the text, good enough to tell its format."""
    try:
        return source.head.decode(_encoding(source), "replace").lstrip("\ufeff")
    except UnicodeError:
        return ""


def utf8_blocks(source: Source) -> Iterator[bytes]:
    """Blocks of whole characters, with no byte-order mark, and with old Mac line ends made newlines."""
    encoding, start = _encoding(source), preview(source)
    first_line = start.partition("\n")[0].rstrip("\r")
    returns_end_lines = "\r" in first_line or ("\n" not in start and "\r" in start)
    guessed_utf8 = encoding == "utf-8" and not source.options.get("encoding")
    for index, block in enumerate(_repaired(source) if guessed_utf8 else _transcoded(source, encoding)):
        if index == 0:
            block = block.removeprefix(codecs.BOM_UTF8)
        yield block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if returns_end_lines else block


def line_blocks(source: Source) -> Iterator[bytes]:
    """Blocks of whole lines."""
    pending: list[bytes] = []
    for block in utf8_blocks(source):
        end = block.rfind(b"\n") + 1
        if end:
            yield b"".join([*pending, block[:end]])
            pending = []
        pending.append(block[end:])
    if last := b"".join(pending):
        yield last


def _transcoded(source: Source, encoding: str) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(source.blocks(), encoding):
            yield text.encode()
    except UnicodeError:
        raise InputError(f"{source.name}: not valid {encoding} text; name its encoding with --encoding") from None


def _repaired(source: Source) -> Iterator[bytes]:
    warned = False
    for block in _whole_characters(source.blocks()):
        try:
            if not block.isascii():
                block.decode()
        except UnicodeDecodeError:
            if not warned:
                _log.warning(
                    "%s: some text is not UTF-8 and was read as Windows-1252; if that is wrong, give --encoding",
                    source.name,
                )
                warned = True
            block = b"\n".join(map(_repair_line, block.split(b"\n")))
        yield block


def _whole_characters(blocks: Iterator[bytes]) -> Iterator[bytes]:
    carried = b""
    for block in blocks:
        block = carried + block
        last = _LAST_CHARACTER.search(block, max(0, len(block) - 3))
        cut = last.start() if last else len(block)
        yield block[:cut]
        carried = block[cut:]
    if carried:
        yield carried


def _repair_line(line: bytes) -> bytes:
    """A line that is mostly UTF-8 has merely been damaged, and reading it as Windows-1252 would garble the rest."""
    text = line.decode(errors="replace")
    damaged = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return (text if sound >= damaged else line.decode("cp1252", "replace")).encode()
