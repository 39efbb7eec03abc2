"""Options that a question lists in its own text, and the references that name them."""

import pytest

import answermatch as am

TREES = "Pick one.\nA. oak\nB. elm\nC. ash"
HEIGHTS = "How high is it?\n(1) 10 m\n(2) 20 m\n(3) 30 m\n(4) 40 m"


def grade(response, reference, question):
    return am.grade(response, reference=reference, question=question)


@pytest.mark.parametrize(
    "listing",
    [
        "\na) oak\nb) elm\nc) ash",
        " a ) oak , b ) elm , c ) ash",
        "\nA - oak\nB - elm\nC - ash",
        "\n[A] oak\n[B] elm\n[C] ash",
        "\n**A.** oak\n**B.** elm\n**C.** ash",
        " {'A': 'oak', 'B': 'elm', 'C': 'ash'}",
        "（A）oak（B）elm（C）ash",
    ],
)
@pytest.mark.parametrize("reference", ["B", "b"])
def test_options_are_found_under_any_label(listing, reference):
    assert grade("Answer: elm", reference, f"Pick one.{listing}").status == "correct"
    assert grade("The answer is (C) ash.", reference, f"Pick one.{listing}").status == "incorrect"


@pytest.mark.parametrize(
    ("reference", "letters"),
    [("Option B", "B"), ("option_b", "B"), ("[B]", "B"), ("A C", "AC"), ("A and C", "AC"), ("(A), (C)", "AC")],
)
def test_a_reference_may_dress_its_letters(reference, letters):
    assert grade(f"Answer: {letters}", reference, TREES).status == "correct"
    assert grade("Answer: A", reference, TREES).status == "incorrect"


@pytest.mark.parametrize("question", ["Which is larger?\nA. b\nB. a\nC. c", "Find (a) one side and (b) the other."])
def test_a_small_letter_may_be_a_variable(question):
    assert grade(r"\boxed{2b/2}", "b", question).status == "correct"


def test_small_letters_may_label_parts():
    question = "Find (a) the mass, (b) the energy and (c) the top speed."
    assert grade(r"So \boxed{v = c}", "c", question).status == "correct"


def test_a_letter_need_be_none_of_the_listed_ones():
    question = "A patient has (a) bruises, (b) nosebleeds and (c) slow clotting. Which vitamin is lacking?"
    assert grade("Answer: K", "K", question).status == "correct"
    assert am.grade(r"\boxed{v = c}", reference="c", question=question, kind="math").status == "correct"


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("2", "The answer is (2) 20 m.", "The answer is (1) 10 m."),
        ("2", r"\boxed{20 \text{ m}}", r"\boxed{30 \text{ m}}"),
        ("20 m", "The answer is option (2).", "The answer is option (3)."),
    ],
)
def test_a_number_that_may_label_an_option_is_no_proof(reference, right, wrong):
    verdict = grade(right, reference, HEIGHTS)
    assert (verdict.status, verdict.correct) == ("undecided", True)
    assert not grade(wrong, reference, HEIGHTS).correct


def test_an_option_in_other_words_is_a_guess_for_the_nearest_only():
    choices = ["The price rises while demand stays flat", "The price falls while demand stays flat", "Nothing happens"]
    response = "Answer: demand stays flat and the price rises"
    right, other = (am.grade(response, reference=letter, choices=choices) for letter in "AB")
    assert (right.status, right.correct) == ("undecided", True)
    assert other.state == "wrong_mode"


@pytest.mark.parametrize(
    "response",
    [
        "A) oak\nB) elm\nC) ash\nB) elm",
        "A) oak\n\nB",
        "2. elm",
        "I'd say elm.",
        "It is not (A) or (C), so we take (B) as the one that remains here.",
    ],
)
def test_an_option_may_be_chosen_with_no_marker(response):
    assert am.grade(response, reference="B", choices=["oak", "elm", "ash"]).status == "correct"


def test_an_option_may_hold_what_looks_like_a_label():
    question = "Who ran?\nA. Party A: Ann, party B: Bob\nB. H. Ross Perot\nC. F_1 and D_2\nD. Nobody"
    for letter, text in zip("ABC", ["Party A: Ann, party B: Bob", "H. Ross Perot", "F_1 and D_2"], strict=True):
        choices = [*(line[3:] for line in question.split("\n")[1:]), *"wxyz"]
        assert am.grade(f"The answer is ({letter}) {text}", reference=letter, choices=choices).status == "correct"
        assert grade(f"The answer is ({letter})", text, question).status == "correct"


@pytest.mark.parametrize("question", [None, "What is it?\na) a hoax\nb) a trend\nc) a myth"])
def test_an_article_is_no_option_and_no_variable(question):
    assert not grade("The answer is (B) a trend", "a", question).correct
    assert grade("The answer is (A) a hoax", "a", question).correct


@pytest.mark.parametrize(
    "response", ["The answer is (C) I and III only", "C) I and II only", "Answer: (C) Both A and B"]
)
def test_capitals_after_a_label_are_its_text(response):
    assert am.grade(response, reference="C").status == "correct"


def test_an_option_keeps_its_sign_and_its_letter():
    assert am.grade("Answer: - 10 cm", reference="B", choices=["10 cm", "- 10 cm"]).status == "correct"
    response = "The correct answer is **A. v = - ar**. It fits."
    assert am.grade(response, reference="A", choices=["v = - ar", "v = - a r^2", "v = -Aar"]).status == "correct"


def test_letters_that_are_to_be_put_in_order_are_no_set():
    question = "Put the steps in order.\nA. wash\nB. rinse\nC. dry"
    assert grade("Answer: A, B, C", "A, B, C", question).status == "correct"
    assert not grade("Answer: C, B, A", "A, B, C", question).correct
