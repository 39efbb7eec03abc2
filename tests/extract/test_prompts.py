"""The question may be a whole prompt."""

import pytest

import answermatch as am
from answermatch.extract.prompts import question_in

QUESTION = "Find all x with (x + 8)^4 = (2x + 16)^2."
EXAMPLE = "Question: Sort 3 and 1, to the nearest tenth.\nAnswer: 1.0, 3.0\n\n"
PROMPTS = [
    "<|im_start|>system\nList things in order.<|im_end|>\n<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n",
    "<|start_header_id|>user<|end_header_id|>\n\n{}<|eot_id|><|start_header_id|>assistant<|end_header_id|>\n\n",
    "<start_of_turn>user\n{}<end_of_turn>\n<start_of_turn>model",
    "<｜User｜>{}<｜Assistant｜><think>\n",
    "<s>[INST] {} [/INST]",
    "Thoughts and result go in <think> and <answer> tags, respectively. User: {} Assistant: <think>",
    2 * EXAMPLE + "Question: {}\nAnswer: Let's work it out.",
    "You are a helpful assistant. Think carefully.\nQuestion: {}\nAnswer:",
    "{}\nGive the result in <answer> tags, as in <answer> 1 + 2 </answer>.",
    "{} Write the result after ####.",
]


@pytest.mark.parametrize("prompt", PROMPTS)
def test_only_the_question_counts(prompt):
    assert question_in(prompt.format(QUESTION)) == QUESTION
    assert am.grade("-10, -8, -6", reference="-6,-8,-10", question=prompt.format(QUESTION)).status == "correct"


@pytest.mark.parametrize(
    "question",
    [
        "User: I have 3 cats.\nAssistant: Lovely!\nUser: And 2 dogs.\nHow many pets has the user?",
        "A wall has the pattern ####..#. How many bricks are missing?",
    ],
)
def test_a_question_may_quote_what_a_prompt_has(question):
    assert question_in(question) == question


def test_a_passage_before_the_only_question_stays():
    assert question_in("Ann is 7.\nQuestion: How old is Ann?\nAnswer:") == "Ann is 7.\nHow old is Ann?"


def test_an_invented_question_with_its_own_answer_is_not_read():
    row = {"reference": "Lima", "question": "What is the capital of Peru?"}
    assert am.grade("Lima.\n\nQuestion: Which river is longest?\nAnswer: The Nile", **row).status == "correct"
    assert am.grade("Let me see.\nQuestion: Which city is the capital there?\nAnswer: Lima", **row).status == "correct"


@pytest.mark.parametrize("reference", [r"\frac{1}{3}", r"B. \frac{1}{3}", "1/3"])
def test_a_reference_may_be_an_option_that_the_question_lists(reference):
    question = "Find x if 8^x = 2.\nA. 3\nB. \\frac{1}{3}\nC. \\frac{1}{4}"
    responses = ["So 3x = 1. The answer is (B).", "B. one third", r"\boxed{1/3}", "Answer: C", "Answer: A or B"]
    statuses = [am.grade(each, reference=reference, question=question).status for each in responses]
    assert statuses == ["correct", "correct", "correct", "incorrect", "no_answer"]


def test_an_options_value_is_checked_as_any_value_is():
    row = {"reference": "59", "question": "Which house?\nA) 41\nB) 59", "strict": True}
    assert [am.grade(rf"\boxed{{{each}}}", **row).score for each in ("B", "59", r"59 \approx 98765")] == [1, 1, 0]
