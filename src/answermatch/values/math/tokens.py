"""From LaTeX, plain or Unicode math to one stream of tokens."""

import re

from msgspec import Struct

from answermatch.values import units
from answermatch.values.limits import MAX_TOKENS, MAX_VALUE_CHARS, LimitError
from answermatch.values.math.names import CONSTANTS, FUNCTIONS, GREEK, SIGNS, UNWEIGHED
from answermatch.values.math.nodes import ParseError
from answermatch.values.math.spelling import respell


class Token(Struct, frozen=True):
    kind: str
    """number, variable, constant, function, unknown (an undefined function), word, begin, or the sign itself."""
    text: str = ""
    spaced: bool = False


_SIGN_TOKENS = [{sign: Token(kind, sign, spaced) for sign, kind in SIGNS.items()} for spaced in (False, True)]
_SHORT_WORDS = frozenset({"is", "of", "no", "if", "to", "so", "the", "not", "yes"})
_CALL_PREFIX = re.compile(r"([a-zA-Z]{0,2}?)((?:arc)?(?:sin|cos|tan)|cot|sec|csc|ln|log|exp|sqrt|pi)([a-zA-Z]?)")

_TOKEN = re.compile(
    r"(\s*+)(?:(\d*+\.\d*+\\(?:overline|bar|dot) ?(?:\{\d++\}|\d)"
    r"|(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][+-]?\d{1,3}(?![\d^a-zA-Z]))?)(?:\.\.\.|\\dots|…)?"
    r"|\\(begin|end)\s*\{(\w+)\*?\}(?:(?<=array\})\s*\{[lcr| ]*\})?|([\x01\x03][^\x02]*)\x02|([a-zA-Z]++)"
    r"|(\\not=|\\[a-zA-Z]++|\\.|\*\*|\.\.\.|[<>=:]=|(?<= )!=|\+/-"
    r"|或者|[\u3400-\u9fff]+?(?=[或且和]|[^\u3400-\u9fff]|$)|\S))",
    re.ASCII | re.DOTALL,
)


def tokenize(text: str, *, group_digits: bool = True) -> list[Token]:
    if len(text) > MAX_VALUE_CHARS:
        raise LimitError(f"a formula may have at most {MAX_VALUE_CHARS:,} characters")
    tokens: list[Token] = []
    for space, number, edge, environment, prose, letters, sign in _TOKEN.findall(respell(text, group_digits)):
        spaced = bool(space)
        if number:
            tokens.append(Token("number", number, spaced))
        elif letters:
            tokens += _letters(letters, spaced, tokens[-1].kind if tokens else "")
        elif sign:
            tokens.append(_SIGN_TOKENS[spaced].get(sign) or _sign(sign, spaced))
        elif edge:
            tokens.append(Token(edge, environment))
        elif prose[0] == "\x03":
            tokens.append(Token("unknown", prose[1:], spaced))
        else:
            tokens += _prose(prose[1:])
    if len(tokens) > MAX_TOKENS:
        raise LimitError(f"a formula may have at most {MAX_TOKENS:,} tokens")
    return tokens


def _prose(prose: str) -> list[Token]:
    tokens = []
    for word in re.findall(r"[,:;]|[^\s,:;]+", prose):
        bare = word.rstrip(".")
        kind = (
            SIGNS.get(bare.lower()) if bare.lower() in ("and", "or", "mod", ",", ":", ";", "或", "且", "和") else None
        )
        tokens.append(Token(kind or "word", bare, True))
    return tokens


def _letters(run: str, spaced: bool, previous: str) -> list[Token]:
    if len(run) == 1:
        if run == "U" and previous in (")", "]"):
            return [Token("∪")]
        return [Token("constant" if run in "ei" else "variable", run, spaced)]
    lowered = run.lower()
    if lowered in ("and", "or", "mod") and run != "Mod":
        return [Token(lowered)]
    if lowered in CONSTANTS:
        return [Token("constant", CONSTANTS[lowered], spaced)]
    if run in FUNCTIONS:
        return [Token("function", FUNCTIONS[run], spaced)]
    if run in GREEK or run in ("pH", "pOH", "pKa"):
        return [Token("variable", GREEK.get(run, run), spaced)]
    if (call := _CALL_PREFIX.fullmatch(run)) and (not spaced or not units.is_word(run) or call[3] in ("x", "y")):
        return [token for piece in call.groups() if piece for token in _letters(piece, False, "")]
    follows_value = previous in ("number", "constant", "}", ")", "word")
    is_unit = (
        run in units.SYMBOLS and follows_value and (spaced or (previous == "number" and run in ("cm", "km", "kg")))
    )
    is_word = units.is_word(run) and (len(run) > 3 or previous == "word" or (spaced and previous == "number"))
    if is_unit or is_word or lowered in _SHORT_WORDS or (previous == "word" and spaced):
        return [Token("word", run, spaced)]
    return [Token("constant" if c in "ei" else "variable", c, spaced and not at) for at, c in enumerate(run)]


def _sign(sign: str, spaced: bool) -> Token:
    if sign in CONSTANTS:
        return Token("constant", CONSTANTS[sign], spaced)
    if sign in UNWEIGHED:
        return Token("variable", UNWEIGHED[sign], spaced)
    name = sign.removeprefix("\\")
    if name in FUNCTIONS:
        return Token("function", FUNCTIONS[name], spaced)
    if name in GREEK:
        return Token("variable", GREEK[name], spaced)
    if name in ("angle", "∠", "triangle") or (sign.isalpha() and sign >= "\u3400"):
        return Token("word", name, spaced)
    raise ParseError(f"unknown sign {sign}")
