"""The settings of the structured kinds, and their part of the signature."""

import os
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from answermatch.errors import InputError
from answermatch.extract.visible import tag_pattern
from answermatch.match.structured.aspect import Aspect
from answermatch.records import Item, Kind, Verdict

Plain = Callable[[Item, Kind], Verdict]


class Sandbox(NamedTuple):
    """How a program is run."""

    seconds: int = 5
    """Of CPU time, for all of a row's assertions or for one input."""
    memory: int = 1024
    """Of address space for each process, in MiB."""
    isolated: bool = True
    """Whether bubblewrap is used."""

    @property
    def wall_seconds(self) -> int:
        return 3 * self.seconds


class Settings:
    """`plain` grades a row that turns out to be of no structured kind."""

    def __init__(
        self,
        plain: Plain,
        *,
        tolerance: Fraction | None = None,
        exact_integers: bool = False,
        strict: bool = False,
        reasoning_tags: Sequence[str] = (),
        schema: Any = None,
        tools: Any = None,
        tool_names_only: bool = False,
        aspects: Sequence[Aspect | str] = (),
        chain: bool = False,
        repo: str | os.PathLike[str] | None = None,
        sandbox: Sandbox | None = None,
        ignore_tools: Sequence[str] = (),
        ordered_calls: bool = False,
        extra_calls: bool = False,
    ) -> None:
        """Raises InputError."""
        self.plain, self.tolerance, self.strict = plain, tolerance, strict
        self.exact_integers = exact_integers
        self.reasoning_tags = tuple(reasoning_tags)
        self.tags = tag_pattern(self.reasoning_tags)
        self.schema, self.tools, self.tool_names_only = schema, tools, tool_names_only
        self.aspects, self.chain = _aspects(aspects), chain
        self.loaded_schema: Any = None
        self.repo = None if repo is None else os.fspath(repo)
        self.sandbox = sandbox
        self.ignore_tools = (ignore_tools,) if isinstance(ignore_tools, str) else tuple(ignore_tools)
        self.ordered_calls, self.extra_calls = ordered_calls, extra_calls
        if not all(isinstance(pattern, str) and pattern for pattern in self.ignore_tools):
            raise InputError("each tool to ignore must be a name, or a pattern such as get_*")
        if chain and not self.aspects:
            raise InputError("a chain needs aspects; name them in order with --aspect")
        if self.repo is not None and not os.path.isdir(self.repo):
            raise InputError(f"{self.repo}: not a folder; the repo holds the files that the patches apply to")
        self.is_about_calls = bool(self.ignore_tools or ordered_calls or extra_calls)
        self.declared = schema is not None or tools is not None or bool(self.aspects or sandbox or self.is_about_calls)

    @property
    def signature(self) -> list[str]:
        """The settings that differ from their defaults, as parts of the grader's signature."""
        parts = [
            f"{name}:{_digest(value)}" for name in ("schema", "tools") if (value := getattr(self, name)) is not None
        ]
        parts += [f"{name}:yes" for name in ("tool_names_only", "ordered_calls", "extra_calls") if getattr(self, name)]
        if self.ignore_tools:
            parts.append(f"ignore_tools:{','.join(sorted(set(self.ignore_tools)))}")
        if sandbox := self.sandbox:
            parts.append(f"tests:{sandbox.seconds}s,{sandbox.memory}MiB" + ",no_sandbox" * (not sandbox.isolated))
        if self.aspects:
            named = [(a.name, a.path, a.regex, _function_name(a.function), a.breaking) for a in self.aspects]
            parts.append(f"{'chain' if self.chain else 'aspects'}:{_digest(named)}")
        if self.repo is not None:
            parts.append("repo:yes")
        return parts


def _aspects(given: Sequence[Aspect | str]) -> tuple[Aspect, ...]:
    listed = [given] if isinstance(given, str | Aspect) else given
    aspects = tuple(aspect if isinstance(aspect, Aspect) else Aspect(aspect) for aspect in listed)
    names = [aspect.name for aspect in aspects]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"two aspects are named {repeated[0]}; give each its own name")
    return aspects


def _function_name(function: object) -> str | None:
    named = function if hasattr(function, "__qualname__") else type(function)
    return None if function is None else f"{getattr(named, '__module__', '')}.{getattr(named, '__qualname__', '')}"


def _digest(value: object) -> str:
    import hashlib
    import json

    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:8]
