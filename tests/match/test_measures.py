"""Quantities as science and finance write them."""

import pytest

import answermatch as am

WORDINGS = ["{}", "<answer>{}</answer>", "Putting it together, the quantity comes to {}."]


def statuses(answer, reference, **settings):
    return {am.grade(wording.format(answer), reference=reference, **settings).status for wording in WORDINGS}


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("1.2 × 10^-4 M", "1.2e-4 M"),
        ("3.5 × 10^9 K", "3500000000 K"),
        ("1.2e-4 M", "1.2 x 10-4 M"),
        ("260 TeV", "2.6*1e5 GeV"),
        ("10^-9 s", "1 ns"),
        ("3ħ/2", "1.5 hbar"),
        ("45° (π/4)", "45 degrees"),
        ("8000 Mpc", "8 Gpc"),
        ("6000 K", "6000 Kelvin"),
        ("5 kΩ", "5000 Ω"),
        ("25 ºC", "298.15 K"),
        ("4.3", "pH 4.3"),
        ("λ ≈ 1.2 Å", "0.12 nm"),
        ("0.5 mol L^-1 s^-1", "0.5 M/s"),
        ("12 kJ mol⁻¹", "12000 J/mol"),
        ("12 J/(mol·K)", "12 J mol^-1 K^-1"),
        ("12 kg m/s", "12 N s"),
        ("3 kW h", "3 kWh"),
        ("760 mm Hg", "760 mmHg"),
        ("120 lb-in", "10 ft-lb"),
        ("12,000 lb/in²", "12 ksi"),
        ("3 solar masses", r"3 M_{\odot}"),
        ("3 Msun", "3 M☉"),
        ("2.88e8 m/s", "0.961c"),
        ("25 basis points", "0.25%"),
        ("$(1,200)", "-$1,200"),
    ],
)
def test_one_quantity_in_two_notations_matches(answer, reference):
    assert statuses(answer, reference, tolerance=0.001) == {"correct"}


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("1.2 × 10^-4 M", "120"),
        ("3 Msun", "3 Jupiter masses"),
        ("12 kJ mol⁻¹", "12 J/mol"),
        ("2.5e8 m/s", "0.96c"),
        ("25 basis points", "25%"),
        ("5 lb", "5 kg"),
        ("5 MeV/cm^2", "5 MeV/cm"),
    ],
)
def test_two_quantities_do_not_match(answer, reference):
    assert statuses(answer, reference) == {"incorrect"}


@pytest.mark.parametrize(
    ("answer", "reference", "accepted"),
    [
        ("938 MeV/c^2", "0.938 GeV", True),
        ("2.5 ± 0.1 eV", "2.5 eV", True),
        ("5 m (700 cm)", "5 m", False),
        ("It vanishes", "0", False),
    ],
)
def test_a_convention_leaves_a_doubt(answer, reference, accepted):
    verdict = am.grade(f"<answer>{answer}</answer>", reference=reference)
    assert (verdict.status, verdict.correct) == ("undecided", accepted)


def test_brackets_in_accounts_are_a_loss_or_an_outflow():
    assert statuses("$(1,200)", "-$1,200") == {"correct"}
    assert statuses("$(1,200)", "$1,200") == {"undecided"}


def test_x_means_times_only_where_a_ratio_is_asked_for():
    assert statuses("1.5x", "1.5", question="What is the quick ratio?") == {"correct"}
    assert statuses("1.5x", "1.5", question="What is the ratio, in terms of x?") == {"incorrect"}
    assert statuses("1.5x", "1.5", question="What is the slope?") == {"incorrect"}


def test_the_first_value_after_about_is_the_answer():
    assert am.grade("<answer>about 2.2 (z > 2)</answer>", reference="2.2").status == "correct"


def test_named_values_are_read_together():
    response = "<answer>P(+) = 9/14, P(-) = 5/14, expectation = ħ/7</answer>"
    assert am.grade(response, reference=r"0.643, 0.357 and \hbar/7").correct
    assert am.grade("4.94; 0.26", reference="pH = 4.94; pH = 0.26").status == "correct"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("292 K", r"292$\mathrm{~K}$"),
        ("1.01e-5 m", r"1.01 10^{-5} \mathrm{~m}"),
        ("2.2e16 kg", "2.2x1016 kg"),
        ("-88 J", r"$-88$$\mathrm{J}$"),
        ("2.72 L", "$2.72$ $L$"),
        ("2.9e-23 s", r"2.9$10^{-23} \mathrm{~s}$"),
    ],
)
def test_a_quantity_split_over_math_spans_is_one(answer, reference):
    assert statuses(answer, reference) == {"correct"}


@pytest.mark.parametrize(
    ("answer", "reference"),
    [("293 K", "293K"), ("0.1 mol/L", "0.1M"), ("28.7 kJ/mol", "6.86 kcal"), ("37 °C", "37 K"), ("7540", "7540J")],
)
def test_a_unit_with_a_second_reading_is_a_likely_match(answer, reference):
    verdict = am.grade(f"<answer>{answer}</answer>", reference=reference, question="What is the change?")
    assert (verdict.status, verdict.correct) == ("undecided", True)


@pytest.mark.parametrize(
    ("answer", "reference", "status", "is_accepted"),
    [
        ("2 beats per second", "120 beats per minute", "correct", True),
        ("120 beats per second", "120 beats per minute", "incorrect", False),
        ("3e9 cells/L", "3e6 cells/mL", "correct", True),
        ("3e6 cells/L", "3e6 cells/mL", "incorrect", False),
        ("500 people per square mile", "500 people per km^2", "incorrect", False),
        ("10 disintegrations per second", "600 decays/min", "undecided", True),
        ("2.5e25 m^-3", "2.5e19 molecules/cm^3", "undecided", True),
        ("0.3 Osm/kg", "300 mOsm/kg", "correct", True),
        ("12 mEq/L", "12 mg/dL", "incorrect", False),
        ("24 mmol/L", "24 mEq/L", "undecided", True),
        ("12 TFLOPS", "12 GFLOPS", "incorrect", False),
        ("12 dBm", "12 dB", "undecided", False),
        (r"\frac{h}{mc} = 2.43 \, \text{m}", r"\frac{h}{mc} = 2.43 \, \text{cm}", "undecided", False),
        (r"\frac{BIL}{2}", r"\frac{1}{2} ILB", "correct", True),
        (r"\frac{1}{2} ILB", r"\frac{1}{2}", "undecided", False),
    ],
)
def test_rates_of_things_convert_and_letters_are_not_dropped(answer, reference, status, is_accepted):
    verdict = am.grade(f"<answer>{answer}</answer>", reference=reference)
    assert (verdict.status, verdict.correct) == (status, is_accepted)


@pytest.mark.parametrize(
    ("response", "reference", "is_accepted"),
    [
        ("Answer: $100 a month", "$1,200 a year", True),
        ("Answer: $10 per day", "$70 per week", True),
        ("Answer: $20 per day", "$70 per week", False),
        ("Answer: $70 per day", "$10 per week", False),
        ("It costs $1,200 per year, or $100 per month.", "1200", True),
        ("It costs $1,200 per year, or $100 per month.", "100", True),
    ],
)
def test_money_for_another_period_is_converted_as_a_guess(response, reference, is_accepted):
    verdict = am.grade(response, reference=reference)
    assert (verdict.status, verdict.correct) == ("undecided", is_accepted)
    assert not am.grade(response, reference=reference, strict=True).correct


def test_two_rates_that_differ_stay_a_hedge():
    assert am.grade("It costs $1,200 per year, or $150 per month.", reference="1200").state == "hedged"


def test_digits_with_their_base_are_not_surely_wrong_without_a_question():
    verdict = am.grade("The answer is $10101100_2$.", reference="10101100")
    assert (verdict.status, verdict.correct) == ("undecided", False)
    assert am.grade("The answer is $10101101_2$.", reference="10101100").status == "incorrect"


@pytest.mark.parametrize(
    ("response", "reference", "question", "status", "is_accepted"),
    [
        ("Quick ratio = (5,000 - 1,200) / 3,958 ≈ 0.96x", "0.96", "What is the quick ratio?", "correct", True),
        ("Coverage = EBIT / Interest = $420m / $100m = 4.2x.", "4.2", "What is the coverage?", "correct", True),
        ("Quick ratio = 3800 / 3000 = 1.27x", "0.96", "What is the quick ratio?", "incorrect", False),
        ("P/E = 31 / 2 = 15.5x", "15.5", "What is the P/E?", "undecided", True),
        ("y = 3x/2 = 1.5x", "1.5", "What is the slope?", "incorrect", False),
    ],
)
def test_a_quotient_of_figures_may_end_in_a_multiple(response, reference, question, status, is_accepted):
    verdict = am.grade(response, reference=reference, question=question)
    assert (verdict.status, verdict.score >= 0.5) == (status, is_accepted)
