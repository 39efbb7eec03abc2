import pytest

from answermatch.candidates.own_parser import Parser
from tests.candidates.pools import pool

ROW = {
    "reference": "1/2",
    "candidates": ["Answer: 2", "Answer: 1/2", "Answer: 0.5"],
    "mine": [None, "0.5", "[invalid]"],
}


@pytest.mark.parametrize(
    ("kind", "text", "answer"),
    [
        ("number", "The answer is $1,200.\nQ: And 3?\nThe answer is 4.", "1200"),
        ("number", "It is 3, then 4.5 in all", "4.5"),
        ("number", "No idea", None),
        ("choice", "So the answer is (b).", "B"),
        ("choice", "The answer is a matter of taste.", None),
        ("math", r"So $\boxed{\frac{1}{2}}$.", r"\frac{1}{2}"),
        ("date", "A: 05/01/2021", "05/01/2021"),
    ],
)
def test_the_usual_parser(kind, text, answer):
    assert Parser().pick(pool(text, kind=kind)) == answer


@pytest.mark.parametrize(
    ("flags", "parser", "right"),
    [((), "usual", 0), (("--parser", r"(\d\.\d)"), "pattern", 1), (("--map", "parsed=mine"), "column", 1)],
)
def test_the_first_stage_is_the_users(cli, save, flags, parser, right):
    summary = cli("select", save("in.jsonl", [ROW]), *flags, "--construct", "--json").json
    assert summary["parser"] == parser
    assert [(each["stage"], each["correct"], each["wins"]) for each in summary["stages"]] == [
        ("parser", right, None),
        ("reading", 1, 1 - right),
        ("construction", 1, 0),
    ]


def test_a_parser_that_cannot_be_used_says_so(cli, save):
    assert "not a regular expression" in cli("select", save("in.jsonl", [ROW]), "--parser", "(").err
    assert "for each candidate" in cli("select", save("in.jsonl", [ROW | {"mine": ["1"]}]), "--map", "parsed=mine").err
