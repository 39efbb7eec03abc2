import pytest

import answermatch as am

EQUAL = [
    (r"\ln N! - \ln n! - \ln (N - n)!", r"\ln \frac{N!}{n!(N-n)!}"),
    (r"\operatorname{sech} x", r"\frac{1}{\cosh x}"),
    (r"\sqrt{2}", "1.41421..."),
    (r"\frac{1}{3} \sin t + \sin 2t", r"$\frac{1}{3} \sin t+\sin 2 t$ ft"),
    ("412~K", "412 K"),
    (r"\frac{3}{2}NkT + mgl \cos\theta", r"1.5 N k T + m g l \cos \theta"),
    (r"x \approx 0.0125, x \approx 1.750", r"x \approx 0.01250, x \approx 1.75"),
    (r"x=1, y=2 \text{ or } x=-1, y=-2", "(-1;-2), (1;2)"),
    ("y=4, x=3; y=2, x=1", r"x=1, y=2 \text{ or } x=3, y=4"),
    ("20", "A_{5}^{2}"),
    (r"\frac13", "0.(3)"),
    ("|x| > 1", r"(-\infty, -1) \cup (1, \infty)"),
    (r"|a| \le 2", "[-2, 2]"),
    ("2, 3", "②③"),
    ("(2)(3)", "②③"),
    (r"\sqrt{2}\,\text{m/s}", "1.414 m/s"),
    (
        r"f(x) = \begin{cases} 2x & \text{for } x > 0 \\ -x & \text{for } x \le 0 \end{cases}",
        r"\begin{cases} -x, & x \leq 0 \\ x + x, & 0 < x \end{cases}",
    ),
    # expressions
    ("x^2 + 2x + 1", "(x+1)^2"),
    ("x**2 - 1", "(x-1)(x+1)"),
    ("x² + 2x", "x(x+2)"),
    (r"\frac{1}{x} + \frac{1}{y}", r"\frac{x+y}{xy}"),
    (r"\dfrac12", r"\tfrac{2}{4}"),
    ("2^{10}", "1024"),
    ("2^{n+1} - 2", "2(2^n - 1)"),
    (r"\binom{n}{2}", r"\frac{n(n-1)}{2}"),
    ("C_5^2", "10"),
    ("C(5, 2)", "10"),
    ("5!", "120"),
    (r"\frac{(2n)!}{n!n!}", r"\binom{2n}{n}"),
    (r"\lfloor 7/2 \rfloor", "3"),
    ("|x - 1|", "|1 - x|"),
    (r"2^{2^{10}}", r"4^{512}"),
    (r"\sum_{k=1}^{10} k", "55"),
    (r"\sum_{k=1}^{n} k^2", r"\frac{n(n+1)(2n+1)}{6}"),
    (r"\prod_{i=1}^{4} i", "24"),
    # radicals and complex numbers
    (r"\sqrt{8}", r"2\sqrt2"),
    ("√3/2", r"\frac{\sqrt{3}}{2}"),
    ("sqrt(2)/2", r"\frac{1}{\sqrt 2}"),
    (r"\sqrt[3]{-8}", "-2"),
    (r"\sqrt{3+2\sqrt2}", r"1+\sqrt2"),
    ("(1+i)^2", "2i"),
    (r"e^{i\pi}", "-1"),
    (r"\frac{1}{1+i}", r"\frac12 - \frac{i}{2}"),
    (r"2\operatorname{cis}\frac{\pi}{2}", "2i"),
    # functions and angles
    (r"\sin^2 x + \cos^2 x", "1"),
    (r"2\sin x\cos x", r"\sin 2x"),
    (r"\ln 8", r"3\ln 2"),
    (r"\log_2 8", "3"),
    (r"\tan^{-1} 1", r"\frac{\pi}{4}"),
    (r"\operatorname{arcsec} 2", r"\frac{\pi}{3}"),
    ("exp(2x)", r"\mathrm{e}^{2x}"),
    (r"90^\circ", r"\frac{\pi}{2}"),
    ("90", r"90^{\circ}"),
    (r"30^\circ 30'", "30.5°"),
    (r"\angle A = 60^\circ", "60"),
    (r"\frac{x^2}{2} + C", r"C + 0.5x^2"),
    # equations
    ("x = 3", "3"),
    ("3", "x = 3"),
    ("3 = x", "3"),
    ("y = 2x + 1", "2x - y + 1 = 0"),
    ("4x + 6y = 8", "2x + 3y = 4"),
    (r"\frac{x^2}{4} + y^2 = 1", "x^2 + 4y^2 = 4"),
    ("f(t) = t^2", "f(x) = x^2"),
    ("y = 2, x = 1", "x = 1, y = 2"),
    ("x = 1, y = 2", "(1, 2)"),
    (r"\begin{cases} x = 1 \\ y = 2 \end{cases}", "(1,2)"),
    (r"x = \frac{1}{2} = 0.5", "1/2"),
    (r"\sqrt2 \approx 1.414", r"\sqrt{2}"),
    (r"\lim_{x \to 0} \frac{\sin x}{x} = 1", "1"),
    (r"\int_0^1 2x \, dx = 1", "1"),
    (r"\frac{dy}{dx} = 2x", "2x"),
    (r"P(A \cap B) = \frac16", "1/6"),
    (r"\det A = -2", "-2"),
    (r"|AB| = 5", "5"),
    (r"S_{\triangle ABC} = 6", "6"),
    # inequalities and sets
    ("x > 2", r"(2, \infty)"),
    (r"1 \le x < 3", "[1, 3)"),
    ("x ≤ -1 or x ≥ 1", r"(-\infty,-1] \cup [1,+\infty)"),
    (r"\{x \mid x \ne 0\}", r"(-\infty,0)\cup(0,\infty)"),
    (r"x \in [0, 1]", r"0 \leq x \leq 1"),
    (r"\mathbb{R} \setminus \{1\}", r"x \neq 1"),
    ("all real numbers", r"(-\infty, \infty)"),
    ("2x < 4", "x < 2"),
    ("b > a > c", "c < a < b"),
    ("]0, 1[", "(0, 1)"),
    (r"\{3, 1, 2\}", r"\{1,2,3\}"),
    (r"\emptyset", r"\{\}"),
    ("no solution", r"\varnothing"),
    # lists, tuples and matrices
    ("3, -1", "-1, 3"),
    ("x = 3 or x = -1", "-1, 3"),
    ("x_1 = 3, x_2 = -1", "3, -1"),
    (r"3 \text{ and } -1", "-1, 3"),
    (r"\pm 2", "2, -2"),
    (r"1 \pm \sqrt2", r"1 - \sqrt{2}, 1 + \sqrt{2}"),
    ("(3, 4), (1, 2)", "(1,2), (3,4)"),
    (r"\left(0.5, -2\right)", r"(\frac12, -2)"),
    (r"\langle 1, 2, 3 \rangle", r"\begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix}"),
    (r"\begin{bmatrix} 1 & 0.5 \\ 0 & 1 \end{bmatrix}", r"\begin{pmatrix} 1 & 1/2 \\ 0 & 1 \end{pmatrix}"),
    ("[[1, 2], [3, 4]]", r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}"),
    (r"\frac12\begin{pmatrix} 2 \\ 4 \end{pmatrix}", r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}"),
    (r"2\mathbf{i} - \mathbf{j} + 3\mathbf{k}", "(2, -1, 3)"),
    (r"\hat{i} + 2\hat{j}", r"2\hat{j} + \hat{i}"),
    (r"(a)\ 3, \quad (b)\ \frac12", "3, 0.5"),
    ("1, 2, \\ldots, 5", "1, 2, 3, 4, 5"),
]

UNEQUAL = [
    (r"x=1, y=4 \text{ or } x=3, y=2", r"x=1, y=2 \text{ or } x=3, y=4"),
    ("x^2 + 1", "(x+1)^2"),
    ("x + y", "x + z"),
    ("x", "|x|"),
    (r"\frac{1}{2}x", r"\frac{1}{2x}"),
    ("-2^2", "4"),
    ("2^{100} + 1", "2^{100}"),
    (r"\pi + 10^{-40}", r"\pi"),
    (r"e^{\pi\sqrt{163}}", "262537412640768744"),
    (r"\frac{355}{113}", r"\pi"),
    ("1 - i", "1 + i"),
    (r"\sin 2x", r"2\sin x"),
    (r"45^\circ", r"\frac{\pi}{2}"),
    ("y = 3", "x = 3"),
    ("y = 2x + 1", "y = 2x - 1"),
    ("x = 2, y = 1", "x = 1, y = 2"),
    ("x > 2", r"[2, \infty)"),
    ("x < 2", "x > 2"),
    ("[1, 3]", "[1, 3)"),
    ("(1, 3)", "[1, 3]"),
    ("(2, 1)", "(1, 2)"),
    ("(1, 2, 0)", "(1, 2)"),
    ("3", "3, -1"),
    ("3, -1, 0", "3, -1"),
    ("2", r"\pm 2"),
    (r"\pm 2", "2"),
    (r"\{1, 2\}", r"\{1, 2, 3\}"),
    (r"\begin{pmatrix} 1 & 3 \\ 2 & 4 \end{pmatrix}", r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}"),
    (r"-\infty", r"\infty"),
    (r"\sum_{k=1}^{10} k", "56"),
    (r"\lim_{x \to 0} \frac{\sin x}{x} = 0", "1"),
]

NOT_ACCEPTED = [
    ("x = 2 where it is a maximum", "x = 2 where it is a minimum"),
    ("|x| < 1", "[-1, 1]"),
    ("②③④", "②③"),
    (r"\begin{cases} 1 & x > 0 \\ 0 & x \le 0 \end{cases}", r"\begin{cases} 0 & x > 0 \\ 1 & x \le 0 \end{cases}"),
    ("-p(0)", "0"),
    (r"\frac{1}{0}", r"\frac{2}{0}"),
    (r"\sqrt{x^2}", "x"),
    ("-4x^2 + 4x - 1", "y + 1 = -(2x - 1)^2"),
    ("0", "x^2 + y^2 - 1 = 0"),
    (r"x \ne 3", "3"),
    ("x > 3", "3"),
    (r"\text{not } 3", "3"),
    (r"\int_0^1 x \, dx \ne 1", "1"),
    (r"\lim_{x \to 0} f(x) + 1 = 3", "3 + 1"),
    (r"\int f = 2 \text{ or } \int f = 3", "3"),
    ("2x = 6", "6"),
]


def grade(answer, reference, **settings):
    return am.grade(rf"So we get $\boxed{{{answer}}}$.", reference=reference, **settings)


@pytest.mark.parametrize(("answer", "reference"), EQUAL)
def test_equal_formulas_match(answer, reference):
    assert grade(answer, reference).status == "correct"
    assert am.grade(answer, reference=reference).status == "correct"


@pytest.mark.parametrize(("answer", "reference"), UNEQUAL)
def test_unequal_formulas_are_wrong(answer, reference):
    assert grade(answer, reference).status == "incorrect"


@pytest.mark.parametrize(("answer", "reference"), NOT_ACCEPTED)
def test_look_alikes_earn_nothing(answer, reference):
    assert not grade(answer, reference).correct


def test_repeating_the_expression_to_simplify_earns_nothing():
    question = r"Simplify $\frac{x^2-1}{x-1}$."
    assert not grade(r"\frac{x^2-1}{x-1}", "x+1", question=question).correct
    assert grade("1+x", "x+1", question=question).status == "correct"


def test_other_symbols_leave_a_physical_formula_undecided():
    assert grade(r"h\nu/2", r"\hbar\omega/2").status == "undecided"
    assert grade(r"\hbar\omega", r"\hbar\omega/2").status == "incorrect"


def test_an_expression_that_the_question_asks_for_names_its_value():
    assert grade("a + b = 14", "14", question="Given that $a = 5$ and $b = 9$, find $a+b$.").status == "correct"
    assert grade("a + b = 14", "14").status == "undecided"


def test_order_counts_where_the_question_asks_for_one():
    assert not grade("3, 1, 2", "1, 2, 3", question="List the roots in increasing order.").correct


def test_antiderivatives_may_differ_by_a_constant():
    question, reference = r"Find $\int 2 \sin x \cos x \, dx$.", r"\sin^2 x + C"
    assert grade(r"-\cos^2 x + C", reference, question=question).status == "correct"
    assert grade(r"\sin^2 x", reference, question=question).status == "undecided"
    assert grade(r"\cos^2 x + C", reference, question=question).status == "incorrect"
    assert grade(r"-\cos^2 x + C", reference).status == "undecided"
    assert grade(r"\cos^2 x + C", reference).status == "incorrect"


def test_the_inequality_to_solve_is_not_its_own_solution():
    assert not grade("|x| < 2", "(-2, 2)", question="Solve $|x| < 2$.").correct


def test_two_families_of_the_same_angles_match():
    verdict = grade(r"\frac{5\pi}{4} + n\pi", r"\frac{\pi}{4} + k\pi", question=r"Solve $\tan x = 1$.")
    assert verdict.status == "correct"


@pytest.mark.parametrize(
    ("answer", "reference", "reason"),
    [
        ("(1, 1), (2, 2)", "(1, 1), (3, 2)", "the answer lacks (3, 2)"),
        (r"2, -6 - 3\sqrt2", r"2, -6 - 4\sqrt{2}", "the answer lacks -6 - 4·√2"),
        (r"x, \pi x", r"x, \frac{\pi}{x - 1}", "the answer lacks π/(x - 1)"),
        ("(-7, 16, 7)", "(-7, 16, 5)", "the answer has 7 where the reference has 5"),
        ("[-2, 6.5]", r"x \in [-2, 7]", "the answer has 6.5 where the reference has 7"),
    ],
)
def test_the_reason_names_the_member_that_differs(answer, reference, reason):
    assert grade(answer, reference).reason == reason


@pytest.mark.parametrize(
    ("response", "reference"), [("dU = TdS - PdV", r"dU = T\,dS - P\,dV"), ("PV = nRT", "PV = n R T")]
)
def test_letters_that_are_no_word_are_a_product_in_a_plain_equation(response, reference):
    assert am.grade(response, reference=reference).status == "correct"
    assert not am.grade(response + " + V", reference=reference).correct
