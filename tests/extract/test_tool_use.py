"""Responses that run programs or call tools on their way."""

import pytest

import answermatch as am

LOOP = "```python\nanswer = 0\nfor i in range(7):\n    answer += 1\nprint(answer)\n```"


@pytest.mark.parametrize(
    "response",
    [
        f"{LOOP}\n```output\n7\n```\nSo there are 7 of them.",
        f"{LOOP}\n```output\n7\n```",
        f"There are 7 of them. You can check this:\n{LOOP}",
        "<code>\nanswer = 0\nanswer += 7\n</code>\n<interpreter>7</interpreter>\nSo there are 7.",
        '<tool_call>{"name": "find"}</tool_call>\nuser\n<tool_response>{"answer": 0}</tool_response>\nNow there are 7.',
        "<python>print(0)</python><result>0</result> Counting again, there are 7.",
    ],
)
def test_programs_and_results_are_not_the_answer(response):
    assert am.grade(response, reference="7", question="How many are there?").correct
    assert not am.grade(response, reference="0", question="How many are there?").correct


@pytest.mark.parametrize(
    "response",
    [
        f"{LOOP}\nThe count is \\boxed{{7}}.",
        'So \\boxed{7}. Check:\n```python\nprint(f"\\\\boxed{{{x}}}")\n```',
        'The count is \\boxed{7}. To verify:\n```python\nprint("Answer:", count())\n```',
        "<search>how many</search>\n<information>The answer is 5, says a forum.</information>\n<answer>7</answer>",
        "<python>print(2 * 3)</python><result>6</result> And one more. <answer>7</answer>",
    ],
)
def test_they_are_no_rivals_under_strict_grading(response):
    assert am.grade(response, reference="7", strict=True).status == "correct"


@pytest.mark.parametrize(
    "response",
    [
        "```python\nanswer = 7\n```",
        "```python\n\\boxed{7}\n```",
        "```python\nprint(3 + 4)  # Output: 7\n```",
        '<tool_call>{"name": "submit", "arguments": {"answer": 7}}</tool_call>',
        "<python>print(3 + 4)</python><result>7</result>",
        "<result>7</result> That is all.",
    ],
)
def test_an_answer_that_is_only_set_as_code_or_handed_in_is_read(response):
    assert am.grade(response, reference="7").correct


def test_the_span_still_indexes_the_response():
    response = "<search>who</search><information>Smith lost.</information><answer>Jones</answer>"
    assert response[slice(*am.read(response, kind="text").span)] == "Jones"
