"""Ball arithmetic with FLINT: each value carries a radius that provably holds the true one."""

import threading
from fractions import Fraction
from typing import Any

import flint

Ball = Any

# FLINT's precision is one setting for the whole process.
_LOCK = threading.RLock()


class Precision:
    """Sets the working precision within a `with` block."""

    def __init__(self, bits: int) -> None:
        self.bits = bits

    def __enter__(self) -> None:
        _LOCK.acquire()
        self.outer, flint.ctx.prec = flint.ctx.prec, self.bits

    def __exit__(self, *failure: object) -> None:
        flint.ctx.prec = self.outer
        _LOCK.release()


def of(top: int, bottom: int) -> Ball:
    return flint.acb(top) if bottom == 1 else flint.acb(top) / bottom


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
    mantissa, exponent = map(int, ball.real.mid().man_exp())
    return Fraction(mantissa << exponent) if exponent >= 0 else Fraction(mantissa, 1 << -exponent)
