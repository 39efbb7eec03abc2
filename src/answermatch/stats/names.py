"""Cells as names, and counts in words."""

import logging
import unicodedata
from collections.abc import Iterable
from typing import Any

_log = logging.getLogger(__name__)
BLANK = "(blank)"


def as_name(value: Any) -> str | None:
    """A cell as a name, so that 7, 7.0 and " 7" from different formats are equal. None if it is blank."""
    if value is None:
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).strip() or None


def natural_order(name: str) -> tuple[int, int, str]:
    return (0, len(name), name) if name.isdecimal() else (1, 0, name.casefold())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def warn_of_twins(models: Iterable[str | None]) -> None:
    """Names that differ only in case, spacing or the form of a letter stay apart, since they may be two models."""
    first: dict[str, str] = {}
    for name in filter(None, dict.fromkeys(models)):
        key = "".join(unicodedata.normalize("NFKC", name).split()).casefold().rstrip(".")
        if (twin := first.setdefault(key, name)) != name:
            _log.warning("%r and %r count as two models; if they are one, spell its name one way", twin, name)
