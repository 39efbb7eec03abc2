"""What stands around a value, on either side, and does not change it."""

import pytest

import answermatch as am

DRESSES = [
    r"\therefore {}",
    r"\Rightarrow {}",
    r"\text{{Answer: }} {}",
    r"\text{{The result is }} {}",
    r"\text{{The curve is }} {}",
    r"{} \quad \blacksquare",
    r"{} \text{{.}}",
    r"{} \text{{, respectively}}",
    r"{} \quad \text{{(by symmetry)}}",
    r"\begin{{aligned}} {} \end{{aligned}}",
    "The result is ${}$.",
]
VALUES = [(r"\frac{a^2}{1-r}", r"\frac{a^2}{1+r}"), ("x^2 + y^2 = 5", "x^2 - y^2 = 5"), (r"210^{\circ}", "120^o")]


def grade(answer, reference, question="Find it."):
    return am.grade(rf"\boxed{{{answer}}}", reference=reference, question=question)


@pytest.mark.parametrize("dress", DRESSES)
@pytest.mark.parametrize(("value", "other"), VALUES)
def test_a_dressed_value_is_that_value(dress, value, other):
    assert grade(dress.format(value), value).correct
    assert grade(value, dress.format(value)).correct
    assert not grade(dress.format(other), value).correct
    assert not grade(other, dress.format(value)).correct


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("The tangent is y = 3x - 2.", "3x - y - 2 = 0", "3x - y + 2 = 0"),
        ("The only such function is f(x) = x + 2.", "f(x) = 2 + x", "f(x) = x - 2"),
        (r"y = \log_3(x-2)(x>2)", r"y = \log_3(x-2)", r"y = \log_3(x+2)"),
        (r"\text{Largest: } 6, \text{ Smallest: } -\frac{1}{2}", "6, -0.5", "6, 0.5"),
        (
            "14 adult, 30 child",
            r"30 \text{ children and } 14 \text{ adults}",
            r"30 \text{ adults and } 14 \text{ children}",
        ),
        (r"(n-2) 2^{n}", "n2^{n} - 2^{n+1}", "n2^{n} - 2"),
        (r"\sin^23x", r"1 - \cos^2(3x)", r"\sin^2 x"),
        ("28.571428571428573", r"\frac{200}{7}", "28.579"),
        (r"\frac{1}{u} + \frac{1}{v} = \frac{1}{w}", r"w = \frac{uv}{u+v}", r"w = \frac{u+v}{uv}"),
        (r"1 < e \le 2", "(1, 2]", "(1, 2)"),
        ("2.5 Mbps", "2500 kbit/s", "250 kbit/s"),
        ("7", "VII", "VIII"),
        ("0.3 g per day", "300 mg daily", "300 mg weekly"),
        ("9,000 psi (compression)", "9 ksi, compressive", "9 ksi, tensile"),
        (r"2 \text{ K}^{-1}", "2/K", r"2 \text{ K}^{-2}"),
        ("5 or -5", r"\pm 5", "5"),
        ("1.5 × 10^3 N, to the north", "1.5 kN directed north", "15 kN directed north"),
    ],
)
def test_a_right_answer_is_told_from_a_near_miss(reference, right, wrong):
    assert grade(right, reference).correct
    assert not grade(wrong, reference).correct


def test_a_condition_in_brackets_is_no_mere_remark():
    assert grade(r"2n + 1 \text{ (if the board is odd)}", "2n + 1").status == "undecided"


def test_a_label_does_not_hide_the_form_that_is_asked_for():
    question = "Find the height, to one decimal place."
    assert grade(r"\text{Height: } 56.3", "56.3", question).status == "correct"
    assert grade(r"\text{Height: } 56.31", "56.3", question).status == "incorrect"


def test_the_subject_of_a_range_may_be_what_the_question_names():
    assert grade(r"1 \le x + y \le 7", "[1, 7]", "Find the range of x + y.").status == "correct"
    assert not grade(r"1 \le 2x + 1 \le 7", "[1, 7]", "Solve for x.").correct


def test_several_letters_are_options_where_the_question_lists_them():
    question = "Which hold?\nA. x > 0\nB. y > 0\nC. z > 0\nD. w > 0"
    assert [grade(each, "ACD", question).status for each in ("A, C, D", "AC")] == ["correct", "incorrect"]
    question = "Which side is longest?\nA. AC\nB. BC\nC. AB"
    assert [grade(each, "AB", question).correct for each in ("AB", "C", "A, B")] == [True, True, False]


@pytest.mark.parametrize(
    ("question", "reference", "wrong"),
    [
        ("Which turns solve the cube?", "F' U R2", "F U R2"),
        ("Give the shortest path.", "left down", "left down right"),
        ("Find the angle, to two decimals.", "37.42", "37.4"),
        ("Solve for x.", "0.5", "0.5, 1.25"),
    ],
)
def test_one_symbol_more_or_less_is_wrong(question, reference, wrong):
    assert [grade(each, reference, question).status for each in (reference, wrong)] == ["correct", "incorrect"]
