"""From a source's bytes to blocks of UTF-8."""

import codecs
import logging
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from answermatch.errors import InputError
from answermatch.files import sources
from answermatch.files.sources import NAME_THE_ENCODING, Source

_log = logging.getLogger(__name__)
MAX_LINE_BYTES = 1 << 26


@lru_cache(maxsize=1)
def _detected(block: bytes, is_wide: bool) -> str:
    from charset_normalizer import from_bytes

    if len(block) == sources.BLOCK_BYTES:  # it may end within a character
        block = block[: next((at for at in range(len(block) // 4 * 4 - 4, 0, -4) if block[at : at + 4].isascii()), 0)]
    promised = ["utf_16", "utf_32", *(("utf_16_le", "utf_16_be") if is_wide else ("utf_8", "cp1252"))]
    # The library's measure of mess is made for prose: it would refuse formulas, and take "€5" in UTF-8 for "â‚¬5".
    found = from_bytes(block, cp_isolation=promised, threshold=100, preemptive_behaviour=False)
    return min(((one.encoding != "utf_8", one.chaos, one.encoding) for one in found), default=(0, 0, ""))[2]


def _encoding(source: Source, block: bytes) -> str | None:
    """None for a block of ASCII, which does not tell, and "" for no encoding that can be detected."""
    if named := source.options.get("encoding"):
        try:
            b"\0\0\0\0".decode(named, "replace")
        except (LookupError, UnicodeError):
            raise InputError(f"unknown encoding {named!r}; use a name such as utf-8 or cp1251") from None
        return named
    is_wide = 0 in source.head[:2]
    return _detected(block, is_wide) if is_wide or not block.isascii() else None


def preview(source: Source) -> str:
    """The start of the text, good enough to tell its format."""
    return source.head.decode(_encoding(source, source.head) or "utf-8", "replace").lstrip("\ufeff")


def _recoded(source: Source) -> Iterator[bytes]:
    for block in (blocks := source.blocks()):
        if (encoding := _encoding(source, block)) is None:
            yield block
            continue
        if encoding == "cp1252" and not source.options.get("encoding"):
            _log.warning("%s: not UTF-8, so read as Windows-1252; if that is wrong, give --encoding", source.name)
        rest = chain([block], blocks)
        try:
            # UTF-8 is checked where it is parsed, so that a damaged line of JSONL costs only its own row.
            is_utf8 = codecs.lookup(encoding).name == "utf-8"
            yield from rest if is_utf8 else map(str.encode, codecs.iterdecode(rest, encoding))
        except (LookupError, UnicodeError):
            raise InputError(f"{source.name}: not valid {encoding or 'UTF-8'} text; {NAME_THE_ENCODING}") from None


def utf8_blocks(source: Source) -> Iterator[bytes]:
    """With no byte-order mark, and with old Mac line ends made newlines."""
    start = preview(source)
    returns_end_lines = "\r" in start.partition("\n")[0].rstrip("\r") or ("\n" not in start and "\r" in start)
    for index, block in enumerate(_recoded(source)):
        block = block if index else block.removeprefix(codecs.BOM_UTF8)
        yield block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if returns_end_lines else block


def line_blocks(source: Source) -> Iterator[bytes]:
    return ending_in(b"\n", utf8_blocks(source), f"{source.name}: a line")


def ending_in(mark: bytes, blocks: Iterable[bytes], what: str) -> Iterator[bytes]:
    """The same bytes, cut only after a mark. Raises InputError where `what` runs too long without one."""
    pending = bytearray()
    for block in blocks:
        end = block.rfind(mark) + 1
        if len(pending) + (block.find(mark) if end else len(block)) > MAX_LINE_BYTES:
            raise InputError(f"{what} is over the limit of 64 MB; check that this is the file you meant")
        if end:
            yield bytes(pending) + block[:end]
            pending.clear()
        pending += block[end:]
    if pending:
        yield bytes(pending)
