import string

import pytest

import answermatch as am

PLANETS = ["Mars", "Venus", "Jupiter", "Saturn"]


@pytest.mark.parametrize(
    "response",
    [
        "B",
        "b",
        "(B)",
        "B.",
        "**B**",
        "B) Venus",
        "Venus",
        "venus.",
        "2",
        "Option 2",
        "The second option",
        r"\boxed{\text{B}}",
        r"$\boxed{\textbf{(B)}\ \text{Venus}}$",
        "Answer: B",
        "ANSWER: (b)",
        "The answer is Venus.",
        "The correct answer is option B.",
        '{"answer": "B"}',
        "<answer>B</answer>",
        "答案是B。",
        "Die Antwort ist B.",
        "A planet this hot needs thick air. The answer is B.",
        "I think it's B, since Mars is cold.",
        "I would go with B rather than A.",
        "A is wrong. C is wrong too. B is correct.",
        "It is not A, so I choose B.",
        "The answer is A. Wait, that's wrong. The answer is B.",
        "The answer is B, not C.",
        "The answer is B. Option A is too cold, and (C) is a gas giant.",
        "The hottest planet is B. Venus. It has a thick atmosphere of carbon dioxide. Mars has a thin one.",
        "The hottest planet is Venus.",
        "Air holds heat. The hottest would be (B). It has far more air than Mars.",
        "It is Venus, not Mars.",
        "A. Mars: too cold.\nB. Venus: the hottest.\nC. Jupiter: cold.\n\nSo the best option is B.",
        "B. Venus\n\nMars (A) is a common wrong guess.",
        "The answer is (B).\n\nQuestion: Which is largest?\nThe answer is (C).",
    ],
)
def test_the_chosen_option_is_read(response):
    verdict = am.grade(response, reference="B", choices=PLANETS)
    assert (verdict.status, verdict.answer) == ("correct", "B")
    assert am.grade(response, reference="A", choices=PLANETS).status == "incorrect"


@pytest.mark.parametrize(
    "response",
    [
        "",
        "B or C",
        "The answer is either B or C.",
        "A, B, C, D",
        "Answer: ABCD",
        "A. Mars\nB. Venus\nC. Jupiter\nD. Saturn",
        "It is not B.",
        "Option B is incorrect.",
        "We can rule out (B).",
        "Is it B?",
        "I cannot choose between these without more information.",
        "Neither A nor B is the correct answer.",
        "None of the options A, C or B is the correct answer.",
        "Bayes' rule gives P(B | A) here.",
        "Mars, Venus, Jupiter, Saturn",
        "The answer is Neptune.",
        "The answer is E.",
        "The closest option is B. Therefore, none of the options is correct.",
        "a) 8 bits, and b) 4 bits",
    ],
)
def test_a_mention_is_no_choice(response):
    assert am.grade(response, reference="B", choices=PLANETS).status == "no_answer"


@pytest.mark.parametrize("reference", ["B", "b", "(B)", "B. Venus", "Venus", 1, "The answer is B."])
def test_the_reference_names_an_option_in_any_way(reference):
    assert am.grade("B", reference=reference, choices=PLANETS).status == "correct"


@pytest.mark.parametrize("reference", ["E", "Pluto", "", 7])
def test_a_reference_outside_the_options_is_an_error(reference):
    assert am.grade("B", reference=reference, choices=PLANETS).status == "error"


@pytest.mark.parametrize(
    ("response", "status"),
    [("A and C", "correct"), ("Answer: C, A", "correct"), ("AC", "correct"), ("A", "incorrect"), ("ABC", "incorrect")],
)
@pytest.mark.parametrize("reference", ["AC", "A, C", ["A", "C"]])
def test_several_right_options_must_all_be_chosen(response, reference, status):
    assert am.grade(response, reference=reference, choices=PLANETS).status == status


def test_there_may_be_26_options_or_more():
    choices = [f"item {name * 3}" for name in string.ascii_lowercase]
    assert am.grade("The answer is (Z).", reference="Z", choices=choices).status == "correct"
    assert am.grade("Answer: I", reference="I", choices=choices).status == "correct"
    assert am.grade("A", reference="A", choices=[*choices, "one more"]).status == "correct"
    assert am.grade("The answer is AA.", reference=26, choices=[*choices, "one more"]).status == "correct"


def test_a_value_names_its_option_in_any_notation():
    assert am.grade(r"\boxed{0.5}", reference="C", choices=["1", "2", r"\frac12", "3"]).status == "correct"
    assert am.grade("The answer is 2", reference="A", choices=["2", "1", "4", "3"]).status == "correct"


def test_options_are_found_in_the_question():
    question = "Which is prime?\nA. 4\nB. 6\nC. 7\nD. 9"
    assert am.grade(r"\boxed{7}", reference="C", question=question).status == "correct"
    assert am.grade(r"\boxed{C}", reference="7", question=question).status == "correct"


@pytest.mark.parametrize(
    "response",
    [
        "It's not A. It's C.",
        "The answer is not A but C.",
        "I think C.",
        "Final answer: A. Wait, no: C.",
        "The answer is A. On reflection lead is denser, so C.",
        "Ruling out A and B leaves C.",
        "The key says it is A, but it should be C.",
        "If it were A, tin would sink. Hence C.",
    ],
)
def test_the_letter_that_a_conclusion_ends_with(response):
    assert am.read(response, choices=["tin", "iron", "lead"]).text == "C"


@pytest.mark.parametrize("letter", ["'B'", "‘B’", '"B"', "`B`", "(B)"])
@pytest.mark.parametrize(
    "frame",
    ["{}", "Option {}", "The answer is {}.", "I pick option {}.", "<answer>{}</answer>", "Answer: {}, 'A' is wrong"],
)
def test_a_letter_in_quotes_is_a_label(frame, letter):
    assert am.grade(frame.format(letter), reference="B", choices=PLANETS).status == "correct"


def test_a_quoted_letter_that_is_an_options_text_names_that_option():
    assert am.read("The answer is 'A'", choices=["'B'", "'A'", "an error"]).text == "B"


@pytest.mark.parametrize(
    "rest", ["or 'B'", 'or "B"', "or B!", "or B?", "or B depending on the year", "or B: Venus", "or B - hard to say"]
)
def test_a_second_letter_is_a_hedge_whatever_stands_around_it(rest):
    verdict = am.grade(f"Answer: A {rest}", reference="A", choices=PLANETS)
    assert (verdict.correct, verdict.state) == (False, "hedged")
