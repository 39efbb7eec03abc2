"""Prose without the emphasis, the math delimiters and the HTML that a value may run on past."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from answermatch.values.latex import HTML_SCRIPT, SCRIPT_SIGNS

_MAY_BE_MARKED = re.compile(r"[*_`][\w$]|\x01|[$(](?:[\d\\^_-]|\w[$\\])")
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
    rf"|(?<![$\\])(?:\$({_FRAGMENT})\$(?!\$)|\\\(({_FRAGMENT})\\\))|\x01++([^\x01]{{1,20}}+)\x01++"
)
"""Emphasis, math that holds only a number or a fragment, and what pads a script."""


def _padded(script: re.Match[str]) -> str:
    """As LaTeX, at the same length."""
    return f"{SCRIPT_SIGNS[script[1]]}{{" + script[2].center(len(script[0]) - 3, "\x01") + "}"


class Unmarked(NamedTuple):
    text: str
    places: list[int]
    """Where each opening mark and its closing one stood."""
    gone: list[int]
    """How many characters were taken out before each, and in all."""

    @classmethod
    def of(cls, text: str) -> "Unmarked | None":
        """None if it has no such marks."""
        text = HTML_SCRIPT.sub(_padded, text) if "<su" in text else text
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
