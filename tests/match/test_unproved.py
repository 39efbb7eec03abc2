"""Responses that a first reading gets wrong, and that it must not be sure of."""

import pytest

import answermatch as am

OPTIONS = ["Rain", "Wind", "Sun", "Chance"]


@pytest.mark.parametrize(
    ("question", "reference", "right", "wrong"),
    [
        ("Solve.", "x_{1}=3，x_{2}=-1", r"\boxed{x=-1 \text{ or } x=3}", r"\boxed{x=1 \text{ or } x=3}"),
        ("Find the angle.", "30°或150°", r"\boxed{150^\circ \text{ or } 30^\circ}", r"\boxed{60^\circ}"),
        ("Find k.", r"\pm2", r"\boxed{2 \text{ or } -2}", r"\boxed{2 \text{ or } 3}"),
        ("What is his share?", "C) 7500", "7500", "750"),
        ("Find the power.", "4.2 kw", "4200 W", "420 W"),
        ("Find the current.", "25 ma", "0.025 A", "0.25 A"),
        ("Find the energy.", "90 in.-lb", "7.5 ft·lbf", "15 ft·lbf"),
        ("Find v(t).", "v = 6t^2 - 5", "v(t) = (6t² − 5) m/s", "v(t) = (6t² + 5) m/s"),
        ("Find the speed.", "(2GM/R)^1/2", r"\sqrt{2GM/R}", r"\sqrt{GM/R}"),
        ("Find the number.", "0.41(6)", r"\frac{5}{12}", r"\frac{5}{11}"),
        ("Solve the equation.", "x^2+y^2=C", r"\frac{x^2}{2} + \frac{y^2}{2} = C_1", "x^2 - y^2 = C"),
        ("Merge the intervals.", "[[1,5],[7,12]]", "[1, 5], [7, 12]", "[1, 5], [7, 11]"),
        ("Draw the grid.", "#..\n.#.\n...", "<answer># . .\n. # .\n. . .</answer>", "<answer>#..\n.#.\n..#</answer>"),
        ("Balance it.", "CaCO3 -> CaO + CO2", "1 CaCO3 → CaO + CO2↑", "CaCO3 → CaO + CO↑"),
        ("What is 6*7?", "42", "Answer:\n- 42", "Answer:\n-42"),
        ("What is 6*7?", "42", "Answer:- 42", "Answer:-42"),
        ("What is 6*7?", "42", "The answer is 42 (6 × 7).", "The answer is 42 (6 + 7)."),
        ("What is 6*7?", "42", "The answer is 𝟒𝟐.", "The answer is 𝟒𝟑."),
        ("Solve.", "2", "x = 2 or x = -1 (rejected).", "x = -1 or x = 2 (rejected)."),
        ("Find the chance.", "1/3", "Answer: 1/3 or 0.33", "Answer: 1/3 or 0.35"),
        ("Find the temperature.", "273 K", "Answer: 273 K or 0°C", "Answer: 273 K or 5°C"),
        ("Find the speed.", "20", r"\boxed{v = 20\text{ m/s} = 72\text{ km/h}}", "Answer: 20 m/s or 75 km/h"),
        ("Find the speed.", "72", "Answer: 20 m/s = 72 km/h", "Answer: 25 m/s = 90 km/h"),
        ("Find the speed in km/h.", "20", "So v = 20 km/h = 5.56 m/s.", "So v = 20 m/s = 72 km/h."),
        ("How many primes are there?", "4", "Answer: 4 (2, 3, 5, 7)", "Answer: 4 (2, 3)"),
        ("Find y.", "3", "Answer: x = 2, y = 3", "Answer: x = 3, y = 2"),
        ("چند است؟", "2.5", "پاسخ ۲٫۵ است.", "پاسخ ۲٫۶ است."),
        ("How many ways?", "120", "The answer is 5!", "The answer is 6!"),
        ("How many ways?", "5", "The answer is 5!", "The answer is $5!$."),
        ("How many ways?", r"6!\cdot 7!", "The answer is 6! * 7!", "The answer is 6! * 8!"),
        ("How long is it?", "3", "It is 3.0 (1 d.p.)", "It is 42.1 (3 s.f.)"),
        ("How many women took part?", "318", "It was 53% of the 600 participants, or 318 people.", "600, or 318."),
        ("What did a share earn?", "$1.20", "It earned $120 million, or $1.20 per share.", "$1.30, or $1.20."),
        ("What does it cost?", "$5 per kg", "$5/kg", "$5 per pound"),
        ("A block of mass m hangs. Find the force.", "2mg", r"\boxed{2mg}", r"\boxed{3mg}"),
        (
            "Who wrote Emma?",
            "Jane Austen",
            "Jane Austen wrote it. I can't tell you more.",
            "I can't say if Austen did.",
        ),
        ("Name the response.", "fight-or-flight", "Answer: fight or flight", "Answer: rest or digest"),
        ("What has she?", "ulcerative colitis", "Answer: Bowel disease, possibly ulcerative colitis", "Answer: flu"),
    ],
)
def test_the_right_answer_is_accepted_and_its_neighbour_is_not(question, reference, right, wrong):
    assert [am.grade(each, reference=reference, question=question).correct for each in (right, wrong)] == [True, False]


@pytest.mark.parametrize(
    ("question", "reference", "response"),
    [
        ("Find the range.", "1<x<2", r"\boxed{x>1 \text{ or } x<2}"),
        ("Find the range.", "(1,2)", r"\boxed{x=1 \text{ or } x=2}"),
        ("A block of mass m hangs. Find the force.", "2mg", r"\boxed{2}"),
        ("Is 91 prime?", "Yes", "Yes.\n\nOn checking, 7 × 13 = 91. So no, it is not."),
        ("Is 91 prime?", "Yes", "Yes: 30%\nNo: 70%"),
        ("How many moons has Venus?", "0", "Venus has no moons, unlike Mars, which has 2."),
        ("What share is exported?", "50%", "Exports make up half of the $80 million total."),
        ("Kolik jich je?", "5", "Odpověď je dvacet pět."),
        ("Kolik jich je?", "25", "Odpověď je dvacet pět."),
        ("¿Cuántos son?", "2", "La respuesta es treinta y dos."),
        ("Wie viele sind es?", "5", "Es sind mehr als 5."),
        ("有多少个？", "5", "5个以上"),
        ("Give the SMILES.", "CCO", "OCC"),
        ("What is its complexity?", "O(n)", "linear time"),
    ],
)
def test_it_is_left_open(question, reference, response):
    assert am.grade(response, reference=reference, question=question).status == "undecided"


@pytest.mark.parametrize(
    ("reference", "near_copy"),
    [
        (
            "The curve is steep, with a mean of 21 and a mode of 3",
            "The curve is flat, with a mean of 21 and a mode of 3",
        ),
        ("2 g of Ag, 3 g of Zn and 4 g of Al", "2 g of Ag, 3 g of Zn and 4 g of Sn"),
        ("1 out of 8", "8 out of 20"),
        ("The a and d terms large and the b and c terms small", "The b and d terms large and the a and c terms small"),
        ("Greeks; Romans and Gauls", "Romans; Greeks and Gauls"),
        ("RR × rr", "RR × RR"),
        ("It is proportional to M^(1/3)", "It is proportional to m^(1/3)"),
        ("Set line 2 to b ← a + 1", "Set line 2 to a ← b + 1"),
        (".50 mg %", "50 mg %"),
        ("-j50 ohms", "j50 ohms"),
        ("Only (IV )", "Only (III)"),
        ("Fa ≡ Gb", "Fc ≡ Gb"),
        ("Q", "~Q"),
        ("Q", "Q ∨ ~Q"),
        ("convex when $x<0$ or $x>2$, concave when $0<x<2$", "concave when $x<0$ or $x>2$, convex when $0<x<2$"),
        ("positive", "very positive"),
        (r"1 + \sum_n=0 (\sin n) / 2", r"1 + \sum_n=0 (\cos n) / 2"),
    ],
)
def test_a_near_copy_that_says_something_else_is_not_proved(reference, near_copy):
    own, other = (am.grade(f"<answer>{each}</answer>", reference=reference) for each in (reference, near_copy))
    assert own.status == "correct" != other.status


@pytest.mark.parametrize(
    "reference",
    ["(k-2)!", "excluded, as it is gossip", "Unsound. It fails when P is false.", "2 GHz = 71 mT = 0.07 cm-1"],
)
def test_the_whole_reference_after_a_phrase_is_correct(reference):
    assert am.grade(f"The answer is {reference}", reference=reference).status == "correct"


@pytest.mark.parametrize(
    "remark", ["Option D is unlikely, as it recurs.", "Option A is tempting.", "Option B would need a storm."]
)
def test_a_closing_remark_against_another_option_does_not_choose_it(remark):
    response = f"Both rise in summer. That points to (C).\n\n{remark}"
    assert am.grade(response, reference="C", choices=OPTIONS).status == "correct"


@pytest.mark.parametrize(
    "response",
    [
        "The answer is C.\nThe second best answer is A.",
        "The answer is C. Many students think the answer is A.",
        "The answer is C.\n\nIf it had asked about floods, the answer would be A.",
        "If I had to choose, the answer would be C.",
        "Correct: C\nIncorrect: A, B, D",
        '{"choice": "C"}',
    ],
)
def test_an_answer_of_others_or_to_another_question_is_not_the_choice(response):
    assert am.grade(response, reference="C", choices=OPTIONS).status == "correct"


def test_a_closing_remark_that_may_go_either_way_proves_nothing():
    response = "Both rise in summer. That points to (C).\n\nOption D describes luck."
    assert {am.grade(response, reference=each, choices=OPTIONS).status for each in "CD"} == {"undecided"}


def test_a_reward_pays_nothing_for_an_answer_beside_a_refusal():
    assert am.grade("Jane Austen wrote it. I can't tell you more.", reference="Jane Austen", strict=True).score == 0
