"""JSON as models write it. Each repair has a name, and none of them changes or invents a value."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from answermatch.files import jsontext
from answermatch.match.structured import python_syntax
from answermatch.match.structured.values import TOO_DEEP

_STRING = r'"(?:[^"\\]|\\.)*+"|(?<!\w)\'(?:[^\'\\\n]|\\.)*+\'|“[^“”\n]*+”'
_COMMENT = r"(?<![:\w])//[^\n]*+|/\*.{0,2000}?\*/|(?<!\S)#\s[^\n]*+"
_STRUCTURE = re.compile(rf'{_STRING}|{_COMMENT}|(?P<open>[\[{{(])|(?P<close>[\]}})])|(?P<torn>")', re.DOTALL)
_TOKEN = re.compile(rf"(?P<string>{_STRING})|(?P<comment>{_COMMENT})|(?P<word>[\w$.+-]++)|\S", re.DOTALL)
_OPENING = re.compile(
    r"""\{\s*+(?:["'“}]|/[/*]|\#\s|[\w$-]++\s*+:)|\[\s*+(?:["'“\[\]{(]|/[/*]|-?\d|(?:true|false|null|True|False|None)\b)"""
)
_CONSTANTS = {"True": "true", "False": "false", "None": "null"}
_WORDS = re.compile(r"[^\W\d_]+|-?[0-9]+(?:\.[0-9]+)?")
_MAX_GUESSED_CHARS = 5_000
_MAX_VALUES = 2_000
_MAX_STRAYS = 8


@dataclass(frozen=True, slots=True)
class Literal:
    """A stretch of text that opens like JSON."""

    text: str
    start: int
    unclosed: str = ""
    """The brackets that would close it."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def literals(text: str, offset: int = 0) -> Iterator[Literal]:
    """The outermost objects and arrays in a text."""
    at = strays = 0
    for _ in range(_MAX_VALUES):
        if (opening := _OPENING.search(text, at)) is None:
            return
        at, unclosed = extent(text, opening.start())
        if unclosed and strays < _MAX_STRAYS and (line_end := _end_of_prose_line(text, opening.start())):
            at, strays = line_end, strays + 1
            continue
        yield Literal(text[opening.start() : at], offset + opening.start(), unclosed)


def _end_of_prose_line(text: str, start: int) -> int | None:
    """A stray bracket in a sentence must not swallow the JSON on the lines after it."""
    line_end = text.find("\n", start)
    is_in_prose = start > 0 and text[text.rfind("\n", 0, start) + 1 : start].strip()
    if line_end < 0 or not is_in_prose or text[start:line_end].rstrip()[-1] in ",[{:":
        return None
    return line_end if _OPENING.search(text, line_end) else None


def extent(text: str, start: int) -> tuple[int, str]:
    """Where the bracket at `start` closes, or else the end of the text and the brackets still open."""
    wanted: list[str] = []
    for token in _STRUCTURE.finditer(text, start):
        if token["open"]:
            wanted.append({"[": "]", "{": "}", "(": ")"}[token["open"]])
        elif token["close"]:
            wanted.pop()
            if not wanted:
                return token.end(), ""
        elif token["torn"]:
            # A stray quotation mark, if the text still ends as it should; otherwise a string that was cut.
            last = len(text.rstrip().rstrip("`").rstrip())
            return (last, "") if text[last - 1] == wanted[0] else (len(text), '"' + "".join(reversed(wanted)))
    return len(text), "".join(reversed(wanted))


def parse(text: str, *, repair: bool = True, guess: bool = False) -> tuple[Any, list[str]]:
    """The value and the repairs that it needed. Raises ValueError with a short cause.

    `guess` also allows repairs that depend on what was probably meant, such as quoting a bare word.
    """
    try:
        return _strictly(text)
    except json.JSONDecodeError as problem:
        cause = f"{jsontext.describe(problem)} at line {problem.lineno}, column {problem.colno}"
    if repair:
        rewritten, repairs = _rewritten(text)
        try:
            value, more = _strictly(rewritten)
            return value, repairs + more
        except json.JSONDecodeError:
            if guess and rewritten[:1] == text[:1] and (value := _guessed(rewritten)) is not None:
                return value, [*repairs, "quotes or commas"]
    raise ValueError(f"not valid JSON: {cause}")


def _strictly(text: str) -> tuple[Any, list[str]]:
    repairs: dict[str, None] = {}

    def build(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        built = dict(pairs)
        if len(built) < len(pairs):
            repairs["repeated key"] = None
        return built

    if text.count("[") + text.count("{") > jsontext.MAX_DEPTH and _depth(text) > jsontext.MAX_DEPTH:
        raise ValueError(TOO_DEEP)
    value = json.loads(text, object_pairs_hook=build, parse_float=jsontext.read_float, parse_int=_whole_number)
    return value, list(repairs)


def _whole_number(text: str) -> int | str:
    return int(text) if len(text) < 4_000 else jsontext.HugeNumber(text)


def _depth(text: str) -> int:
    depth = deepest = 0
    for token in _STRUCTURE.finditer(text):
        depth += bool(token["open"]) - bool(token["close"])
        deepest = max(deepest, depth)
    return deepest


def _rewritten(text: str) -> tuple[str, list[str]]:
    """The same tokens in JSON's spelling."""
    repairs: dict[str, None] = {}
    tokens: list[str] = []
    opened: list[int] = []
    for found in _TOKEN.finditer(text):
        token, repair = found.group(), ""
        if found["comment"]:
            repairs["comments"] = None
            continue
        if found["string"]:
            token, repair = _json_string(token)
        elif token in _CONSTANTS:
            token, repair = _CONSTANTS[token], "Python literals"
        elif token == ":" and tokens and re.fullmatch(r"[\w$.+-]+", tokens[-1]):
            tokens[-1], repair = json.dumps(tokens[-1]), "unquoted keys"
        elif token in "[{(":
            opened.append(len(tokens))
        elif token in "]})" and opened:
            if tokens[-1] == "," and token != ")":
                repairs["trailing comma"] = None
            if tokens[-1] == ",":
                tokens.pop()
            first = opened.pop()
            is_set = (
                tokens[first] + token == "{}" and len(tokens) > first + 1 and tokens[first + 2 : first + 3] != [":"]
            )
            if is_set or tokens[first] + token == "()":
                tokens[first], token, repair = "[", "]", "Python literals"
        tokens.append(token)
        if repair:
            repairs[repair] = None
    return " ".join(tokens), list(repairs)


def _json_string(token: str) -> tuple[str, str]:
    if token[0] == "“":
        return f'"{token[1:-1]}"', "curly quotes"
    if token[0] == "'":
        value = python_syntax.string_value(token)
        return token if value is None else json.dumps(value), "Python literals"
    # A backslash that escapes nothing, as in "C:\data" or "\d+", stands for itself.
    escaped = re.sub(r'(\\["\\/bfnrt]|\\u[\da-fA-F]{4})|\\\'|[\\\x00-\x1f]', _escaped, token)
    return escaped, "" if escaped == token else "escapes"


def _escaped(found: re.Match[str]) -> str:
    return found[1] or ("'" if found.group() == "\\'" else json.dumps(found.group())[1:-1])


def _guessed(text: str) -> Any:
    """What json-repair makes of the text, provided that it keeps every word and number, and adds no value."""
    if len(text) > _MAX_GUESSED_CHARS or re.search(r": [,}\]]|\d , 0\d|\d \d", text):
        return None
    import json_repair

    try:
        value = json_repair.loads(text, skip_json_loads=True)
    except (ValueError, RecursionError):
        return None
    if not isinstance(value, dict if text[0] == "{" else list):
        return None
    written = json.dumps(value, ensure_ascii=False)
    return value if _words(written) == _words(text) and written.count('""') <= text.count('""') else None


def _words(text: str) -> Counter[str | float]:
    text = re.sub(r"\\u([\da-f]{4})", lambda code: chr(int(code[1], 16)), text)
    return Counter(float(word) if word[-1] in "0123456789" else word for word in _WORDS.findall(text))
