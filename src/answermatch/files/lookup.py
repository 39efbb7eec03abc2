"""Columns and files as the user names them on the command line."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from answermatch.errors import InputError
from answermatch.files.columns import MISSING, follow, simplify
from answermatch.files.columns import listed as listed
from answermatch.files.rows import Row


def cell(row: Row, column: str) -> Any:
    """The value under a name in any case or spacing, or at a dotted path. MISSING if the row has none."""
    for fields in (row.given, row.fields):
        if (value := follow(fields, column)) is not MISSING:
            return value
    wanted = simplify(column)
    return next((value for name, value in row.given.items() if simplify(name) == wanted), MISSING)


def no_column(flag: str, column: str, present: Iterable[str]) -> InputError:
    return InputError(f"{flag} {column}: no row has this column; the columns are: {listed(present)}")


def short_names(paths: Sequence[str]) -> Mapping[str, str]:
    """The shortest names that tell these files apart: without suffix or folder where that is enough."""
    for shorten in (_stem, _folder, os.path.basename):
        names = {path: shorten(path) for path in paths}
        if all(names.values()) and len(set(names.values())) == len(names):
            return names
    return {path: path for path in paths}


def _stem(path: str) -> str:
    return re.sub(r"(?<=.)\.[a-zA-Z]+$", "", os.path.basename(path).removesuffix(".gz"))


def _folder(path: str) -> str:
    return os.path.basename(os.path.dirname(path))
