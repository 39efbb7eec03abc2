"""A response with no marker that names several answers, and settles on one."""

import pytest

import answermatch as am

CITIES = ["Perth", "Canberra", "Sydney", "Hobart"]
ROWS = {
    "name": ("Which city is the capital?", ("Canberra", "Sydney", "Perth"), None),
    "term": ("Which organ makes the hormone?", ("the adrenal gland", "the liver", "the left kidney"), None),
    "number": ("How many are there?", ("42", "17", "58"), None),
    "year": ("In what year did it open?", ("1932", "1927", "1958"), None),
    "letter": ("Which city is the capital?", ("B", "C", "A"), CITIES),
    "option": ("Which city is the capital?", ("Canberra", "Sydney", "Perth"), CITIES),
}


def verdicts(frame, row):
    """Against the answer that it settles on, and against one that it only names."""
    question, answers, choices = ROWS[row]
    return [
        am.grade(frame.format(*answers), reference=each, question=question, choices=choices) for each in answers[:2]
    ]


@pytest.mark.parametrize("row", ROWS)
@pytest.mark.parametrize(
    "frame",
    [
        "{1} is a strong candidate, and so is {2}. I'll go with {0}.",
        "Some sources give {1}. After weighing them, I'm going with {0}.",
        "{1} is close. My pick is {0}.",
        "{1} does not quite fit the clues. That makes {0} the right answer.",
        "We can set {1} aside, and {2} too. That leaves {0}.",
        "{1} looks tempting. {0} is the correct answer.",
        "{1} was considered. The correct one is {0}, because it fits.",
        "I first thought {1}. Checking again, it has to be {0}.",
        "{1} has been suggested.\nAns. {0}",
        "{0}\n\nExplanation: {1} is often given too.",
        "❌ {1}\n✅ {0}\n❌ {2}",
        "- {0} ✓\n- {1} ✗\n- {2} ✗",
        "{1}: incorrect\n{0}: correct\n{2}: incorrect",
        "~~{1}~~ {0}",
        "It's {0} rather than {1}.",
        "It isn't {1}; it's {0}.",
        "The answer is:\n\n{0}\n\nHere's how I arrived at this answer:\n\n* I ruled out {1}.\n* I checked {2}.",
    ],
)
def test_only_the_answer_that_it_settles_on_counts(frame, row):
    assert [verdict.correct for verdict in verdicts(frame, row)] == [True, False]


@pytest.mark.parametrize("row", ["name", "number", "year", "option"])
def test_an_answer_alone_on_the_first_line_comes_before_a_later_mention(row):
    own, other = verdicts("**{0}**\n\nMany people expect {1} here.", row)
    assert own.correct
    assert other.status != "correct" and other.score < own.score


@pytest.mark.parametrize(
    "response",
    [
        "It is Canberra. Should I go with Sydney?",
        "It is Canberra. If I had to move, I would choose Sydney.",
        "It is Canberra. I would pick not to live in Sydney.",
        "It is Canberra. That is the right answer.",
        "It is Canberra. I doubt that Sydney is the right answer.",
    ],
)
def test_a_last_sentence_that_chooses_nothing_leaves_the_rest(response):
    assert "Canberra" in am.read(response, kind="text").text


@pytest.mark.parametrize(
    "response",
    ["Statement 1: incorrect\nStatement 2: correct", "Planets:\n✅ Mars\n✅ Venus\n❌ Pluto", "❌ Pluto\n❌ Ceres"],
)
def test_a_list_that_singles_out_no_line_is_read_whole(response):
    assert am.read(response, kind="text").text == response


def test_a_crossed_out_box_is_no_answer_of_a_solution():
    assert am.grade("✅ 6\n❌ \\boxed{5}", reference="5").status == "incorrect"


def test_an_option_that_is_inferred_beside_another_is_a_guess():
    response = "Sydney is the largest. Parliament sits in Canberra."
    own, other = (am.grade(response, reference=each, choices=CITIES) for each in "BC")
    assert (own.status, own.correct, other.status, other.correct) == ("undecided", True, "undecided", False)
    assert (
        own.reason
        == "the response seems to choose B, but names another option too, or comes to it only in a last clause"
    )
    assert am.grade("Parliament sits in Canberra.", reference="B", choices=CITIES).status == "correct"


@pytest.mark.parametrize(
    ("response", "choices"),
    [
        ("In Python 3 the operator shifts bits. So 8 >> 1 gives 4. That is all.", ["3", "4"]),
        (r"Taking the root gives $p = \sqrt{3}mc$.", ["$mc$", r"$\sqrt{3}mc$"]),
        ("The answers are:\n\na) a loss, b) Q=100.", ["a) a gain, b) Q=50", "a) a loss, b) Q=100"]),
    ],
)
def test_an_option_is_not_chosen_by_a_piece_of_another(response, choices):
    assert am.read(response, choices=choices, question="What is 8 >> 1 in Python 3?").text == "B"


def test_the_reason_counts_where_the_reference_has_one():
    reference = "admissible, because she saw the report herself"
    assert am.grade(f"The answer is {reference}.", reference=reference).status == "correct"
    assert am.grade(f"The answer is {reference}.", reference="admissible").status == "correct"


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("Larceny and attempted burglary.", "Larceny"),
        ("It passes through the foramen ovale, rotundum and spinosum.", "the foramen ovale"),
    ],
)
def test_the_first_item_of_a_list_is_no_proof(response, reference):
    question = "He attempted a burglary. What is he guilty of, and what passes through it?"
    assert am.grade(response, reference=reference, question=question).status == "undecided"


def test_two_labels_must_agree_place_by_place():
    assert am.grade("Wrong, Not wrong", reference="wrong, not wrong").status == "correct"
    assert am.grade("Wrong, Not wrong", reference="Not wrong, Not wrong").status == "incorrect"
    assert am.grade("Wrong, Not wrong", reference="Not wrong, Wrong").status == "incorrect"
