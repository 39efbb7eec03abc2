"""What all model matchers share."""

import threading
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import msgspec

from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.models.cached import CachedModel
from answermatch.records import Item, Status, Verdict


@dataclass(frozen=True)
class ModelMatcher:
    """Settles, in batches, the rows that the rules leave. It can be pickled, and shared between threads."""

    model: CachedModel
    _asked: list[int] = field(default_factory=lambda: [0], init=False, repr=False, compare=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False, repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, setting.name) for setting in fields(self) if setting.init)

    @property
    def signature(self) -> str:
        """Names the model, the settings and the prompt's hash."""
        raise NotImplementedError

    @property
    def holds(self) -> tuple[Status, ...]:
        """The statuses of the rows that `settle` may change."""
        return ("undecided",)

    @property
    def sees_all(self) -> bool:
        return "correct" in self.holds

    @property
    def usage(self) -> dict[str, Any]:
        """The rows asked about, and the model's calls, tokens and cost, so far and in this process."""
        return {"rows": self._asked[0], **msgspec.structs.asdict(self.model.usage)}

    def shown(self, item: Item, verdict: Verdict, reasoning_tags: Sequence[str]) -> Hashable:
        """What the model would see of this row, or None if it would not be asked."""
        raise NotImplementedError

    def settle(
        self,
        items: Sequence[Item],
        verdicts: Sequence[Verdict],
        tolerance: float | None = None,
        strict: bool = False,
        reasoning_tags: Sequence[str] = DEFAULT_REASONING_TAGS,
    ) -> list[Verdict]:
        """Takes any rows, and returns those that are not its to judge as they were. Raises ModelError."""
        raise NotImplementedError

    def _count(self, rows: int) -> None:
        with self._lock:
            self._asked[0] += rows
