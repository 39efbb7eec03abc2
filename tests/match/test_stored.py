"""References as programs and data sets store them."""

import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("question", "reference", "right", "wrong"),
    [
        ("What is the intent?", "card_arrival", "Card arrival", "Card delivery"),
        ("Which food is it?", "apple_pie", "This is an apple pie.", "This is a cherry pie."),
        ("Who took part?", "Chile|Peru", "Answer: Peru and Chile", "Answer: Peru"),
        ("In which years?", "2004|2006", "Answer: 2004 and 2006", "Answer: 2004 and 2007"),
        ("Which columns?", "['age', 'sex']", "Answer: sex and age", "Answer: sex and height"),
        ("Which cities?", "- New York\n- Los Angeles", "Answer: Los Angeles and New York", "Answer: Los Angeles"),
        ("What were the sums?", "['$1.2 million', '$3 million']", "$1,200,000 and $3,000,000", "$1,200 and $3,000"),
        ("Find the area.", "ab", r"\boxed{b \cdot a}", r"\boxed{a \cdot c}"),
        ("A mass m is at height h, with gravity g. Find U.", "mgh", "So it is $U = ghm$.", "So it is $U = 2ghm$."),
        ("Who bought it?", "AT&amp;T", "AT&T", "Verizon"),
        ("When was it built?", "1952-03", "In March 1952.", "In May 1952."),
        ("When was she born?", "1952-03-11 00:00:00", "March 11, 1952", "March 12, 1952"),
        ("What does the query return?", "[('Paris', 3)]", "Answer: Paris, 3", "Answer: Rome, 3"),
        ("What is her job?", '["politician", "political leader"]', "She is a politician.", "She is a painter."),
        ("What city is it?", "['NYC' 'New York']", "Answer: New York", "Answer: York"),
        ("Is the Nile in Africa?", "1", "Yes, it is.", "No, it is not."),
        ("Is the Nile in Asia?", "0", "No, it is in Africa.", "Yes, it is."),
        ("Is 9 odd?", "True", r"\boxed{1}", r"\boxed{0}"),
        ("How much?", "1((1)/(2))", "Answer: 1.5", "Answer: 2.5"),
        ("How much?", "0.30000000000000004", "Answer: 0.3", "Answer: 0.4"),
        ("Rate the film from 1 to 5.", "4", "I'd give it 4/5.", "I'd give it 3/4."),
        ("How many of the 12 passed?", "9", "Answer: 9/12", "Answer: 9/10"),
        ("What is the margin of error?", "3.1%", "Answer: ±3.1%", "Answer: ±3.4%"),
    ],
)
def test_what_it_stands_for_is_accepted_without_proof(question, reference, right, wrong):
    verdict = am.grade(right, reference=reference, question=question)
    assert (verdict.status, verdict.correct) == ("undecided", True)
    assert not am.grade(wrong, reference=reference, question=question).correct


@pytest.mark.parametrize(
    ("question", "reference", "response"),
    [
        ("Convert maxRetry to snake case.", "max_retry", "max retry"),
        ("What is the flag called?", "max_retry", "max-retry"),
        ("Which cities did she visit?", "['Paris', 'Rome']", "Paris"),
        (None, "['Paris', 'Rome']", "Paris"),
        ("Sort them by size.", "Oslo\nRome", "Rome and Oslo"),
        ("What is the word?", "tea", "e a t"),
        ("What is x?", "1", "Yes, x = 2."),
        ("Is there a root?", "Yes", "No, though there is 1 pole."),
        ("What is x?", "4", "Answer: 4/5"),
        ("What is x?", "3", "Answer: ±3"),
    ],
)
def test_the_question_or_the_answer_may_rule_that_out(question, reference, response):
    assert not am.grade(response, reference=reference, question=question).correct


@pytest.mark.parametrize("reference", ["N/A", "no_answer", "CANNOTANSWER", "Not answerable"])
def test_a_reference_may_say_that_there_is_no_answer(reference):
    assert am.grade("The context does not mention who did it.", reference=reference, question="Who?").correct
    assert not am.grade("Ann did it.", reference=reference, question="Who?").correct


@pytest.mark.parametrize("printed", ["np.float64(0.25)", "Decimal('0.25')", "tensor(0.25)"])
def test_a_printed_number_is_that_number(printed):
    assert am.grade(f"Answer: {printed}", reference="0.25").status == "correct"
    assert am.grade("Answer: 0.25", reference=printed).status == "correct"


@pytest.mark.parametrize("reference", ["Group of 77", "- 120.82 ± 1.81 kcal", "0.071 mm of Hg/cm length"])
def test_a_response_that_is_the_reference_is_right(reference):
    verdict = am.grade(reference, reference=reference)
    assert (verdict.status, verdict.answer) == ("correct", reference)


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("It is 1101 0011.", "1101 0011"),
        ("It is O(n).", "O(n)"),
        ("Answer: 6.5 L/100 km", "6.5"),
        ("Answer: 30 m below sea level", "-30"),
    ],
)
def test_words_that_could_not_be_read_prove_no_difference(response, reference):
    assert am.grade(response, reference=reference).status == "undecided"
