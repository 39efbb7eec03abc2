"""Languages other than Python, compared by their tokens. Pygments tells comments and strings from the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pygments import lexers
from pygments.token import Comment, Keyword, String, Text
from pygments.util import ClassNotFound

PYTHON, UNKNOWN = "python", "text"

_SQL = frozenset(["sql", "mysql", "postgresql", "tsql"])
_FREE_LAYOUT = _SQL | {"c", "cpp", "java", "csharp", "rust", "php", "css", "json", "dart", "solidity", "zig", "lua"}
_JAVASCRIPT = frozenset(["javascript", "typescript", "jsx", "tsx"])
_ENDS_SOME_LINES = _JAVASCRIPT | {"go", "kotlin", "swift"}
_ENDS_LINES = frozenset(["ruby", "splus", "julia", "perl", "powershell", "matlab", "scala"])
_SPLITS_WORDS = frozenset(["bash", "fish", "docker", "toml", "ini"])
_FAMILIES = ({"c", "cpp"}, _JAVASCRIPT, _SQL)
_SIGNS = (
    ("cpp", r"^\s*#\s*(?:include|define)\b|\bstd::"),
    ("bash", r"\A#!.*sh\b"),
    ("php", r"\A\s*<\?php"),
    (
        "sql",
        r"(?i)\A(?:\s*+--.*\n)*+\s*(?:select\s|insert\s+into|update\s+\w+\s+set|delete\s+from|create\s+\w|with\s+\w+\s+as)",
    ),
    ("go", r"^package \w+\s*$|^\s*func [\w(]"),
    ("rust", r"^\s*(?:pub )?fn \w|\blet mut\b"),
    ("java", r"^\s*(?:public|private|protected) \w"),
    ("javascript", r"\bfunction\b[\s*\w$]{0,80}\(|^\s*(?:export |const |let |var )|=>|\bconsole\."),
    ("ruby", r"^\s*def [\w.?!]+(?:\(.*\))?[ \t]*$"),
    ("cpp", r"[;{}]\s*(?://.*)?$"),
)
_PIECE = re.compile(
    r"\n[ \t]*|[\w$]+(?:(?<=\d)\.\w*)?|>>>=?|<<=|>>=|===|!==|\.\.[.=]?|\*\*=?|&&=?|\|\|=?|\?\?=?|\?\."
    r"|<=>|<<|>>|->|=>|<-|::|:=|<>|\+\+|--|[-+*/%&|^!<>=]=|\S"
)
_NEEDS_ITS_LINE_END = ("return", "break", "continue", "throw", "yield")


@dataclass(frozen=True, slots=True)
class Tokens:
    pieces: list[str]
    keywords: frozenset[str]

    def split(self) -> tuple[list[str], list[str]]:
        """Halstead's operands and operators. A pair of brackets is one operator."""
        counted = [piece for piece in self.pieces if piece.strip() and piece not in ")]}"]
        is_operand = [piece not in self.keywords and re.search(r"""[\w"'`]""", piece) is not None for piece in counted]
        operands = [piece for piece, flag in zip(counted, is_operand, strict=True) if flag]
        return operands, [piece for piece, flag in zip(counted, is_operand, strict=True) if not flag]

    @property
    def is_balanced(self) -> bool:
        return all(self.pieces.count(opening) == self.pieces.count(closing) for opening, closing in ("()", "[]", "{}"))


@lru_cache(maxsize=256)
def _lexer(name: str) -> Any:
    try:
        return lexers.get_lexer_by_name(name, startinline=True)
    except ClassNotFound:
        return None


def named(name: str) -> str | None:
    """The usual name of a language, from any of its names."""
    lexer = _lexer(name.strip().lower()[:40])
    return None if lexer is None else PYTHON if lexer.name.startswith("Python 2") else str(lexer.aliases[0])


@lru_cache(maxsize=1024)
def of_file(name: str) -> str:
    if name.endswith((".py", ".pyi")):
        return PYTHON
    found = lexers.find_lexer_class_for_filename(name)
    return str(found.aliases[0]) if found and found.aliases else UNKNOWN


def guessed(source: str) -> str:
    lines = re.sub(r"(?m)^[ \t]*\n", "", source[:5_000])
    return next((name for name, sign in _SIGNS if re.search(sign, lines, re.MULTILINE)), UNKNOWN)


def is_programming_language(name: str) -> bool:
    return named(name) in {PYTHON, "bash", *_FREE_LAYOUT, *_ENDS_SOME_LINES, *_ENDS_LINES} - {"json"}


def are_related(left: str, right: str) -> bool:
    return left == right or any({left, right} <= family for family in _FAMILIES)


def sample_filename(language: str) -> str:
    patterns = [pattern for pattern in _lexer(language).filenames if pattern.startswith("*.")]
    return "code" + (patterns[0][1:] if patterns else "")


def tokens(source: str, language: str) -> Tokens:
    """Layout is dropped only as far as the language is known to ignore it."""
    pieces: list[str] = []
    keywords: set[str] = set()
    for is_string, text in _without_comments(source, language, keywords):
        if is_string:
            pieces.append(text)
        elif language in _FREE_LAYOUT or language in _ENDS_SOME_LINES or language in _ENDS_LINES:
            pieces += [piece.rstrip(" \t") for piece in _PIECE.findall(text)]
        else:
            indents = r"\n" if language in _SPLITS_WORDS else r"\n[ \t]*"
            # A space is kept as one, since a=1 and a = 1 differ in a shell.
            words = re.findall(rf"({indents})[ \t]*|([ \t]+)|(\S+)", text)
            pieces += [line_start or word or " " for line_start, _, word in words]
    return Tokens(_without_idle_breaks(pieces, language), frozenset(keywords))


def _without_comments(source: str, language: str, keywords: set[str]) -> Iterator[tuple[bool, str]]:
    """Stretches of code, and between them what must be kept as it is."""
    code: list[str] = []
    for kind, text in _lexed(source, language):
        is_directive = kind in Comment.Preproc or kind in Comment.PreprocFile
        # In part of a file, a comment may be open at the end; what it hides is not known to be comment.
        is_open = text.startswith("/*") and not text.rstrip().endswith("*/")
        if (
            (kind in String and (kind not in String.Doc or language != "rust"))
            or is_directive
            or (kind in Comment and is_open)
        ):
            yield False, "".join(code)
            yield True, " ".join(text.split()) + "\n" * text.endswith("\n") if is_directive else text
            code = []
        elif kind in Comment or kind in String:
            code.append("\n" if "\n" in text else " ")
        else:
            code.append(text.lower() if kind in Keyword and "sql" in language else text)
            if kind in Keyword:
                keywords.add(code[-1])
    yield False, "".join(code)


def _lexed(source: str, language: str) -> Iterator[tuple[Any, str]]:
    if language != UNKNOWN:
        yield from _lexer(language).get_tokens(source)
        return
    for index, text in enumerate(re.split(r"""("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')""", source)):
        yield String if index % 2 else Text, text


def _without_idle_breaks(pieces: list[str], language: str) -> list[str]:
    kept: list[str] = []
    for piece in filter(None, pieces):
        if piece[0] == "\n" and not piece.strip():
            while kept and not kept[-1].strip():
                kept.pop()
            kept += [piece] * bool(kept and language not in _FREE_LAYOUT)
        else:
            if language in _ENDS_SOME_LINES and kept[-1:] == ["\n"] and not _ends_statement(kept[-2], piece, language):
                kept.pop()
            kept.append(piece)
    while kept and not kept[-1].strip():
        kept.pop()
    return kept


def _ends_statement(before: str, after: str, language: str) -> bool:
    """Whether the two would mean something else on one line."""
    could_go_on = ("++", "--") if language in _JAVASCRIPT else ("++", "--", "+", "-", "*", "&", "(", "[")
    return before in _NEEDS_ITS_LINE_END or (after in could_go_on and (before[-1].isalnum() or before in ")]"))
