"""A response may have the reference's figure or name in another role than the answer's."""

import pytest

import answermatch as am


def grade(question, reference, response):
    return am.grade(response, reference=reference, question=question)


@pytest.mark.parametrize(
    ("question", "reference", "response"),
    [
        ("How old is Anna?", "5", "Anna is 5 years older than Ben."),
        ("How tall is the tower?", "30 m", "The tower is 30 m taller than the church."),
        ("What was the price?", "20", "The price went up by 20."),
        ("What is the number?", "7", "The number is a multiple of 7."),
        ("What is n?", "7", "It must be divisible by 7."),
        ("What is x?", "7", "Answer: the day after 7"),
        ("What is x?", "7", "Answer: a factor of 7"),
        ("How many are left?", "7 apples", "Answer: a fraction of 7 apples"),
        ("What is the pH?", "7", "The pH is far from 7."),
        ("What is the mass?", "2.5 kg", "Final answer: a multiple of 2.5 kg"),
        ("What is the ratio?", r"\frac{Z}{137}", r"<answer>$\frac{Z}{137}$ or more</answer>"),
        ("What is the chance?", r"\frac{1}{6}", r"<answer>$\frac{1}{6}$ is too low</answer>"),
    ],
)
def test_a_difference_a_bound_or_an_operand_is_rejected(question, reference, response):
    assert grade(question, reference, response).score < 0.5


@pytest.mark.parametrize(
    ("question", "reference", "response"),
    [
        ("What is x?", "4", "It ends in 4."),
        ("What is x?", "4", "It differs from 4."),
        ("What is x?", "5", "It is the sequel of 4."),
        ("What is x?", "2n+1", "Answer: the term after $2n+1$"),
        ("What is the line?", "y = 2x + 1", "Answer: a normal to $y = 2x + 1$"),
        ("How long was it open?", "3 years", "It was open for a little over 3 years."),
        ("Who is the auditor?", "Acme", "The auditor of Acme is Deloitte."),
        ("How much did they save?", "$20", "They paid $20 less."),
        ("Who beat Spain in the final?", "Italy", "Spain beat Italy in the final."),
        ("Who taught Aristotle?", "Alexander", "Aristotle taught Alexander."),
    ],
)
def test_a_role_that_the_question_does_not_account_for_leaves_no_proof(question, reference, response):
    assert grade(question, reference, response).status == "undecided"


@pytest.mark.parametrize(
    ("question", "reference", "response"),
    [
        ("How much older is Anna than Ben?", "5", "Anna is 5 years older than Ben."),
        ("By how much did the price change?", "20", "The price went up by 20."),
        ("What is the difference in height?", "30 m", "The tower is 30 m taller than the church."),
        ("How did sales do?", "-4.2%", "Sales fell by 4.2%."),
        ("What does the number end in?", "4", "It ends in 4."),
        ("What is the speed?", "5", "Answer: a speed of 5"),
        ("What is the bill?", "54", "It comes to 54."),
        ("How long is a shift?", "24 hours", "It is a stretch of 24 hours."),
        ("Who beat Spain in the final?", "Italy", "Italy beat Spain in the final."),
        ("Whom did Spain beat in the final?", "Italy", "Spain beat Italy in the final."),
    ],
)
def test_a_role_that_is_asked_for_is_proved(question, reference, response):
    assert grade(question, reference, response).status == "correct"


@pytest.mark.parametrize(
    ("counted", "response", "count"),
    [
        ("π electrons", "Benzene has 6 π electrons.", 6),
        ("pi bonds", "<answer>3 π bonds</answer>", 3),
        ("quarters", "He has three quarters.", 3),
        ("1/4 cup servings", "There are 12 1/4 cup servings.", 12),
        ("three-digit numbers", "There are 900 three-digit numbers.", 900),
        ("5 dollar bills", "She has 7 5 dollar bills.", 7),
        ("3-digit numbers of this sort", "There are 3 such numbers.", 3),
    ],
)
def test_what_a_question_counts_is_no_part_of_the_count(counted, response, count):
    question = f"How many {counted} are there?"
    assert grade(question, str(count), response).score > 0.5 > grade(question, str(count + 1), response).score


@pytest.mark.parametrize(
    ("question", "reference", "answer", "is_accepted"),
    [
        ("What is the mass?", "[3.1, 3.3]", "3.2", True),
        ("What is the charge?", "[-3.3, -3.1]", "q = -3.2", True),
        ("What is the mass?", "[3.1, 3.3]", "3.4", False),
        ("What is the mass?", "[0.5, 3.3]", "3.2", False),
        ("Find the confidence interval.", "[3.1, 3.3]", "3.2", False),
    ],
)
def test_two_close_decimals_in_brackets_may_be_the_range_that_is_accepted(question, reference, answer, is_accepted):
    verdict = grade(question, reference, f"Answer: {answer}")
    assert (verdict.status, verdict.score > 0.5) == (("undecided", True) if is_accepted else ("incorrect", False))


def test_a_debt_may_be_a_negative_balance():
    assert grade("What is his balance?", "-200", "He is $200 in debt.").score > 0.5
