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
        r"\SI{{{}}}{{g}}",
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


@pytest.mark.parametrize("dress", ["half of {}", "the negative of {}", "{} squared", "{} divided by 2", "one minus {}"])
@pytest.mark.parametrize("value", [r"$\frac{m + n}{2}$", r"\(\sqrt{7}\)", "**31**"])
def test_words_change_a_value_across_its_markup(dress, value):
    assert not grade(dress.format(value), value.strip("*")).correct


@pytest.mark.parametrize("answer", ["the integers in $(-1, 3]$", "$(-1, 3]$ except 0"])
def test_a_formula_of_which_more_is_said_is_not_proved(answer):
    assert grade(answer, "(-1, 3]").status == "undecided"


@pytest.mark.parametrize(
    ("reference", "answer"),
    [
        ("4.2 m/s", "4.2 ms^-1"),
        ("4200 s^-1", "4.2 ms^-1"),
        ("4.2 m/s", "420 cms⁻¹"),
        ("420 J/(kg K)", "420 Jkg^-1K^-1"),
        ("0.2 mol/L", "0.2 moldm^-3"),
        ("4.2 g/mL", "4.2 g mL^-1"),
        ("4700 Ω", "4.7 kilo-ohms"),
        ("25 °C", "25 C°"),
        ("2 atm", "152 cm of mercury"),
        ("13.6 eV", "1312 kJ/mol"),
        ("69 in", "5 foot 9"),
        ("30°", "π/6 (30°)"),
        ("3/8", "Fraction(3, 8)"),
        ("12.5%", "↑ 12.5%"),
        ("12.5 (in percent)", "12.5%"),
        ("v: 4.2 m/s", "4.2 m/s"),
        ("+7", "Mn: +7"),
        ("(2, -3)", "x: 2, y: -3"),
        ("2x - y = 6", "P: 4x - 2y = 12"),
        ("March 4, 1921", "March 4 of 1921"),
        ("O(n log n)", "n log n"),
        (r"\binom{2n}{n}", "2n choose n"),
        ("(1,1), (2,3)", "[[1,1],[2,3]]"),
        (r"a \le -1 \text{ or } a \ge 3", "a≥3或a≤-1"),
        (r"n \text{ is a power of } 2", r"1, 2, 4, 8, \ldots"),
        (r"n \text{ is a power of } 2", "all powers of two"),
    ],
)
def test_other_spellings_are_accepted(reference, answer):
    assert grade(answer, reference).correct


def test_electron_configurations_are_compared_by_their_subshells():
    answers = "[Ar] 3d6 4s2", "1s²2s²2p⁶3s²3p⁶4s²3d⁶", "[Ar] 3d5 4s2", "[Kr] 4s2 3d6"
    assert [grade(each, "[Ar] 4s2 3d6").status for each in answers] == ["correct"] * 2 + ["incorrect"] * 2


def test_a_chain_of_measures_is_no_prose():
    assert not am.grade(r"\boxed{3 in \approx 412}", reference="3 in", strict=True).correct


def test_over_may_be_no_fraction_bar():
    assert grade("31 over 3 days", "31").status == "undecided"


def test_a_substance_may_stand_inside_a_rate():
    assert grade("0.012 kg H2O/kg dry air", "0.012 kg/kg").correct
    assert grade("3 kg water/s", "3 kg/s").correct


def test_a_share_of_another_substance_is_not_proved():
    assert grade("65.0% Cu", "65% Cu").status == "correct"
    assert not grade("65.0% Zn", "65% Cu").correct


@pytest.mark.parametrize("frame", ["We get 18 g {}.", "We get 18 g of {}.", "So m = 18 g {}."])
@pytest.mark.parametrize("substance", ["H₂O", "H2O", "N₂", "NaCl", "Ca(OH)₂"])
def test_a_measure_in_prose_keeps_its_substance(frame, substance):
    response, question = frame.format(substance), "What mass forms?"
    assert am.grade(response, reference="18 g", question=question).status == "correct"
    assert am.grade(response, reference=f"18 g {substance}", question=question).status == "correct"
    assert not am.grade(response, reference="18 g CO2", question=question).correct


def test_a_substance_may_follow_a_rate():
    assert grade("-286 kJ/mol H₂O", "-286 kJ/mol").status == "correct"
    assert not grade("5 g/L KCl", "5 g/L NaCl").correct


@pytest.mark.parametrize(("reference", "status"), [("150 basis points", "correct"), ("1.5 basis points", "incorrect")])
def test_percentage_points_in_prose_keep_their_unit(reference, status):
    response, question = "The rate rose by 1.5 percentage points.", "By how much did the rate rise?"
    assert am.grade(response, reference=reference, question=question).status == status


def test_a_chain_may_end_in_thousands():
    assert grade("5000 × 12 = 60k", "60000").correct
    assert not grade("5k × 12 = 60k", "60000").correct


def test_a_speedup_or_a_leverage_is_a_multiple():
    assert (
        am.grade("The leverage is 1.5 times.", reference="1.5x", question="What is the leverage?").status == "correct"
    )
    assert grade("4x", "4", "What is the speedup?").status == "correct"


def test_a_count_of_digits_may_be_the_answer():
    question = "How many significant figures has 4.20?"
    assert am.grade("It is 4.20 to 3 significant figures.", reference="3", question=question).status != "incorrect"


def test_a_rounded_constant_leaves_an_exact_reference_open():
    assert [grade(each, r"36\pi").status for each in ("113.04", "114.04")] == ["undecided", "incorrect"]
