"""An attribute that is worked out when it is first wanted."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    """In Python 3.11, `functools.cached_property` takes one lock for all of a class's objects, in all threads."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self.work, self.name = work, work.__name__

    def __get__(self, owner: Any, kind: object = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self.name] = self.work(owner)
        return value
