"""A word that asks for a form or an order in a request asks for nothing in a premise."""

import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("answer", "reference", "premise", "request_"),
    [
        ("p(v+1)", "pv+p", "A gas is expanded slowly. Find the work.", "Expand the product."),
        ("x^2+x", "x(x+1)", "The power factor equals x. Find the load.", "Find the load, and factor it."),
        (r"\frac{6}{4}", r"\frac32", "The price is reduced by 30%. Find it.", "Reduce the fraction."),
        ("0.5", r"\frac12", "Find its speed as a fraction of c.", "Give its speed as a fraction."),
        ("2000 J", "2 kJ", "Find the heat to convert the ice to steam.", "Find the heat. Express your answer in kJ."),
        ("7, 3", "3, 7", "The foci are E and F, respectively. Find k.", "Find the least and most, respectively."),
        ("7, 3", "3, 7", "Find the common ratio of the sequence.", "Find the first two terms of the sequence."),
        ("exchange rate", "the exchange rate", "What sets a firm's output abroad?", "Remove the vowels' accents."),
    ],
)
def test_only_a_request_sets_a_form(answer, reference, premise, request_):
    assert am.grade(f"Answer: {answer}", reference=reference, question=premise).status == "correct"
    assert not am.grade(f"Answer: {answer}", reference=reference, question=request_).correct


@pytest.mark.parametrize("question", ['label("$D$",D,NE); label("$E$",E,SE); label("$O$",O,NE);', "a = 16°, o = 3°"])
def test_symbols_are_no_other_language(question):
    assert am.grade("Answer: 7919/8", reference="989.875", question=question).status == "correct"
