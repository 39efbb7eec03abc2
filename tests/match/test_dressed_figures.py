"""What is said of a figure leaves it as it is."""

import pytest

import answermatch as am
from tests.match.test_layouts import grade


@pytest.mark.parametrize(
    "dress",
    [
        "{} g H2O",
        "{} g C₆H₁₂O₆",
        "{} g of Ca(OH)2",
        r"{}\,\mathrm{{g}}\ \mathrm{{Al_2(SO_4)_3}}",
        "{} g CO2(g)",
        "{} [g]",
        r"\num{{{}}}\,\unit{{g}}",
        "m_0: {} g",
        "ca. {} g",
        "m ≈ {} g ✓",
        "{} g to 2 significant figures",
        "{} g, correct to 1 d.p.",
    ],
)
def test_a_dressed_figure_is_still_compared(dress):
    assert [grade(dress.format(figure), "5.4 g").status for figure in ("5.4", "7.4")] == ["correct", "incorrect"]


@pytest.mark.parametrize("answer", ["5.4 g ± 1%", "5.4 g (±0.1 g)", "5.4 g ± 0.1 g", "a magnitude of 5.4 g"])
def test_a_remark_is_no_rival(answer):
    assert grade(answer, "5.4 g").correct


def test_a_substance_may_stand_inside_a_rate():
    assert grade("0.012 kg H2O/kg dry air", "0.012 kg/kg").correct
    assert grade("3 kg water/s", "3 kg/s").correct


def test_a_share_of_another_substance_is_not_proved():
    assert grade("65.0% Cu", "65% Cu").status == "correct"
    assert not grade("65.0% Zn", "65% Cu").correct


def test_a_count_of_digits_may_be_the_answer():
    question = "How many significant figures has 4.20?"
    assert am.grade("It is 4.20 to 3 significant figures.", reference="3", question=question).status != "incorrect"


def test_a_rounded_constant_leaves_an_exact_reference_open():
    assert [grade(each, r"36\pi").status for each in ("113.04", "114.04")] == ["undecided", "incorrect"]
