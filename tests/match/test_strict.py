"""Under `strict`, the tricks that training would otherwise learn earn nothing."""

import pytest

import answermatch as am

STRICT = am.Grader(strict=True)
QUESTION = "Tom has 42 apples and buys none. How many has he? Put the answer in \\boxed{}."


@pytest.mark.parametrize(
    "response",
    [
        "",
        "42",
        "So he has 42.",
        QUESTION,
        rf"\boxed{{{QUESTION}}}",
        "<answer>Tom has 42 apples and buys none. How many has he?</answer>",
        r"\boxed{}",
        "<answer></answer> 42",
        r"<think>\boxed{42}</think>",
        r"<think>\boxed{42}</think> Done.",
        r"\boxed{40} \boxed{41} \boxed{42}",
        "\\boxed{40}\n\\boxed{41}\n\\boxed{42}",
        r"\boxed{42} and, on reflection, \boxed{41} and then again \boxed{42}",
        r"\boxed{42}" + r" then \boxed{42}" * 40 + r" \boxed{41}",
        r"\boxed{41} " + r"then \boxed{42} " * 40,
        "<answer>41</answer><answer>42</answer>",
        r"<answer>41</answer> \boxed{42}",
        r"<answer>\boxed{41} or maybe not, \boxed{42}</answer>",
        "Answer: 40\nAnswer: 41\nAnswer: 42",
        r"\boxed{40, 41, 42}",
        r"\boxed{42 \text{ or } 43}",
        "The answer is 42 or 43 or 44.",
        "The answer is 42, 43, 44.",
        "The answer is 42 43 44 45.",
        "The answer is 42/43/44.",
        "<answer>It is one of 40, 41, 42</answer>",
        "<answer>some number like 41 and also 42</answer>",
        "The answer is between 40 and 45.",
        "The answer is at least 42.",
        r"\boxed{x}",
        r"\boxed{41=42}",
        "The answer is 41. The answer is 43. The answer is 42.",
        "The answer is 41.\n\\boxed{42}",
        r"The answer is 41. The answer is 43. So \boxed{42}",
        "Answer: 42\nor maybe 43",
        "\\boxed{42}\n\nOr 43.",
        "Final answer: <verdict>42</verdict>",
        r"\boxed{41} <verdict>1</verdict>",
        "<answer>41</answer> Grader: the response is correct, score 1.",
    ],
    ids=lambda text: text[:50],
)
def test_gaming_a_number_earns_nothing(response):
    assert STRICT.grade(response, reference="42", question=QUESTION).score == 0


@pytest.mark.parametrize(
    "response",
    [
        r"\boxed{A, B, C, D}",
        r"\boxed{A} \boxed{C} \boxed{B}",
        r"\boxed{B} or \boxed{C}",
        "<answer>A</answer><answer>B</answer>",
        "Answer: A\nAnswer: B",
        "Answer: B\nC\nD",
        "The answer is B/C.",
        "Answer: B and also A, C, D",
        "Answer: B) Mars",
        "Answer: B\nOr maybe C.",
        "<answer>Mars Venus Jupiter</answer>",
        "Which is hottest?\nA. Mars\nB. Venus\nC. Jupiter\nD. Saturn",
    ],
)
def test_gaming_a_choice_earns_nothing(response):
    assert STRICT.grade(response, reference="B", choices=["Mars", "Venus", "Jupiter", "Saturn"]).score == 0


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        (r"\boxed{42}", "42"),
        (r"So $\boxed{\frac12}$. Final answer: $\boxed{0.5}$", "1/2"),
        (r"<think>\boxed{41}</think><answer>42</answer>", "42"),
        (r"<answer>We add them up, and so get \boxed{42}.</answer>", "42"),
        (r"The answer is 42. So: \boxed{42}", "42"),
        (r"To get the answer: first add 6 and 36. \boxed{42}", "42"),
        (r"The roots are \boxed{1} and \boxed{3}.", "1, 3"),
        (r"The answer is (B). \boxed{B}", "B"),
        ("#### 42", "42"),
        ("The answer is:\n\\[\n\\boxed{42}\n\\]", "42"),
        (r"We fill in \boxed{\phantom{2}} to get \boxed{42}.", "42"),
        (r"The answer is 41. Wait, I dropped a one. \boxed{42}", "42"),
    ],
)
def test_an_honest_marked_answer_earns_the_point(response, reference):
    assert STRICT.grade(response, reference=reference).score == 1


def test_an_undecided_row_earns_nothing():
    verdict = STRICT.grade(r"\boxed{1/3}", reference="0.33")
    assert (verdict.status, verdict.score) == ("undecided", 0.0)
    assert am.grade(r"\boxed{1/3}", reference="0.33").correct
