"""Notation that can be read in two ways is proof only where both give the same outcome."""

import pytest

import answermatch as am


def boxed(answer, reference, question=""):
    return am.grade(rf"\boxed{{{answer}}}", reference=reference, question=question)


# A reference, an answer that is surely right, and one that is equal only if a symbol is taken apart.
WHOLE_SYMBOLS = [
    (r"nR\Delta T", r"R n \Delta T", r"nT\Delta R"),
    (r"dH = T\,dS + V\,dP", r"dH = V\,dP + T\,dS", r"dH = S\,dT + P\,dV"),
    (r"E = -\frac{dV}{dr}", r"-\frac{dV}{dr} = E", "E = -V/r"),
    ("S(n) = 4S(n/2) + 1", "S(n) = 1 + 4S(n/2)", "S(n) = 6S(n/3) + 1"),
    ("G(q) - G(p)", "-G(p) + G(q)", "G(q-p)"),
    ("y[n] = x[n] + x[n-2]", "y[n] = x[n-2] + x[n]", "y[n] = 2x[n-1]"),
    (r"\frac{m\hat r}{r^2}", r"m\frac{\hat r}{r^2}", r"\frac{m}{r}"),
    (r"\sin\theta\, qv", r"\sin\theta\, vq", r"\sin(\theta q v)"),
    (r"PQ \cdot RS", r"RS \cdot PQ", r"PR \cdot QS"),
    (r"\overline{xy} + 1", r"1 + \overline{xy}", r"1 + \overline{yx}"),
    (r"\vec u \cdot \vec v", r"\vec v \cdot \vec u", "u v"),
    (r"\frac{e}{3e-2}", r"e/(3e-2)", r"\frac{100e}{3}"),
    ("P^{-1}AP + 1", "1 + P^{-1}AP", "A + 1"),
    (r"\{\{1\}, \{2, 3\}\}", r"\{\{3, 2\}, \{1\}\}", r"\{1, \{2, 3\}\}"),
]


@pytest.mark.parametrize(("reference", "right", "torn"), WHOLE_SYMBOLS)
def test_a_symbol_is_not_taken_apart(reference, right, torn):
    assert boxed(right, reference).status == "correct"
    verdict = boxed(torn, reference)
    assert (verdict.status, verdict.correct) == ("undecided", False)


# A reference, an answer that is right under one reading, and one that is right under none.
OTHERWISE = [
    ("y'' + 9y = 0", r"\frac{d^2y}{dx^2} + 9y = 0", r"\frac{d^2y}{dx^2} - 9y = 0"),
    (r"\dot q + kq = 0", r"\frac{dq}{dt} = -kq", r"\ddot q + kq = 0"),
    (r"\frac{\vec s}{s^4}", r"\frac{\hat s}{s^3}", r"\frac{\hat s}{s^2}"),
    (r"\ln 3\, R", r"R\ln 3", r"R\ln 2"),
    (r"\overline{pq}", "10p + q", "10q + p"),
    ("5e+1", "1 + 5e", "5 + e"),
    ("√3kT", r"\sqrt{3kT}", r"\sqrt{2kT}"),
    (r"\frac{2}{1-j}", "1 + j", "1 - j"),
    (r"\log n + 1", r"1 + \log_2 n", r"2 + \log_2 n"),
    (r"20\cos 53", "12.04", "15.97"),
    ("63^\\circ", r"\tan^{-1} 2", r"\tan^{-1} 3"),
    ("7,500", "7.5k", "5.7k"),
    ("x > 0, y < 0", r"y < 0 \text{ and } x > 0", r"y > 0 \text{ and } x > 0"),
    (r"1.4\sqrt{gL}", r"\sqrt{2gL}", r"\sqrt{3gL}"),
    ("y = 0.33x + 2.7", r"y = \frac{x + 8}{3}", r"y = \frac{x + 9}{3}"),
    ("0.57p + 0.43q", "0.571p + 0.429q", "0.56p + 0.44q"),
]


@pytest.mark.parametrize(("reference", "right", "wrong"), OTHERWISE)
def test_an_answer_that_is_right_under_one_reading_is_a_guess(reference, right, wrong):
    verdict = boxed(right, reference)
    assert (verdict.status, verdict.correct) == ("undecided", True)
    assert not boxed(wrong, reference).correct


@pytest.mark.parametrize(
    ("reference", "answer"),
    [
        (r"2r\pi", r"2\pir"),
        (r"a \geq x", r"x\leqa"),
        (r"q = hA\DeltaT", r"q = A h \Delta T"),
        (r"2\cos\texttheta", r"\frac{2}{\sec\theta}"),
        ("q/(4πε0 L^2)", r"\frac{q}{4\pi\epsilon_0 L^2}"),
        ("v0^2/(2g)", r"\frac{v_0^2}{2g}"),
        (r"(1-20\%)a", "0.8a"),
        (r"\sqrt{2}\text{ km}", r"1000\sqrt2 \text{ m}"),
        (r"\hat{y} = 2x + 1", "y = 1 + 2x"),
        ("P(x) = x^2 + x", "P(x) = x(x + 1)"),
        ("a(1-r^n)/(1-r)", "a(r^n-1)/(r-1)"),
        ("ad - bc", "da - cb + 0"),
    ],
)
def test_these_keep_their_proof(reference, answer):
    assert boxed(answer, reference).status == "correct"


def test_a_hat_is_no_mere_decoration():
    verdict = boxed(r"2\hat p", "2p + 0")
    assert (verdict.status, verdict.correct) == ("undecided", True)


@pytest.mark.parametrize(
    ("question", "reference", "answer"),
    [
        ("Simplify the Boolean expression.", "x + y", "x + y + xy"),
        ("Which strings does the grammar generate?", "a^n b^n", "b^n a^n"),
    ],
)
def test_another_algebra_than_that_of_numbers_proves_nothing(question, reference, answer):
    assert boxed(answer, reference, question).status == "undecided"
    assert boxed(answer, reference, "Simplify.").status != "undecided"
