"""References that answer in a whole sentence."""

import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("question", "reference", "right", "wrong"),
    [
        (
            "Who built the bridge at Arden in 1932?",
            "The bridge at Arden was built in 1932 by Ada Quill, a local engineer.",
            "Ada Quill",
            "Tom Finch",
        ),
        (
            "Which gas do the tanks at Arden hold?",
            "The tanks at Arden are kept filled with liquid argon. They were last inspected in May.",
            "Liquid argon",
            "Arden",
        ),
        (
            "As of the 2020 census, what was the population of Arden, Ohio?",
            "As of the 2020 census, the population of Arden, Ohio was 1,455.",
            "1,455",
            "2,310",
        ),
        (
            "Who played the cook in the film Harbour?",
            "The cook in the film Harbour (1966) was played by Ada Quill.",
            "It was Ada Quill who played the cook.",
            "Tom Finch played the cook in the 1966 film.",
        ),
    ],
)
def test_an_answer_needs_only_what_the_sentence_adds_to_the_question(question, reference, right, wrong):
    assert am.grade(right, reference=reference, question=question).correct
    assert not am.grade(wrong, reference=reference, question=question).correct


def test_a_word_of_a_reference_that_is_all_answer_is_not_enough():
    reference = "Prices rise because wages grow faster than output per worker"
    assert not am.grade("wages", reference=reference, question="What explains the inflation?").correct


def test_the_reason_names_no_word_of_the_question():
    verdict = am.grade("a tall Finch", reference="The bridge was built by Ada Finch.", question="Who built the bridge?")
    assert "bridge" not in verdict.reason


def test_a_word_that_ends_in_or_offers_no_alternative():
    assert am.grade("HARBOR ROAD", reference="Harbor Road").status == "correct"
