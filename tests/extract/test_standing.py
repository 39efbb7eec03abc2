"""Among several figures, the question tells which one answers. None of these rows is among those that were fitted."""

import pytest

import answermatch as am
from answermatch.extract.standing import of_arithmetic
from answermatch.values.value import parse


def grade(response, reference, question):
    return am.grade(response, reference=reference, question=question)


@pytest.mark.parametrize(
    ("response", "asked"),
    [
        (
            "The line is y = -2x + 5, so the slope is −2 and the intercept is 5.",
            {"What is the slope?": "-2", "What is the intercept?": "5"},
        ),
        (
            "It was founded in 1975 and went public in 1986 following a decade of growth.",
            {"When was it founded?": "1975", "When did the company go public?": "1986"},
        ),
        (
            "Orders rose from 4,150 in 2011 to 4,820 in 2012.",
            {"How many orders came in 2011?": "4150", "How many orders came in 2012?": "4820"},
        ),
        (
            "Quicksort makes 34 swaps, compared with 51 for heapsort.",
            {"How many swaps does quicksort make?": "34", "How many swaps does heapsort make?": "51"},
        ),
    ],
)
def test_one_response_answers_each_question_with_its_own_figure(response, asked):
    for question, answer in asked.items():
        right, wrong = (grade(response, each, question) for each in sorted(asked.values(), key=answer.__ne__))
        assert right.correct
        assert parse(right.answer).result.text.replace(",", "").replace("−", "-").startswith(answer)
        assert wrong.score < right.score


@pytest.mark.parametrize("words", ["before falling", "following talks", "despite protests", "alongside Curie"])
def test_the_word_after_a_year_is_no_unit(words):
    response = f"It opened in 1903 {words}, and closed in 1911."
    assert grade(response, "1903", "When did it open?").correct
    assert grade(response, "1911", "When did it open?").status != "correct"


def test_a_span_in_brackets_is_no_difference():
    assert grade("He had the role for one season (1952-1953) only.", "1952 to 1953", "When did he have it?").correct
    assert grade("So we evaluate (1953-1952) here.", "1", "What is the gap?").status != "incorrect"


@pytest.mark.parametrize(
    ("question", "response", "answer", "other"),
    [
        ("Which planet is hottest?", "Venus is hottest, even though Mercury is nearer the Sun.", "Venus", "Mercury"),
        ("Which structure is LIFO?", "A stack is LIFO, whereas a queue is FIFO.", "stack", "queue"),
        ("What is the force?", "F = 4 × 5 = 20 N. That is about the weight of a 2 kg mass.", "20 N", "2 kg"),
        ("How long is the walk?", "It takes 25 minutes. By bicycle it would be 9.", "25", "9"),
    ],
)
def test_what_an_answer_goes_on_to_mention_is_not_its_answer(question, response, answer, other):
    assert [grade(response, each, question).correct for each in (answer, other)] == [True, False]


def test_a_large_count_keeps_what_it_counts():
    assert am.read("She cut the rope in 1500 pieces.", kind="number").text == "1500 pieces"


@pytest.mark.parametrize(
    ("response", "references", "question"),
    [
        ("Revenue is $500 and cost is $500, so he breaks even.", ("0", "500"), "What is the profit?"),
        ("As x approaches 0, the function grows without bound.", ("\\infty", "0"), "What is the limit?"),
        ("It starts at 3:00 and ends at half past four.", ("4:30", "3:00"), "What time does it end?"),
        ("He was nominated 8 times and never won.", ("0", "8"), "How many Oscars did he win?"),
        ("I don't know when he was born, but he moved to Rome in 1975.", ("1975",), "When was he born?"),
    ],
)
def test_a_figure_that_only_leads_to_the_answer_proves_nothing(response, references, question):
    assert {grade(response, reference, question).status for reference in references} == {"undecided"}


@pytest.mark.parametrize(
    ("response", "question"),
    [
        ("Der Baum wird etwa 3 bis 5 Meter hoch.", "Wie hoch wird der Baum?"),
        ("El envío tarda entre 3 y 5 días.", "¿Cuántos días tarda el envío?"),
        ("Strom roste do výšky kolem 3 až 5 metrů.", "Do jaké výšky roste strom?"),
        ("Доставка занимает от 3 до 5 дней.", "Сколько дней занимает доставка?"),
        ("大约需要3到5天。", "需要几天？"),
        ("It takes 3 through 5 days.", "How long does it take?"),
    ],
)
def test_a_range_is_neither_of_its_ends_in_any_language(response, question):
    assert [grade(response, reference, question).correct for reference in ("3-5", "3", "5")] == [True, False, False]


def test_a_result_and_its_inputs_are_told_from_other_figures():
    cues = of_arithmetic([parse(text) for text in ("160", "2009", "167", "31", "4.38%")])
    assert cues == [["leads_on"], [], ["leads_on"], [], ["derived"]]


@pytest.mark.parametrize("response", ["Annie is younger than Terry.", "Terry is older than Annie."])
def test_a_comparison_counts_in_the_direction_that_is_asked(response):
    verdicts = [grade(response, name, "Who is older, Annie or Terry?") for name in ("Terry", "Annie")]
    assert [verdict.correct for verdict in verdicts] == [True, False]


@pytest.mark.parametrize(
    ("response", "reference", "question"),
    [
        ("The probability is one in six.", "1/6", "What is the probability?"),
        ("Three out of ten.", "0.3", "What is the probability?"),
        ("He loses $200.", "-200", "What is the profit?"),
        ("The intuitive answer is 10 cents, but that's wrong. The ball costs $0.05.", "0.05", "What does it cost?"),
    ],
)
def test_a_value_in_words_is_accepted(response, reference, question):
    assert grade(response, reference, question).correct


def test_a_numbering_keeps_its_last_zero():
    assert grade("Section 3.10", "Section 3.1", "Which section covers indemnity?").status == "undecided"
    assert grade("section 3.10", "Section 3.10", "Which section covers indemnity?").status == "correct"
