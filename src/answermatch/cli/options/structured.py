"""Flags for structured answers: fields, tool calls, code and patches."""

import os
import re
from dataclasses import dataclass, replace
from typing import Annotated, Any

from cyclopts import Group, Parameter

from answermatch.api.files import read_json
from answermatch.api.objects import load_object
from answermatch.errors import InputError
from answermatch.match.structured.aspect import Aspect
from answermatch.match.structured.settings import Sandbox

_GROUP = Group("Structured answers", sort_key=2.5)
_ASPECT = re.compile(r"(?:(?P<name>[^=:]+)=)?(?:(?P<source>path|regex|function):)?(?P<value>.*)", re.DOTALL)
_OBJECT_NAME = re.compile(r"[\w.]{2,}:\w+")


@Parameter(name="*", group=_GROUP)
@dataclass(frozen=True, kw_only=True)
class SchemaOptions:
    schema: Annotated[str | None, Parameter(metavar="FILE")] = None
    """A JSON Schema for rows with none of their own: a file, JSON text, or a Pydantic model as MODULE:NAME."""

    def loaded_schema(self) -> Any:
        if self.schema is None:
            return None
        return _model(self.schema) if names_a_model(self.schema) else read_json(self.schema, "the schema")


@Parameter(name="*", group=_GROUP)
@dataclass(frozen=True, kw_only=True)
class StructuredOptions(SchemaOptions):
    tools: Annotated[str | None, Parameter(metavar="FILE")] = None
    """The tools' definitions, as a file or JSON text, for rows with none of their own."""
    tool_names_only: Annotated[bool, Parameter(show_default=False)] = False
    """Accept a call to the right tool, whatever its arguments."""
    ignore_tool: Annotated[list[str] | None, Parameter(metavar="GLOB")] = None
    """Calls to these tools count for nothing, as in `get_*`. Repeatable."""
    ordered_calls: Annotated[bool, Parameter(show_default=False)] = False
    """Want the calls in the reference's order."""
    extra_calls: Annotated[bool, Parameter(show_default=False)] = False
    """Allow calls beyond the reference's."""
    aspect: Annotated[list[str] | None, Parameter(metavar="[NAME=]WHAT")] = None
    """Compare only this: a field path, a built-in aspect, `regex:PATTERN` or `function:MODULE:NAME`. Repeatable."""
    benign: Annotated[list[str] | None, Parameter(metavar="NAME")] = None
    """An aspect whose difference is reported, but harmless. Repeatable."""
    chain: Annotated[bool, Parameter(show_default=False)] = False
    """Judge the aspects in order, and stop at the first breaking one that fails."""
    repo: Annotated[str | None, Parameter(metavar="FOLDER")] = None
    """The files that patches apply to, for the change in each function's complexity."""
    run_tests: Annotated[bool, Parameter(show_default=False)] = False
    """Run code against its row's tests, in a bubblewrap sandbox."""
    test_seconds: Annotated[int, Parameter(metavar="N")] = Sandbox().seconds
    """The CPU time for all of a row's assertions, or for one input."""
    test_memory: Annotated[int, Parameter(metavar="MIB")] = Sandbox().memory
    """The memory for each of a program's processes."""
    no_sandbox: Annotated[bool, Parameter(show_default=False)] = False
    """Run the tests without bubblewrap. The code can do whatever you can, so use this only inside a container."""

    def settings(self) -> dict[str, Any]:
        """Keyword arguments for `Grader`."""
        if not self.run_tests and Sandbox(self.test_seconds, self.test_memory, not self.no_sandbox) != Sandbox():
            raise InputError("--test-seconds, --test-memory and --no-sandbox need --run-tests")
        return {
            "schema": self.loaded_schema(),
            "tools": None if self.tools is None else read_json(self.tools, "--tools"),
            "tool_names_only": self.tool_names_only,
            "aspects": self._aspects(),
            "chain": self.chain,
            "repo": self.repo,
            "ignore_tools": tuple(self.ignore_tool or ()),
            "ordered_calls": self.ordered_calls,
            "extra_calls": self.extra_calls,
            "run_tests": self.run_tests,
            "test_seconds": self.test_seconds,
            "test_memory": self.test_memory,
            "no_sandbox": self.no_sandbox,
        }

    def _aspects(self) -> tuple[Aspect, ...]:
        aspects = [_aspect(text) for text in self.aspect or ()]
        benign = set(self.benign or ())
        if unknown := benign - {aspect.name for aspect in aspects}:
            raise InputError(f"--benign {min(unknown)}: no aspect has this name; name it with --aspect first")
        return tuple(replace(aspect, breaking=aspect.name not in benign) for aspect in aspects)


@Parameter(name="*", group=_GROUP)
@dataclass(frozen=True, kw_only=True)
class StructuredFileOptions(StructuredOptions):
    """For a command that grades files."""

    references: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Take the references from this file, joined by id. One with no response is `no_answer`."""


def _aspect(text: str) -> Aspect:
    parts = _ASPECT.fullmatch(text)
    if parts is None or not parts["value"]:
        raise InputError(f"--aspect {text}: expected a field path, regex:PATTERN or function:MODULE:NAME")
    name, source, value = parts["name"], parts["source"], parts["value"]
    if source == "function":
        return Aspect(name or value.rpartition(":")[2], function=load_object(value, "--aspect"))
    if source == "regex":
        return Aspect(name or value, regex=value)
    return Aspect(name or value, path=value) if name or source else Aspect(value)


def names_a_model(source: str) -> bool:
    return _OBJECT_NAME.fullmatch(source) is not None and not os.path.exists(source)


def _model(name: str) -> Any:
    """The class itself, where `load_object` would make an instance."""
    import importlib
    import sys

    module, _, attribute = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        return getattr(importlib.import_module(module.removesuffix(".py")), attribute)
    except Exception as problem:
        raise InputError(f"--schema {name}: cannot be loaded: {type(problem).__name__}: {problem}") from None
