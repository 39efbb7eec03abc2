import pytest

import answermatch as am


def accepted(answer, reference):
    question = "The survey began in 1820 and took nine years. Which one does its report name first?"
    return am.grade(f"<answer>{answer}</answer>", reference=reference, question=question).correct


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("Lyon, France", "Lyon"),
        ("Springfield, Illinois", "Springfield"),
        ("Ipswich, Suffolk, England", "Ipswich"),
        ("Austin, Texas, USA", "Austin, Texas"),
        ("Lisbon", "Lisbon, Portugal"),
        ("Heat (1995)", "Heat"),
        ("Myanmar (formerly Burma)", "Myanmar"),
        ("Glycine (Gly, G)", "Glycine"),
        ("Samuel Clemens (Mark Twain)", "Mark Twain"),
    ],
)
def test_a_gloss_takes_nothing_away(answer, reference):
    assert accepted(answer, reference)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("Lyon, Paris, Nice", "Lyon"),
        ("France, Spain, Italy", "France"),
        ("Texas, Ohio", "Texas"),
        ("Portugal", "Lisbon, Portugal"),
        ("Anaphase (right after metaphase)", "metaphase"),
    ],
)
def test_a_list_or_a_doubt_is_no_gloss(answer, reference):
    assert not accepted(answer, reference)


def test_a_remark_that_offers_another_answer_stays_in_view():
    assert "only as a guess" in am.grade("Metaphase (or anaphase)", reference="metaphase").reason
