"""The order in which bare values stand for several unknowns, in whatever order they were solved."""

import re
from collections.abc import Sequence
from typing import TypeVar

from answermatch.values.finding import REQUEST_CHARS
from answermatch.values.math.names import GREEK

T = TypeVar("T")

_ALPHABET = "abcdefghijklmnopqrstuvxyzw"
_SYMBOL = re.compile(r"(?:\\[a-zA-Z]++|\b[^\W\d_])(?:_\{\w+\}|_\w)?(?!\w)")
_LISTED = re.compile(rf"(?<![A-Za-z]\(){_SYMBOL.pattern}(?:(?:[,;] ?|,? and ){_SYMBOL.pattern}){{1,9}}(\))?")
_LAYOUT = re.compile(r"\$|\\(?:[() ,;]|left|right)")


def _name(symbol: str) -> str:
    """As the parser has it."""
    letter, script, index = re.sub(r"[\\{}]", "", symbol).partition("_")
    return GREEK.get(letter, letter) + script + index


def asked_order(names: Sequence[str], question: str) -> list[str]:
    """That of the question's last tuple of them, or else of its last list."""
    text = " ".join(_LAYOUT.sub("", question[-REQUEST_CHARS:]).split()).replace(" ,", ",").replace(" )", ")")
    own = {_name(name): name for name in names}
    for found in sorted(_LISTED.finditer(text), key=lambda found: (not found[1], -found.start())):
        if sorted(listed := list(map(_name, _SYMBOL.findall(found[0])))) == sorted(map(_name, names)):
            return [own[name] for name in listed]
    return []


def usual_order(names: Sequence[str], question: str) -> list[str]:
    """The question's. Failing that, neighbours in the alphabet go by it."""
    if not all(names) or len(set(map(_name, names))) < max(2, len(names)):
        return []
    listed = sorted(names, key=_ALPHABET.find)
    are_neighbours = max(map(len, names)) == 1 and "".join(listed) in _ALPHABET
    return asked_order(names, question) or (listed if are_neighbours else [])


def in_usual_order(items: Sequence[T], names: Sequence[str], question: str) -> tuple[T, ...]:
    """As they are, where no order is usual for their names."""
    return tuple(items[names.index(name)] for name in usual_order(names, question)) or tuple(items)
