import pytest

from answermatch.multiple_choice.convert.rules import broken_rule
from answermatch.multiple_choice.questions import Question


@pytest.mark.parametrize(
    ("text", "answer", "rule"),
    [
        ("Which of the following is a noble gas?", "Neon", "points_at_options"),
        ("A solid melts. Whichof the\nfollowing happens?", "It absorbs heat", "points_at_options"),
        ("Of the following, the fastest is", "the cheetah", "points_at_options"),
        ("Which of these birds can swim?", "Penguin", "points_at_options"),
        ("Of the following noble gases, which is lightest?", "Helium", "points_at_options"),
        ("He is guilty of which, if any, of the following crimes?", "Theft", "points_at_options"),
        ("Which if the following floats?", "Cork", "points_at_options"),
        ("Which of the given formulas fits best?", "P and Q", "points_at_options"),
        ("Which equation can be used to find the cost?", "3c = 12", "picks_a_claim"),
        ("The level of which hormone is not raised by stress?", "Insulin", "asks_for_exception"),
        ("A pond has ducks, frogs and carp. Which of these can fly?", "The ducks", None),
        ("A coin is tossed. What is the chance that it does NOT land on heads?", "1/2", None),
        ("Of 8 lamps, 2 work. What fraction does not work?", "3/4", None),
        ("Select all that apply to lipids.", "Hydrophobic", "points_at_options"),
        ("What do plants need?", "All of the above.", "answer_names_options"),
        ("What is 2 + 2?", "None of these", "answer_names_options"),
        ("What do plants need?", "Both A and C", "answer_names_options"),
        ("What do plants need?", "A and C", "answer_names_options"),
        ("What is true of comets?", "They orbit the Sun", "picks_a_claim"),
        ("Which statement about tides holds?", "The Moon causes them", "picks_a_claim"),
        ("Which is the heaviest?", "A litre of mercury", "picks_a_claim"),
        ("Vaccines exist for these diseases except:", "the cold", "asks_for_exception"),
        ("Which city is not in Spain?", "Porto", "asks_for_exception"),
        ("An example of a reptile is the", "gecko", "one_of_many"),
        ("What is one cause of inflation?", "Money printing", "one_of_many"),
        ("Everyone does it, so it must be fine.", "Appeal to popularity", "asks_nothing"),
        ("Sound waves carry", "energy", "asks_nothing"),
        ("Is 2 prime? Is 9 prime?", "True, False", "answer_is_code"),
        ("I. 2 is even. II. 3 is even. What holds?", "I only", "answer_is_code"),
        ("Bees make _____ and silkworms make _____.", "honey, silk", "several_blanks"),
        ("How old is the captain?", "It cannot be determined", "answer_declines"),
        ("Find the rank of the following matrix: [[1, 0], [0, 0]]", "1", None),
        ("Round each of the following: 1.4, 2.6", "1, 3", None),
        ("A mother has blood group A and a father B. What antigens can a child have?", "A and B", None),
        ("Which cranial nerve serves the retina?", "II", None),
        ("Which is larger, 0.9 or 0.11?", "0.9", None),
        ("The shop does NOT open on Sundays. How many days a week is it open?", "6", None),
        ("A rod lies in water, which has a density of 1. Find its mass.", "2 kg", None),
        ("What do we call a number that is not rational?", "irrational", None),
        ("Bees store honey in the ___________ of the hive.", "comb", None),
        ("Name the largest planet.", "Jupiter", None),
        ("日本の首都はどこですか", "東京", None),
    ],
)
def test_rules(text, answer, rule):
    question = Question(id="1", text=text, choices=(answer, "None of the above"), gold=(0,), references=(answer,))
    assert broken_rule(question) == rule
