"""A value is read whole where only a piece of it is set as math or in bold, and with all of its unit."""

import pytest

import answermatch as am

WORKED = "We check the 17 cases. Therefore, the result is {} in this case."

UNITS = [
    ("m/s^2", "m/s", r"m/s\(^2\)"),
    ("m/s^2", "m/s", "m/s$^2$"),
    ("m/s^2", "m/s", "m · s^{-2}"),
    ("m/s^2", "m/s", "m / s²"),
    ("m^3", "m", r"m\(^3\)"),
    ("m^3", "m", "cubic meters"),
    ("J/(mol K)", "J/mol", "J mol⁻¹ K⁻¹"),
    ("cm^-2 s^-1", "cm^-2", "cm⁻²s⁻¹"),
    ("N m", "N", "newton meters"),
    ("N m", "N", "N.m"),
    ("lb/in^2", "lb", "lb in^{-2}"),
    ("μF", "F", "μF"),
    ("μF", "F", r"$\mu$F"),
    ("kΩ", "Ω", r"k\(\Omega\)"),
    ("°C", "°F", "℃"),
    ("°", "rad", "degrees"),
]


def status(response, reference):
    return am.grade(response, reference=reference, question="Find it.").status


@pytest.mark.parametrize("figure", ["7.5", "$7.5$", "**7.5**", r"\(\boxed{7.5}\)"])
@pytest.mark.parametrize(("unit", "other", "written"), UNITS)
def test_the_whole_unit_counts(figure, unit, other, written):
    response = WORKED.format(f"{figure} {written}")
    assert status(response, f"7.5 {unit}") == "correct"
    assert status(response, f"7.5 {other}") != "correct"


@pytest.mark.parametrize(
    "unit",
    [r"\text{m}/\text{s}^2", r"\mathrm{m\,s^{-2}}", r"\text{m} \cdot \text{s}^{-2}", r"\frac{\text{m}}{\text{s}^2}"],
)
def test_a_unit_in_the_math_after_a_box(unit):
    response = rf"So it is \(\boxed{{7.5}} \, {unit}\)."
    assert status(response, "750 cm/s^2") == "correct"
    assert status(response, "7.5 m/s") != "correct"


@pytest.mark.parametrize(
    ("written", "reference", "piece"),
    [
        (r"3.2 $\times$ 10$^{-5}$", "3.2e-5", "3.2"),
        (r"\(3.2\) × \(10^{-5}\)", "3.2e-5", "3.2"),
        ("6.02 × 10^+23", "6.02e23", "23"),
        (r"\(-\)40°C", "-40 °C", "40 °C"),
        (r"5\(\sqrt{2}\)", r"5\sqrt{2}", "5"),
        (r"\(5\sqrt{2}\)", r"5\sqrt{2}", "5"),
        (r"12 \(\pi\)", r"12\pi", "12"),
        ("12𝜋", r"12\pi", "12"),
        ("2$^{10}$", "1024", "2"),
        ("5 +/- 0.2 cm", "5 cm", "0.2 cm"),
        (r"x \(\leq\) 3", "x <= 3", "x >= 3"),
        ("3⁄4", "0.75", "4"),
        ("**$4.2** billion", "$4.2 billion", "$4.2 million"),
        ("$4.2 billion[1]", "$4.2 billion", "1"),
        ("(−∞, 1) ∪ (3, ∞)", r"(-\infty, 1) \cup (3, \infty)", r"(3, \infty)"),
        ("(-inf, 1) U (3, inf)", r"(-\infty, 1) \cup (3, \infty)", r"(3, \infty)"),
        (r"\(3:30\) PM", "15:30", "3:30 AM"),
        ("3:30 in the afternoon", "3:30 PM", "3:30 AM"),
    ],
)
def test_a_value_is_not_one_of_its_pieces(written, reference, piece):
    response = WORKED.format(written)
    assert am.grade(response, reference=reference, question="Find it.").correct
    assert not am.grade(response, reference=piece, question="Find it.").correct


def test_the_answer_that_is_shown_closes_its_math():
    assert am.read(r"It falls at 9.8 m/s\(^2\) here.", kind="number").text == r"9.8 m/s\(^2\)"


@pytest.mark.parametrize(("figure", "expected"), [(r"\(\boxed{20}\)", "correct"), ("20", "undecided")])
@pytest.mark.parametrize("period", ["week", "day"])
def test_a_reference_may_leave_its_period_to_the_question(figure, expected, period):
    response, question = f"He drives {figure} miles per {period}.", f"How far does he drive each {period}?"
    verdict = am.grade(response, reference="20 miles", question=question)
    assert (verdict.status, verdict.score > 0.7) == (expected, True)
