"""The prompts, which are the text files in this folder."""

from pathlib import Path

from answermatch.models.prompts import Prompts

_PROMPTS = Prompts(Path(__file__).parent)


def template(name: str) -> str:
    return _PROMPTS.texts[name]


def digest(*names: str) -> str:
    return _PROMPTS.digest(names)
