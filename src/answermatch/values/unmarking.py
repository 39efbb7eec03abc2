"""Prose without the emphasis, the math delimiters and the HTML that a value may run on past."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from answermatch.values.latex import PAD, padded_as_latex

_MAY_BE_MARKED = re.compile(rf"[*_`][\w${PAD}]|[$(](?:[\d\\^_-]|\w[$\\])")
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
_PADS = re.compile(f"{PAD}++")


class Unmarked(NamedTuple):
    text: str
    places: list[int]
    """Where each stretch of marks stood."""
    gone: list[int]
    """How many characters were taken out before each, and in all."""

    @classmethod
    def of(cls, text: str) -> "Unmarked | None":
        """None if it has no such marks."""
        text = padded_as_latex(text)
        text = _MARKED.sub(_padded, text) if _MAY_BE_MARKED.search(text) else text
        places, gone = [], [0]
        for pads in _PADS.finditer(text) if PAD in text else ():
            places.append(pads.start() - gone[-1])
            gone.append(gone[-1] + len(pads[0]))
        return cls(text.replace(PAD, ""), places, gone) if places else None

    def in_the_text(self, start: int, end: int) -> tuple[int, int]:
        """A span, in the text that still has its marks. A mark that opens within it also closes there."""
        first, last = bisect_right(self.places, start), bisect_left(self.places, end)
        closes = first < last and last % 2 and self.places[last : last + 1] == [end]
        return start + self.gone[first], end + self.gone[last + closes]


def _padded(marked: re.Match[str]) -> str:
    start, end = marked.span(marked.lastindex or 0)
    return PAD * (start - marked.start()) + marked.string[start:end] + PAD * (marked.end() - end)
