"""The order in which bare values stand for several unknowns."""

import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("answer", "question"),
    [
        ("n = 3, m = 2", "Find all pairs (n, m)."),
        ("m = 2, n = 3", r"Let m and n be integers. Find all pairs $\left(n, m\right)$."),
        ("k = 2, n = 3", r"Find all pairs \( (n, k) \)."),
        ("a = 2, b = 3", "Find b and a."),
        ("y = 2, x = 3", "Solve the system, where f(y, x) = 0."),
    ],
)
def test_it_is_the_questions_and_else_the_alphabets(answer, question):
    right, exchanged = (
        am.grade(f"<answer>{answer}</answer>", reference=each, question=question) for each in ("(3, 2)", "(2, 3)")
    )
    assert (right.status, exchanged.correct) == ("correct", False)


def test_several_solutions_follow_it_too():
    answer = "<answer>k = 2, n = 3 or k = 1, n = 5</answer>"
    assert am.grade(answer, reference="(5, 1), (3, 2)", question="Find all pairs (n, k).").status == "correct"


def test_a_tuple_of_names_keeps_its_own_order_where_the_question_sets_none():
    answer = "<answer>(n, m) = (3, 2), (5, 1)</answer>"
    assert am.grade(answer, reference="(5, 1), (3, 2)", question="Find all pairs.").status == "correct"
