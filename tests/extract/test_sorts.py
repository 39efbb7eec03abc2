"""Which of a sentence's figures answers, where the question does not repeat the others."""

import pytest

import answermatch as am
from answermatch.extract.sorts import of_sort, sorts_in
from answermatch.values.text import Words
from answermatch.values.value import parse


@pytest.mark.parametrize(
    ("question", "fitting", "other"),
    [
        ("What is the pressure?", "3 atm", "20 m"),
        ("What did it cost?", "€40", "12"),
        ("What is the interest rate?", "5%", "$900"),
        ("How much energy is needed?", "84 kJ", "250 g"),
        ("How many hours did it take?", "90 minutes", "4 stops"),
        ("How many stops are there?", "4 stops", "90 minutes"),
        ("In what position did she finish?", "third", "42 km"),
    ],
)
def test_a_question_names_the_sort_of_its_answer(question, fitting, other):
    sorts = sorts_in(Words(question))
    assert "sort_asked" in of_sort(parse(fitting), sorts)
    assert "sort_asked" not in of_sort(parse(other), sorts)


@pytest.mark.parametrize(
    ("question", "response", "answer", "other"),
    [
        ("What was the revenue?", "Revenue for the 52-week period was $400 million.", "$400 million", "52"),
        ("What is the viscosity?", "The viscosity at 350 K is 0.37 cP.", "0.37 cP", "350 K"),
        ("How far does it go?", "On 9 litres the van covers 110 km.", "110 km", "9 litres"),
        ("What voltage is needed?", "It needs 24 V to drive 3 A.", "24 V", "3 A"),
        ("How many shops are there?", "Sales at the 31 shops were $6 million.", "31", "$6 million"),
    ],
)
def test_a_figure_that_only_describes_is_not_picked(question, response, answer, other):
    right, wrong = (am.grade(response, reference=each, question=question) for each in (answer, other))
    assert right.score > 0.5 > wrong.score


@pytest.mark.parametrize(
    ("question", "response", "answer"),
    [
        ("What is the capital?", "The capital of Peru is Lima.", "Lima"),
        ("Who is the auditor?", "The auditor of Acme is Deloitte.", "Deloitte"),
        ("What is the diagnosis?", "Bleeding gums point to scurvy.", "scurvy"),
        ("What kind of rock is it?", "Basalt is igneous.", "igneous"),
        ("Did revenue grow?", "Revenue fell 8% to $4.1 billion.", "No"),
    ],
)
def test_a_plain_statement_may_bring_words_of_its_own(question, response, answer):
    assert am.grade(response, reference=answer, question=question).score > 0.5


def test_the_total_of_which_there_are_none_is_not_the_count():
    assert am.grade("None of the 15 samples failed.", reference="15", question="How many failed?").score < 0.5
