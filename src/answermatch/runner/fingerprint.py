"""A digest of a grader's settings and of the code and files that they name, which its signature leaves out."""

import inspect
import io
import os
import pickle
import re
from contextlib import suppress
from dataclasses import fields
from hashlib import blake2b
from pathlib import Path
from types import FunctionType
from typing import Any

from answermatch.grader import Grader

_WORKING_FILE = re.compile(r"\..+\.(?:resume|part)")


def key_of(grader: Grader, *more: object) -> str:
    """Equal keys give equal verdicts. Where that cannot be told, the key is one that no other run has."""
    # A matcher's signature is whole, and its other settings, such as its concurrency, change no verdict.
    settings = [
        getattr(grader, setting.name) for setting in fields(grader) if setting.init and setting.name != "matcher"
    ]
    saved = io.BytesIO()
    try:
        _WithSources(saved).dump([settings, more])
    except Exception:  # a user's object may fail to pickle in any way
        saved.write(os.urandom(16))
    digest = blake2b(saved.getvalue(), digest_size=16)
    for folder, inner, names in os.walk(grader.repo) if grader.repo else ():
        inner[:] = sorted(set(inner) - {".git", "__pycache__"})
        for path in (os.path.join(folder, name) for name in sorted(names) if not _WORKING_FILE.match(name)):
            with suppress(OSError):
                status = os.stat(path)
                digest.update(ascii((path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)).encode())
    return f"{grader.signature}|{digest.hexdigest()}"


class _WithSources(pickle.Pickler):
    """Pickle saves a class or a function by its name alone."""

    def reducer_override(self, value: Any) -> Any:
        if not isinstance(value, type | FunctionType) or value.__module__ == "builtins":
            return NotImplemented
        parts = [value.__qualname__, _source(value)]
        if isinstance(value, FunctionType):
            code, cells = value.__code__, value.__closure__ or ()
            parts += [code.co_firstlineno, code.co_code, value.__defaults__, [cell.cell_contents for cell in cells]]
        return list, (), None, iter(parts)


def _source(value: Any) -> object:
    """The whole file, since a rule calls the helpers beside it."""
    try:
        return Path(inspect.getfile(value)).read_bytes()
    except (OSError, TypeError):  # typed into a notebook or a prompt, and so known only to this process
        return None if value.__module__ != "__main__" else (os.getpid(), id(value))
