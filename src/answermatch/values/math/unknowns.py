"""The order in which bare values stand for several unknowns, in whatever order they were solved."""

import re
from collections.abc import Sequence
from typing import TypeVar

from answermatch.values.finding import REQUEST_CHARS

T = TypeVar("T")

_ALPHABET = "abcdefghijklmnopqrstuvxyzw"
_LISTED = re.compile(r"(?<![\w\\])(?<![A-Za-z]\()[A-Za-z](?:(?:[,;] ?|,? and )[A-Za-z]\b){1,9}(\))?")
_LAYOUT = re.compile(r"\$|\\(?:[() ,;]|left|right)")


def asked_order(names: Sequence[str], question: str) -> list[str]:
    """That of the question's last tuple of them, or else of its last list."""
    text = " ".join(_LAYOUT.sub("", question[-REQUEST_CHARS:]).split()).replace(" ,", ",").replace(" )", ")")
    lists = sorted(_LISTED.finditer(text), key=lambda found: (not found[1], -found.start()))
    return next((own for found in lists if sorted(own := re.findall(r"\b\w\b", found[0])) == sorted(names)), [])


def usual_order(names: Sequence[str], question: str) -> list[str]:
    """The question's. Failing that, neighbours in the alphabet go by it."""
    if len(set(names)) < max(2, len(names)) or any(len(name) != 1 for name in names):
        return []
    listed = sorted(names, key=_ALPHABET.find)
    return asked_order(names, question) or (listed if "".join(listed) in _ALPHABET else [])


def in_usual_order(items: Sequence[T], names: Sequence[str], question: str) -> tuple[T, ...]:
    """As they are, where no order is usual for their names."""
    return tuple(items[names.index(name)] for name in usual_order(names, question)) or tuple(items)
