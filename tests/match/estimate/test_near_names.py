"""In a sentence, half of a name or of a term is not the name."""

import pytest

import answermatch as am

WHO = "Who designed the harbour bridge?"
SAID = "The harbour bridge was designed by {} in the years after the war."


def accepts(response, reference, question=WHO):
    return am.grade(response, reference=reference, question=question).correct


@pytest.mark.parametrize(
    "mention",
    [
        "Helen Brandt",
        "Oscar Varga",
        "Helen Varga or Oscar Brandt",
        "Helen Brandt and Oscar Varga",
        "Helen Varga's brother",
    ],
)
def test_another_person_is_not_accepted(mention):
    assert not accepts(SAID.format(mention), "Helen Varga")


@pytest.mark.parametrize("mention", ["Helen Varga", "Helen M. Varga", "Helen and Oscar Varga", "the engineer Varga"])
def test_the_same_person_is(mention):
    assert accepts(SAID.format(mention), "Helen Varga")


def test_one_of_two_names_is_not_both():
    assert not accepts(SAID.format("Helen Varga"), "Helen Varga and Oscar Brandt")


def test_a_correction_at_the_end_replaces_the_sentence():
    response = SAID.format("Helen Varga") + " Actually, I was wrong: it is Oscar Brandt."
    assert accepts(response, "Oscar Brandt")
    assert not accepts(response, "Helen Varga")


@pytest.mark.parametrize(
    ("said", "right", "other"),
    [
        ("operant conditioning", "operant conditioning", "classical conditioning"),
        ("a ventricular septal defect", "ventricular septal defect", "atrial septal defect"),
        ("non-durable goods", "nondurable goods", "durable goods"),
        ("a non profit", "non-profit", "profit"),
        ("Hodgkin lymphoma", "Hodgkin lymphoma", "non-Hodgkin lymphoma"),
        ("the alpha-1 receptor", "alpha-1 receptor", "beta-1 receptor"),
        ("H₂SO₄", "H2SO4", "H2SO3"),
        (r"H\(_2\)SO\(_4\)", "H2SO4", "H2SO3"),
        ("sp³", "sp3", "sp2"),
        ("vitamin B₁₂", "vitamin B12", "vitamin B1"),
    ],
)
def test_a_sibling_of_the_term_is_not_accepted(said, right, other):
    response, question = f"After weighing the evidence, I would say it is {said} in this case.", "What is it?"
    assert accepts(response, right, question)
    assert not accepts(response, other, question)


@pytest.mark.parametrize("response", ["**C++**", "The answer is C++.", "It is written in C#."])
def test_a_letter_with_a_sign_is_no_option(response):
    assert not accepts(response, "C", "Which language is it written in?")
