"""The prompts, which are text files beside this one."""

import hashlib
import tomllib
from functools import cache
from pathlib import Path
from string import Template

_FOLDER = Path(__file__).with_name("prompts")


@cache
def _text(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8").strip()


@cache
def _phrases() -> dict[str, str]:
    return tomllib.loads(_text("phrases.toml"))


def prompt(name: str, **values: str) -> str:
    return Template(_text(f"{name}.txt")).substitute(values)


def phrase(name: str, **values: str) -> str:
    return Template(_phrases()[name]).substitute(values)


def fingerprint(files: tuple[str, ...], *more: str) -> str:
    return hashlib.sha256(ascii([*map(_text, files), *more]).encode()).hexdigest()[:8]
