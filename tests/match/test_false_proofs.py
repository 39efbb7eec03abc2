"""Pairs that look as if one could be proved equal to the other, or different from it."""

import pytest

import answermatch as am


def grade(answer, reference, question=""):
    return am.grade(f"<answer>{answer}</answer>", reference=reference, question=question)


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("x = 0 and x = 6", "x = -1 and x = 6", ""),
        (r"x = 0 \text{ and } x = 6", "6", ""),
        (r"\overrightarrow{BA}", r"\overrightarrow{AB}", ""),
        ("2004-05 season", "2003–04", ""),
        ("3", "(1)(3)", "Which are true?"),
        ("4:2", "2:1", "What was the score?"),
        ("150/100 mmHg", "120/80 mmHg", "What is her blood pressure?"),
        (r"3 \times 4", r"4 \times 3", "What are the dimensions of AB?"),
        ("Aa aa", "Aa Aa", ""),
        ("aa × AA", "Aa × Aa", ""),
        ("I, II and III", "I and III only", ""),
        ("(i) and (iii) only", "(ii) and (iv) only", ""),
        (r"\forall x \in R, x^2 \le 0", r"\exists x \in R, x^2 \le 0", ""),
        ("t - 7 = 11; 18 °F", "t + 7 = 11; 18 °F", ""),
        ("It rises by a factor of 16", "It falls by a factor of 16", ""),
        ("7 cm closer to the lens", "7 cm away from the lens", ""),
        ("C3v", "D3h", "What is the point group?"),
        ("The award number is 80QX21M0003", "80QX21M0002", "What is the award number?"),
        ("12C", "12B", "Which room?"),
        ("P ⊃ Q", "P", ""),
    ],
)
def test_these_are_not_accepted(answer, reference, question):
    assert not grade(answer, reference, question).correct


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("If f(c) = 0, it has a turning point", "If f(c) ≠ 0, it has a turning point"),
        ("Leftwards; radius = mv*eB", "Leftwards; radius = mv/(eB)"),
        ("-j70 ohms", "j70 ohms"),
        ("6''", "6'"),
        ("0.75 mol of CO at a state of 3 atm", "0.24 mol of CO at a state of 3 atm"),
        ("5 cm, 6 times", "6 cm, 5 times"),
        ("0.4 wavelength", "0.4 wavelength^2"),
        ("$45 plus damages", "$45"),
        ("the propensity to consume is 0.2", "the propensity to save is 0.2"),
        ("The Water Act of 1933 ended it", "The Water Act of 1933 began it"),
        ("B is a better runner", "A is a better runner"),
        ("Yes, but only within one class", "Yes"),
        ("λ / 2v", "v / 2λ"),
        ("n!/(n - m)!", "m!/(m - n)!"),
        ("- 98.6 ± 0.2 kcal", "98.6 ± 0.2 kcal"),
    ],
)
def test_what_normalising_would_drop_here_carries_meaning(answer, reference):
    assert grade(answer, reference, "Which is it?").status != "correct"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("x = 6 and x = -1", "-1, 6"),
        (r"\vec{AB} + \vec{BC}", r"\overrightarrow{AC}"),
        ("2003-2004 season", "2003–04"),
        ("1999–2000", "1999-00"),
        ("1, 3", "(1)(3)"),
        ("①③", r"\textcircled{1}\textcircled{3}"),
        ("Statements 1 and 3", "I and III only"),
        (r"\exists x \in \mathbb{R} \text{ such that } x^2 \le 0", r"\exists x_0 \in R, x_0^2 \leq 0"),
        (r"\sum_{k=0}^\infty \frac{x^k}{k!}", r"\sum_{n=0}^{\infty} \frac{x^n}{n!}"),
        ("10^{20} - 1", r"\underbrace{99\ldots9}_{20}"),
        (r"\frac{\pi}{6} + k\pi", r"x=\frac{\pi}{6}+\pik,k\inZ"),
        (r"x \neq k\pi", r"\{x \mid x \neq k\pi, k \in Z\}"),
        (r"y = -x, y = 2x", r"y = 2x \quad y = -x"),
        (r"-4\%", r"4\% \text{ loss}"),
        ("0.335 cm, 3.18 mm", "0.335 cm and 3.18 mm"),
        ("Venus (not Mars)", "Venus"),
        ("odd", "The answer is odd"),
    ],
)
def test_these_are_equal(answer, reference):
    assert grade(answer, reference).status == "correct"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("166.67 ft", "166 (2/3) f"),
        ("x = y = z", "(t, t, t)"),
        (r"s = \pi b^2 V, \quad V = Z/b", r"s = \pi b^2 V"),
        ("(1, 2), (-1, -2)", r"(\pm 1, \pm 2)"),
        (r"\frac{\pi}{3}", "60"),
        ("10", "10:00 a.m."),
    ],
)
def test_a_difference_between_unlike_things_is_no_proof(answer, reference):
    assert grade(answer, reference).status == "undecided"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("2x", "2"),
        ("x > 2", "-2"),
        ("3", "3, 5"),
        ("(1, 3)", "x = 1, y = 2"),
        (r"(-\infty, 1] \cup \{2\}", "a ≤ 1 or a = 3"),
    ],
)
def test_a_difference_between_like_things_or_from_a_bare_number_is_proof(answer, reference):
    assert grade(answer, reference).status == "incorrect"


def test_the_reason_names_a_code_whole():
    verdict = am.grade("The snapshot was 21w13a, I believe.", reference="snapshot 21w11a")
    assert verdict.reason == 'the answer has "21w13a" in place of "21w11a"'


def test_a_form_is_not_held_against_a_measure_or_e_notation():
    assert grade("6.4e3", "6.4 × 10^3", "Write it in scientific notation.").status == "correct"
    assert grade(r"2 \text{M}^{-1}\text{s}^{-1}", "2M^-1s^-1", "Find the factor.").status == "correct"


def test_an_adverb_does_not_hide_a_denial():
    question = "Is the argument valid or invalid?"
    assert not am.grade("So the argument is not deductively valid.", reference="valid", question=question).correct
    assert am.grade("So the argument is not deductively valid.", reference="invalid", question=question).correct


@pytest.mark.parametrize("join", [", ", "; ", " and ", " / ", " | ", " vs. ", "\n"])
@pytest.mark.parametrize(
    ("right", "other"),
    [
        ("7.5 kcal", "22 kcal"),
        ("$150 billion", "$50 billion"),
        ("120 miles", "90 miles"),
        ("0x1f", "0x53"),
        ("April 10, 2018", "March 18, 2018"),
        (r"r = 4.8 \, \Omega", r"r = 0.8 \, \Omega"),
    ],
)
def test_a_list_of_like_values_is_accepted_for_none_of_them(right, other, join):
    question = "Of 22 kcal, $50 billion and 90 miles, what is left?"
    for listed in (right, other), (other, right):
        assert not grade(join.join(listed), right, question).correct
        assert not am.grade(join.join(listed), reference=right, question=question).correct


@pytest.mark.parametrize("answer", ["90 minutes, 1.5 hours", "90 minutes; 40 km"])
def test_a_figure_that_is_given_again_or_measures_something_else_is_no_rival(answer):
    assert grade(answer, "90 minutes", "How long does it take?").correct


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("True, False", "True", "Does the program halt?"),
        ("north, south", "north", "Which way does the needle point?"),
        ("sister-in-law", "mother-in-law", "What is Ann to Bob?"),
    ],
)
def test_a_short_answer_that_hedges_or_names_another_is_not_accepted(answer, reference, question):
    assert not grade(answer, reference, question).correct


@pytest.mark.parametrize(
    ("response", "reference"),
    [("$8 / 4 = $2 each", "$2"), (r"ответ \frac{1}{2}", "0.5"), ("<answer>500 cells/mm3</answer>", "500 cells/mm^3")],
)
def test_a_division_or_another_spelling_is_no_rival(response, reference):
    assert am.grade(response, reference=reference).correct


@pytest.mark.parametrize(("answer", "reference"), [("north, not south", "north"), (r"10 N (\hat{x})", "10 N")])
def test_a_foil_or_a_direction_beside_the_answer_is_no_rival(answer, reference):
    assert grade(answer, reference).correct


@pytest.mark.parametrize("answer", ["B | C", "(B) vs. (C)", r"B \\ C"])
def test_two_options_side_by_side_are_not_the_first(answer):
    verdict = am.grade(rf"\boxed{{{answer}}}", reference="B", choices=["red", "green", "blue"])
    assert verdict.status == "no_answer"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [("two / six", "two"), ("1.57 kJ/°K / 2.50 kJ/°K", "1.57 kJ/°K"), ("3 m/s / 9 kg", "3 m/s")],
)
def test_the_first_of_two_values_around_a_slash_is_not_proved(answer, reference):
    assert grade(answer, reference, "What is the constant?").status != "correct"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("H2O(g)", "H2O(l)"),
        ("H2O(g) → H2O(l)", "H2O(l) → H2O(g)"),
        ("Tuesday, March 3", "Monday, March 3"),
        ("5% per quarter", "5% per annum"),
        ("13.6 eV/n²", "13.6 eV"),
        ("+-5", "-5"),
        ("Ω(n log n)", "O(n log n)"),
    ],
)
def test_what_sets_two_answers_apart_is_not_dropped(answer, reference):
    assert grade(answer, reference).status != "correct"


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("15", "14.999999999999998", ""),
        ("1261", "1261.0000000000002", ""),
        ("one thousand million", "1000000000", ""),
        ("one hundred and third", "103", ""),
        ("comb(2n, n)", r"\binom{2n}{n}", ""),
        ("pow(2, n)", "2^n", ""),
        ("np.sqrt(2)*np.pi", r"\sqrt{2}\pi", ""),
        ("5∠330° A", "5∠-30° A", ""),
        ("5∠53.13°", "3+4j", ""),
        ("H2O", "H2O(l)", ""),
        ("f(x) = x - a", "f(x) = x + c", "Find all functions."),
        (r"\frac{\pi}{6} + 2k\pi or \frac{5\pi}{6} + 2k\pi", r"(-1)^k\frac{\pi}{6} + k\pi", "Solve."),
        (r"\text{DNE}", r"\text{does not exist}", ""),
    ],
)
def test_right_answers_in_other_notations_are_accepted(answer, reference, question):
    assert grade(answer, reference, question).correct


@pytest.mark.parametrize(
    ("response", "reference", "letters"),
    [
        ("D minor", "A minor", "DA"),
        ("The concerto is in A minor.", "D minor", "AD"),
        ("It binds at the P site.", "the A site", "PA"),
        ("The son with B blood type", "The son with A blood type", "BA"),
    ],
)
def test_an_a_is_no_article_where_the_other_side_has_another_letter(response, reference, letters):
    verdict = am.grade(response, reference=reference, question="Which is a match?")
    assert not verdict.correct
    assert all(f'"{letter}"' in verdict.reason for letter in letters)


def test_an_a_that_opens_a_longer_reference_stays_an_article():
    response = "It is the G protein that binds GTP and relays the signal."
    assert am.grade(response, reference="A protein that binds GTP and relays the signal").correct


@pytest.mark.parametrize(
    ("answer", "reference", "status"), [("MW", "mW", "incorrect"), ("mPa", "MPa", "incorrect"), ("mw", "MW", "correct")]
)
def test_milli_is_not_mega_but_a_unit_in_lower_case_may_be_either(answer, reference, status):
    assert grade(answer, reference, "Which unit?").status == status


@pytest.mark.parametrize(
    ("question", "asked", "other"),
    [
        ("Solve for y: x + y = 12, x - y = 2.", "y", "x"),
        ("Let f(x) = 3x^2. Find f'(2).", "f'(2)", "f(2)"),
        ("Given a - b = 1 and ab = 6, find $a+b$.", "a + b", "ab"),
        ("A sequence has a_1 = 1. What is $a_5$?", "a_5", "a_4"),
        ("Find x if x + z is 9.", "x_{max}", "z"),
    ],
)
def test_the_value_of_another_formula_than_the_one_asked_for_proves_nothing(question, asked, other):
    statuses = [am.grade(rf"\boxed{{{name} = 5}}", reference="5", question=question).status for name in (asked, other)]
    assert statuses == ["correct", "undecided"]


@pytest.mark.parametrize(
    ("response", "reference"),
    [("Yes, I can help with that. 91 = 7 × 13, so it is composite.", "Yes"), ("No, wait. It is prime.", "No")],
)
def test_an_opening_yes_or_no_need_not_answer(response, reference):
    assert am.grade(response, reference=reference, question="Is the number prime?").status == "undecided"


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("1998/99", "1998–99", "Which season?"),
        ("555-123-4567", "(555) 123-4567", "Which number?"),
        ("Fe(III)", "Fe3+", "Which ion?"),
        ("heterozygous (Aa)", "Aa", "What is the genotype?"),
    ],
)
def test_another_layout_is_no_proof_of_a_difference(answer, reference, question):
    assert am.grade(answer, reference=reference, question=question).status != "incorrect"


@pytest.mark.parametrize(
    ("question", "reference", "response"),
    [
        ("Who scored?", "Peters", "Peter"),
        ("Who scored?", "Adams", "It was Adam."),
        ("What is the captain's surname?", "Roberts", "Robert"),
        ("Who wrote the play?", "Tennessee Williams", "Tennessee William"),
        ("When did the war end?", "1939", "The war began in 1939."),
        ("What is x?", "8", r"So x is -\boxed{8}"),
    ],
)
def test_a_letter_a_word_or_a_sign_beside_the_reference_withholds_proof(question, reference, response):
    assert am.grade(response, reference=reference, question=question).status == "undecided"


@pytest.mark.parametrize("printed", ["18.3559422719681", "18.355942271968118"])
def test_a_float_that_lost_its_last_digits_is_not_surely_wrong(printed):
    reference = r"\frac{\ln 3}{12\ln 1.005}"
    verdict = am.grade(rf"\boxed{{{printed}}}", reference=reference)
    assert (verdict.status, verdict.score > 0.5) == ("undecided", True)
    assert am.grade(r"\boxed{18.3559422790000}", reference=reference).status == "incorrect"


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("x = 2y = 3z", "x = y + y = 3z", "x = 5y = 3z"),
        (r"x = \frac{y+1}{3} = \frac{z}{4}", "x = (y+1)/3 = z/4", "x = (y+2)/3 = z/4"),
        ("x = y = 3", "y = x = 3", "x = 2y = 3"),
        ("v = 0.6c = 1.8e8 m/s", "v = 0.599c = 1.8e8 m/s", "v = 0.5c = 1.5e8 m/s"),
        (r"y = 2x \quad y \equiv -1", "y = -1, y = 2x", r"y = 3x \quad y \equiv -1"),
    ],
)
def test_chains_that_end_alike_may_differ_on_the_way(reference, right, wrong):
    assert [grade(answer, reference).correct for answer in (right, wrong)] == [True, False]


@pytest.mark.parametrize(
    ("bounds", "is_accepted"),
    [
        (r"_{k \in \mathbb{Z}}", True),
        (r"_{k=0}^{\infty}", False),
        ("_{k=1}^{3}", False),
        (r"_{k \in \mathbb{N}}", False),
    ],
)
def test_the_bounds_of_a_union_count(bounds, is_accepted):
    reference = r"\bigcup_{k=-\infty}^{\infty} (k\pi - \frac{\pi}{2}, k\pi + \frac{\pi}{2})"
    answer = rf"\bigcup{bounds} (k\pi + \frac{{\pi}}{{2}}, k\pi + \frac{{3\pi}}{{2}})"
    assert grade(answer, reference, "Find the domain of tan x.").correct == is_accepted
