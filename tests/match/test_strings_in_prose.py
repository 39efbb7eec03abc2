"""A grid, a move list or a worked-out string may stand anywhere among words."""

import pytest

import answermatch as am

FRAMES = [
    "After a few steps I arrive at {} and that fits every rule.",
    "<answer>The result is {}</answer>",
    "{} is what comes out when the rules are applied in turn.",
    "I went through it with care.\n\n{}\n\nEach step follows the rules.",
    "We go on step by step, as the task says, and putting all of it together we obtain {}.",
]
STRINGS = [
    ("1 2 3 4\n5 6 7 8\n0 0 1 1", "1 2 3 4\n5 6 8 7\n0 0 1 1"),
    ("0 1 0 1 1 0", "0 0 1 1 1 0"),
    ("B → A → A → C", "A → B → A → A → C"),
    ("#P #Q Q# P#", "#P Q# #Q P#"),
]


def is_accepted(response, reference, question=None):
    return am.grade(response, reference=reference, question=question).score >= 0.5


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(("right", "near"), STRINGS)
def test_a_near_miss_among_words_is_rejected_and_the_string_itself_accepted(frame, right, near):
    assert not is_accepted(frame.format(near), right)
    assert is_accepted(frame.format(right), right)


@pytest.mark.parametrize("frame", FRAMES)
def test_a_slip_in_a_worked_out_word_is_no_misspelling(frame):
    assert not is_accepted(frame.format("nretnl"), "nretnal", "Spell this word backward: lantern")


def test_a_string_among_words_is_no_proof_and_a_later_one_counts_against_it():
    assert am.grade(FRAMES[0].format("3 1 2 2"), reference="3 1 2 2").status == "undecided"
    assert not is_accepted("First we have 3 1 2 2 and the swap turns that into 1 3 2 2 at last.", "3 1 2 2")


@pytest.mark.parametrize("response", ["It is surely not 3 1 2 2 here.", "We get 1 3 2 2 or 3 1 2 2 from this."])
def test_a_denied_or_hedged_string_is_rejected(response):
    assert not is_accepted(response, "3 1 2 2")


def test_a_value_among_words_keeps_its_label():
    assert not is_accepted("We find x=5 from the first. Then y=3 follows.", "x=3, y=5")
    assert is_accepted("We find x=3 from the first. Then y=5 follows.", "x=3, y=5")


@pytest.mark.parametrize(
    ("working", "last", "other"),
    [
        ("June 1 is a Sunday, so June 5 falls on a Thursday.", "Thursday", "Sunday"),
        ("The word lantern has seven letters, which we reverse.", "nretnal", "lantern"),
        ("There are 9 ones among the 25 bits of 19 bytes.", "9", "19"),
        ("The claim would be true if the board emptied, and it does not.", "False", "True"),
    ],
)
def test_a_last_paragraph_of_one_word_or_figure_is_the_answer(working, last, other):
    response = f"{working}\n\n{last}"
    assert am.grade(response, reference=last).status == "correct"
    assert not is_accepted(response, other)


@pytest.mark.parametrize("cut", ["In", "However", "QED", "3"])
def test_what_opens_a_cut_paragraph_is_no_answer(cut):
    response = f"Two reasons tell for Canberra.\n\n1. It has the parliament.\n\n2. It was built for that.\n\n{cut}"
    assert am.read(response, kind="text").text != cut


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("Sodium sulfate (Na₂SO₄) forms when H2SO4 meets NaOH in water.", "Na2SO4"),
        ("Oxygen (O₂) is the limiting reagent.", "O2"),
        ("They founded C & A together, and it has over 2,000 stores today.", "C & A"),
    ],
)
def test_a_name_in_symbols_is_not_outweighed_by_other_strings(response, reference):
    assert is_accepted(response, reference, "Which one is it?")
