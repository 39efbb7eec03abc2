"""Ball arithmetic with FLINT: each value carries a radius that provably holds the true one."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import flint

Ball = Any

# FLINT's precision is one setting for the whole process.
_LOCK = threading.RLock()


@contextmanager
def precision(bits: int) -> Iterator[None]:
    with _LOCK, flint.ctx.workprec(bits):
        yield


def of(value: Fraction | Ball) -> Ball:
    if type(value) is Fraction:
        return flint.acb(value.numerator) / value.denominator
    return value


def constant(name: str) -> Ball:
    if name == "pi":
        return flint.acb.pi()
    return flint.acb(1).exp() if name == "e" else flint.acb(0, 1)


def is_real(ball: Ball) -> bool:
    return bool(ball.imag.contains(0))


def magnitude(ball: Ball) -> int:
    """About the base-2 logarithm of the largest size that the ball may have."""
    mantissa, exponent = ball.abs_upper().man_exp()
    return int(mantissa.bit_length() + exponent) if mantissa else -(1 << 62)


def midpoint(ball: Ball) -> Fraction:
    mantissa, exponent = ball.real.mid().man_exp()
    return Fraction(int(mantissa)) * Fraction(2) ** int(exponent)
