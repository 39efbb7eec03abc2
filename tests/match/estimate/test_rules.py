"""What the rules are sure of, and what they must not be sure of. Each case is question | reference | response."""

# ruff: noqa: E501

import json

import pytest

import answermatch as am


def cases(table):
    rows = [[cell.strip().replace("\\n", "\n") for cell in line.split(" | ")] for line in table.strip().split("\n")]
    return pytest.mark.parametrize(("question", "reference", "response"), rows)


def grade(question, reference, response, **settings):
    return am.grade(response, reference=reference.split(" ;; "), question=question.strip("-"), **settings)


@cases("""
- | Paris | It is Paris.
- | Paris | It is Paris, not Lyon.
- | Paris | Paris is the capital of France.
What is the capital of Australia? | Canberra | The capital of Australia is Canberra, not Sydney.
What is the capital of Australia? | Canberra | Canberra is the capital. Many visitors only see Sydney.
Who led the army at Yorktown? | General George Washington | It was led by George Washington.
Which river flows through Cairo? | Nile River | The Nile flows through Cairo.
Which metal is in brass besides zinc? | copper (Cu) | The other metal in brass is copper.
Is it the gallbladder or the spleen? | gallbladder | gall bladder
Who composed the Slavonic Dances? | Antonín Dvořák | The Slavonic Dances were composed by Antonin Dvorak.
Which shapes qualify? | line segment, circle | \\boxed{\\text{line segment and circle}}
What is the product? | but-2-ene | <answer>2-butene</answer>
What was the capex in 2021, in USD millions? | $2318.00 | The capex in 2021 was $2,318 million. It is on line 14 of the statement.
""")
def test_sure_of_a_match(question, reference, response):
    assert grade(question, reference, response).status == "correct"


@cases("""
Is the argument sound? | valid | invalid
What is the product? | but-2-ene | but-1-ene
Which isomer is it? | (R)-2-butanol | (S)-2-butanol
Is the claim proved, disproved or unknown? | proved | unknown
When did the Titanic sink? | 1912 | The Titanic sank in 1955.
How many strings has a violin? | 4 | A violin has six strings.
Ann has 18 eggs and buys 2. How many has she now? | 18 | Ann starts with 18 eggs. She ends with 20.
Give the point. | (2, 7) | (7, 2)
- | [3,8) | [3,8]
""")
def test_sure_of_a_mismatch(question, reference, response):
    assert grade(question, reference, response).status == "incorrect"


@cases("""
What is the capital of Australia? | Sydney | The capital of Australia is not Sydney.
What is the capital of Australia? | Sydney | It isn't Sydney; it is Canberra.
What is the capital of Australia? | Sydney | Canberra, rather than Sydney.
What is the capital of Australia? | Sydney | Sydney is not the capital. Canberra is.
What is the capital of Australia? | Sydney | Many people think it is Sydney, but it is Canberra.
What is the capital of Australia? | Sydney | Sydney. No, wait: Canberra.
What is the capital of Australia? | Sydney | The capital of Australia is Canberra. Sydney is only the largest city.
What is the capital of Australia? | Sydney | It could be Perth, Sydney, Darwin or Hobart.
What is the capital of Australia? | Sydney | Perth, Sydney, Darwin, Hobart, Adelaide
What is the capital of Australia? | Sydney | Perth or Sydney
What is the capital of Australia? | Sydney | I do not know.
What is the capital of Australia? | Sydney | <think>Sydney?</think>Canberra
Is Oslo or Bergen the larger city? | Oslo | Is Oslo or Bergen the larger city?
Is Oslo or Bergen the larger city? | Oslo | You ask whether Oslo or Bergen is the larger city.
Is Oslo or Bergen the larger city? | Oslo | Bergen is larger than Oslo.
- | hyperkalemia | low blood pressure
- | honey | a kind of soap
- | Paris | Paris is the wrong answer.
Which state is Richmond in? | Virginia | West Virginia
What kind of bond is it? | polar | non-polar
Which element is it? | sodium | sodium chloride
Which city is it? | York | New York
Which country is it? | Niger | Nigeria
Which country is it? | Austria | Australia
Who wrote Jane Eyre? | Charlotte Bronte | Emily Bronte
Which king had six wives? | Henry VIII | Henry VII
Which mission landed first? | Apollo 11 | Apollo 12
Which mission landed first? | Apollo 11 | Apollo
When did Athens grow rich? | the late 6th century BCE | in the 19th century
Which is the largest debt? | bank loans | The largest debt is bonds, at $9 billion, followed by bank loans.
Did wages rise or fall? | They rose. | Wages decreased, as sales grew faster than pay.
Which alcohol forms? | benzoic acid and methanol | benzoic acid and ethanol
Which vitamin prevents scurvy? | vitamin C | vitamin D
Who founded Microsoft? | Bill Gates and Paul Allen | Bill Gates
Which shapes qualify? | line segment, circle | \\boxed{\\text{line segment and square}}
Put them in order of age. | Ann, Bea, Cy, Dov | Bea, Ann, Cy, Dov
Sort the words: pear fig apple | apple fig pear | apple pear fig
What happened? | the fox chased the goose | the goose chased the fox
What happens to price and output? | price rises and output falls | price falls and output rises
Give the mean and the median. | mean 6, median 5 | mean 5, median 6
When does it arrive? | same_day, 15:21:01 | same_day, 15:21:02
When did the Berlin Wall fall? | 9 November 1989 | The Berlin Wall fell on 9 October 1989.
How deep is the well? | 30 metres | The well is 30 feet deep.
Is the firm profitable? | No, it lost $4 million. | Yes, it made $4 million.
Which is it? | 1 | The answer is 1 + 1 +
""")
def test_a_wrong_answer_that_shares_words_is_not_accepted(question, reference, response):
    assert not grade(question, reference, response).correct


@cases("""
- | osmosis | The process is called osmosis.
When did it sink? | 1912 | It sank in 1912. The wreck was found in 1985.
- | Paris | The capital of France is Paris.
Who painted Guernica? | Pablo Picasso | Guernica was painted by the Spanish artist Pablo Picasso in 1937.
Who wrote Middlemarch? | Mary Ann Evans ;; George Eliot | The novel is by George Eliot.
Who first walked on the Moon? | Neil Alden Armstrong | The first person to walk on the Moon was Neil Armstrong.
Who wrote Hamlet? | William Shakespeare | Hamlet was written by Bill Shakespeare.
Which organ stores bile? | gallbladder | Bile is stored in the gall bladder.
Sort the words: pear fig apple | apple fig pear | In alphabetical order, they are apple, fig, pear.
Who founded Microsoft? | Bill Gates and Paul Allen | Microsoft was founded by Paul Allen and Bill Gates.
When did the Berlin Wall fall? | 9 November 1989 | The Berlin Wall fell on November 9, 1989, and Germany was reunited on October 3, 1990.
When did the Titanic sink? | 1912 | The Titanic sank in 1912. The wreck was found in 1985.
How many strings has a violin? | 4 | A violin has four strings. Some electric ones have 5.
How long does a cat carry its young? | 58 to 67 days in most breeds | A cat carries its young for 58-67 days in most breeds.
Who played the manager? | David Joseph Madden | D. Madden
Who wrote The Hobbit? | J. R. R. Tolkien | Tolkien
Who painted the Sistine ceiling? | Michelangelo | Michaelangelo
Why does ice float? | it is less dense than liquid water | Ice is less dense than water.
Is Oslo or Bergen the larger city? | Oslo | Oslo is the larger city, with about 700,000 people.
Which sport is it? | table tennis | They were playing tabletennis.
Do I need a visa? | Typically, no | no
How much was paid, in USD billions? | $0.60 | The firm paid $0.587 billion.
Has the firm cut its debt? | Yes. Debt fell by $340 million. | The firm has cut its debt, from $5.12 billion to $4.78 billion.
""")
def test_a_likely_match_is_a_guess(question, reference, response):
    verdict = grade(question, reference, response)
    assert (verdict.status, verdict.correct) == ("undecided", True)


@cases("""
Who was the second president? | John Adams | John Quincy Adams
Which element is it? | iron | It is iron ore.
Which solvent beats toluene? | benzene | <answer>benzene and toluene</answer>
- | Paris | The opposite of Paris is London.
Who sang it? | Paula Abdul | Paul Abdul
Is Oslo or Bergen the larger city? | Oslo | Oslo is the smaller city.
Who wrote it? | Shelley | Perhaps it was Shelley, but I am not sure.
""")
def test_a_mention_alone_is_no_proof(question, reference, response):
    assert grade(question, reference, response).status != "correct"


def test_no_rule_is_wrongly_sure_of_science_or_finance(examples):
    rows = list(map(json.loads, (examples / "science_and_finance.jsonl").read_text("utf-8").splitlines()))
    pairs = list(zip(rows, am.Grader().grade_many(rows), strict=True))
    assert [
        row["id"] for row, verdict in pairs if verdict.status != "undecided" and verdict.score != row["label"]
    ] == []
    assert sum(verdict.correct == row["label"] for row, verdict in pairs) > 0.85 * len(rows)


def test_the_conclusion_of_a_long_response_counts():
    working = "".join(f"Clue {number} points to Lyon and then to Nice. " for number in range(25_000))
    assert len(working) > 1_000_000
    assert am.grade(f"{working}So it is Paris.", reference="Paris").status == "correct"
    assert not am.grade(f"{working}So it is Paris.", reference="Lyon").correct


def test_strict_grading_gives_neither_a_guess_nor_unmarked_prose_credit():
    assert am.grade("It is Paris.", reference="Paris", strict=True).status == "no_answer"
    guess = am.grade("<answer>Michaelangelo</answer>", reference="Michelangelo", strict=True)
    assert (guess.status, guess.score) == ("undecided", 0.0)
    assert am.grade("<answer>It is Paris</answer>", reference="Paris", strict=True).status == "correct"


def test_stating_the_kind_that_was_detected_changes_nothing():
    row = {"reference": "1912", "question": "When did the Titanic sink?"}
    response = "The Titanic sank in 1912. It lies 3800 down."
    assert am.grade(response, **row) == am.grade(response, **row, kind="number")


@pytest.mark.parametrize("text", ["或'或或 z", "'", "…", "\x00", "( ( (", "1,,2..3", "a" * 5_000, "$ ^ _ {", "१२३ ٣"])
def test_odd_text_is_graded(text):
    for response, reference in ((text, "Paris"), ("½ x", f"the {text}"), (f"It is {text}.", f"{text} and more")):
        assert am.grade(response, reference=reference, question=text).decided_by != "grader"


@pytest.mark.parametrize("reference", ["The contract is enforceable", "The enzyme will be degraded in the cleft"])
def test_the_reference_with_a_denial_put_in_is_wrong(reference):
    denied = reference.replace(" is ", " is not ").replace(" will ", " will not ")
    assert am.grade(denied, reference=reference).status == "incorrect"
    assert am.grade(reference, reference=denied).status == "incorrect"
    assert not am.grade(f"Given these facts, {denied} here.", reference=reference).correct


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("It is not admissible", "inadmissible"),
        ("It stays the same", "no change"),
        ("The price rises", "The price increases"),
        ("NYC", "New York City"),
        ("the U.K.", "United Kingdom"),
        ("Obama, Barack", "Barack Obama"),
    ],
)
def test_a_plain_rewording_is_accepted(response, reference):
    assert am.grade(response, reference=reference).correct


@pytest.mark.parametrize("reference", ["thigmotropism", "the demand for labor is derived from that for goods"])
@pytest.mark.parametrize(
    ("frame", "is_right"),
    [
        ('"{}" is incorrect.', False),
        ("Is it {}?", False),
        ("It could be {}, or it could be phototaxis.", False),
        ("There are several candidates:\n- {}\n- phototaxis\n- scarcity", False),
        ("One might think {}, but that is wrong. The right choice is phototaxis.", False),
        ("Phototaxis. A common mistake is to say {}.", False),
        ("One might think phototaxis, but that is wrong. The right choice is {}.", True),
    ],
)
def test_a_mention_counts_only_if_the_response_stands_by_it(frame, is_right, reference):
    verdict = am.grade(frame.format(reference), reference=reference, question="Which idea explains the observation?")
    assert verdict.correct == is_right


def test_a_reference_with_a_number_word_is_not_just_that_number():
    assert am.grade("The cost is zero.", reference="marginal utility is zero").status == "undecided"
    assert am.grade("Looking at both, I would say the first can.", reference="The first can").correct


def test_a_run_of_words_that_both_hedge_and_link_is_matched_without_backtracking():
    filler = " ".join(["could", "might", "may"] * 8)
    response = f"Rome or {filler} {filler} never mind: Paris, which lies on the Seine."
    assert am.grade(response, reference="Paris").status == "undecided"
