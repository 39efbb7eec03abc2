"""Answers whose arrangement counts: a label for each place, a value for each name, a ranking."""

import pytest

import answermatch as am

KNIGHTS = "Ann is a knight, Bob is a knave, and Cy is a knight."

# The reference, the same in another arrangement, and another answer in the same words.
ARRANGED = [
    ("yes, no, yes", "Yes, No, Yes", "yes, yes, no"),
    ("unknown, no, yes", "**Unknown, no, yes**", "yes, no, unknown"),
    ("noun, verb, noun", "Noun, verb, noun", "noun, noun, verb"),
    ("HI > HBr > HCl", "HCl < HBr < HI", "HI < HBr < HCl"),
    (KNIGHTS, "Ann and Cy are knights, and Bob is a knave", "Ann and Bob are knights, and Cy is a knave"),
    (KNIGHTS, "Knaves: Bob\nKnights: Cy, Ann", "Knaves: Bob, Cy\nKnights: Ann"),
    ("(1) Zoey is a knave\n(2) Omar is a knight", "Omar is a knight, Zoey is a knave", "Omar: knave, Zoey: knight"),
    ("House 1: tea, House 2: milk", "House 2: milk, House 1: tea", "House 1: milk, House 2: tea"),
    ("A = 20, B = 30", "B is 30 and A is 20", "A is 30 and B is 20"),
]


@pytest.mark.parametrize(("reference", "right", "wrong"), ARRANGED)
def test_the_arrangement_decides(reference, right, wrong):
    verdicts = [am.grade(f"<answer>{each}</answer>", reference=reference) for each in (right, wrong)]
    assert [verdict.status for verdict in verdicts] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    "response",
    [
        "Ann is a knight and a knave, Bob is a knave, Cy is a knight",
        "Is Ann a knight? Is Cy a knight? Is Bob a knave?",
        "If Ann and Cy are knights then Bob is a knave",
        "Ann and Cy are not knights, Bob is a knave",
        "Ann and Cy are knights",
    ],
)
def test_more_or_less_than_one_value_for_each_name_is_no_proof(response):
    assert am.grade(f"<answer>{response}</answer>", reference=KNIGHTS).status != "correct"


def test_the_reason_names_who_has_the_wrong_value():
    verdict = am.grade("Ann and Bob are knights, and Cy is a knave", reference=KNIGHTS)
    assert verdict.reason == 'the answer gives Bob "knight", not "knave"'


def test_prose_that_exchanges_the_values_is_guessed_wrong():
    wording = "In this cell copper acts as the {}, whereas zinc serves as the {}."
    right, wrong = (
        am.grade(wording.format(*roles), reference="Zinc is the anode and copper is the cathode")
        for roles in (("cathode", "anode"), ("anode", "cathode"))
    )
    assert (right.correct, wrong.correct) == (True, False)


def test_labels_that_stand_together_may_be_a_mere_collection():
    assert am.grade("nickel, dime, dime", reference="dime, dime, nickel").status != "incorrect"


@pytest.mark.parametrize(
    ("question", "reference", "answer", "is_proved"),
    [
        ("Is each reply sarcastic?", "0,1,0", "1,0,0", False),
        ("Give the three counts.", "3, 5, 2", "5, 3, 2", False),
        ("Find the roots.", "3, 5, 2", "5, 3, 2", True),
        ("Give the lengths of the sides.", "2, 3, 4", "4, 2, 3", True),
    ],
)
def test_unsorted_numbers_are_a_sequence_unless_a_set_is_asked_for(question, reference, answer, is_proved):
    verdict = am.grade(f"The answer is {answer}", reference=reference, question=question)
    assert (verdict.status == "correct", verdict.correct) == (is_proved, is_proved)
