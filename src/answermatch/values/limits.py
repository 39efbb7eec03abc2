"""Bounds on work. They count characters, nodes and bits, never seconds, so a verdict is the same on every machine."""

MAX_VALUE_CHARS = 4_000
"""The longest text that is parsed as one number, date or formula."""

MAX_TOKENS = 1_500
MAX_DEPTH = 40
MAX_EXACT_BITS = 32_768
"""Larger values are handled as balls."""

MAX_PRECISION_BITS = 4_096
MAX_STEPS = 15_000
"""Per comparison. A step is one operation on small numbers; large numbers cost more."""


class LimitError(Exception):
    """A value is past a bound. The message names the bound."""
