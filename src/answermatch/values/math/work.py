"""How far a formula is worked out, whatever its value."""

from collections import Counter
from fractions import Fraction
from math import gcd, isqrt, prod

from answermatch.values.math.evaluate import Budget
from answermatch.values.math.nodes import Node, number_node, variables, walk, whole_number
from answermatch.values.math.scalars import real_value

_LARGE = 10**6
"""From here on, a power or a factorial is as good as its digits."""
_MAX_FACTORED = 10**10
_QUOTIENTS = ("tan", "cot", "sec", "csc")
_I, _ONE = Node("constant", name="i"), number_node(1)


def unsigned(node: Node) -> Node:
    while node.op in ("negate", "plus_minus"):
        node = node.args[0]
    return node


def factors(node: Node) -> tuple[list[Node], list[Node]]:
    """Those above the line and those below it."""
    node = unsigned(node)
    if node.op == "invert":
        return factors(node.args[0])[::-1]
    if node.op != "product":
        return [node], []
    above, below = zip(*map(factors, node.args), strict=True)
    return [each for part in above for each in part], [each for part in below for each in part]


def canonical(node: Node) -> object:
    """Equal for two formulas that differ only in the order and grouping of their sums and products."""
    if node.op in ("product", "invert"):
        sign = sum(arg.op == "negate" for arg in node.args) % 2
        above, below = factors(node)
        if below and _ONE in above and len(above) > 1:  # as in (1/2)x
            above.remove(_ONE)
        return sign, *(frozenset(Counter(map(canonical, side)).items()) for side in (above, below))
    parts = [canonical(arg) for arg in node.args]
    is_unordered = node.op in ("sum", "list", "set") or node.name == "="
    return (
        node.op,
        node.name,
        node.number and node.number.value,
        frozenset(Counter(parts).items()) if is_unordered else tuple(parts),
    )


def _is_rational(node: Node) -> bool:
    return all(each.number for side in factors(node) for each in side)


def _is_ten_to_a_power(node: Node) -> bool:
    return node.op == "power" and whole_number(node.args[0]) == 10 and _is_rational(node.args[1])


def _is_root(node: Node) -> bool:
    return node.op == "power" and _is_rational(node.args[1]) and bool(factors(node.args[1])[1])


def is_prime(number: int) -> bool:
    return 1 < number < _MAX_FACTORED and all(number % each for each in range(2, isqrt(number) + 1))


def undone(node: Node, budget: Budget) -> set[str]:
    """The kinds of step that are left to take in a formula. Raises LimitError."""
    found: set[str] = set()
    inner: set[int] = set()
    for part in walk(node):
        if part.op in ("product", "invert") and id(part) not in inner:
            found |= _in_product(part)
        elif part.op == "sum":
            found |= _in_sum(part)
        elif part.op == "series":
            found.add("a series")
        elif part.op in ("power", "function"):
            found |= _in_function(part, budget)
        if part.op in ("product", "invert") or (part.op == "negate" and id(part) in inner):
            inner.update(map(id, part.args))
        if part.op == "negate" and part.args[0].op == "negate":
            found.add("a double sign")
    return found


def _terms(node: Node) -> tuple[Node, ...]:
    """Those of a sum, or of a sum times a number."""
    above, below = factors(node)
    others = [each for each in (*above, *below) if not each.number]
    return others[0].args if len(others) == 1 and others[0].op == "sum" and others[0] in above else (node,)


def _content(node: Node) -> int:
    """The whole number that divides every term of a sum."""
    return gcd(*(prod(whole_number(each) or 1 for each in factors(term)[0]) for term in node.args))


def _in_sum(node: Node) -> set[str]:
    def unlike(term: Node) -> object:
        return tuple(frozenset(canonical(each) for each in side if not each.number) for side in factors(term))

    terms = [each for arg in node.args for each in _terms(arg)]
    has_zero = any(each.number and not each.number.value for term in terms for each in factors(term)[0])
    return {"a sum"} if has_zero or len(set(map(unlike, terms))) < len(terms) else set()


def _in_product(node: Node) -> set[str]:
    above, below = factors(node)
    tops, bottoms = ([each.number.value for each in side if each.number] for side in (above, below))
    if below and tops.count(Fraction(1)):
        tops.remove(Fraction(1))  # as in (1/2)x
    found = set()
    if len(tops) > 1 or len(bottoms) > 1 or 1 in bottoms or (1 in tops and not any(map(_is_ten_to_a_power, above))):
        found.add("a product")
    top, bottom = Fraction(prod(tops)), Fraction(prod(bottoms))
    top *= prod(_content(each) for each in above if each.op == "sum")
    if bottoms and (top.denominator > 1 or bottom.denominator > 1 or gcd(top.numerator, bottom.numerator) > 1):
        found.add("a fraction that can be reduced")
    roots = [each.args[1] for each in above if _is_root(each) and each.args[0].number]
    complex_parts = [each for each in (*above, *below, *below) if _I in walk(each) and each.op != "power"]
    if len(set(roots)) < len(roots) or (len(complex_parts) > 1 and not variables(node)):
        found.add("a product")
    bases = [canonical(each.args[0] if each.op == "power" else each) for each in (*above, *below) if variables(each)]
    if len(set(bases)) < len(bases) and not any(map(_is_root, above)):
        found.add("a product")
    return found


def _in_function(node: Node, budget: Budget) -> set[str]:
    base = unsigned(node.args[0])
    goes_in = any(each.number or each.op == "power" for side in factors(base) for each in side)  # (2x)² but not (a/b)²
    if node.op == "power" and (
        whole_number(node.args[1]) in (0, 1)
        or (base.op in ("power", "product") and goes_in and whole_number(node.args[1]) and not _is_rational(base))
    ):
        return {"a power"}
    if variables(node) or _is_ten_to_a_power(node) or any(part.op == "index" for part in walk(node)):
        return set()
    if _is_root(node) and (radicand := whole_number(base)) and radicand < _MAX_FACTORED:
        degree = whole_number(factors(node.args[1])[1][0]) or 2
        if degree < 10 and any(radicand % each**degree == 0 for each in range(2, min(1_000, isqrt(radicand) + 1))):
            return {"a root"}
    value = real_value(node, budget)
    if value is None or abs(value) >= _LARGE:
        return set()
    is_simple = abs(value.limit_denominator(_LARGE) - value) < Fraction(1, 10**40) and (
        value == 0 or abs(value) * _LARGE > 1
    )
    return {"a root" if _is_root(node) else "a power" if node.op == "power" else "a function"} if is_simple else set()


def machinery(node: Node) -> Counter[str]:
    """What a formula is built with, apart from sums and products. Working it out can only take these away."""
    found: Counter[str] = Counter()
    for part in walk(node):
        is_negative_power = part.op == "power" and (part.args[1].op == "negate" or bool(factors(part.args[0])[1]))
        if (part.op == "invert" or is_negative_power or part.name in _QUOTIENTS) and variables(part):
            found["a quotient"] += 1
        if _is_root(part):
            found["a root"] += 1
        elif part.op == "function" and part.name not in ("exp", "abs"):
            is_counting = part.name in ("binomial", "factorial") and variables(part)
            found["a function"] += not is_counting
        found["a variable"] += part.op == "variable"
    return found
