"""The prompts, which are the text files in this folder."""

from functools import cache
from hashlib import sha256
from importlib.resources import files


@cache
def template(name: str) -> str:
    return (files(__name__) / f"{name}.txt").read_text(encoding="utf-8").strip()


def digest(*names: str) -> str:
    """For signatures: it changes whenever one of the prompts does."""
    return sha256("\0".join(map(template, names)).encode()).hexdigest()[:8]
