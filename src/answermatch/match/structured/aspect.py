"""What a user names as mattering in an answer."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from answermatch.errors import InputError


@dataclass(frozen=True, slots=True)
class Aspect:
    """One part of an answer, compared on its own. With only a name, it is a built-in aspect or a field path."""

    name: str
    _: KW_ONLY
    path: str | None = None
    """A field, such as "destination.country" or "items[].sku"."""
    regex: str | None = None
    """A pattern that must find the same text, or the same groups, in the response and in the reference."""
    function: Callable[..., Any] | None = field(default=None, hash=False)
    """`f(value)` must be equal for the response and the reference; or `f(response, reference)` must be true."""
    breaking: bool = True
    """Whether a difference here makes the response wrong. A benign one is only reported."""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise InputError(f"an aspect needs a name, not {self.name!r}")
        if sum(source is not None for source in (self.path, self.regex, self.function)) > 1:
            raise InputError(f"aspect {self.name}: give only one of path, regex and function")
        if self.function is not None and not callable(self.function):
            raise InputError(f"aspect {self.name}: {self.function!r} is not a function")
        if self.regex is not None:
            try:
                re.compile(self.regex)
            except (re.error, TypeError) as problem:
                raise InputError(f"aspect {self.name}: the regular expression is invalid: {problem}") from None
