"""ZIP archives of JSON entries, compressed with Deflate or Zstandard."""

import struct
import zipfile
import zlib

import zstandard

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.formats.json_lines import parse_record
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import Source

MAX_ENTRY_BYTES = 1 << 30
_ZSTANDARD = 93
_LOCAL_HEADER = struct.Struct("<26xHH")
_DAMAGE = (zipfile.BadZipFile, zlib.error, zstandard.ZstdError, struct.error, EOFError, RuntimeError, ValueError)


class Archive:
    def __init__(self, source: Source) -> None:
        self._file = source.seekable()
        try:
            self._zip = zipfile.ZipFile(self._file)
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
        entry = self._zip.getinfo(name)
        if entry.file_size > MAX_ENTRY_BYTES:
            raise ValueError("it is over 1 GB")
        if entry.compress_type != _ZSTANDARD:
            return self._zip.read(entry)
        # zipfile learns Zstandard only in Python 3.14.
        self._file.seek(entry.header_offset)
        self._file.seek(sum(_LOCAL_HEADER.unpack(self._file.read(_LOCAL_HEADER.size))), 1)
        packed = self._file.read(entry.compress_size)
        data = zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True).read(entry.file_size)
        if zlib.crc32(data) != entry.CRC:
            raise ValueError("its checksum is wrong")
        return data
