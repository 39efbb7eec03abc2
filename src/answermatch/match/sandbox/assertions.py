"""Python tests, cut into cases and given the helpers that they need, none of which may come from the program."""

import ast
import builtins
import re
import sys
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import NamedTuple

from answermatch.match.sandbox.base import Assertions, NotRunError
from answermatch.match.structured import python_syntax

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_CAN_FAIL = re.compile(r"assert|raise|\bfail|exit\(")
_STARTS_A_RUNNER = re.compile(r"(?:sys\.exit\()?(?:unittest|pytest)\.main\(")
_USUAL_ALIASES = {"np": "numpy", "pd": "pandas"}


class Plan(NamedTuple):
    code: CodeType
    cases: list[ast.stmt]
    """The statements that the code marks with `with __case__(number)`."""
    claimed: list[str]
    """Names of built-in functions that stand for the program's own."""
    mentioned: list[str]
    """A function named test... that the code mentions is a helper if it takes arguments."""


class _Names:
    """How some statements use names, at any depth."""

    def __init__(self, statements: Iterable[ast.stmt]) -> None:
        self.read: set[str] = set()
        self.defined: set[str] = set()
        self.dotted: set[str] = set()
        self.add(statements)

    def add(self, statements: Iterable[ast.stmt]) -> None:
        for node in ast.walk(ast.Module(list(statements), [])):
            if isinstance(node, ast.Name):
                (self.read if isinstance(node.ctx, ast.Load) else self.defined).add(node.id)
            elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                self.dotted.add(node.value.id)
            elif isinstance(node, _DEFINITIONS):
                self.defined.add(node.name)
            elif isinstance(node, ast.alias):
                self.defined.add(node.asname or node.name.partition(".")[0])
            elif isinstance(node, ast.arg):
                self.defined.add(node.arg)

    @property
    def free(self) -> set[str]:
        return self.read - self.defined


def given_code(question: str) -> list[ast.stmt]:
    """The imports and whole definitions of a question that is code, which may end in a function's bare header."""
    tree = python_syntax.tree_or_none(question) or python_syntax.tree_or_none(question.rstrip() + " pass")
    kept = (*_IMPORTS, *_DEFINITIONS, ast.Assign)
    return [node for node in (tree.body if tree else ()) if isinstance(node, kept) and not _is_stub(node)]


def compiled(statements: list[ast.stmt], name: str) -> CodeType:
    return python_syntax.compiled(ast.Module(statements, []), name)


def label(case: ast.stmt) -> str:
    return " ".join(ast.unparse(ast.Assert(case.test) if isinstance(case, ast.Assert) else case).split())


def plan(tests: Assertions, question: str) -> Plan:
    """Raises NotRunError."""
    try:
        return _plan(tests, question)
    except (ValueError, RecursionError) as cause:
        raise NotRunError(f"the tests do not parse as Python: {cause}") from None


def _plan(tests: Assertions, question: str) -> Plan:
    body = list(_statements(python_syntax.parse(tests.source).body))
    if not _CAN_FAIL.search(tests.source) and not any(isinstance(node, ast.Assert) for node in body):
        raise NotRunError("the tests assert nothing")
    names, tested = _Names(body), _Names(python_syntax.parse(tests.entry_point).body).read
    cases: list[ast.stmt] = []
    check = next((node for node in body if isinstance(node, ast.FunctionDef) and node.name == "check"), None)
    if check and tested:
        check.body = _as_cases(check.body, cases)
    body = _as_cases(body, cases)
    if check and "check" not in names.read:
        if check.args.args and not tested:
            raise NotRunError("the tests define check(candidate), and no entry_point names the function to check")
        body += python_syntax.parse(f"check({tests.entry_point if check.args.args else ''})").body
    # The question's helpers can be trusted only where it is known which definition is under test.
    offered = [node for node in given_code(question) if tested or isinstance(node, _IMPORTS)]
    if "import" in tests.reference:
        offered += [node for node in given_code(tests.reference) if isinstance(node, _IMPORTS)]
    needs = _needs(names, [node for node in offered if tested.isdisjoint(_bound(node))])
    # The tests alone decide this: a program that redefines `abs` or `set` must not change them.
    claimed = tested or (names.free if len(names.free) == 1 and "solution" not in tests.source else set())
    return Plan(compiled(needs + body, "<tests>"), cases, sorted(claimed & vars(builtins).keys()), sorted(names.read))


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Without the guard of a script and its call of a test runner. A bare comparison is meant to hold."""
    for node in body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            yield from _statements(node.body)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
            yield ast.copy_location(ast.Assert(node.value), node)
        elif not (isinstance(node, ast.Expr) and _STARTS_A_RUNNER.match(ast.unparse(node))):
            yield node


def _as_cases(body: list[ast.stmt], cases: list[ast.stmt]) -> list[ast.stmt]:
    marked = list(body)
    for at, node in enumerate(body):
        asserts = (inner for inner in ast.walk(node) if isinstance(inner, ast.Assert))
        if not isinstance(node, _DEFINITIONS) and any(not isinstance(inner.test, ast.Constant) for inner in asserts):
            [block] = python_syntax.parse(f"with __case__({len(cases)}): pass").body
            assert isinstance(block, ast.With)
            block.body, marked[at] = [node], block
            cases.append(node)
    return marked


def _needs(names: _Names, offered: list[ast.stmt]) -> list[ast.stmt]:
    """Were `math` or a helper such as `is_sorted` taken from the program, it could make every test pass."""
    taken: list[ast.stmt] = []
    while needed := [node for node in offered if _bound(node) & names.free]:
        taken += needed
        names.add(needed)
    if any(isinstance(node, _DEFINITIONS) for node in taken):
        taken += [node for node in offered if _bound(node) == {"*"}]
    modules = sorted(names.dotted & names.free & {*sys.stdlib_module_names, *_USUAL_ALIASES})
    imports = "\n".join(f"import {_USUAL_ALIASES.get(name, name)} as {name}" for name in modules)
    return python_syntax.parse(imports).body + [node for node in offered if node in taken]


def _bound(statement: ast.stmt) -> set[str]:
    return {statement.name} if isinstance(statement, _DEFINITIONS) else _Names([statement]).defined


def _is_stub(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return False
    return all(
        isinstance(line, ast.Pass) or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        for line in node.body
    )
