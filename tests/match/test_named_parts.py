"""A value that is given to the wrong name is wrong, wherever the name stands."""

import pytest

from tests.match.test_layouts import grade


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("salt: 5 kg, sugar: 3 kg", "3 kg of sugar, 5 kg of salt", "5 kg of sugar, 3 kg of salt"),
        ("Ann: $40, Bob: $60", "$60 for Bob and $40 for Ann", "$40 for Bob and $60 for Ann"),
        ("3 m east, 4 m north", "4 m north, 3 m east", "3 m north, 4 m east"),
        ("W_G = 8.1 J, W_E = 1.8 J", "W_E: 1.8 J; W_G: 8.1 J", "W_E: 8.1 J; W_G: 1.8 J"),
        ("2019: $5.2 million, 2020: $6.1 million", "2020: $6.1M, 2019: $5.2M", "2020: $5.2M, 2019: $6.1M"),
    ],
)
def test_a_name_proves_which_part_is_meant(reference, right, wrong):
    assert [grade(each, reference).status for each in (right, wrong)] == ["correct", "incorrect"]


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("R_A = 40 kN, R_B = 60 kN", "F_B = 60 kN, F_A = 40 kN", "F_B = 40 kN, F_A = 60 kN"),
        ("max = 5, min = 3", "smallest = 3, largest = 5", "smallest = 5, largest = 3"),
        ("NaCl: 12 g, KCl: 8 g", "8 g KCl, 12 g NaCl", "12 g KCl, 8 g NaCl"),
        ("length = 8 m, width = 3 m", "w = 3 m, l = 8 m", "w = 8 m, l = 3 m"),
        ("8, 3", "width = 3, length = 8", "width = 8, length = 3"),
    ],
)
def test_a_hint_of_a_name_decides_only_the_guess(reference, right, wrong):
    verdicts = [grade(each, reference, "Find the length and the width.") for each in (right, wrong)]
    assert [(each.status, each.correct) for each in verdicts] == [("undecided", True), ("undecided", False)]


def test_named_values_need_not_keep_the_order_of_the_question():
    verdict = grade("Cole = $4,900; Day = $5,500", "$5,500, $4,900", "What are their shares, respectively?")
    assert verdict.status == "undecided"


def test_words_may_stand_for_the_sign_of_a_part():
    assert grade("1.2 m/s to the left and 2.8 m/s to the right", "-1.2 m/s, 2.8 m/s").status == "undecided"
    assert not grade("price rises by 5% and quantity falls by 10%", "-5%, 10%").correct


def test_a_part_that_is_asked_for_must_be_given():
    question = "Find the peak current and the average power."
    assert not grade("Peak current = 3.5 A", "Peak current = 3.5 A, average power = 61.25 W", question).correct
