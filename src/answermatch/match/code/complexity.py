"""Cyclomatic and Halstead complexity: radon's for Python; for other languages, lizard's and a count of tokens."""

import ast
import math
from collections.abc import Sequence
from typing import Any

from answermatch.match.code.python_code import Function, functions

_HALSTEAD = ("volume", "difficulty", "effort")
_MAX_FUNCTIONS_SHOWN = 50
_MAX_LIZARD_DEPTH = 200

Measures = dict[str, Any]


def of_python(tree: ast.Module) -> Measures | None:
    """None if the tree is too deep for radon to walk."""
    from radon.visitors import ComplexityVisitor

    try:
        each = {name: _cyclomatic(function) for name, function in list(functions(tree))[:_MAX_FUNCTIONS_SHOWN]}
        return {"cyclomatic": ComplexityVisitor.from_ast(tree).total_complexity, **_halstead(tree), "functions": each}
    except RecursionError:
        return None


def of_function(function: Function) -> Measures | None:
    try:
        return {"cyclomatic": _cyclomatic(function), **_halstead(function)}
    except RecursionError:
        return None


def _cyclomatic(function: Function) -> int:
    from radon.visitors import ComplexityVisitor

    return int(ComplexityVisitor.from_ast(function).functions[0].complexity)


def _halstead(tree: ast.AST) -> Measures:
    from radon.metrics import h_visit_ast

    total = h_visit_ast(tree).total
    return {f"halstead_{name}": getattr(total, name) for name in _HALSTEAD}


def cyclomatic_by_function(source: str, filename: str) -> dict[str, int] | None:
    """None for a language that lizard does not know, or code nested so deeply that it would stall."""
    import lizard

    depth = 0
    for character in source:
        depth += (character in "([{") - (character in ")]}")
        if depth > _MAX_LIZARD_DEPTH:
            return None
    if lizard.get_reader_for(filename) is None:
        return None
    try:
        found = lizard.analyze_file.analyze_source_code(filename, source).function_list
    except Exception:  # lizard's state machines fail in many ways on code that is not well formed
        return None
    each: dict[str, int] = {}
    for function in found:
        each[function.long_name if function.name in each else function.name] = function.cyclomatic_complexity
    return each


def of_tokens(source: str, filename: str, operands: Sequence[str], operators: Sequence[str]) -> Measures:
    length, vocabulary = len(operands) + len(operators), len(set(operands)) + len(set(operators))
    volume = length * math.log2(vocabulary) if vocabulary else 0.0
    difficulty = len(set(operators)) / 2 * len(operands) / len(set(operands)) if operands else 0.0
    halstead = {"halstead_volume": volume, "halstead_difficulty": difficulty, "halstead_effort": volume * difficulty}
    if not (each := cyclomatic_by_function(source, filename)):
        return halstead
    shown = dict(list(each.items())[:_MAX_FUNCTIONS_SHOWN])
    return {"cyclomatic": sum(each.values()) - len(each) + 1, **halstead, "functions": shown}
