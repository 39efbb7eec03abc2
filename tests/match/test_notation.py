"""Formulas that differ only as their writers' notations do."""

import pytest

import answermatch as am


def grade(answer, reference, question=""):
    return am.grade(rf"So we get $\boxed{{{answer}}}$.", reference=reference, question=question)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"\text{(b)}\ 47\,\text{m}", "47 m"),
        ("(c) 47 m", "4700 cm"),
        (r"\textbf{(C)}\ 12", "12"),
        ("6:2", "3 : 1"),
        ("44", "132 ÷ 3"),
        ("35", "5 • 7"),
        ("1 in 20", "5%"),
        (r"\frac{14}{11}", r"1.\dot{2}\dot{7}"),
        (r"0.5 r\,dr", r"\frac{r}{2}\mathrm{d}r"),
        (r"e^{-ab}+e^{-2ab}+e^{-3ab}", r"e^{-ab}(1+e^{-ab}+e^{-2ab})"),
        (r"7 \text{ W}", r"\dot{Q}_{\text{in}} = 7 \text{ W}"),
        ("0.35 T", "3500 Gs"),
        ("2.5 cal/K", "2.5 cal/deg"),
        ("18 g/mol", "18 amu"),
        ("1.5 mPa s", "1.5 centipoise"),
        ("62 miles or 100 km", "62 miles"),
        (r"(b) \, 47 \, \text{m}", "47 m"),
        (r"\color{red}{47}", "47"),
        (r"\color{red} 47", "47"),
        (r"\underline{47}", "47"),
        (r"\large 47", "47"),
        ("3 mcg", "0.003 mg"),
        ("5C2", "10"),
        ("AB = 5, BC = 7", "5; 7"),
        ("x_1=1, y_1=2; x_2=3, y_2=4", "(3,4), (1,2)"),
        ("0.05 (5%)", "5%"),
        ("3 km per trip", "3000 m per trip"),
        ("p = 4 V, q = 2 V, r = 2 V", "p = 4 V, q = r = 2 V"),
        ("-3.5%", "(3.5)%"),
    ],
)
def test_one_value_in_two_notations_is_correct(answer, reference):
    assert grade(answer, reference).status == "correct"


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("3 x (4+2)", "18", ""),
        ("3 + 4j", "3+4i", ""),
        (r"O(\log_2 n)", r"O(\log n)", ""),
        ("1 - x^2/2 + O(x^4)", "1 - x^2/2", ""),
        ("between 2 and 8", "2 < x < 8", ""),
        ("at least 5", r"x \ge 5", ""),
        ("1 year", "365 days", ""),
        (r"\lceil n/2 \rceil", r"\left[\frac{n+1}{2}\right]", ""),
        (r"x^2+y^2=4 \ (y \neq 0)", r"x^2+y^2=4, y \neq 0", ""),
        ("1 atm", "101 kPa", ""),
        ("14 ± 1.9", "(12.1, 15.9)", ""),
        (r"4 \times 6", "6 x 4", ""),
        ("6n = 48", "6 x n = 48", ""),
        ("mg(h-r)", "(h-r)gm", ""),
        (r"p^2/2m\hbar", r"\frac{p^2}{2m\hbar}", ""),
        (r"\frac{q}{r^2}", r"\frac{q}{r^2}\hat{r}", ""),
        ("e^{-2t}", "e^{-2t} u(t)", ""),
        (r"(1,2) \text{ and } (3,4)", "A(1,2), B(3,4)", ""),
        ("(t,t,2t)", "(k,k,2k)", ""),
        (r"\frac{3}{2}k_B T", r"U = \frac{3}{2}kT", ""),
        (r"y = C_1 \sin x + C_2 \cos x", r"y = C_1 \cos x + C_2 \sin x", ""),
        (r"\frac{q}{r^2}", r"\frac{q}{r^2} \quad (r > R)", ""),
        (r"4 \text{ at } x=2", "4", ""),
        ("4", "4, attained at x=2", ""),
        (r"n \ge 7", "7", "Find the least n."),
        ("(-1,-2,1)", "(1,2,-1)", "Find a normal vector of the plane."),
        ("x_1=-3, x_2=2", "x_1=2, x_2=-3", "Solve x^2+x-6=0."),
        ("a > b", ">", ""),
        (r"\frac32", "1,5", ""),
        ("3 out of 16", "3/16", ""),
        ("12 cm behind the mirror", "-12 cm", ""),
        ("8192 bytes", "8 KB", ""),
        ("1.85 debye", "1.85 D", ""),
        ("$4,000 unfavorable", "$4,000 U", ""),
        (r"\$4,000 U", "$4,000 unfavorable", ""),
        (r"(\$7,250)", "-7250", ""),
        (r"(\$7,250)", "7250", ""),
        ("-3.5%", "(3.5%)", ""),
        ("(7,250)", "-7250", ""),
        ("3g", "29.4 m/s^2", ""),
        ("46.99999999999999", "47", ""),
        ("3 tons", "3000 kg", ""),
        ("150 Calories", "150 kcal", ""),
        ("2 megabytes", "2048 KB", ""),
        (r"\phi", r"\emptyset", ""),
        ("7{,}5", "7.5", ""),
    ],
)
def test_a_second_reading_that_matches_is_accepted_without_proof(answer, reference, question):
    verdict = grade(answer, reference, question)
    assert (verdict.status, verdict.correct) == ("undecided", True)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"5.97 \times 10^{24} \text{ kg}", r"\frac{gR^2}{G}"),
        ("m(g+a)", "w(1+a/g)"),
        (r"\zeta(2)", r"\frac{\pi^2}{6}"),
        (r"\frac{(2n)!}{2^n n!}", r"1\cdot3\cdot5\cdots(2n-1)"),
        ("(-2,2)", "a^2<4"),
        ("3^{20}>2^{30}", "3^{20}"),
        ("x^2-5x+6=0", "x^2-5x+6"),
        (r"-1 \pmod 7", "6"),
        (r"\frac{x-3}{2}=\frac{y-3}{3}=\frac{z-3}{4}", r"\frac{x-1}{2}=\frac{y}{3}=\frac{z+1}{4}"),
        ("250.3 K", "250 K"),
        (r"13\angle 67.38^\circ", "5+12j"),
        (r"\frac{3}{5}c", r"1.8 \times 10^8 \text{ m/s}"),
        (r"300^\circ", r"-60^\circ"),
        ("3I", r"\begin{bmatrix}3&0\\0&3\end{bmatrix}"),
    ],
)
def test_what_cannot_be_compared_is_not_surely_wrong(answer, reference):
    assert grade(answer, reference).status == "undecided"


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("(b) 34 m", "33 m", ""),
        ("2y+1", "2x+1", ""),
        ("b/a", "a/b", ""),
        (r"\pi r^2", r"\pi r^2 h", ""),
        ("2x(x+1)", "2x+2", ""),
        (r"x \ge 2", "2", "Solve the inequality."),
        ("(-1,-2,1)", "(1,2,-1)", "Find the velocity."),
        ("(0,0,0)", "(1,2,-1)", "Find a normal vector of the plane."),
        ("x_1=-3, x_2=2", "x_1=2, x_2=-3", "Solve x_1+x_2=-1 and x_1-x_2=5."),
        ("3 out of 15", "3/16", ""),
        ("10C3", "10", ""),
        ("O(2^n)", "O(3^n)", ""),
        ("3 km per trip", "3 m per trip", ""),
        ("30 cm", "-30 cm", ""),
        ("10 milliseconds", "10^4 s", ""),
        (r"2\sqrt{km}", r"2m\sqrt{km}", ""),
        ("$250.30", "$250", ""),
        ("(7,250)", "-7350", ""),
        ("46.9999", "47", ""),
        ("123456789012345.6", "123456789012345", ""),
        (r"900^\circ", r"540^\circ", ""),
        (r"n \le 5", "n < 6", "Solve the inequality."),
    ],
)
def test_a_second_reading_does_not_hide_a_difference(answer, reference, question):
    assert grade(answer, reference, question).status == "incorrect"


def test_bounds_on_an_integer_are_not_compared_as_bounds_on_a_real():
    assert grade(r"n \le 5", "n < 6", "Find all integers n that work.").status == "undecided"


@pytest.mark.parametrize("answer", [r"\vec v \times \vec r", r"\vec r \cdot \vec v"])
def test_a_cross_product_does_not_commute(answer):
    verdict = grade(answer, r"\vec{r} \times \vec{v}")
    assert (verdict.status, verdict.correct) == ("undecided", False)
    assert grade(r"m(\vec r \times \vec v)", r"m\,\vec{r} \times \vec{v}").status == "correct"


def test_a_symbol_that_the_question_names_is_not_freely_renamed():
    free = grade("k(k+1)/2", "n(n+1)/2", "What is the sum?")
    named = grade("k(k+1)/2", "n(n+1)/2", "What is the sum of the first n of k numbers?")
    assert free.reason == "equal if k is renamed n"
    assert named.score < free.score


@pytest.mark.parametrize(
    ("response", "reference"),
    [("Answer: Yes. No.", "Yes"), (r"\boxed{B}. Actually C.", "B"), (r"\boxed{(b) 7 (c) 9}", "7")],
)
def test_a_second_answer_after_the_first_earns_nothing(response, reference):
    assert am.Grader(strict=True).grade(response, reference=reference).score == 0


def test_a_family_of_angles_may_alternate():
    reference, question = r"\frac{\pi}{6}+2\pi k, \frac{5\pi}{6}+2\pi k", "Solve 2 sin x = 1."
    assert grade(r"(-1)^n \frac{\pi}{6} + \pi n", reference, question).status == "correct"
    assert not grade(r"(-1)^n \frac{\pi}{3} + \pi n", reference, question).correct


@pytest.mark.parametrize(("answer", "reference"), [("a = 3, b = 5", "3 5"), (r"\frac12, \frac34", "0.5 0.75")])
def test_a_formula_is_not_proved_to_differ_from_a_string_of_symbols(answer, reference):
    assert grade(answer, reference).status == "undecided"
