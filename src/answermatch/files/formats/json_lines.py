"""JSON Lines: one object on each line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from answermatch.files import jsontext
from answermatch.files.columns import Columns
from answermatch.files.encodings import line_blocks, preview
from answermatch.files.formats.base import Chunk, Format
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import NAME_THE_ENCODING, Source

_SUFFIXES = (".jsonl", ".ndjson")
# Joining files leaves byte-order marks inside, and old Windows tools end a file with Ctrl-Z.
_PADDING = "\ufeff\x1a\0\xa0 \t\r"
_FILLER = re.compile(r"(?:```\w*)?")


def parse_record(text: bytes | str) -> Record:
    try:
        value = jsontext.decode(text)
        if type(value) is dict:
            return value
        problem = "not a JSON object"
    except UnicodeError:
        problem = f"not valid UTF-8 text; {NAME_THE_ENCODING}"
    except ValueError as cause:
        problem = str(cause)
    return Broken(text if isinstance(text, str) else text.decode(errors="replace"), problem)


@dataclass(frozen=True, slots=True)
class _Lines:
    first: int
    block: bytes

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        for number, line in enumerate(self.block.split(b"\n"), self.first):
            if not line:
                continue
            record = parse_record(line)
            if isinstance(record, Broken):
                trimmed = record.raw.strip(_PADDING)
                if _FILLER.fullmatch(trimmed):
                    continue
                retried = record if "\ufffd" in trimmed else parse_record(trimmed.removesuffix(","))
                record = Broken(record.raw.rstrip("\r"), record.problem) if isinstance(retried, Broken) else retried
            yield number, record


def _claims(source: Source) -> bool:
    lines = [line.rstrip() for line in preview(source).strip().replace("\r", "\n").split("\n", 40)[:40] if line.strip()]
    if not lines:
        return True
    whole = [line.startswith('{"') and line.endswith("}") for line in lines]
    opens_array = re.match(r"\[\s*(\{|$)", lines[0]) and (len(lines) == 1 or not lines[0].endswith("]"))
    if opens_array or source.options.get("rows_at") or (lines[0] == "{" and not any(whole)):
        return False
    if source.suffix in _SUFFIXES:
        return True
    if source.suffix == ".json" and len(lines) == 1:
        return False
    # The first line may be the broken one.
    return whole[0] or (source.suffix not in (".csv", ".tsv") and 2 * sum(whole) >= len(lines))


def _chunks(source: Source, columns: Columns) -> Iterator[Chunk]:
    line = 1
    for block in line_blocks(source):
        yield _Lines(line, block)
        line += block.count(b"\n")


FORMAT = Format(_SUFFIXES, _claims, _chunks)
