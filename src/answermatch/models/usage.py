"""What a run asked of a model, and what it cost."""

import math

from msgspec import Struct

from answermatch.errors import InputError


class Prices(Struct, frozen=True):
    """For a million tokens, in any currency."""

    prompt: float
    completion: float

    def __post_init__(self) -> None:
        if not all(math.isfinite(price) and price >= 0 for price in (self.prompt, self.completion)):
            raise InputError(f"prices must be 0 or more, not {self.prompt} and {self.completion}")

    def cost(self, prompt_tokens: int, completion_tokens: int) -> float:
        return (prompt_tokens * self.prompt + completion_tokens * self.completion) / 1e6


class Usage(Struct, frozen=True, kw_only=True):
    """In a dry run, the calls are those that a real run would make, and completion tokens are their limit."""

    model: str
    dry_run: bool = False
    calls: int = 0
    """Requests sent to the model, however many tries each took."""
    failed: int = 0
    cached: int = 0
    """Requests answered from the cache."""
    duplicates: int = 0
    """Requests answered by an equal one in the same run."""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float | None = None
    cost_saved: float | None = None
    """What the cached and duplicate requests would have cost."""
