"""Python's parser, with one kind of failure. Parsing runs nothing."""

import ast
import re
import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType

# Neither the warning filters nor, before Python 3.13, the builder of syntax trees is safe in threads.
_PARSING = threading.Lock()
_TYPE_PARAMETERS = re.compile(r"^[ \t]*+(?:(?:(?:async )?def|class) \w+\[|type \w+(?:\[| =))", re.MULTILINE)


def parse(source: str) -> ast.Module:
    """Raises ValueError with a short cause."""
    with _quietly():
        return ast.parse(source)


def compiled(tree: ast.Module, name: str) -> CodeType:
    """With its assertions, even under `python -O`. Raises ValueError with a short cause."""
    with _quietly():
        return compile(tree, name, "exec", dont_inherit=True, optimize=0)


@contextmanager
def _quietly() -> Iterator[None]:
    try:
        with _PARSING, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except SyntaxError as problem:
        raise ValueError(problem.msg + (f" on line {problem.lineno}" if problem.lineno else "")) from None
    except (RecursionError, MemoryError):
        raise ValueError("it is nested too deeply for Python's parser") from None


def may_be_newer(source: str, cause: str) -> bool:
    """Whether code that fails here may parse in Python 3.12, which has type parameters and freer f-strings."""
    if sys.version_info >= (3, 12):
        return False
    return cause.startswith("f-string") or _TYPE_PARAMETERS.search(source) is not None


def tree_or_none(source: str) -> ast.Module | None:
    try:
        return parse(source)
    except ValueError:
        return None


def string_value(token: str) -> str | None:
    """The value of one string literal, or None if it is anything else."""
    if token[0] == "'" and token[:3] != "'''" and "\\" not in token:
        return token[1:-1]
    match tree_or_none(token):
        case ast.Module(body=[ast.Expr(value=ast.Constant(value=str(value)))]):
            return value
    return None
