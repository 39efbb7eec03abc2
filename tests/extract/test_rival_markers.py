"""Responses with several things that look like a marked answer."""

import pytest

import answermatch as am

PLANETS = ["Mars", "Jupiter", "Venus", "Earth"]


def choose(response, reference="B"):
    return am.grade(response, reference=reference, choices=PLANETS)


@pytest.mark.parametrize(
    "response",
    [
        "The best answer is B.\n\nExplanation of the other answers:\nA: too small.\nC: too small.",
        "Answer: B\n\nWhy the other answers are wrong:\n- A is too small\n- C is too small",
        "Let's evaluate the answers:\n\nA. Small.\nB. Huge.\nC. Small.\nD. Small.\n\nTherefore, B is correct.",
        "The possible answers are A, B, C and D. Only one is a giant, so B.",
        "Answer: B\n\nNote: if you meant the largest rocky planet, the answer is D.",
        "The answer is B. The next closest answer is D.",
        "B. Jupiter\n\nOne might guess that the answer is D.",
        "Although you suggested that the answer is D, the largest is (B).",
        "A. Mars\n**B. Jupiter**\nC. Venus\nD. Earth",
        "A. Mars\nB. Jupiter (correct)\nC. Venus\nD. Earth",
        "A) False\nB) True\nC) False\nD) False",
        "La respuesta correcta es la opción B. Es el planeta con la mayor masa de todos los que hay.",
        "Đáp án đúng là phương án B.",
    ],
)
def test_the_responses_own_option_is_read(response):
    assert choose(response).status == "correct"


@pytest.mark.parametrize("response", ["The answers are A, B, C and D.", "A. Mars\nB. Jupiter\nC. Venus\nD. Earth"])
def test_a_list_of_all_the_options_chooses_none(response):
    assert choose(response).status == "no_answer"


def test_all_the_options_may_be_the_answer():
    assert choose("The answers are A, B, C and D.", ["A", "B", "C", "D"]).status == "correct"


@pytest.mark.parametrize(
    "response",
    ["Answer: B\n\n(For the largest rocky planet, the answer is D.)", "The answer is (D), but the closest is (B)."],
)
def test_an_option_that_is_left_standing_is_a_doubt(response):
    assert {choose(response, letter).status for letter in "BD"} == {"undecided"}


def test_a_numbered_statement_is_no_opening_letter():
    response = "I. It has rings.\nII. It is a giant.\nThe answer is (B)."
    assert am.grade(response, reference="B", choices=[*PLANETS, *"pqrst"]).status == "correct"


@pytest.mark.parametrize(
    "response",
    [
        "**Short answer:** 12\n\n**Long answer:** There are 3 rows and 4 columns.",
        "Intermediate answer: 3\nIntermediate answer: 4\nSo the final answer is: 12",
        '{"final_answer": 12, "steps": [{"answer": 3}, {"answer": 4}]}',
        "[[ ## reasoning ## ]]\nThere are 3 rows.\n\n[[ ## answer ## ]]\n12\n\n[[ ## completed ## ]]",
        "<CAPTION>3 rows.</CAPTION><CONCLUSION>12</CONCLUSION>",
        '<answer type="number">12</answer> in 3 rows',
        "The answer is 12.\n\nFor example, if she had 2 fewer boxes, the answer would be 3.",
        "Answer: 12\nConfidence in this answer: 3",
    ],
)
def test_the_responses_own_value_is_read(response):
    assert am.grade(response, reference="12").status == "correct"
    assert not am.grade(response, reference="3").correct


@pytest.mark.parametrize(
    "response",
    [
        "So it takes 12 days. The answer is accurate to 3 hours.",
        "So it takes 12 days. The answer is independent of the 3 workers.",
        "Rates:\nA: 1/20\nB: 1/30\n\nTogether they take 12 days.",
        "The answer is in section 3, which gives 12 days.",
    ],
)
def test_a_remark_on_the_answer_does_not_replace_it(response):
    assert am.grade(response, reference="12", question="How many days does it take?").correct


@pytest.mark.parametrize(
    "response",
    [
        "The answer is a bit complicated. Jones won.",
        "Jones won. The answer is based on the official results.",
        "Jones won. The answer is in the second paragraph.",
        "Jones won. I hope this answer is helpful!",
        "Answer: Jones\nEvidence for the answer: paragraph 2",
        "Answer: Jones\nType of answer: person",
        "Answer: Jones\nWhy this is the answer: the best time",
    ],
)
def test_nor_does_it_replace_a_name(response):
    assert am.grade(response, reference="Jones", question="Who won?").correct


def test_a_word_that_may_announce_an_answer_may_also_be_one():
    assert am.grade("The answer is simple.", reference="simple", strict=True).status == "correct"


def test_a_plain_if_may_lead_to_a_correction():
    assert choose("Maybe the answer is A? If we count the moons too, the answer is B.").correct


@pytest.mark.parametrize("first", ["Final Answer: 12", r"So \boxed{12}.", "<answer>12</answer>"])
def test_a_later_label_proves_nothing_unless_it_takes_the_first_back(first):
    assert am.grade(f"{first}\n\nHow many rows?\nAnswer: 3", reference="12").status == "undecided"
    assert am.grade(f"{first}\n\nHow many rows?\nAnswer: 3", reference="3").status == "undecided"
    assert am.grade(f"{first}\n\nWait, I misread.\nAnswer: 3", reference="3").status == "correct"


def test_a_json_answer_has_the_unit_of_its_field():
    assert am.grade('{"answer": 12, "unit": "km/h"}', reference="12 km/h").status == "correct"
    assert am.grade('{"answer": 12, "unit": "mph"}', reference="12 km/h").status == "incorrect"
    assert am.grade('{"unit": "apples", "answer": 12}', reference="12").status == "correct"


def test_a_box_that_is_restated_in_another_unit_is_no_hedge():
    assert am.grade(r"\boxed{20 \text{ m/s}} (or 72 km/h)", reference="20 m/s").status == "correct"
    assert am.grade(r"\boxed{20 \text{ m/s}} (or 30 m/s)", reference="20 m/s").status == "no_answer"


@pytest.mark.parametrize(("one", "other"), [("5", "3"), ("x = 5", "x = 3"), ("Paris", "Lyon")])
def test_another_answer_is_a_second_offer(one, other):
    for reference in (one, other):
        assert am.grade(f"The answer is {one}. Another answer is {other}.", reference=reference).state == "hedged"


def test_a_practice_question_is_not_read():
    response = "The answer is 5.\n\n**Practice question:** What is 4 + 4? The answer is 8."
    assert am.grade(response, reference="5").status == "correct"


@pytest.mark.parametrize(
    ("answer", "rest"),
    [
        ("12", "Don't forget that it has units."),
        ("12", "We can ignore this small term."),
        ("12", "The student said eleven, which is incorrect."),
        ("12", "They wait until it is 5 pm."),
        ("Paris", "Lyon is often named, but that is wrong."),
        ("Up", "Actually, it is a Pixar film."),
        ("No", "No, it is a mammal."),
        ("False", "That is not correct, since whales are mammals."),
        ("incorrect", "Actually, it should be 13."),
    ],
)
def test_the_words_of_a_second_thought_may_be_none(answer, rest):
    verdict = am.grade(f"Answer: {answer}\n{rest}", reference=answer)
    assert (verdict.answer, verdict.correct) == (answer, True)


@pytest.mark.parametrize(
    ("answer", "rest"),
    [
        ("12", "Let me check. Hmm, I think that is wrong."),
        ("12", "Please ignore that answer."),
        ("12", "But wait, it is 13."),
        ("No", "Wait, that is wrong."),
        ("No", "Actually, it is yes."),
    ],
)
def test_a_second_thought_takes_the_answer_back(answer, rest):
    assert not am.grade(f"Answer: {answer}\n{rest}", reference=answer).correct


def test_a_last_answer_that_gives_up_takes_the_place_of_a_value():
    assert am.grade("Answer: 2\nOn checking, the data fail.\nFinal answer: unknown", reference="2").state == "refused"


def test_options_may_be_joined_by_other_words_than_and():
    assert choose("Answer: B as well as C").state == "hedged"
