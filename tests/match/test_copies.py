"""Strings that a question has the model work out, in which what words may drop still counts."""

import pytest

import answermatch as am

# The question, the reference, and a near miss.
STRINGS = [
    ("Convert the name to camel case.", "maxRetryDelay", "MaxRetryDelay"),
    ("What does the call print?", "00ff|11", "00FF|11"),
    ("Give the class name.", "menu__item--active", "menu--item__active"),
    ("Give the plural of grolm.", "grölmen", "grolmen"),
    ("Insert spaces into wemeetatthestation.", "we meet at the station", "we meet at station"),
    ("What does the call print?", "['a', '', 'b']", "['a', 'b']"),
    ("Write FISH in Morse code.", "..-. .. ... ....", "..-. .. .... ..."),
    ("Give the two fragments.", "TTCG, AATTCAGG", "TTCGA, ATTCAGG"),
    ("Write the complement of GGATCTTAC.", "CCTAGAATG", "CCTAGATTG"),
    ("Normalize the path /srv/app/../data.", "/srv/data", "/srv/app/data"),
    ("What does the program print?", "2.0", "2"),
    ("What does the program print?", "0003.14", "003.14"),
    ("What is the output of the code?", "HELLO", "hello"),
    ("What is the output of the code?", "[[1, 2]]", "[1, 2]"),
    ("Give the relative path.", "../../a/b.txt", "../a/b.txt"),
    ("Which command lists them?", "ls -R", "ls -r"),
    ("Give the regex.", "(ab)*", "ab*"),
    ("Bracket the phrase.", "((old men) and women)", "(old (men and women))"),
    ("How is the chain best multiplied?", "(A(BC))D", "(AB)(CD)"),
]


@pytest.mark.parametrize(("question", "reference", "slip"), STRINGS)
def test_the_string_itself_is_correct_and_a_near_miss_earns_nothing(question, reference, slip):
    right, wrong = (
        am.grade(f"<answer>{each}</answer>", reference=reference, question=question) for each in (reference, slip)
    )
    assert right.status == "correct"
    assert not wrong.correct


@pytest.mark.parametrize(
    ("question", "reference", "response"),
    [
        ("What is the output of the code?", "[1, 2, 3]", "It prints `[1,2,3]`."),
        ("What is the output of the code?", "Compilation Error", "compilation error"),
        ("What is the output of the program?", r"\frac{1}{2}", "0.5"),
        ("How slow is `for i in xs: print(xs)`?", "O(n^2)", "O(n²)"),
        ("A program raises output by a fifth. What is it worth now?", "1200", "It is worth $1,200."),
        ("The press prints 20 pages a minute. What is its output in an hour?", "1200", "1,200"),
    ],
)
def test_what_is_no_literal_may_be_written_otherwise(question, reference, response):
    assert am.grade(response, reference=reference, question=question).status == "correct"


def test_a_name_may_still_lose_its_accent_and_its_article():
    assert am.grade("Beatles and Bjork", reference="The Beatles and Björk", question="Who sang?").status == "correct"


def test_the_language_of_a_code_block_is_no_part_of_the_answer():
    assert am.grade("<answer>```text\n9 4\n6 3\n```</answer>", reference="9 4\n6 3").status == "correct"


def test_an_or_within_a_remark_is_no_hedge():
    assert am.grade("<answer>Iodine (as iodide or iodate)</answer>", reference="Iodine").status != "no_answer"


@pytest.mark.parametrize(
    ("response", "status"),
    [
        ("I do not know her birthplace. However, she lived in Oslo. Without more, I cannot say.", "no_answer"),
        ("<UNKNOWN>", "no_answer"),
        ("I do not know for sure. However, it was Bergen.", "undecided"),
    ],
)
def test_to_decline_before_and_after_some_background_is_to_decline(response, status):
    assert am.grade(response, reference="Bergen", question="Where was she born?").status == status
