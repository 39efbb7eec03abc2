"""The settings of the structured kinds, and their part of the signature."""

import os
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from answermatch.errors import InputError
from answermatch.extract.visible import tag_pattern
from answermatch.match.structured.aspect import Aspect
from answermatch.records import Item, Kind, Verdict

Plain = Callable[[Item, Kind], Verdict]


class Settings:
    """`plain` grades a row that turns out to be of no structured kind."""

    def __init__(
        self,
        plain: Plain,
        *,
        tolerance: Fraction | None = None,
        strict: bool = False,
        reasoning_tags: Sequence[str] = (),
        schema: Any = None,
        tools: Any = None,
        tool_names_only: bool = False,
        aspects: Sequence[Aspect | str] = (),
        chain: bool = False,
        repo: str | os.PathLike[str] | None = None,
    ) -> None:
        """Raises InputError."""
        self.plain, self.tolerance, self.strict = plain, tolerance, strict
        self.reasoning_tags = tuple(reasoning_tags)
        self.tags = tag_pattern(self.reasoning_tags)
        self.schema, self.tools, self.tool_names_only = schema, tools, tool_names_only
        self.aspects, self.chain = _aspects(aspects), chain
        self.loaded_schema: Any = None
        self.repo = None if repo is None else os.fspath(repo)
        if chain and not self.aspects:
            raise InputError("a chain needs aspects; name them in order with --aspect")
        if self.repo is not None and not os.path.isdir(self.repo):
            raise InputError(f"{self.repo}: not a folder; the repo holds the files that the patches apply to")
        self.declared = schema is not None or tools is not None or bool(self.aspects)

    @property
    def signature(self) -> list[str]:
        """The settings that differ from their defaults, as parts of the grader's signature."""
        parts = [
            f"{name}:{_digest(value)}" for name in ("schema", "tools") if (value := getattr(self, name)) is not None
        ]
        if self.tool_names_only:
            parts.append("tool_names_only:yes")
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
