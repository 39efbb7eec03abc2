"""Parts of files, which need not parse, without their comments and layout."""

import re

from answermatch.match.code import tokens
from answermatch.match.structured import python_syntax

_PYTHON_TOKEN = re.compile(
    r"""(?P<string>[rRbBfFuU]{0,2}(?:\"\"\"(?:[^"\\]|\\.|"(?!""))*+(?:\"\"\"|\Z)"""
    r"""|'''(?:[^'\\]|\\.|'(?!''))*+(?:'''|\Z)"""
    r"""|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'))"""
    r"|(?P<idle>\#[^\n]*+|\\\n)|(?P<line>\n[ \t]*+)|\w++(?:(?<=\d)\.\w*+)?"
    r"|\*\*=?|//=?|<<=?|>>=?|->|[-+*/%&|^!<>=:@]=|\S",
    re.DOTALL,
)
_FIRST_TRIPLE_QUOTE = re.compile(r"""\"\"\"|'''""")
_OPENS_A_STRING = re.compile(r"[:=(,\[+%]\s*+[rRbBfFuU]{0,2}\Z|\A\s*+[rRuU]?\Z|\breturn [rRbBfFuU]{0,2}\Z")
_NOT_CALLED = frozenset(["return", "in", "and", "or", "not", "if", "else", "yield", "for", "is"])


def normal_form(text: str, language: str) -> list[str]:
    if language == tokens.PYTHON:
        prose, code = split_open_string(text)
        return [prose] * bool(prose) + python_tokens(code)
    if language in (tokens.UNKNOWN, "markdown", "restructuredtext", "html", "xml"):
        return [line.rstrip() for line in text.split("\n")]
    return tokens.tokens(text, language).pieces


def split_open_string(text: str) -> tuple[str, str]:
    """The end of a string that opened above the fragment, if there seems to be one, and the code after it."""
    quote = _FIRST_TRIPLE_QUOTE.search(text)
    if quote is None or text[quote.end() : quote.end() + 200].partition("\n")[0].strip() not in ("", ")", ",", "),"):
        return "", text
    is_paired = text.count(quote.group()) % 2 == 0
    before = text[max(0, quote.start() - 200) : quote.start()]
    opens = _OPENS_A_STRING.search(before) and (is_paired or before.strip())
    return ("", text) if opens else (text[: quote.end()], text[quote.end() :])


def python_tokens(text: str) -> list[str]:
    """Each logical line is its line break with its indentation, and then its tokens."""
    found: list[str] = []
    brackets: list[bool] = []  # for each open bracket, whether a comma before its end changes nothing
    line_start = 0
    previous_line: list[str] = []
    for token in _PYTHON_TOKEN.finditer("\n" + text + "\n"):
        piece = token.group()
        if token["idle"] or (token["line"] and brackets):
            continue
        if token["line"]:
            line = found[line_start + 1 :]
            if not line or _is_docstring(line, previous_line):
                del found[line_start:]
            previous_line, line_start = line or previous_line, len(found)
        elif token["string"]:
            value = python_syntax.string_value(piece)
            piece = piece if value is None else repr(value)
        elif piece in "([{":
            is_applied = bool(re.fullmatch(r"\w+|[)\]]", found[-1])) and found[-1] not in _NOT_CALLED
            brackets.append(piece == "{" or is_applied == (piece == "("))
        elif piece in ")]}" and brackets and brackets.pop() and found[-1] == ",":
            found.pop()
        elif brackets and found[-1] == ",":
            brackets[-1] = True  # only a tuple of one needs its comma
        found.append(piece)
    return found[:-1] if found and not found[-1].strip() else found


def _is_docstring(line: list[str], previous: list[str]) -> bool:
    follows_definition = previous[:1] in (["def"], ["class"], ["async"]) and previous[-1] == ":"
    return follows_definition and len(line) == 1 and python_syntax.string_value(line[0]) is not None
