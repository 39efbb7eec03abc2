"""The judges' prompts."""

import tomllib
from functools import cache
from pathlib import Path
from string import Template

from answermatch.models.prompts import Prompts

_PROMPTS = Prompts(Path(__file__).with_name("prompts"))
prompt, fingerprint = _PROMPTS.fill, _PROMPTS.digest


@cache
def _phrases() -> dict[str, str]:
    return tomllib.loads(_PROMPTS.texts["phrases"])


def phrase(name: str, **values: str) -> str:
    return Template(_phrases()[name]).substitute(values)
