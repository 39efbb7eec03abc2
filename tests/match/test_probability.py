from math import log

import pytest

import answermatch as am


def chat(*positions):
    tops = [[{"token": token, "logprob": log(chance)} for token, chance in top.items()] for top in positions]
    return {"content": [top[0] | {"top_logprobs": top} for top in tops]}


CHOICE = {"reference": "B", "choices": ["Venus", "Mars"], "response": "A"}


@pytest.mark.parametrize(
    ("row", "logprobs", "expected"),
    [
        (CHOICE, {"A": log(0.6), "B": log(0.2)}, 0.25),
        (CHOICE, '{"Venus": -0.5, "Mars": -0.5}', 0.5),
        (CHOICE, [-900 + log(3), -900], 0.25),
        (CHOICE, chat({"A": 0.5, " B": 0.2, "B": 0.1, "The": 0.2}), 0.375),
        (CHOICE | {"response": "Answer: A"}, chat({"Answer": 1}, {":": 1}, {" A": 0.9, " B": 0.1}), 0.1),
        ({"reference": "positive", "response": "negative"}, chat({"neg": 0.7, "pos": 0.2}), 0.2),
        (
            {"reference": {"label": "spam"}, "response": '{"label": "ham"}'},
            chat({"{": 1}, {"ham": 0.7, "spam": 0.3}),
            0.3,
        ),
    ],
)
def test_the_probability_of_the_right_class(row, logprobs, expected):
    [verdict] = am.Grader().grade_many([row | {"logprobs": logprobs}])
    assert verdict.details["probability"] == pytest.approx(expected)
    assert not verdict.correct


@pytest.mark.parametrize("logprobs", [{"A": 0.6, "B": 0.4}, "junk", [[1], [2]]])
def test_unusable_logprobs_never_change_the_verdict(logprobs):
    [verdict] = am.Grader().grade_many([CHOICE | {"logprobs": logprobs}])
    assert (verdict.status, list(verdict.details)) == ("incorrect", ["probability_problem"])
