import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("answer", "reference", "status"),
    [
        ("March 5, 2021", "2021-03-05", "correct"),
        ("5th of March 2021", "03/05/2021", "correct"),
        ("Friday, 5 Mar. 2021", "March 5, 2021", "correct"),
        ("25.12.2020", "12/25/2020", "correct"),
        ("2021年3月5日", "2021-03-05", "correct"),
        ("3/5/2021", "03/05/2021", "correct"),
        ("March 5, 2021", "March 2021", "correct"),
        ("March 5, 2021", "2021", "correct"),
        ("3:30 pm", "15:30", "correct"),
        ("noon", "12:00 p.m.", "correct"),
        ("2021-03-05T12:00:00+02:00", "2021-03-05 10:00 UTC", "correct"),
        ("March 6, 2021", "2021-03-05", "incorrect"),
        ("05/03/2021", "03/05/2021", "incorrect"),
        ("March 5, 2012", "2021-03-05", "incorrect"),
        ("3:30 am", "15:30", "incorrect"),
        ("12:00 am", "noon", "incorrect"),
        ("March 2021", "March 5, 2021", "undecided"),
        ("05/03/2021", "March 5, 2021", "undecided"),
        ("March 5, 2021 or March 6, 2021", "2021-03-05", "no_answer"),
    ],
)
def test_dates_and_times(answer, reference, status):
    assert am.grade(f"So the answer is {answer}.", reference=reference).status == status


def test_the_question_can_put_the_day_first():
    verdict = am.grade("05/03/2021", reference="March 5, 2021", question="Give the date as DD/MM/YYYY.")
    assert verdict.status == "correct"


def test_the_concluding_date_is_read():
    response = "Today is 03/04/2021. So one day later is 03/05/2021."
    assert am.grade(response, reference="03/05/2021").status == "correct"
    assert not am.grade(response, reference="03/04/2021").correct
