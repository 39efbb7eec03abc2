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
    unread: bool = False
    """Whether the problem may be ours: the text looks like a call, and is in no form that we know."""
    id: Any = field(default=None, repr=False)
    """What a tool's result names it by."""

    @classmethod
    def unreadable(cls, name: str, problem: str, unclosed: bool = False) -> "Call":
        # What is nested past the limit equals no reference, however it is read.
        return cls(name, problem=problem, unclosed=unclosed, unread="nested" not in problem)

    def repaired(self, *repairs: str) -> "Call":
        return replace(self, repairs=(*self.repairs, *repairs))
