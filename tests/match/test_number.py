import pytest

import answermatch as am

EQUAL = [
    ("$5 a year", "$5 annually"),
    ("5% decrease", "-5%"),
    ("1,234,567", "1234567"),
    ("1 234 567", "1234567"),
    ("1{,}234", "1234"),
    (r"12\,345", "12345"),
    ("12,34,567", "1234567"),
    ("1.234.567", "1234567"),
    ("1.234,5", "1234.5"),
    ("+7", "7"),
    ("−7", "-7"),
    ("-0", "0"),
    ("007", "7"),
    ("７２", "72"),
    ("٤٢", "42"),
    ("18.00", "18"),
    (".5", "0.5"),
    ("3/4", "0.75"),
    ("6/8", r"\frac{3}{4}"),
    ("¾", "0.75"),
    ("2½", "2.5"),
    ("2 1/2", "2.5"),
    ("-2 1/2", "-2.5"),
    (r"2\frac{1}{2}", "5/2"),
    ("1.5e3", "1500"),
    (r"1.5 \times 10^{3}", "1500"),
    ("1.5×10³", "1500"),
    ("6.02 x 10^23", "6.02e23"),
    (r"3 \cdot 10^{-2}", "0.03"),
    ("forty-two", "42"),
    ("One hundred and five", "105"),
    ("minus twelve", "-12"),
    ("three quarters", "0.75"),
    ("two and a half", "2.5"),
    ("a dozen", "12"),
    ("3 million", "3000000"),
    ("$2.5 billion", "2,500,000,000"),
    ("$2.5B", "2.5 billion"),
    ("$40k", "40000"),
    ("3万", "30000"),
    ("$18", "18"),
    (r"\$18.00", "18"),
    ("18 dollars", "$18"),
    ("-$5", "-5"),
    ("50 cents", "$0.50"),
    ("35%", "0.35"),
    ("0.35", "35%"),
    ("35", "35%"),
    ("35 percent", r"35\%"),
    ("3:4", "3/4"),
    ("6:8", "3:4"),
    ("3 to 4", "3:4"),
    ("2:4:6", "1:2:3"),
    ("0x1F", "31"),
    ("101_2", "5"),
    ("1011_{2}", "1011_2"),
    ("3rd", "3"),
    ("500 cm", "5 m"),
    (r"5\,\text{km}", "5000 m"),
    ("2 hours", "120 minutes"),
    ("1 hour 30 minutes", "90 minutes"),
    ("5 feet 6 inches", "66 inches"),
    ("1.5 h", "1 hour and 30 minutes"),
    ("36 km/h", "10 m/s"),
    ("100 °C", "212 °F"),
    ("273.15 K", "0 °C"),
    ("1 m^2", "10000 cm²"),
    ("2 square meters", r"2 \text{ m}^2"),
    ("1.2 kJ/mol", "1200 J/mol"),
    (r"9.8\ \mathrm{m\,s^{-2}}", "9.8 m/s^2"),
    ("250 mL", "0.25 L"),
    ("5", "5 m"),
    ("5 apples", "5"),
    ("12 square units", "12"),
    ("3.14", r"\pi"),
    ("0.333", "1/3"),
    ("0.667", "2/3"),
    ("33.3%", "1/3"),
    ("1/3", "0.333"),
    (r"0.\overline{3}", "1/3"),
    ("5-7", "5 to 7"),
    ("1 over 6", "1/6"),
    ("4.00", "4.00 g O"),
    ("601π V/m", "1888.1 volts/meter"),
    ("7970", "7.97$10^3$"),
    ("1.5", "1 hour 30 minutes"),
    ("9" * 300, "9" * 300),
]

UNEQUAL = [
    ("$5 loss", "$5 profit"),
    ("5% decrease", "5% increase"),
    ("5 m east", "5 m west"),
    ("$5 per hour", "$5 per day"),
    ("12% annually", "12% monthly"),
    ("5301", "5300"),
    ("9" * 299 + "8", "9" * 300),
    ("1000000000000000001", "1000000000000000000"),
    ("-7", "7"),
    ("142", "42"),
    ("4.2", "42"),
    ("1,000", "1"),
    ("41.999", "42"),
    ("2.9999999", "3"),
    ("0.334", "1/3"),
    ("0.0000001", "0"),
    ("1e-9", "2e-9"),
    ("2 1/2", "1"),
    ("3 million", "3"),
    ("3 billion", "3 million"),
    ("35%", "35"),
    ("3.5%", "35%"),
    ("5 cm", "5 m"),
    ("5 kg", "5 m"),
    ("5 m^2", "5 m"),
    ("5 mW", "5 MW"),
    ("5 °C", "5 °F"),
    ("€5", "$5"),
    ("1 hour 30 minutes", "130 minutes"),
    ("4:3", "3:4"),
    ("5-7", "6"),
    ("101_2", "101_3"),
    ("5!", "5000"),
]

DOUBTFUL = [
    ("$5 loss", "$5"),
    ("0.33", "1/3"),
    ("3.1", r"\pi"),
    ("5 apples", "5 pears"),
    ("6", "5-7"),
    ("43", "about 40"),
    ("71.3 kJ", "-71.3 kJ"),
]


def grade(answer, reference, **settings):
    return am.grade(f"The answer is {answer}", reference=reference, **settings)


@pytest.mark.parametrize(("answer", "reference"), EQUAL, ids=lambda text: text[:30])
def test_equal_values_match(answer, reference):
    assert grade(answer, reference).status == "correct"
    assert am.grade(answer, reference=reference).status == "correct"
    assert am.grade(rf"\boxed{{{answer}}}", reference=reference).status == "correct"


@pytest.mark.parametrize(("answer", "reference"), UNEQUAL, ids=lambda text: text[:30])
def test_unequal_values_are_wrong(answer, reference):
    assert grade(answer, reference).status == "incorrect"
    assert am.grade(rf"\boxed{{{answer}}}", reference=reference).status == "incorrect"


@pytest.mark.parametrize(("answer", "reference"), DOUBTFUL)
def test_doubtful_values_are_undecided(answer, reference):
    assert grade(answer, reference).status == "undecided"


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("35%", "35", "What percentage of the class passed?"),
        ("3 million", "3", "How many million people live there?"),
        ("$4.2 million", "4.2", "What was the revenue (in millions)?"),
        ("101_2", "101", "Write 5 in base 2."),
    ],
)
def test_the_question_can_fix_the_notation(answer, reference, question):
    assert grade(answer, reference, question=question).status == "correct"
    without = grade(answer, reference)
    assert without.status == "undecided" if answer.startswith("$") else not without.correct


@pytest.mark.parametrize(
    ("answer", "reference", "status"),
    [
        ("100.9", "100", "correct"),
        ("101.1", "100", "incorrect"),
        ("5301", "5300", "correct"),
        ("503 cm", "5 m", "correct"),
        ("-100", "100", "incorrect"),
        ("0", "0", "correct"),
        ("0.001", "0", "incorrect"),
        ("99 to 101", "100", "incorrect"),
        ("1.42", r"\sqrt{2}", "correct"),
        ("(1.001, 2.002)", "(1, 2)", "correct"),
    ],
)
def test_tolerance_is_the_difference_over_the_mean(answer, reference, status):
    assert grade(answer, reference, tolerance=0.01).status == status


@pytest.mark.parametrize(
    ("response", "reference", "status"),
    [
        (r"It is \boxed{5} cm.", "5 m", "incorrect"),
        (r"It is $\boxed{500}$ cm.", "5 m", "correct"),
        (r"About \boxed{3} million.", "3", "incorrect"),
        (r"That is $\boxed{35}\%$.", "0.35", "correct"),
        (r"She has \boxed{5} left.", "5", "correct"),
    ],
)
def test_a_unit_just_outside_the_box_counts(response, reference, status):
    assert am.grade(response, reference=reference).status == status


@pytest.mark.parametrize(("response", "reference"), [(18, 18.0), ("0.5", 0.5), (1e21, "1" + "0" * 21), ("3", [2, 3])])
def test_numbers_need_not_be_text(response, reference):
    assert am.grade(response, reference=reference).status == "correct"


def test_a_number_word_inside_another_word_is_no_number():
    assert am.grade("She had four half-brothers.", reference="4").status == "correct"
    assert am.grade("No one had climbed it before.", reference="1", question="How many had?").status != "correct"


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("The series has 120 episodes. Some were cut, so only 104 episodes aired abroad.", "120"),
        ("If you mean the first series, it has had 120 episodes since its start.", "120"),
    ],
)
def test_a_fact_that_is_stated_in_passing_is_not_surely_missing(response, reference):
    assert am.grade(response, reference=reference, question="How many episodes are there?").status == "undecided"
