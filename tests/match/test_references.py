import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("reference", "kind"),
    [
        ("42", "number"),
        ("$1,200.50", "number"),
        ("5 km", "number"),
        (r"\sqrt{2}", "math"),
        ("x + 1", "math"),
        ("(1, 2)", "math"),
        ("2021-03-05", "date"),
        ("Paris", "text"),
        ("12 Angry Men", "text"),
        ("Apollo 11", "text"),
        ("yes", "text"),
        ("B", "choice"),
    ],
)
def test_the_kind_is_detected(reference, kind):
    verdict = am.grade(reference, reference=reference)
    assert (verdict.kind, verdict.status) == (kind, "correct")


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        ("She buys 3 * 4 = <<3*4=12>>12 eggs.\n#### 12", "12", "4"),
        (r"We have $2x = 6$, so $x = \boxed{3}$.", "3", "6"),
        ("Adding the two gives 7. The answer is 7.", "7", "2"),
        (
            "One mole of acid reacts with each mole of the base, and we are told that two moles of the base react."
            "\n\nTherefore, the amount of acid that is needed is 2 moles.",
            "2",
            "1",
        ),
        (
            "The well is a cylinder, so its volume is the area of its base times its depth.\n"
            "V = π * 4 * 5\nSo the volume of the earth dug out is (40/2)π cubic meters.",
            r"20\pi",
            r"21\pi",
        ),
        (r"Only the first term is whole. \boxed{The final answer is 1.}", "1", "2"),
        ("\x0crac{1}{2}", "0.5", "2"),
        ("60^\textcirc", "60", "30"),
        (r"(1) $x = \boxed{2}$. (2) The area is $\boxed{9}$.", "2, 9", "2, 8"),
    ],
)
def test_a_worked_solution_gives_its_final_answer(reference, right, wrong):
    assert am.grade(rf"\boxed{{{right}}}", reference=reference).status == "correct"
    assert am.grade(rf"\boxed{{{wrong}}}", reference=reference).status == "incorrect"


@pytest.mark.parametrize("reference", ["", "  ", None, [], [""], float("nan"), r"\boxed{}", "$$", r"\frac{1}{"])
@pytest.mark.parametrize("response", ["", "nan", r"\boxed{}", r"\frac{1}{"])
def test_an_unusable_reference_is_an_error(reference, response):
    verdict = am.grade(response, reference=reference)
    assert (verdict.status, verdict.score, verdict.correct) == ("error", None, False)


def test_a_list_accepts_any_of_its_members():
    assert am.grade("NYC", reference=["New York City", "NYC"]).status == "correct"
    assert am.grade(r"\boxed{0.5}", reference=["2", r"\frac12"]).status == "correct"
    assert am.grade(r"\boxed{3}", reference=["2", r"\frac12"]).status == "incorrect"


@pytest.mark.parametrize(("reference", "kind"), [("Paris", "number"), ("Paris", "date")])
def test_a_reference_of_another_kind_is_an_error(reference, kind):
    assert am.grade(reference, reference=reference, kind=kind).status == "error"


@pytest.mark.parametrize(
    ("response", "status"),
    [("Paris", "correct"), ("<answer>Paris</answer>", "correct"), ("paris", "incorrect"), ("Paris.", "incorrect")],
)
def test_exact_does_not_normalise(response, status):
    assert am.grade(response, reference="Paris", kind="exact").status == status
