"""Words beside a figure that make another value of it."""

import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("said", "value", "figure"),
    [
        ("negative 7", "-7", "7"),
        ("minus 7", "-7", "7"),
        ("negative 7 degrees", "-7", "7"),
        ("7 below zero", "-7", "7"),
        ("7 degrees below zero", "-7", "7"),
        ("7 squared", "49", "7"),
        ("the cube of 7", "343", "7"),
        ("the square root of 7", r"\sqrt{7}", "7"),
        ("the reciprocal of 7", "1/7", "7"),
        ("7 and a half", "7.5", "7"),
        ("7 and a half hours", "450 minutes", "7 hours"),
        ("7 divided by 4", "1.75", "7"),
        ("2 to the power of 7", "128", "7"),
        ("n minus 7", "n-7", "7"),
        ("n choose 2", "n(n-1)/2", "2"),
    ],
)
@pytest.mark.parametrize("frame", ["The answer is {}.", "So the result must be {}.", "{}"])
def test_arithmetic_in_words_is_part_of_the_value(frame, said, value, figure):
    assert am.grade(frame.format(said), reference=value).status == "correct"
    assert am.grade(frame.format(said), reference=figure).status == "incorrect"


def test_a_reference_may_have_its_sign_in_words():
    assert am.grade(r"\boxed{-7}", reference="negative 7").status == "correct"
    assert am.grade(r"\boxed{7}", reference="negative 7").status == "incorrect"


def test_arithmetic_in_words_is_not_worked_out():
    assert am.Grader(strict=True).grade("The answer is 3 plus 4.", reference="7").score == 0


@pytest.mark.parametrize(
    "said",
    [
        *("7 factorial", "7 fifths", "7 or more", "7 at most", "7 grand", "7 in 9", "7 less than x", "7 BC"),
        *("over 7", "up to 7", "almost 7", "half of 7", "a multiple of 7", "divisible by 7", "far from 7"),
    ],
)
def test_words_that_may_change_a_value_leave_no_proof(said):
    response = f"The answer is {said}."
    assert am.grade(response, reference="7").status == "undecided"
    assert am.Grader(strict=True).grade(response, reference="7").score == 0


@pytest.mark.parametrize(
    "response",
    [
        "The answer is a total of 7.",
        "The answer is equal to 7.",
        "The answer is a speed of 7 m/s.",
        "He runs 7 times a week.",
        "The load is spread over 7 days.",
    ],
)
def test_other_words_change_nothing(response):
    assert am.grade(response, reference="7", question="What is the speed?").status == "correct"


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("I don't think the answer is 7.", "7"),
        ("I doubt that the answer is 7.", "7"),
        ("It is false that the answer is 7.", "7"),
        ("The incorrect answer is 7.", "7"),
        ("I do not believe the correct answer is B.", "B"),
        ("She does not own 7 cats.", "7"),
        ("7 is too large.", "7"),
        ("We can rule out 7.", "7"),
        ("Suppose it is 7.", "7"),
        ("It did not open in 1987.", "1987"),
        ("Not B.", "B"),
        ("The answer is not B.", "B"),
        ("The answer can't be B.", "B"),
        ("Everything except B.", "B"),
        ("It is anything but B.", "B"),
        ("All but B.", "B"),
        ("The options that remain open are A; B.", "B"),
        ("The answer is unlikely to be B.", "B"),
        ("Let me consider option B.", "B"),
        ("It melts at 40 °C.", "C"),
        (r"\boxed{\text{multiples of } 7}", "7"),
        (r"\boxed{\text{divisible by } 7}", "7"),
        ("Answer: All multiples of 7", "7"),
        ("Over 7", "7"),
        ("Is it Oslo?", "Oslo"),
        ("C#", "C"),
    ],
)
def test_what_a_response_does_not_assert_is_not_surely_correct(response, reference):
    assert am.grade(response, reference=reference).status != "correct"


@pytest.mark.parametrize(
    ("response", "question", "reference"),
    [
        ("He did not sell 7 of the pears.", "How many pears did he not sell?", "7"),
        ("The wrong number is 7.", "Find the wrong number in the series.", "7"),
        ("It did not open until 1987.", "When did it open?", "1987"),
        ("The least rate that does not alias is 70 Hz.", "What is the least rate?", "70"),
        ("She does not have many, only 7.", "How many cats has she?", "7"),
    ],
)
def test_a_negation_that_leaves_the_value_standing(response, question, reference):
    assert am.grade(response, reference=reference, question=question).status == "correct"


def test_a_negation_may_be_that_of_a_question_which_is_not_given():
    assert am.grade("He did not sell 7 of the pears.", reference="7").status == "undecided"


@pytest.mark.parametrize(
    ("question", "denial", "negative"),
    [
        ("Wie viel Grad sind es?", "Die Antwort ist nicht 7.", "Die Antwort ist minus 7."),
        ("¿Cuántos grados hace?", "La respuesta no es 7.", "La respuesta es menos 7."),
        ("Quelle est la température ?", "La réponse n'est pas 7.", "La réponse est moins 7."),
        ("Сколько градусов на улице?", "Ответ: не 7.", "Ответ: минус 7."),
        ("气温是多少度？", "答案不是7。", "答案是负7。"),
        ("気温は何度ですか？", "答えは7ではない。", "答えはマイナス7です。"),
    ],
)
def test_denials_and_signs_in_other_languages(question, denial, negative):
    assert am.grade(denial, reference="7", question=question).status != "correct"
    assert am.grade(negative, reference="7", question=question).status == "incorrect"
    assert am.grade(negative, reference="-7", question=question).status == "correct"


@pytest.mark.parametrize(
    ("response", "question", "reference"),
    [
        ("La respuesta es que hay al menos 7.", "¿Cuántos hay en la caja?", "7"),
        ("答案是五分之二。", "概率是多少？", "2/5"),
        ("答案是5分之2。", "概率是多少？", "0.4"),
        (r"So it is $\boxed{7} \times 10^{3}$.", "", "7000"),
        (r"So it is $\boxed{7} \times 10^{3}$.", "Give it in units of 10^3.", "7"),
        ("The area is 7 meters squared.", "", "7 m^2"),
        ("The answer is 7 plus or minus 0.1 cm.", "", "7 cm"),
    ],
)
def test_phrases_that_are_read_whole(response, question, reference):
    assert am.grade(response, reference=reference, question=question).correct


@pytest.mark.parametrize(
    "response",
    [
        "The answer is 7.\n\nIf she ate one more, the answer would be 6.",
        r"\boxed{7}. A common mistake is to get \boxed{6}.",
    ],
)
def test_a_supposed_answer_does_not_disprove_the_one_before_it(response):
    assert am.grade(response, reference="7").status == "undecided"
    assert am.grade(response, reference="8").status == "incorrect"
    assert am.Grader(strict=True).grade(response, reference="7").score == 0


def test_a_power_of_ten_after_a_box_earns_one_value():
    scores = [am.Grader(strict=True).grade(r"$\boxed{7} \times 10^2$", reference=each).score for each in ("7", "700")]
    assert scores == [0, 1]


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("5 g of oxygen", "5 g of hydrogen"),
        ("30° north of east", "30° east of north"),
        ("20% by mass", "20% by volume"),
        ("10 km inland", "10 km offshore"),
        ("Yes, if it rains; otherwise no", "yes"),
        ("4-2", "3–1"),
    ],
)
def test_what_is_left_over_on_both_sides_keeps_a_match_from_being_sure(answer, reference):
    assert am.grade(answer, reference=reference).status == "undecided"


@pytest.mark.parametrize(
    ("answer", "reference"),
    [("10 kN (tension)", "10 kN (compression)"), ("3 years older", "3 years younger")],
)
def test_opposite_words_after_equal_figures_are_wrong(answer, reference):
    assert am.grade(answer, reference=reference).status == "incorrect"


@pytest.mark.parametrize(("answer", "reference"), [("5 m/s to the left", "-5 m/s"), ("33.9° S", "-33.9")])
def test_a_direction_may_stand_for_the_sign(answer, reference):
    assert am.grade(f"<answer>{answer}</answer>", reference=reference).status == "undecided"


def test_the_answer_to_something_is_no_marker():
    assert am.read("The answer is 18 because the answer to part 1 is 9", kind="number").text == "18"


def test_sums_for_different_periods_are_not_proved_to_differ():
    assert am.grade("$15,000 per year", reference="$1,250 per month").status == "undecided"
    assert am.grade("$1,300 per month", reference="$1,250 per month").status == "incorrect"
