"""One tool call, whatever form it came in."""

from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True, slots=True)
class Call:
    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    repairs: tuple[str, ...] = ()
    problem: str | None = None
    """Why it is not well formed."""
    unclosed: bool = False
    """Whether the text ends inside it."""

    def repaired(self, *repairs: str) -> "Call":
        return replace(self, repairs=(*self.repairs, *repairs))
