"""A check for CI, and what it came to."""

from msgspec import Struct


class Gate(Struct, frozen=True):
    passed: bool
    reason: str
    """One sentence."""
