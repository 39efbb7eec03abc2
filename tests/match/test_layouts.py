"""Answers that are laid out, named or measured otherwise than the reference is."""

import pytest

import answermatch as am


def grade(answer, reference, question=""):
    return am.grade(f"<answer>{answer}</answer>", reference=reference, question=question)


@pytest.mark.parametrize(
    ("reference", "answer"),
    [
        ("A=3, B=0, C=7", "307"),
        (r"\gcd(n, 10) = 1", r"n \equiv \pm 1, \pm 3 \pmod{10}"),
        (r"E = \hbar w (a + b)", r"E = \hbar w N, \quad N = a + b"),
        (r"2\,\mathrm{cm}, 5\,\mathrm{cm}, 9\,\mathrm{cm}", r"2 \times 5 \times 9"),
        (r"\frac{1}{3}, \sqrt{x}", r"y = \frac{\sqrt{x}}{3}"),
        ("4 red : 1 blue", "4:1"),
    ],
)
def test_another_count_of_parts_is_no_proof(reference, answer):
    assert grade(answer, reference).status == "undecided"


@pytest.mark.parametrize(
    ("reference", "answer"),
    [("1, 4, 6", "1, 4"), (r"x = \pm\sqrt{3}", r"x = \sqrt{3}"), ("(1, 2), (3, 4)", "(x, y) = (1, 2)")],
)
def test_a_solution_too_few_or_too_many_is_proof(reference, answer):
    assert grade(answer, reference).status == "incorrect"


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("(6, 1)", "y = 1, x = 6", "y = 6, x = 1"),
        ("(6, 1)", "b = 1 and a = 6", "b = 6 and a = 1"),
        ("z = 0, x = 6, y = 1", "(6, 1, 0)", "(0, 6, 1)"),
        ("x = 6, y = 1", "(6, 1)", "(1, 6)"),
        ("(x = 6, y = 1)", "y = 1, x = 6", "y = 6, x = 1"),
        ("x equals 6 and y equals 1", "(6, 1)", "(1, 6)"),
        (r"\Delta y = 33/16, d y = 2", r"dy = 2, \Delta y = 2.0625", r"dy = 2.0625, \Delta y = 2"),
        ("Kim = 12, Lee = 36, Max = 48", "Max: 48, Kim: 12, Lee: 36", "Kim: 12, Lee: 48, Max: 36"),
    ],
)
def test_a_value_goes_by_its_name(reference, right, wrong):
    assert [grade(answer, reference).status for answer in (right, wrong)] == ["correct", "incorrect"]


def test_named_measures_go_by_the_alphabet_too():
    assert grade("y = 4 cm, x = 9 cm", "9 cm, 4 cm").status == "correct"
    assert grade("y = 9 cm, x = 4 cm", "9 cm, 4 cm").status != "correct"


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("18°C", "18 degrees", "28 degrees"),
        ("-7°C", "7 degrees below zero", "7 degrees"),
        ("98.6°F", "37 C", "39 C"),
        ("740 mm", "740 mmHg", "760 mmHg"),
        ("45 m", "45 minutes", "55 minutes"),
        ("0.25°", "15 minutes", "25 minutes"),
        (r"\text{(c) \, K}", "K", "M"),
        (r"(b) \: 12.5", "12.5", "21.5"),
        (r"\mathrm{d}=\mathrm{rt}", "d = tr", "d = r/t"),
        (r"m=\frac{2 \mathrm{U}}{\mathrm{w}^{2}}", "2U/w^2", "U/w^2"),
        ("[Ag(NH3)2]+", "Ag(NH3)2+", "[Au(NH3)2]+"),
    ],
)
def test_other_spellings(reference, right, wrong):
    assert grade(right, reference).status == "correct"
    assert not grade(wrong, reference).correct


@pytest.mark.parametrize(
    ("reference", "answer"),
    [
        ("12.6 rad/s", "12.6 s^-1"),
        ("4000 G", "0.4 T"),
        ("g/2", "4.9 m/s²"),
        ("the 1700s", "1750"),
        ("No. 4", "4th"),
        ("0.41 Q", r"Q (1 - \frac{293.15}{497.15})"),
    ],
)
def test_these_differences_are_no_proof(reference, answer):
    assert grade(answer, reference).status == "undecided"


@pytest.mark.parametrize("answer", [r"\sqrt{12} or 3.5", r"2\sqrt{3} \text{ or } 3.46"])
def test_a_decimal_after_an_exact_value_is_no_second_guess(answer):
    assert grade(answer, r"2\sqrt{3}").status == "correct"
    assert grade(r"2\sqrt{3} or 3.6", r"2\sqrt{3}").status == "no_answer"


def test_one_result_in_two_dimensions_is_no_second_guess():
    assert grade("628 rad/s or 100 Hz", "628 rad/s").status == "correct"
    assert grade("628 rad/s or 314 rad/s", "628 rad/s").status == "no_answer"


def test_chains_that_end_apart_are_no_proof():
    reference = r"E = \frac{p^2}{2M} = 41.5 \text{ MeV}"
    assert grade(r"E = \frac{p^2}{2M} \approx 41.5 \text{ MeV}", reference).status == "correct"
    assert grade(r"E = \frac{p^2}{2M} \approx 83 \text{ MeV}", reference).status == "undecided"


def test_a_form_may_follow_the_number_that_it_writes():
    question = "Give the prime factorization of 360."
    assert grade("360 = 2^3 × 3^2 × 5", r"2^3 \cdot 3^2 \cdot 5", question).status == "correct"
    assert grade("360 = 8 × 45", r"2^3 \cdot 3^2 \cdot 5", question).status == "incorrect"


@pytest.mark.parametrize("reference", [r"\text{B}", r"\textbf{(B)}"])
def test_an_upright_letter_names_an_option(reference):
    question = "How many? (A) 14 (B) 28 (C) 42"
    assert [grade(answer, reference, question).status for answer in ("28", "C")] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("equation", "reference", "right", "wrong"),
    [
        ("y'' - y = 0", "y = c_1 e^x + c_2 e^{-x}", r"y = A\cosh x + B\sinh x", r"y = A\cos x + B\sin x"),
        ("y'' + 9y = 0", r"y = c_1\cos 3x + c_2\sin 3x", r"y = A\sin(3x + B)", r"y = c_1\sin 3x + c_2\sin 3x"),
        ("y'' = y + x", "y = c_1 e^x + c_2 e^{-x} - x", "y = C_1 e^{-x} + 2C_2 e^x - x", "y = c_1 e^x + c_2 e^{-x}"),
        ("y' = 2y", "y = Ce^{2x}", "y = k e^{2x}", "y = e^{2x} + C"),
        ("y' = ky", "y = Ce^{kx}", "y = Ae^{kx}", "y = Ce^{2kx}"),
        ("y' = 2y with y(0) = c", "y = ce^{2x}", r"y = c\exp(2x)", "y = 2ce^{2x}"),
    ],
)
def test_general_solutions_are_equal_if_their_constants_give_the_same_functions(equation, reference, right, wrong):
    assert grade(right, reference, f"Solve {equation}.").status == "correct"
    assert not grade(wrong, reference, f"Solve {equation}.").correct


@pytest.mark.parametrize(
    ("question", "reference", "answer"),
    [
        (r"Find $\int 2x\,dx$.", "x^2", "x^2 + Cx"),
        (r"Find $\int 2x\,dx$.", "x^2 + C", "Cx^2"),
        (r"Find $\int cx\,dx$.", "cx^2/2 + C", "cx^2 + C"),
        (r"Find $\int_0^1 (x^2 t + c)\,dt$.", "x^2/2 + c", "x^2/2"),
        ("", "ax + c", "ax"),
        ("", "mc^2", "2mc^2"),
    ],
)
def test_only_an_added_letter_of_its_own_is_a_constant_of_integration(question, reference, answer):
    assert not grade(answer, reference, question).correct


@pytest.mark.parametrize(
    ("reference", "answer"),
    [(r"\rho\sin\theta = \sqrt{3}", r"\rho\cos\theta = \sqrt{3}"), (r"\cos\theta = 1/3", r"\sin\theta = 1/3")],
)
def test_a_sine_is_no_other_name_for_a_cosine(reference, answer):
    assert not grade(answer, reference).correct


@pytest.mark.parametrize(
    "question",
    [
        "How much light passes with (a) one pane, (b) two panes?",
        "How much light passes through one pane? How much through two?",
        "Calculate the first reading and the second.",
    ],
)
def test_the_answers_to_several_requests_keep_their_order(question):
    assert grade("3, 8", "3, 8", question).status == "correct"
    assert not grade("8, 3", "3, 8", question).correct


@pytest.mark.parametrize("question", ["Solve and give the roots.", "Find two numbers with a sum of 11 and a gap of 5."])
def test_the_answers_to_one_request_do_not(question):
    assert grade("8, 3", "3, 8", question).status == "correct"


def test_only_units_of_different_dimensions_tell_values_apart():
    assert grade("3 kg, 5 m", "5 m, 3 kg", "Find the length and the mass.").status == "correct"
    assert not grade("3.1 cm, 5.5 m", "5.5 m, 3.1 cm").correct


@pytest.mark.parametrize(("reference", "answer"), [("35%", "35 m"), ("8 kg", "8%"), ("4 mol, 7%", "7 mol, 4%")])
def test_a_percentage_is_no_measure(reference, answer):
    assert not grade(answer, reference).correct


def test_listed_sets_that_overlap_are_no_union():
    verdict = grade(r"\{x \mid x \ge 6\}, \{x \mid x \ge 0\}", r"\{x \mid x \ge 3\}, \{x \mid x \ge 0\}")
    assert (verdict.status, verdict.reason) == ("incorrect", "the answer lacks {x | x ≥ 3}")
    assert grade("u < g", "u < g; v < g").status != "correct"
    assert grade("x > 1, x > 3", "x > 3").status == "undecided"
