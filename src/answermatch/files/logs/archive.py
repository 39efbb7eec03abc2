"""ZIP archives of JSON entries, compressed with Deflate or Zstandard."""

import copy
import sys
import zipfile
import zlib

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.formats.json_lines import parse_record
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import Source

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_ZSTANDARD = 93
MAX_ENTRY_BYTES = 1 << 28
_DAMAGE = (zipfile.BadZipFile, zlib.error, zstd.ZstdError, EOFError, RuntimeError, ValueError)


class Archive:
    def __init__(self, source: Source) -> None:
        try:
            self._zip = zipfile.ZipFile(source.seekable())
        except _DAMAGE:
            raise InputError(f"{source.name}: the archive is cut short or damaged; copy it again") from None
        # An entry that was written again appears twice, and zipfile reads the later one.
        self.names = dict.fromkeys(self._zip.namelist())

    def record(self, name: str) -> Record:
        try:
            return parse_record(self._read(name))
        except _DAMAGE as problem:
            return Broken("", f"{name} cannot be unpacked: {problem}")

    def sequence(self, folder: str) -> dict[str, object]:
        """The items of a list that is split over entries named by their first index, as far as they can be read."""
        items: dict[str, object] = {}
        for name in self.names:
            if name.startswith(folder) and (start := name[len(folder) :].removesuffix(".json")).isdecimal():
                try:
                    items |= {str(at): item for at, item in enumerate(jsontext.decode(self._read(name)), int(start))}
                except _DAMAGE:
                    continue
        return items

    def _read(self, name: str) -> bytes:
        entry = copy.copy(self._zip.getinfo(name))
        if (size := entry.file_size) > MAX_ENTRY_BYTES:
            raise ValueError("it is over the limit of 256 MB")
        if entry.compress_type != _ZSTANDARD:
            return self._zip.read(entry)
        # Where zipfile knows Zstandard, it reads only an entry's first frame. So it hands over the packed bytes.
        checksum, entry.compress_type, entry.file_size = entry.CRC, zipfile.ZIP_STORED, entry.compress_size
        del entry.CRC
        if zlib.crc32(data := zstd.open(self._zip.open(entry)).read(size)) != checksum:
            raise ValueError("its checksum is wrong")
        return data
