"""Prompts, and putting text that a graded model wrote into a prompt for another."""

import re
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from string import Template

# Closing tags, chat control tokens, and anything shaped like an opening tag. "x < 3" and "a<b" stay as they are.
_OPENS_MARKUP = re.compile(
    r"<(?=\s{0,8}[/|｜]|\s{0,8}[A-Za-z][\w:▁-]{0,40}(?:\s[^<>\n=]{0,40}=[^<>\n]{0,80})?\s{0,8}/?>)"
)
_BRACKET_TOKEN = re.compile(r"\[(?=/?(?:INST|SYSTEM_PROMPT|THINK|TOOL_CALLS)\])")


class Prompts:
    """The files of a folder, each under its name without the suffix."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def texts(self) -> dict[str, str]:
        files = (file for file in self._folder.iterdir() if file.suffix in (".txt", ".toml"))
        return dict(sorted((file.stem, file.read_text("utf-8").strip()) for file in files))

    def fill(self, name: str, /, **values: object) -> str:
        return Template(self.texts[name]).substitute(values)

    def digest(self, names: tuple[str, ...], *more: str) -> str:
        """For signatures: it changes whenever one of the prompts does."""
        return sha256(ascii([*(self.texts[Path(name).stem] for name in names), *more]).encode()).hexdigest()[:8]


def quoted(text: str) -> str:
    """The text, unable to open or close a tag, or to end the turn that it stands in."""
    return _BRACKET_TOKEN.sub("&#91;", _OPENS_MARKUP.sub("&lt;", text))
