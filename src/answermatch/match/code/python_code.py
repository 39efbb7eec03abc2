"""Python compared by its syntax tree."""

import ast
import builtins
from collections.abc import Iterator
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef

BUILT_IN_CALLS = frozenset(
    name for owner in (builtins, str, list, dict, set, int, float) for name in dir(owner) if not name.startswith("__")
)


def normal_form(tree: ast.AST, *, rename: bool = False) -> list[Any]:
    """The tree without docstrings, flattened without recursion. With `rename`, local variables are numbered."""
    flat: list[Any] = []
    match tree:
        case ast.Module(body=[ast.Expr(value=ast.Constant(value=str(text)))]):
            return [text]  # with nothing to document, the string is the code
    waiting: list[tuple[Any, dict[str, int] | None]] = [(tree, None)]
    while waiting:
        node, local = waiting.pop()
        if isinstance(node, list):
            kept = [inner for inner in node if not _is_docstring(inner)]
            # A body that held only its docstring does what `pass` does.
            kept = [] if len(kept) == 1 and isinstance(kept[0], ast.Pass) else kept
            flat.append(len(kept))
            waiting += [(inner, local) for inner in kept]
        elif isinstance(node, ast.Constant):
            flat.append((type(node.value).__name__, node.value))
        elif isinstance(node, ast.Name) and local and node.id in local:
            flat.append(("local", local[node.id]))
        elif isinstance(node, ast.AST):
            if rename and local is None and isinstance(node, Function):
                local = _local_variables(node)
            flat.append(type(node))
            waiting += [(value, local) for _, value in ast.iter_fields(node)]
        else:
            flat.append(node)
    return flat


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)


def _local_variables(function: Function) -> dict[str, int]:
    """Parameters and names declared global are left out: callers see them."""
    stored: dict[str, None] = {}
    fixed: set[str] = set()
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            stored[node.id] = None
        elif isinstance(node, ast.arg):
            fixed.add(node.arg)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            fixed.update(node.names)
    return {name: number for number, name in enumerate(name for name in stored if name not in fixed)}


def functions(tree: ast.AST) -> Iterator[tuple[str, Function]]:
    """Functions and methods by their qualified names. A nested function counts as part of the one around it."""
    waiting: list[tuple[str, ast.AST]] = [("", tree)]
    while waiting:
        prefix, node = waiting.pop()
        if isinstance(node, Function):
            yield prefix + node.name, node
        elif not isinstance(node, ast.expr):
            prefix += f"{node.name}." if isinstance(node, ast.ClassDef) else ""
            waiting += [(prefix, inner) for inner in ast.iter_child_nodes(node)][::-1]


def parameters(function: Function) -> list[str]:
    given = function.args
    starred = [f"*{argument.arg}" for argument in (given.vararg, given.kwarg) if argument]
    return [argument.arg for argument in (*given.posonlyargs, *given.args, *given.kwonlyargs)] + starred


def called_names(tree: ast.AST) -> set[str]:
    targets = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {name for target in targets if (name := getattr(target, "attr", None) or getattr(target, "id", None))}
