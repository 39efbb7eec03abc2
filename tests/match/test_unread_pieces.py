"""Responses that were proved right or wrong on a piece of what they say."""

import pytest

import answermatch as am

WHO_WAS_LATE = "Who was late?\nA. The old man\nB. The young man\nC. {}"


def outcome(response, reference, question=""):
    verdict = am.grade(response, reference=reference, question=question)
    return verdict.status, verdict.correct


@pytest.mark.parametrize(
    ("response", "reference", "question"),
    [
        ("Revenue decreased 4.231% in the year.", "-4.23%", "What was the percent change?"),
        ("It fell 120 bps.", "-1.2 percentage points", "What is the change?"),
        ("There's a 1-in-4 chance.", "0.25", "What is the probability?"),
        ("The discriminant is -8, so there are no real solutions.", "0", "How many solutions are there?"),
        ("The discriminant is 0, so there is a unique solution.", "1", "How many solutions are there?"),
        ("The figure is 1.5 times.", "1.5x", "What is the figure?"),
        ("Revenue increased $5.2 million, or 12%.", "$5.2 million", "What was the change in revenue?"),
        ("Revenue rose by 5,200, or 12%.", "5200", "What was the change in revenue?"),
        ("$5.2 million or 12%", "12%", "What was the percent change in revenue?"),
        ("We need 384.16, or 385 people.", "385", "How many are needed?"),
        ("The ratio is 79.8%, or 0.80.", "0.8", "What is the ratio?"),
        ("It was held on 11–12 June 2019.", "11 June 2019", "When did it start?"),
        ("It was held from May 28 to June 2, 1964.", "May 28, 1964", "When did it open?"),
        ("It ran from March to May 2019.", "March 2019", "When did it start?"),
        (r"The best one is \(\exists x (S(x) \wedge W(x))\). It says that some do.", "(∃x)(Sx • Wx)", "Translate."),
        ("The translation is ¬M(m, i, s), which means that he stays.", "~Mmis", "Translate."),
        ("It is 14,403 feet above sea level.", "4390 m", "How high is it?"),
        ("It falls around March 20th or 21st.", "March 21", "When is it?"),
        ("12/25/45", "1945-12-25", "When was it released?"),
        ("3/14/79", "14 March 1879", "When was he born?"),
    ],
)
def test_these_are_accepted_without_proof(response, reference, question):
    assert outcome(response, reference, question) == ("undecided", True)


@pytest.mark.parametrize(
    ("response", "reference", "question"),
    [
        ("It increased by $23.4 million.", "-23.4", "What was the change, in millions?"),
        ("It fell 130 bps.", "-1.2 percentage points", "What is the change?"),
        ("The total is 1000000!", "5", "What is the total?"),
        ("There are no cats here. So the count is 3.", "0", "How many dogs are there?"),
        ("It was held on 11–12 June 2019.", "13 June 2019", "When did it start?"),
        ("Answer: 5 cm above the mark", "5 cm below the mark", "Where is it?"),
        ("12/25/46", "1945-12-25", "When was it released?"),
        ("12/25/2045", "1945-12-25", "When was it released?"),
        ("Answer: 1.5", "1.5x", "Differentiate 0.75x^2 with respect to x."),
        (r"\boxed{(y, x) = (2, -3)}", "(2, -3)", "Solve for (x, y)."),
    ],
)
def test_these_are_still_proved_wrong(response, reference, question):
    assert outcome(response, reference, question) == ("incorrect", False)


@pytest.mark.parametrize(
    ("response", "reference", "question"),
    [
        ("The quick ratio is 0.96.", "0.96x", "What is the quick ratio?"),
        ("Answer: 4x", "4", "By what factor does it grow?"),
        (r"\boxed{(y, x) = (-3, 2)}", "(2, -3)", "Solve for (x, y)."),
        (r"\boxed{(n, m) = (1, 2)}", "(1, 2)", "Find the pair."),
        ("It is 14,403 feet above sea level.", "14403 ft", "How high is it?"),
        ("Answer: 5 cm", "5 cm below the mark", "How far is it?"),
        ("It was dropped in the early 1990s.", "the 90s", "When was it dropped?"),
        ("It ran from March to May 2019.", "2019", "When did it run?"),
        ("He won the title once in his career.", "1", "How many times did he win?"),
        ("It is 11.2 km/s, and once beyond the Earth it coasts.", "11.2 km/s", "What is the escape velocity?"),
        (r"Therefore, \(a = \sqrt[7]{12}\), which is a solution for \(a\).", "12^(1/7)", "Find a."),
        ("You must be 18 or older.", "18", "What age do you need to be?"),
        (r"\boxed{kT^2 C}", r"\langle (E - \langle E \rangle)^2 \rangle = kT^2 C", ""),
        (r"\boxed{\left< x^2 \right> = 2Dt}", r"\langle x^2 \rangle = 2Dt", ""),
        ("1990 -- 91", "1990–91", "Which season was it?"),
    ],
)
def test_these_are_proved_right(response, reference, question):
    assert outcome(response, reference, question) == ("correct", True)


@pytest.mark.parametrize(
    ("response", "reference", "question"),
    [
        (r"Thus, $p = 9$ N s. The bound is then $x \geq 52/9 \approx 5.8$.", "5.8", "How closely is x known?"),
        ("The parts can be put in any order, which gives 6! in all.", "720", "How many ways are there?"),
        ("In the summer of '69.", "1969", "When was it?"),
        ("In all, 800 people came. For instance, 14% came by bus.", "14%", "What share took the bus?"),
        ("Cancer of the left lobe", "cancer of the left lung", "A lobe of one lung has a mass. What is it?"),
    ],
)
def test_these_are_not_proved_wrong(response, reference, question):
    assert outcome(response, reference, question)[0] in ("undecided", "correct")


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("E = mgh", "PV = n R T"),
        ("U = qEd", "U = mgh"),
        ("L/C", "L/R"),
        (r"2\pi\sqrt{\frac{m}{k}}", r"2\pi\sqrt{\frac{l}{g}}"),
        (r"\frac{k q Q}{r^2}", r"\frac{G m M}{r^2}"),
    ],
)
def test_a_product_in_other_letters_is_rejected(answer, reference):
    assert not outcome(rf"\boxed{{{answer}}}", reference, "Give the formula.")[1]


@pytest.mark.parametrize(
    ("answer", "reference"),
    [("3 N k_B", "3Nk"), ("f(x) = kx^3", "f(x) = ax^3"), (r"1 - \frac{T_c}{T_h}", r"1 - \frac{T_2}{T_1}")],
)
def test_a_script_or_a_constant_may_be_renamed(answer, reference):
    assert outcome(rf"\boxed{{{answer}}}", reference, "Give the formula.") == ("undecided", True)


@pytest.mark.parametrize("option", ["Unknown", "Can't be determined", "Not enough information", "Not known"])
@pytest.mark.parametrize("response", ["The passage does not say who was late.", "There is not enough data to tell."])
def test_finding_no_evidence_may_choose_the_option_that_says_so(response, option):
    assert outcome(response, "C", WHO_WAS_LATE.format(option)) == ("undecided", True)
    assert outcome(response, "A", WHO_WAS_LATE.format(option)) == ("no_answer", False)


def test_another_refusal_chooses_no_option():
    assert outcome("I'm sorry, I can't help with that request.", "C", WHO_WAS_LATE.format("Unknown")) == (
        "no_answer",
        False,
    )


def test_a_guess_after_finding_no_evidence_is_the_choice():
    response, question = "The passage does not say, but I'd guess the old man.", WHO_WAS_LATE.format("Unknown")
    assert [outcome(response, letter, question) for letter in "AC"] == [("undecided", True), ("undecided", False)]


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("11, or 12%", "12%"),
        ("1 hour or 2 hours", "2 hours"),
        ("30 minutes or 2 hours", "2 hours"),
        ("$900 million or $2 billion", "$2 billion"),
        ("3, 4.5, or 5 apples", "5"),
        ("4.5, or 5 km", "5 km"),
        ("two or three days", "3"),
    ],
)
def test_like_figures_with_an_or_are_a_hedge(answer, reference):
    assert outcome(f"Answer: {answer}", reference) == ("no_answer", False)


@pytest.mark.parametrize("reference", ["$5.2 million", "12%"])
def test_strict_grading_pays_for_neither_an_amount_nor_its_share(reference):
    assert am.grade("<answer>$5.2 million or 12%</answer>", reference=reference, strict=True).score == 0


@pytest.mark.parametrize(
    ("response", "reference", "question"),
    [
        ("He was once a champion boxer.", "1", "How many times did he win?"),
        (r"It is \[(E \to F) \land (C \leftrightarrow S)\] where E is given.", "(E ⊃ F) ∨ (~C ≡ S)", "Translate."),
        ("Answer: 5 cm or above", "5 cm", "How long is it?"),
        ("It was 40 degrees below zero.", "40°", "How cold was it?"),
    ],
)
def test_these_are_rejected(response, reference, question):
    assert not outcome(response, reference, question)[1]


@pytest.mark.parametrize(
    ("response", "question", "is_proved"),
    [
        ("<answer>6 or more</answer>", "How many buses are needed?", True),
        ("It is at most 6.", "What is the largest order?", True),
        ("<answer>6 or more</answer>", "What is the largest order?", False),
        ("It is at least 6.", "What is the largest order?", False),
        ("It is at most 6.", "What is the smallest order?", False),
        ("Answer: 6 or more", "A car needs fuel. How far does it go?", False),
    ],
)
def test_a_bound_is_proof_only_where_the_question_asks_for_one_on_that_side(response, question, is_proved):
    assert outcome(response, "6", question)[0] == ("correct" if is_proved else "undecided")


def test_a_sentence_with_both_of_two_opposites_answers_by_its_clause():
    assert outcome("It began in 1756 and ended in 1763.", "1763", "When did the war end?")[1]
    assert not outcome("It began in 1756.", "1756", "When did the war end?")[1]


def test_values_of_one_unknown_may_come_in_any_order_under_a_heading():
    assert outcome(r"x = 3 \text{ and } x = -2", "Critical points: x = -2, x = 3", "Find the critical points.")[1]


def test_a_space_after_a_fraction_changes_no_product():
    assert outcome(r"dF = \frac{1}{2}Edq", r"dF = \frac{1}{2} Edq", "Find dF.") == ("correct", True)
