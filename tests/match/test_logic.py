"""Formulas of logic are compared by what they say, whichever signs they use."""

import pytest

import answermatch as am


def graded(answer, reference):
    return am.grade(f"<answer>{answer}</answer>", reference=reference)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"A \land \neg B", "A • ~B"),
        ("(A & B) -> C", "(A • B) ⊃ C"),
        ("∃x (S(x) ∧ W(x))", "(∃x)(Sx • Wx)"),
        (r"\forall x \, [A(x) \to L(x, j)]", "(x)(Ax ⊃ Lxj)"),
    ],
)
def test_other_signs_make_the_same_formula(answer, reference):
    assert graded(answer, reference).status == "correct"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [("p → q", "¬p ∨ q"), ("~(A ∨ B)", "~A • ~B"), ("¬∃y (A(y) ∧ P(y))", "(∀x)(Ax ⊃ ~Px)")],
)
def test_an_equivalent_formula_is_accepted_but_not_sure(answer, reference):
    verdict = graded(answer, reference)
    assert (verdict.status, verdict.correct) == ("undecided", True)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("A ∨ ¬B", "A • ~B"),
        ("B ⊃ A", "A ⊃ B"),
        ("∀x∃y L(x,y)", "(∃y)(∀x)Lxy"),
        ("(∃x)(Sx ⊃ Wx)", "(∃x)(Sx • Wx)"),
        ("(∀x)Lax", "(∀x)Lxa"),
    ],
)
def test_a_formula_that_is_true_in_other_cases_is_wrong(answer, reference):
    assert graded(answer, reference).status == "incorrect"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [("B → E", "B ⊃ W"), ("A'B + AB'", "A ⊕ B"), ("(" * 90 + "A ∨ C" + ")" * 90, "~A"), ("∀x" * 30 + "Px", "(∀x)Px")],
)
def test_other_letters_and_what_cannot_be_read_prove_nothing(answer, reference):
    assert graded(answer, reference).status == "undecided"
