"""The value of a scalar formula: an exact fraction where possible, else a ball."""

import math
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from typing import Any

from answermatch.values.limits import MAX_EXACT_BITS, MAX_STEPS, LimitError
from answermatch.values.math.nodes import Node

Value = Any
"""A Fraction or a ball. `type` tells them apart, several times faster than `isinstance` does."""

_BALL_METHODS = {name: name for name in ("sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth")}
_BALL_METHODS |= {
    name: name for name in ("asin", "acos", "atan", "asinh", "acosh", "atanh", "sech", "csch", "exp", "erf")
}
_BALL_METHODS |= {"ln": "log", "gamma_function": "gamma"}
_OF_RECIPROCAL = {"acot": "atan", "asec": "acos", "acsc": "asin"}
_MAX_MAGNITUDE = 1 << 40
_MAX_ARGUMENT_BITS = 64
_SMALL_BITS = 1_024
_MAX_EXACT_FACTORIAL = 3_000


class UndefinedError(Exception):
    """The formula has no value here, or none that we can compute."""


class InexactError(Exception):
    """The value needs ball arithmetic."""


class Budget:
    """The work left for one comparison."""

    def __init__(self, steps: int = MAX_STEPS) -> None:
        self.left = steps

    @contextmanager
    def share(self) -> Iterator["Budget"]:
        """A third of it, for work that can be left unfinished."""
        spare = Budget(steps := self.left // 3)
        try:
            yield spare
        finally:
            self.left -= steps - max(0, spare.left)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitError(f"a comparison may take at most {MAX_STEPS:,} steps")


def _size(value: Fraction) -> int:
    top, bottom = value.as_integer_ratio()
    return (abs(top) | bottom).bit_length()


def _fold_small(values: list[Value], adding: bool) -> Fraction | None:
    """The sum or product of small fractions, reduced once rather than at each step."""
    top, bottom = int(not adding), 1
    for value in values:
        if type(value) is not Fraction:
            return None
        above, below = value.as_integer_ratio()
        top, bottom = top * below + above * bottom if adding else top * above, bottom * below
        if (abs(top) | bottom).bit_length() > _SMALL_BITS:
            return None
    return Fraction(top, bottom)


@cache
def load_balls() -> Any:
    from answermatch.values.math import balls

    return balls


class _NoBalls:
    def __getattr__(self, name: str) -> Any:
        raise InexactError


def _is_whole(value: Value) -> bool:
    return type(value) is Fraction and value.denominator == 1


class Evaluator:
    """Evaluates at one point. With `bits` of 0 it is exact, never loads FLINT, and raises InexactError instead."""

    def __init__(self, point: Mapping[str, Fraction], budget: Budget, bits: int = 0, log_base: int = 0) -> None:
        self.point, self.budget, self.bits, self.log_base = point, budget, bits, log_base
        self.cost = 1 + bits // 256
        self.spread = 0
        """How many bits from 1 the largest or smallest intermediate value was. A difference can hide that far down."""
        self.left_the_reals = False
        self.indices: dict[str, Fraction] = {}
        self.balls = load_balls() if bits else _NoBalls()

    def ball(self, value: Value) -> Value:
        if type(value) is not Fraction:
            return value
        top, bottom = value.as_integer_ratio()
        if (size := (abs(top) | bottom).bit_length()) > self.spread:
            self.spread = size
        return self.balls.of(top, bottom)

    def value(self, node: Node) -> Value:
        if node.number is not None:
            return node.number.value
        op, args = node.op, node.args
        if op == "variable":
            return self.point[node.name]
        self.budget.spend(self.cost * (len(args) or 1))
        match op:
            case "product" | "sum":
                values = [self.value(arg) if arg.number is None else arg.number.value for arg in args]
                return self.fold(values, adding=op == "sum")
            case "invert":
                return self.invert(self.value(args[0]))
            case "negate":
                return -self.value(args[0])
            case "power":
                return self.power(self.value(args[0]), self.value(args[1]))
            case "constant" if node.name in ("pi", "e", "i"):
                return self.balls.constant(node.name)
            case "function":
                return self.function(node.name, [self.value(arg) for arg in args])
            case "degrees":
                return self.ball(self.value(args[0])) * self.balls.constant("pi") / 180
            case "unknown":
                return self.unknown(node.name, [self.value(arg) for arg in args])
            case "index":
                return self.indices[node.name]
            case "series":
                return self.series(node)
        raise UndefinedError

    def series(self, node: Node) -> Value:
        op, _, index = node.name.partition(" ")
        first, last = self.value(node.args[0]), self.value(node.args[1])
        if not (_is_whole(first) and _is_whole(last)) or last < first - 1:
            raise UndefinedError
        outer, total = dict(self.indices), Fraction(op == "product")
        for position in range(first.numerator, last.numerator + 1):
            self.budget.spend(self.cost)
            self.indices[index] = Fraction(position)
            total = self.fold([total, self.value(node.args[2])], adding=op == "sum")
        self.indices = outer
        return total

    def fold(self, values: list[Value], *, adding: bool) -> Value:
        total = _fold_small(values, adding)
        if total is not None:
            return total
        total = values[0]
        for value in values[1:]:
            if type(total) is Fraction and type(value) is Fraction:
                bits = _size(total) + _size(value)
                if bits <= 2 * MAX_EXACT_BITS:
                    if bits > _SMALL_BITS:
                        self.budget.spend(bits * bits >> 21)
                    total = total + value if adding else total * value
                    continue
            total = self.ball(total) + self.ball(value) if adding else self.ball(total) * self.ball(value)
        return total

    def invert(self, value: Value) -> Value:
        if type(value) is Fraction:
            top, bottom = value.as_integer_ratio()
            if top:
                return Fraction(bottom, top)
        elif not value.contains(0):
            return 1 / value
        raise UndefinedError

    def power(self, base: Value, exponent: Value) -> Value:
        if type(base) is Fraction and type(exponent) is Fraction:
            if (exact := self.exact_power(base, exponent)) is not None:
                return exact
            if exponent.as_integer_ratio() == (1, 2) and base.numerator > 0:
                return self.square_root(base)
        base = self.ball(base)
        odd_root = type(exponent) is Fraction and exponent.denominator % 2 and exponent.denominator > 1
        if odd_root and base.imag.is_zero() and base.real < 0:
            return self.power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
        exponent = self.argument(exponent)
        return self.checked(base**exponent, base, exponent)

    def exact_power(self, base: Fraction, exponent: Fraction) -> Fraction | None:
        (top, bottom), (times, degree) = base.as_integer_ratio(), exponent.as_integer_ratio()
        if not top and times <= 0:
            raise UndefinedError
        if degree == 2 and top >= 0 and _size(base) < 4096:
            roots = math.isqrt(top), math.isqrt(bottom)
            if roots[0] ** 2 == top and roots[1] ** 2 == bottom:
                (top, bottom), base, degree = roots, Fraction(*roots), 1
        if degree > 1:
            return None
        if bottom == 1 and -1 <= top <= 1:
            return base ** (2 - times % 2)
        bits = (_size(base) - (bottom == 1 and abs(top) == 2)) * abs(times)
        if bits > MAX_EXACT_BITS:
            return None
        self.budget.spend(bits * bits >> 22)
        return Fraction(top**times, bottom**times) if bits < _SMALL_BITS and times > 0 else base**times

    def square_root(self, positive: Fraction) -> Value:
        """Needs none of a general power's checks, as the root is real and nearer to 1 than its argument."""
        self.budget.spend(self.cost * self.cost)
        return self.ball(positive).sqrt()

    def argument(self, value: Value) -> Value:
        """A ball that is small enough to be an exponent or a function's argument."""
        ball = self.ball(value)
        if not ball.is_finite():
            raise UndefinedError
        if self.balls.magnitude(ball) > _MAX_ARGUMENT_BITS:
            raise LimitError(f"an exponent or a function's argument may be at most 2^{_MAX_ARGUMENT_BITS}")
        return ball

    def checked(self, result: Value, *inputs: Value) -> Value:
        self.budget.spend(4 * self.cost * self.cost)
        if not result.is_finite():
            raise UndefinedError
        if not result.contains(0):
            magnitude = abs(self.balls.magnitude(result))
            if magnitude > _MAX_MAGNITUDE:
                raise LimitError("a value may have at most 2^40 bits")
            self.spread = max(self.spread, magnitude)
        if not self.balls.is_real(result) and all(map(self.balls.is_real, inputs)):
            self.left_the_reals = True
        return result

    def function(self, name: str, values: list[Value]) -> Value:
        match name, values:
            case "log", [value, base]:
                return self.logarithm(value) * self.invert(self.logarithm(base))
            case "log" | "lg", [value] if name == "lg" or self.log_base:
                return self.logarithm(value) / self.logarithm(Fraction(10))
            case "log" | "ln", [value]:
                return self.logarithm(value)
            case "acot" | "asec" | "acsc", [value]:
                return self.function(_OF_RECIPROCAL[name], [self.invert(value)])
            case "cis", [value]:
                return self.function("exp", [self.balls.constant("i") * self.ball(value)])
            case "abs", [value]:
                return abs(value) if type(value) is Fraction else type(value)(abs(value))
            case "floor" | "ceil", [value]:
                return self.floor(value) if name == "floor" else -self.floor(-value)
            case "sign", [value]:
                return Fraction(0) if value == 0 else Fraction(-1 if self.less(value, Fraction(0)) else 1)
            case "max" | "min", [chosen, *others]:
                for other in others:
                    chosen = other if self.less(chosen, other) == (name == "max") else chosen
                return chosen
            case "factorial", [value]:
                return self.factorial(value)
            case "binomial", [top, bottom]:
                return self.binomial(top, bottom)
            case _, [value] if name in _BALL_METHODS:
                ball = self.argument(value)
                self.budget.spend(40 * self.cost**2 if name in ("erf", "gamma_function") else 0)
                return self.checked(getattr(ball, _BALL_METHODS[name])(), ball)
        return self.on_whole_numbers(name, values)

    def on_whole_numbers(self, name: str, values: list[Value]) -> Value:
        if not all(_is_whole(value) and _size(value) < 1024 for value in values):
            raise UndefinedError
        match name, [value.numerator for value in values]:
            case "gcd" | "lcm", numbers if len(numbers) <= 8:
                return Fraction(math.gcd(*numbers) if name == "gcd" else math.lcm(*numbers))
            case "mod", [number, modulus] if modulus:
                return Fraction(number % modulus)
            case "double_factorial", [number] if -1 <= number <= _MAX_EXACT_FACTORIAL:
                self.budget.spend(number // 4 + 1)
                return Fraction(math.prod(range(number, 0, -2)))
        raise UndefinedError

    def logarithm(self, value: Value) -> Value:
        ball = self.ball(value)
        return self.checked(ball.log(), ball)

    def floor(self, value: Value) -> Fraction:
        if type(value) is Fraction:
            return Fraction(math.floor(value))
        ball = self.argument(value)
        whole = ball.real.floor().unique_fmpz()
        if whole is None and (near := ball.real.unique_fmpz()) is not None and self.is_zero(ball - near):
            whole = near  # as the logarithm of 8 to base 2 is
        if whole is None:
            raise UndefinedError
        return Fraction(int(whole))

    def is_zero(self, gap: Value) -> bool:
        """A ball around 0 proves nothing until it is far tighter than the smallest term that could set it apart."""
        return bool(self.balls.magnitude(gap) < -(100 + self.spread))

    def less(self, left: Value, right: Value) -> bool:
        if type(left) is Fraction and type(right) is Fraction:
            return left < right
        return bool(self.ball(left).real < self.ball(right).real)

    def factorial(self, value: Value) -> Value:
        if _is_whole(value) and 0 <= value <= _MAX_EXACT_FACTORIAL:
            self.budget.spend(value.numerator // 8)
            return Fraction(math.factorial(value.numerator))
        return self.function("gamma_function", [value + 1])

    def binomial(self, top: Value, bottom: Value) -> Value:
        if _is_whole(top) and _is_whole(bottom) and 0 <= top <= 5 * _MAX_EXACT_FACTORIAL:
            self.budget.spend(top.numerator // 4)
            return Fraction(math.comb(top.numerator, bottom.numerator) if bottom >= 0 else 0)
        if _is_whole(top) and _is_whole(bottom) and top < 0 <= bottom <= _MAX_EXACT_FACTORIAL + top:
            return self.binomial(bottom - top - 1, bottom) * (-1) ** bottom.numerator
        rest = self.fold([top, -bottom], adding=True)
        below = self.fold([self.factorial(bottom), self.factorial(rest)], adding=False)
        return self.fold([self.factorial(top), self.invert(below)], adding=False)

    def unknown(self, name: str, values: list[Value]) -> Value:
        """An undefined f stands in as an arbitrary cubic, the same one wherever f occurs."""
        seed = zlib.crc32(name.encode())
        mixed: Value = Fraction(seed % 89 + 1, 97)
        for index, value in enumerate(values):
            term = self.fold([value, Fraction(seed % 83 + 17 * index + 2, 79)], adding=False)
            mixed = self.fold([mixed, term], adding=True)
        return self.fold([self.power(mixed, Fraction(3)), mixed, Fraction(seed % 71 + 1, 73)], adding=True)
