"""Markup that prints alike is one value, whether or not the parser can read it."""

import pytest

import answermatch as am
from answermatch.values.latex import usual_latex


def status(answer, reference):
    return am.grade(rf"\boxed{{{answer}}}", reference=reference).status


@pytest.mark.parametrize(
    ("answer", "reference", "other"),
    [
        (r"-\nicefrac{3}{2}", r"-\frac32", r"-\frac23"),
        (r"n{-}1", "n - 1", "n + 1"),
        (r"W {=} RT_0", "W = RT_0", "W = 2RT_0"),
        (r"s^2 &= 3s", "s^2 = 3s", "s^2 = 4s"),
        (r"{6 \cdot 10}^{-3}", "0.006", "0.06"),
        (r"{f}^{-1}(x) = x^{{3}}", "f^{-1}(x) = x^3", "f^{-1}(x) = x^2"),
        (r"2mv_0{}^2", "2mv_0^2", "mv_0^2"),
        (r"\sqrt[]{3}", r"\sqrt3", r"\sqrt5"),
        (r"4\uppi \hslash", r"4\pi\hbar", r"2\pi\hbar"),
        (r"108 \cdotp 2^{1/3}", r"108\sqrt[3]{2}", r"108\sqrt{2}"),
        (r"\lparen 0,\>3\rparen", "(0,3)", "(3,0)"),
        (r"\mathopen{}\mleft(x+1\mright)^2", "x^2+2x+1", "x^2+1"),
        (r"v^2 = \textcolor{red}{\underline{2gh}}", "v^2 = 2gh", "v^2 = gh"),
        (r"x\thinspace + 4\phantom{.} \\", "x + 4", "x + 5"),
        (r"E\_p = 3m\_p", "E_p = 3m_p", "E_p = 4m_p"),
        (r"\begin{matrix}1200\end{matrix}", "1200", "120"),
        ("W = RT<sub>0</sub> + x<sup>2</sup>", "W = RT_0 + x^2", "W = RT_0 + x^3"),
        ("e<sup>-x<sup>2</sup></sup>", "e^{-x^2}", "e^{-x}"),
        ("*x*² + 3*x*", "x^2 + 3x", "x^2 + 4x"),
        ("\x0crac{1}{7} \times 3", r"\frac37", r"\frac17"),
    ],
)
def test_a_spelling_changes_no_value(answer, reference, other):
    assert (status(answer, reference), status(answer, other)) == ("correct", "incorrect")


@pytest.mark.parametrize(
    "text", [r"10\text{-}20", r"e^{-}", r"x_{+}", r"\frac{a}{b}^2", "2*x*y", "x**2*y**2", r"a \\ b", r"\{x\}^2"]
)
def test_braces_and_stars_that_mean_something_stay(text):
    assert usual_latex(text) == text


def test_what_the_parser_cannot_read_matches_itself_in_another_spelling():
    reference = r"\int_0^1 \left( v_f \right) dx \rightarrow 0"
    assert status(r"\displaystyle\int\limits_0^1 \bigl(v_{\mathrm{f}}\bigr)\,dx \to 0", reference) == "correct"
    assert am.grade(r"\boxed{\int_0^1 (v_\text{f}) dx \to 0}", reference=reference).correct
    assert not am.grade(r"\boxed{\int_0^2 (v_f) dx \to 0}", reference=reference).correct


@pytest.mark.parametrize(
    ("answer", "reference", "is_accepted"),
    [
        (r"R \gg l", r"l \ll R", True),
        (r"R \ll l", r"l \ll R", False),
        (r"1/3, 1/5, 1/7, ...", r"\frac13, \frac15, \frac17, \ldots", True),
        (r"Z_{classical,distinct} = (1 + a)^2", r"Z_1 = 1 + 2a + a^2", True),
        (r"(\partial Q/\partial p)_T = 2aT", r"\left(\frac{\partial q}{\partial p}\right)_T = 2Ta", True),
        ("T_He > T_Air", r"T_{\text{He}} > T_{\text{Air}}", True),
    ],
)
def test_looser_notation_is_a_guess(answer, reference, is_accepted):
    verdict = am.grade(rf"\boxed{{{answer}}}", reference=reference)
    assert (verdict.status, verdict.correct) == ("undecided", is_accepted)
