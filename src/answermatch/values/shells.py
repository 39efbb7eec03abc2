"""Electron configurations, which may be shortened by a noble gas and list their subshells in any order."""

import re

from answermatch.values.markup import plain

_CORES = {"He": "1s2", "Ne": "2s2 2p6", "Ar": "3s2 3p6", "Kr": "3d10 4s2 4p6", "Xe": "4d10 5s2 5p6"}
"""What each adds to the one before it."""
_SUBSHELL = re.compile(r"([1-7][spdf])(1[0-4](?![spdf])|\d(?![spdf]))?")
_CONFIGURATION = re.compile(rf"(?:\[({'|'.join(_CORES)})\]|(?=1s2))((?:{_SUBSHELL.pattern})+)")
_MAX_CHARS = 200


def subshells(text: str) -> frozenset[str]:
    """Each filled one with its count, as "2p6". None of them if the text is no configuration."""
    may_be_one = len(text) < _MAX_CHARS and ("1s" in text or "]" in text)
    found = _CONFIGURATION.fullmatch(re.sub(r"[\s,^{}]", "", plain(text))) if may_be_one else None
    if found is None:
        return frozenset()
    core = list(_CORES.values())[: list(_CORES).index(found[1]) + 1] if found[1] else []
    listed = _SUBSHELL.findall(" ".join([*core, found[2]]))
    return frozenset(name + (count or "1") for name, count in listed if count != "0")
