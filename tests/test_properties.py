"""Seeded properties of `grade`, with SymPy as the oracle for formulas."""

from decimal import Decimal
from fractions import Fraction

import sympy
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import answermatch as am
from answermatch.records import KINDS

seeded = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))

PIECES = [*"{}^_()[],=<$019.-/!xe%|A \n", "\\boxed{", "\\frac", "\\sqrt", "\\pm", " or ", "</think>", "answer is "]
texts = st.text(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=20).map("".join)
wrappers = st.sampled_from(["{}", r"So $\boxed{{{}}}$.", "The answer is {}.", "<answer>{}</answer>", "**Answer:** {}"])
decimals = st.builds(
    lambda digits, places: Decimal(digits).scaleb(-places), st.integers(-(10**9), 10**9), st.integers(0, 4)
)

X, Y = sympy.symbols("x y", positive=True)
formulas = st.recursive(
    st.sampled_from([X, Y, sympy.pi, sympy.sqrt(2), sympy.sin(X), sympy.exp(Y)]) | st.integers(1, 9).map(sympy.Integer),
    lambda part: st.one_of(
        st.builds(lambda a, b: a + b, part, part),
        st.builds(lambda a, b: a - b, part, part),
        st.builds(lambda a, b: a * b, part, part),
        st.builds(lambda a, b: a / (b**2 + 1), part, part),
        st.builds(pow, part, st.integers(2, 3)),
    ),
    max_leaves=5,
)
printers = st.sampled_from([sympy.latex, str])


def notations(value):
    top, bottom = Fraction(value).as_integer_ratio()
    mantissa, exponent = f"{value:e}".split("e")
    return [
        f"{value:f}",
        f"{value:,f}",
        f"{value:,f}".replace(",", "{,}").replace("-", "−"),
        f"{value:e}",
        rf"{mantissa} \times 10^{{{int(exponent)}}}",
        f"{top}/{bottom}",
        rf"\dfrac{{{3 * top}}}{{{3 * bottom}}}",
        rf"{value * 100:f}\%",
    ]


@settings(seeded, max_examples=250)
@given(texts, texts, st.sampled_from(KINDS), st.booleans())
def test_any_text_gets_a_verdict(response, reference, kind, strict):
    verdict = am.grade(response, reference=reference, kind=kind, strict=strict)
    assert verdict.decided_by != "grader", verdict.reason
    assert (verdict.score is None) == (verdict.status == "error")
    assert verdict.span is None or 0 <= verdict.span[0] <= verdict.span[1] <= len(response)


@settings(seeded, max_examples=300)
@given(decimals, wrappers, st.data())
def test_a_value_matches_itself_in_any_notation(value, wrapper, data):
    answer, reference = (data.draw(st.sampled_from(notations(value))) for _ in range(2))
    assert am.grade(wrapper.format(answer), reference=reference).status == "correct"


@settings(seeded, max_examples=300)
@given(decimals, st.integers(-50, 50).filter(bool), wrappers, st.data())
def test_a_value_never_matches_a_perturbed_one(value, change, wrapper, data):
    answer = data.draw(st.sampled_from(notations(value + change)[:3]))
    reference = data.draw(st.sampled_from(notations(value)[:-1]))
    assume(value + change != value * 100)
    assert not am.grade(wrapper.format(answer), reference=reference).correct


@settings(seeded, max_examples=120)
@given(formulas, st.sampled_from([sympy.expand, sympy.together]), printers, printers)
def test_a_formula_matches_what_sympy_rewrites_it_to(formula, rewrite, print_answer, print_reference):
    answer, reference = print_answer(rewrite(formula)), print_reference(formula)
    assert am.grade(rf"\boxed{{{answer}}}", reference=reference, kind="math").status == "correct"


@settings(seeded, max_examples=120)
@given(formulas, formulas, printers)
def test_formulas_that_sympy_tells_apart_do_not_match(one, other, printer):
    assume(abs((one - other).evalf(30, subs={X: 1.37, Y: 0.61})) > 1e-9)
    assert not am.grade(rf"\boxed{{{printer(one)}}}", reference=sympy.latex(other), kind="math").correct
