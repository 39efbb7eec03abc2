"""Paths into a value, such as customer.address.city, items[2].sku and items[].sku."""

import json
import re
from functools import lru_cache
from typing import Any

from answermatch.extract.inputs import UnusableError
from answermatch.files.columns import MISSING

ROOT = "$"
Steps = tuple[str | int | None, ...]
"""Keys, positions, and None for every position."""

_PLAIN_KEY = re.compile(r'[^.\[\]"$][^.\[\]"]*')
_STEP = re.compile(r'\[(?P<quoted>"(?:[^"\\]|\\.)*")\]|\[(?P<index>-?\d{1,9})\]|\[\*?\]|\.?(?P<key>[^.\[\]]+)')


def child(path: str, step: str | int | None) -> str:
    parent = "" if path == ROOT else path
    if not isinstance(step, str):
        return f"{parent}[{'' if step is None else step}]"
    if not _PLAIN_KEY.fullmatch(step):
        return f"{parent}[{json.dumps(step, ensure_ascii=False)}]"
    return f"{parent}.{step}" if parent else step


def inside(value: Any, step: str | int) -> Any:
    """What a value holds one step down, or MISSING."""
    if isinstance(step, str):
        return value.get(step, MISSING) if isinstance(value, dict) else MISSING
    return value[step] if isinstance(value, list) and -len(value) <= step < len(value) else MISSING


@lru_cache(maxsize=256)
def parse(path: str) -> Steps:
    """Raises UnusableError."""
    steps: list[str | int | None] = []
    at = 1 if path.startswith(ROOT) else 0
    while at < len(path):
        step = _STEP.match(path, at)
        if step is None:
            raise UnusableError(f"{path!r} is not a field path such as customer.city or items[].sku")
        if step["index"]:
            steps.append(int(step["index"]))
        else:
            steps.append(json.loads(step["quoted"]) if step["quoted"] else step["key"])
        at = step.end()
    return tuple(steps)
