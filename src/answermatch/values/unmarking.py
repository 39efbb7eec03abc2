"""Prose without the emphasis and the math delimiters that a value may run on past."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

_MAY_BE_MARKED = re.compile(r"[*_`][\w$]|[$(](?:[\d\\^_-]|\w[$\\])")
_FRAGMENT = (
    r"[\^_](?:\{[-+]?\d{1,3}\}|\d)|\\(?:times|cdot|pm|approx|[lgn]eq?|mu|Omega)|-"
    r"|[A-Za-z](?=(?:\$|\\\)) [=≈<>≤≥] [-−]?\d)"
    r"|(?:(?<=\d\$)|(?<=\d\\\()|(?<=\d \$)|(?<=\d \\\())(?:\\pi|\\sqrt\{\d++\})"
    r"|(?:(?<=× \$)|(?<=× \\\())10\^\{?-?\d++\}?"
)
"""Math that is only a piece of a value, whose rest is typed."""
_MARKED = re.compile(
    r"(?<![\w)}*$\\])(?:(\*\*?|`|_(?=[A-Z]))(?![ *])((?:\$(?=\d))?[^*`\n$\\]{1,200}?)(?<! )\1"
    r"|\$(\d[\d.,:]*+)\$|\\\((\d[\d.,:]*+)\\\))(?![\w$])"
    rf"|(?<![$\\])(?:\$({_FRAGMENT})\$(?!\$)|\\\(({_FRAGMENT})\\\))"
)
"""Emphasis, and math that holds only a number or a fragment."""


class Unmarked(NamedTuple):
    text: str
    places: list[int]
    """Where each opening mark and its closing one stood."""
    gone: list[int]
    """How many characters were taken out before each, and in all."""

    @classmethod
    def of(cls, text: str) -> "Unmarked | None":
        """None if it has no such marks."""
        pieces, places, gone, at = [], [], [0], 0
        for each in _MARKED.finditer(text) if _MAY_BE_MARKED.search(text) else ():
            inner = each.span(each.lastindex or 0)
            for start, end in ((each.start(), inner[0]), (inner[1], each.end())):
                pieces.append(text[at:start])
                places.append(start - gone[-1])
                gone.append(gone[-1] + end - start)
                at = end
        return cls("".join(pieces) + text[at:], places, gone) if places else None

    def in_the_text(self, start: int, end: int) -> tuple[int, int]:
        """A span, in the text that still has its marks. A mark that opens within it also closes there."""
        first, last = bisect_right(self.places, start), bisect_left(self.places, end)
        closes = first < last and last % 2 and self.places[last] == end
        return start + self.gone[first], end + self.gone[last + closes]
