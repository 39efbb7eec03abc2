"""Summaries that were saved from --json."""

from pathlib import Path
from typing import Any

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.encodings import utf8_blocks
from answermatch.files.sources import open_source
from answermatch.report.page.panels import command_of


def read_summary(path: str) -> tuple[str, dict[str, Any]]:
    """The summary, after the command that printed it or else its file's name."""
    with open_source(path) as source:
        text = b"".join(utf8_blocks(source))
    try:
        summary = jsontext.decode(text)
    except ValueError as problem:
        raise InputError(f"{path}: {problem}; --summary takes what a command printed with --json") from None
    if not isinstance(summary, dict):
        raise InputError(f"{path}: not a JSON object; --summary takes what a command printed with --json")
    return command_of(summary) or f"{Path(path).stem} summary", summary
