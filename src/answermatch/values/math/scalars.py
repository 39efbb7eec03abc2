"""Whether two scalar formulas are equal, by evaluating both at fixed points."""

from contextlib import suppress
from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from answermatch.values.finding import (
    GRANTED,
    PARTLY,
    SAME,
    UNKNOWN,
    Finding,
    Terms,
    best,
    different,
    same,
    unsure,
)
from answermatch.values.limits import MAX_PRECISION_BITS, LimitError
from answermatch.values.math.evaluate import Budget, Evaluator, InexactError, UndefinedError, load_balls
from answermatch.values.math.nodes import PI, Node, infinity_sign, minus, number_node, replaced, variables, walk
from answermatch.values.math.points import POSITIVE_RANGES, Point, far_points, points, usual_points
from answermatch.values.numbers import Quantity, with_suffix
from answermatch.values.quantities import compare_quantities

_FIRST_BITS = 256
_MAX_DECIMALS = 6
_UNDEFINED = unsure(UNKNOWN, "no_value", "one side has no value that we can compute")
_IDENTICAL = same("the formulas are equal")
_EQUAL_VALUES = same("the values are equal")
_UNEQUAL = different("the formulas have different values")


class _Sample(Struct, frozen=True):
    equal: bool
    real: bool
    left: Fraction | None = None
    right: Fraction | None = None
    """The two values of constants, to some 70 digits, where they are real and of a sensible size."""
    exact: bool = False


def sample(
    left: Node, right: Node, point: Point, budget: Budget, log_base: int = 0, *, try_exact: bool = True
) -> _Sample:
    """Compare at one point. Raises UndefinedError where a side has no value."""
    if try_exact:
        try:
            exact = Evaluator(point, budget, log_base=log_base)
            a, b = exact.value(left), exact.value(right)
            return _Sample(a == b, True, a, b, exact=True)
        except InexactError:
            pass
    balls, bits = load_balls(), _FIRST_BITS
    while True:
        with balls.Precision(bits):
            evaluator = Evaluator(point, budget, bits, log_base)
            a, b = evaluator.value(left), evaluator.value(right)
            if type(a) is type(b) is Fraction:
                return _Sample(a == b, not evaluator.left_the_reals, a, b)
            a, b = evaluator.ball(a), evaluator.ball(b)
            gap, real = a - b, not evaluator.left_the_reals
            if not gap.is_finite():
                raise UndefinedError
            usable = not point and evaluator.spread < MAX_PRECISION_BITS and balls.is_real(a) and balls.is_real(b)
            values = (balls.midpoint(a), balls.midpoint(b)) if usable else (None, None)
            if not gap.contains(0):
                return _Sample(False, real, *values)
            if evaluator.is_zero(gap):
                return _Sample(True, real, *values)
        if bits >= MAX_PRECISION_BITS:
            raise LimitError(f"values are compared to at most {MAX_PRECISION_BITS:,} bits")
        bits = min(MAX_PRECISION_BITS, max(2 * bits, 2 * evaluator.spread + _FIRST_BITS))


def real_value(node: Node, budget: Budget, point: Point | None = None) -> Fraction | None:
    """A real formula's value, exact or to some 70 digits."""
    try:
        return Evaluator(point or {}, budget).value(node)  # type: ignore[no-any-return]
    except (UndefinedError, KeyError):
        return None
    except InexactError:
        balls = load_balls()
    try:
        with balls.Precision(_FIRST_BITS):
            evaluator = Evaluator(point or {}, budget, _FIRST_BITS)
            ball = evaluator.ball(evaluator.value(node))
            usable = ball.is_finite() and balls.is_real(ball) and evaluator.spread < MAX_PRECISION_BITS
            return (Fraction(0) if ball.contains(0) else balls.midpoint(ball)) if usable else None
    except (UndefinedError, KeyError):
        return None


def compare_scalars(answer: Node, reference: Node, terms: Terms, budget: Budget) -> Finding:
    if answer == reference:
        return _IDENTICAL
    signs = infinity_sign(answer), infinity_sign(reference)
    if any(signs):
        return _IDENTICAL if signs[0] == signs[1] else _UNEQUAL
    leaves = [*walk(answer), *walk(reference)]
    finding = _compare(answer, reference, leaves, terms, budget, 0)
    if finding.level < SAME and any(node.name == "log" and len(node.args) == 1 for node in leaves):
        return best(finding, _compare(answer, reference, leaves, terms, budget, 10))
    return finding


def _compare(answer: Node, reference: Node, leaves: list[Node], terms: Terms, budget: Budget, log_base: int) -> Finding:
    names = {node.name for node in leaves if node.op == "variable"}
    if not names:
        return _constants(answer, reference, terms, budget, log_base)
    (answer, given_unit), (reference, wanted_unit) = _split_unit(answer), _split_unit(reference)
    finding = _functions(answer, reference, names, leaves, terms, budget, log_base)
    if not finding.level and len(names) > 1 and _other_notation(variables(answer), variables(reference)):
        return unsure(
            UNKNOWN, "other_symbols", "the formulas use different symbols, which may stand for the same quantities"
        )
    if given_unit.strip() != wanted_unit.strip():
        probes = [with_suffix(Quantity(Fraction(1)), unit, marked=True) for unit in (given_unit, wanted_unit)]
        if None in probes or (given_unit and wanted_unit) or any(probe and probe.notation for probe in probes):
            return finding.at_most(PARTLY, "other_words", "the formulas agree, but the words after them differ")
    return finding


def _other_notation(given: set[str], wanted: set[str]) -> bool:
    """Physics writes one energy as ħω or hν, and one constant as k or k_B. Algebra's x and y mean what they say."""
    own = given ^ wanted
    is_exchanged = given - wanted and wanted - given and given & wanted and not own <= set("abcxyz")
    return bool(given and wanted and (is_exchanged or any(len(name) > 1 for name in own)))


def _split_unit(node: Node) -> tuple[Node, str]:
    if node.op == "negate" and node.args[0].op == "degrees":
        return Node("negate", node.args[0].args), "°"
    if node.op == "degrees":
        return node.args[0], "°"
    return (node.args[0], node.name) if node.op == "unit" else (node, "")


def _as_written(node: Node, value: Fraction) -> Quantity:
    """The value, with the digits that were written if the formula is just a decimal."""
    if node.op == "negate":
        node = node.args[0]
    if node.op == "product" and len(node.args) == 2 and node.args[1].op == "power":
        base = node.args[1].args[0].number
        node = node.args[0] if base and base.value == 10 else node
    written = node.number
    if written is None or written.step is None or not written.value:
        return Quantity(value)
    return replace(written, value=value, step=written.step * abs(value / written.value))


def _constants(answer: Node, reference: Node, terms: Terms, budget: Budget, log_base: int) -> Finding:
    (left, given_unit), (right, wanted_unit) = _split_unit(answer), _split_unit(reference)
    try:
        found = sample(left, right, {}, budget, log_base)
        if (given_unit == "°") != (wanted_unit == "°") and {given_unit.strip(), wanted_unit.strip()} <= _ANGLES:
            in_radians = (answer, right) if given_unit == "°" else (left, reference)
            if sample(*in_radians, {}, budget).equal:
                return same("the same angle in degrees and in radians")
    except UndefinedError:
        return _UNDEFINED
    if given_unit.startswith("mod") or wanted_unit.startswith("mod"):
        return _residues(found, given_unit, wanted_unit)
    if found.left is None or found.right is None:
        if found.equal:
            return _IDENTICAL if given_unit == wanted_unit or not (given_unit and wanted_unit) else _UNDEFINED
        return _near_miss(left, right, terms, budget) or _UNEQUAL
    if not found.equal and found.left == found.right:
        return _UNEQUAL
    if not (given_unit or wanted_unit) and found.equal:
        return _EQUAL_VALUES
    given = with_suffix(_as_written(left, found.right if found.equal else found.left), given_unit, marked=True)
    wanted = with_suffix(_as_written(right, found.right), wanted_unit, marked=True)
    if given is None or wanted is None:
        return unsure(PARTLY if found.equal else UNKNOWN, "other_words", "the words after the value may change it")
    if not (given_unit or wanted_unit) and _is_in_degrees(left, right, budget):
        return unsure(GRANTED, "unknown_unit", "equal if the bare number is in degrees")
    is_irrational = not found.exact and bool(right.number or given_unit != wanted_unit)
    wanted = replace(wanted, irrational=not found.exact and bool(left.number))
    finding = compare_quantities(replace(given, irrational=is_irrational), wanted, terms)
    if not finding.level and given_unit == wanted_unit and given.step is None and wanted.step is None:
        return _near_miss(left, right, terms, budget) or finding
    return finding


_ANGLES = frozenset({"", "°", "rad", "radian", "radians"})


def _is_in_degrees(left: Node, right: Node, budget: Budget) -> bool:
    number, angle = (left, right) if left.number else (right, left)
    return bool(number.number and PI in walk(angle) and sample(Node("degrees", (number,)), angle, {}, budget).equal)


def _residues(found: _Sample, given: str, wanted: str) -> Finding:
    if given.startswith("mod") and wanted.startswith("mod") and given != wanted:
        return different("the moduli differ")
    if found.equal:
        return _IDENTICAL
    modulus = int((given if given.startswith("mod") else wanted)[4:])
    if found.left is None or found.right is None or not modulus or (found.left - found.right) % modulus:
        return _UNEQUAL
    return same("the same residue") if given == wanted else unsure(PARTLY, "residue", "equal only as residues")


def _near_miss(answer: Node, reference: Node, terms: Terms, budget: Budget) -> Finding | None:
    """A rounded decimal inside a formula, as in 0.33x for x/3, leaves it a little off everywhere."""
    given, wanted = ({n.number for n in walk(side) if n.number and n.number.digits} for side in (answer, reference))
    if not (given or wanted):
        return None
    gap = _size(minus(answer, reference))

    def is_within(*leeway: Node) -> bool:
        spare = minus(Node("sum", tuple(map(_size, leeway))), gap)
        values = (real_value(spare, budget, point) for point in points(variables(gap), POSITIVE_RANGES[:3]))
        return all(value is not None and value >= 0 for value in values)

    if terms.tolerance and is_within(Node("product", (number_node(terms.tolerance), reference))):
        return same("the formulas agree within the tolerance")
    for side, own, others in ((reference, wanted - given, given - wanted), (answer, given - wanted, wanted - given)):
        # Two decimals of one length in one place were rounded alike.
        steps = {other.step for other in others if len(others) == len(own)}
        rounded = [each for each in own if each.digits > 1 and each.step not in steps]
        if 0 < len(rounded) <= _MAX_DECIMALS and is_within(*(_leeway(side, number) for number in rounded)):
            level = GRANTED if side is reference or min(number.digits for number in rounded) > 2 else PARTLY
            return unsure(level, "rounded_coefficient", "the formulas agree up to a rounded coefficient")
    return None


def _leeway(formula: Node, decimal: Quantity) -> Node:
    """How far the formula moves with half of the decimal's last place."""
    moved = number_node(decimal.value + (decimal.step or Fraction(0)) / 2)
    return minus(replaced(formula, Node("number", number=decimal), moved), formula)


def _size(node: Node) -> Node:
    return Node("function", (node,), "abs")


def _functions(
    answer: Node, reference: Node, names: set[str], leaves: list[Node], terms: Terms, budget: Budget, log_base: int
) -> Finding:
    usual, signed = usual_points(names, leaves)
    agree = partial(_agree, answer, reference, budget=budget, log_base=log_base)
    if (at_usual := agree(usual)) is False:
        return _near_miss(answer, reference, terms, budget) or _UNEQUAL
    at_signed = agree(signed)
    if at_usual is None and at_signed is None:
        complex_only = agree(usual, real_only=False)
        return _UNDEFINED if complex_only is None else _IDENTICAL if complex_only else _UNEQUAL
    if at_signed is False:
        only_positive = unsure(PARTLY, "only_positive", "the formulas agree only where the variables are positive")
        return only_positive if at_usual else _near_miss(answer, reference, terms, budget) or _UNEQUAL
    with suppress(LimitError), budget.share() as spare:  # large values cost more, and must not use all that is left
        if agree(far_points(names, leaves), budget=spare) is False:
            return unsure(UNKNOWN, "other_members", "the formulas agree only where the variables are small")
    return _IDENTICAL


def _agree(
    answer: Node,
    reference: Node,
    where: list[Point],
    budget: Budget,
    log_base: int,
    real_only: bool = True,
) -> bool | None:
    """None if there is no point at which both sides are defined."""
    outcome, exact = None, True
    for point in where:
        try:
            found = sample(answer, reference, point, budget, log_base, try_exact=exact)
        except UndefinedError:
            continue
        except LimitError:  # e^(-3ab) is too small to compare where a and b are large
            if budget.left < 0 or outcome is None:
                raise
            continue
        exact = found.exact
        if found.real or not real_only:
            if not found.equal:
                return False
            outcome = True
    return outcome
