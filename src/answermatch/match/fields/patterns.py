"""A schema's patterns, which are ECMAScript's, in the spelling of Python's `re`, which jsonschema uses."""

import re
import sys
from functools import lru_cache
from typing import Any

_PARTS = re.compile(r"\\[pP]\{[\w= -]+\}|\\k<\w+>|\\u\{[\da-fA-F]{1,6}\}|\\.|\(\?<(?=\w)|\[\^\]|\[|\]", re.DOTALL)


class _Respelt(str):
    """Messages show the pattern as its author wrote it."""

    written: str

    def __repr__(self) -> str:
        return repr(self.written)


def respell(node: dict[str, Any]) -> None:
    if isinstance(node.get("pattern"), str):
        node["pattern"] = _for_python(node["pattern"])
    if isinstance(by_pattern := node.get("patternProperties"), dict):
        node["patternProperties"] = {_for_python(pattern): inner for pattern, inner in by_pattern.items()}


def _for_python(pattern: str) -> str:
    in_class = False

    def spelt(found: re.Match[str]) -> str:
        nonlocal in_class
        part = found[0]
        if part[1:3] in ("p{", "P{") and (ranges := _ranges(part)):
            return ranges if in_class else f"[{ranges}]"
        if part.startswith("\\u{"):
            return f"\\U{part[3:-1]:0>8}"
        if in_class or part == "[":
            in_class = part not in ("]", "[^]")
            return part
        return f"(?P={part[3:-1]})" if part.startswith("\\k<") else {"(?<": "(?P<", "[^]": r"[\s\S]"}.get(part, part)

    respelt = _Respelt(_PARTS.sub(spelt, pattern))
    respelt.written = pattern
    return pattern if respelt == pattern else respelt


@lru_cache(maxsize=64)
def _ranges(unicode_property: str) -> str:
    """Empty for an unknown property, which is then reported as an invalid pattern."""
    import regex

    try:
        runs = regex.finditer(f"{unicode_property}+", "".join(map(chr, range(sys.maxunicode + 1))))
    except regex.error:
        return ""
    return "".join(f"\\U{run.start():08x}-\\U{run.end() - 1:08x}" for run in runs)
