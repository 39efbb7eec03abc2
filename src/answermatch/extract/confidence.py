"""The confidence that a response states in its own answer, as in "Confidence: 85%"."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from answermatch.extract.inputs import UnusableError, response_text

_FIGURE = (
    r"(?P<number>\d{1,3}(?:[.,]\d{1,20})?|\.\d{1,20})"
    r"(?:[ \\,~]{0,3}(?P<percent>[%％]|per ?cent\b)|(?: ?/ ?| out of )(?P<scale>\d{1,3}))?"
    r"(?![\d%]|[.,]\d| ?(?:-|–|to) ?\d)"
)
_DECORATION = r"""[\s*_"'`$\\(\[{}~≈]"""
_ABOUT = r"(?:(?:about|around|approximately|roughly) )?"
_STATEMENTS = (
    # In "a confidence level of 95%" or "95% confidence: 3 to 5", the confidence is an interval's.
    re.compile(
        r"(?<!% )(?:\bconfidence(?:[ _](?:score|level|rating|percentage))?(?: ?\([^()\n]{1,20}\))?"
        rf"{_DECORATION}{{0,4}}[:：=>]|\bmy confidence(?: score| level)?(?: in (?:this|my|the) answer)? is)"
        rf"(?:{_DECORATION}|boxed|text){{0,8}}{_ABOUT}{_FIGURE}",
        re.IGNORECASE,
    ),
    re.compile(rf"\bI(?: am|['’]m) {_ABOUT}\**{_FIGURE}\** (?:confident|sure|certain)\b", re.IGNORECASE),
)
_ALONE = re.compile(_FIGURE)


def stated_confidence(fields: Mapping[str, Any], reasoning_tags: Sequence[str]) -> float | None:
    """From 0 to 1: the row's `confidence`, or else the last one that its response states after any reasoning."""
    if (given := fields.get("confidence")) is not None and (found := _ALONE.fullmatch(str(given).strip())):
        return _share(found)
    try:
        text = response_text(fields.get("response")).lower()
    except UnusableError:
        return None
    if "confiden" not in text and "% sure" not in text and "% certain" not in text:
        return None
    for tag in reasoning_tags:
        text = text.rpartition(f"</{tag.lower()}>")[2]
    statements = [found for pattern in _STATEMENTS for found in pattern.finditer(text)]
    return _share(max(statements, key=re.Match.start)) if statements else None


def _share(found: re.Match[str]) -> float | None:
    number = float(found["number"].replace(",", "."))
    # A bare 4 may be out of 5, 10 or 100, and so is not read.
    scale = int(found["scale"] or (100 if found["percent"] or number > 10 else 1))
    return round(number / scale, 3) if 0 < scale >= number else None
