"""What lint reports."""

import re
import unicodedata
from typing import Any, Literal

from msgspec import Struct

Problem = Literal["free_text", "spellings", "unclear_order", "mixed_types", "inexact_number", "breaks_schema"]


class Finding(Struct, frozen=True):
    path: str
    problem: Problem
    evidence: str
    advice: str
    suggestion: dict[str, Any] | None = None
    """A schema for the field that follows the advice."""


def spelling_key(text: str) -> str:
    """Equal for texts that differ in case, accents, spacing or joining marks. C++ is not C, nor -1.5 15."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not "\u0300" <= letter <= "\u036f")
    return re.sub(r"[\s_'’]+|(?<=[^\W\d])[-/](?=\w)|[.,](?!\d)", "", bare.casefold())
