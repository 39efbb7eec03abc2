"""Small versioned JSON files: rulebooks and manifests."""

import json
import os
from collections.abc import Iterable
from typing import TypeVar

import msgspec

from answermatch.errors import InputError
from answermatch.files.destination import open_destination

Record = TypeVar("Record", bound=msgspec.Struct)


def encode(record: msgspec.Struct) -> bytes:
    return json.dumps(msgspec.to_builtins(record), indent=2).encode() + b"\n"


def save(record: msgspec.Struct, path: str | os.PathLike[str], inputs: Iterable[str] = ()) -> None:
    with open_destination(path, inputs) as file:
        file.write(encode(record))


def load(record: type[Record], path: str | os.PathLike[str], name: str, newest: int, key: str) -> Record:
    """`key` is a field that only this sort of file has."""
    with open(path, "rb") as file:
        content = file.read()
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError) as problem:
        raise InputError(f"{path}: not a {name}: {problem}") from None
    version = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > newest:
        raise InputError(
            f"{path}: {name} format {version} is newer than this version of answermatch reads ({newest}); "
            "upgrade answermatch"
        )
    if version is None or key not in fields:
        raise InputError(f"{path}: not a {name}: it has no {'format' if version is None else key}")
    try:
        return msgspec.convert(fields, record)
    except (msgspec.ValidationError, UnicodeError) as problem:
        raise InputError(f"{path}: the {name} is damaged: {problem}") from None
