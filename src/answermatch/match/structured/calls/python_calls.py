"""Calls in Python's syntax, read from the syntax tree."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

from answermatch.match.structured import literals, python_syntax
from answermatch.match.structured.calls.call import Call
from answermatch.match.structured.calls.tools import Tools
from answermatch.match.structured.values import as_json

_OPENING = re.compile(r"(?<![\w.-])([^\W\d][\w.-]*+)\(")
_SEPARATORS = re.compile(r"""[\s,;\[\]`'"]*+""")
_COMMENT_LINE = re.compile(r"^[ \t]*#.*$", re.MULTILINE)
_KEYWORD_FIRST = re.compile(r"\(\s*+\w++\s*+=")
_DECLINED = re.compile(r"(?:\b(?:not|cannot|never|no need to|unable to)|n['’]t) (?:call|use|invoke|run) `?\Z")
_ENDS_IN_A_WORD = re.compile(r"\w `?\Z")
_JSON_WORDS = {"true": True, "false": False, "null": None}
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_MAX_OPERAND = 1e100
_MAX_POWER = 100
_MAX_CALLS = 2_000
_CONTEXT = 200


def python_calls(text: str, tools: Tools) -> tuple[list[Call], int]:
    """The calls, and where the first starts. In a sentence, f(x) is maths: only a tool given keywords is a call."""
    text = _COMMENT_LINE.sub(lambda line: " " * len(line.group()), text)
    spans: list[tuple[re.Match[str], int, bool]] = []
    at = 0
    while len(spans) < _MAX_CALLS and (opening := _OPENING.search(text, at)):
        at, still_open = literals.extent(text, opening.end() - 1)
        if opening[1] == "print" and "print" not in tools:
            at = opening.end()
            continue
        spans.append((opening, at, bool(still_open)))
    ends = [0, *(end for _, end, _ in spans)]
    starts = [*(opening.start() for opening, _, _ in spans), len(text)]
    stands_alone = all(_SEPARATORS.fullmatch(text, end, start) for end, start in zip(ends, starts, strict=True))
    kept: list[tuple[Call, int, int]] = []
    for opening, end, unclosed in spans:
        name, arguments = opening[1], text[opening.end() - 1 : end]
        has_keywords = _KEYWORD_FIRST.match(arguments) is not None
        before = text[max(0, opening.start() - _CONTEXT) : opening.start()]
        is_listed = before.rstrip().endswith("[")
        if stands_alone:
            is_call = name in tools or has_keywords or is_listed or arguments == "()"
        else:
            is_call = (has_keywords and (name in tools or is_listed)) or (is_listed and name in tools)
            is_call = is_call or (has_keywords and bool(kept) and text[kept[-1][2] : opening.start()].strip() == ",")
        if is_call and not _DECLINED.search(before):
            call = _call(name, arguments, unclosed, tools)
            is_in_a_sentence = not stands_alone and _ENDS_IN_A_WORD.search(before)
            kept.append((call.repaired("in prose") if is_in_a_sentence else call, opening.start(), end))
    return [call for call, _, _ in kept], kept[0][1] if kept else 0


def _call(name: str, arguments: str, unclosed: bool, tools: Tools) -> Call:
    try:
        # The name is left out because tools may have hyphens in theirs.
        body = python_syntax.parse("f" + arguments).body
    except ValueError as problem:
        return Call.unreadable(name, f"the call to {name} does not parse: {problem}", unclosed)
    try:
        match body:
            case [ast.Expr(value=ast.Call() as node)]:
                return _bound(name, node, tools)
        raise ValueError("it is not one call")
    except ValueError as problem:
        return Call(name, problem=f"the call to {name} does not parse: {problem}")
    except RecursionError:
        return Call(name, problem=f"the call to {name} is nested too deeply")


def _bound(name: str, node: ast.Call, tools: Tools) -> Call:
    positional, parameters = [_value(argument) for argument in node.args], list(tools.parameters(name))
    if len(positional) == 1 and isinstance(positional[0], dict) and not node.keywords:
        first_is_object = bool(parameters) and tools.type_of(name, parameters[0]) in ("object", "dict")
        if not first_is_object or parameters[0] in positional[0]:
            return Call(name, positional[0], ("arguments as one object",))
    if parameters and len(positional) > len(parameters):
        raise ValueError(f"it has {len(positional)} arguments, and the tool takes {len(parameters)}")
    # With no definition to name them, arguments go by their positions.
    pairs = list(zip(parameters or map(str, range(len(positional))), positional, strict=False))
    for keyword in node.keywords:
        value = _value(keyword.value)
        if keyword.arg is None and not isinstance(value, dict):
            raise ValueError("** is not followed by an object")
        pairs += [(keyword.arg, value)] if keyword.arg else value.items()
    if len(dict(pairs)) < len(pairs):
        raise ValueError("an argument is given twice")
    return Call(name, dict(pairs))


def _value(node: ast.expr) -> Any:
    """A literal's value. Arithmetic on numbers is worked out, and any other expression stands for its own text."""
    match node:
        case ast.Constant(value=None | bool() | int() | float() | str() | bytes() as constant):
            return as_json(constant, "response")
        case ast.Name(id=word):
            return _JSON_WORDS.get(word, word)
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            return [_value(item) for item in items]
        case ast.Dict(keys=keys, values=values) if all(keys):
            return {str(_value(key)): _value(value) for key, value in zip(keys, values, strict=True) if key}
    number = _number(node)
    return ast.unparse(node) if number is None else number


def _number(node: ast.expr) -> int | float | None:
    match node:
        case ast.Constant(value=int() | float() as constant) if not isinstance(constant, bool):
            return constant
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            number = _number(operand)
            return -number if number is not None and isinstance(sign, ast.USub) else number
        case ast.BinOp(op=operation) if type(operation) in _ARITHMETIC:
            left, right = _number(node.left), _number(node.right)
            largest = _MAX_POWER if isinstance(operation, ast.Pow) else _MAX_OPERAND
            if left is None or right is None or abs(left) > _MAX_OPERAND or abs(right) > largest:
                return None
            try:
                result = _ARITHMETIC[type(operation)](left, right)
            except ArithmeticError:
                return None
            return result if isinstance(result, int | float) and abs(result) <= _MAX_OPERAND else None
    return None
