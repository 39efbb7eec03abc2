"""The code that a response commits to."""

import ast
import re
import textwrap
from dataclasses import dataclass

from answermatch.match.code import tokens
from answermatch.match.structured import python_syntax
from answermatch.match.structured.reply import Block, blocks

_DEFINES = re.compile(r"^[ \t]*+(?:(?:async|export|pub|public|static) )*(?:def|class|function|fn|func) ", re.MULTILINE)
_DEFINED = re.compile(r"\b(?:def|class) (\w++)")
_OPENS_PYTHON = re.compile(r"^(?:async def |def |class \w|import \w|from [\w.]+ import |@\w)", re.MULTILINE)
_NOT_CODE = ("text", "console", "output", "pycon")
_LOOKS_LIKE_CODE = re.compile(r"[=;{}]|\w\(|^[ \t]*(?:def|return|import|select|SELECT)\b", re.MULTILINE)
_LEAD_IN = re.compile(r"\A\s*+[A-Z][a-z'’]++(?:[,.!]? [\w'’`+#-]++){2,40}+:[ \t]*+\r?\n")
_MAX_TRIMS = 5


@dataclass(frozen=True, slots=True)
class Snippet:
    text: str
    language: str | None = None
    """As its fence names it."""
    fenced: bool = False
    closed: bool = True

    @property
    def looks_like_code(self) -> bool:
        return bool(self.text.strip()) and (self.fenced or has_signs_of_code(self.text))


def has_signs_of_code(text: str) -> bool:
    return _LOOKS_LIKE_CODE.search(text) is not None


def find_code(body: str, language: str | None = None, tested: str = "") -> Snippet:
    """The last fenced block that defines something, so that a closing example of use is passed over.

    A block that defines a name which the `tested` code mentions comes before any other.
    """
    found = list(blocks(body))
    if not found or python_syntax.tree_or_none(body):
        inline = re.fullmatch(r"\s*(`+)([^`]+)\1\s*|\s*<(code|answer)>(.*)</\3>\s*", body, re.DOTALL)
        return Snippet(inline[2] or inline[4], fenced=True) if inline else Snippet(_LEAD_IN.sub("", body))
    if not found[0].closed and not found[0].language and _LOOKS_LIKE_CODE.search(body, 0, found[0].start):
        return Snippet(body[: body.rfind("```", 0, found[0].start)])  # the prompt opened the fence
    words = set(re.findall(r"\w+", tested)) - set(_DEFINED.findall(tested)) if len(found) > 1 else set()

    def rank(block: Block) -> tuple[int, bool, bool]:
        is_tested = not words.isdisjoint(_DEFINED.findall(block.text))
        return _fit(block, language), is_tested, bool(_DEFINES.search(block.text))

    block = max(reversed(found), key=rank)
    named = tokens.named(block.language)
    return Snippet(block.text, None if named in _NOT_CODE else named, True, block.closed)


def _fit(block: Block, language: str | None) -> int:
    named = tokens.named(block.language)
    if named in _NOT_CODE or block.language == "output" or not block.text.strip():
        return 0
    if language is None:
        return 1 if named == "bash" else 2
    return 2 if named is None or tokens.are_related(named, language) else 1


def python_tree(snippet: Snippet, question: str) -> tuple[ast.Module, str]:
    """The tree and the source that gave it. Raises ValueError with the cause if no reading parses."""
    text = re.sub(r"\A(?:[ \t]*\r?\n)+", "", snippet.text.removeprefix("\ufeff"))
    readings = [text]
    if text[:1] in (" ", "\t"):
        # A function's body alone continues the question.
        readings = [question.rstrip() + "\n" + text] * bool(_DEFINES.search(question)) + [textwrap.dedent(text)]
        readings.append(text.lstrip())
    elif not snippet.fenced and (opening := _OPENS_PYTHON.search(text)):
        readings += _without_prose(text, opening.start())
    causes = []
    for reading in readings:
        try:
            return python_syntax.parse(reading), reading
        except ValueError as cause:
            causes.append(cause)
    raise causes[0]


def _without_prose(text: str, start: int) -> list[str]:
    """Unfenced code, less the sentences before it and after it."""
    if _LOOKS_LIKE_CODE.search(re.sub(r"`[^`\n]*`", "", text[:start])):
        start = 0
    code = text[start:]
    ends = [found.start() for found in re.finditer(r"\n(?:```|[A-Z][a-z']*,? [a-z`]+\b)", code)]
    return [code, *(code[:end] for end in ends[:_MAX_TRIMS])]
