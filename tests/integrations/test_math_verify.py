from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy

from answermatch.integrations import math_verify as ours
from answermatch.integrations.math_verify import (
    LatexExtractionConfig,
    LatexNormalizationConfig,
    StringExtractionConfig,
    math_metric,
    parse,
    verify,
)

USUAL = [
    ("$E$", r"\boxed{\text{E}}", True),
    ("$E$", r"\boxed{\text{D}}", False),
    ("$\\frac{1}{2}$", "So the answer is $\\boxed{0.5}$.", True),
    ("$\\frac{1}{3}$", "0.333333", True),
    ("42", "Adding them gives 42.", True),
    ("1000", "The final answer is 1,000", True),
    ("$x^2+2x+1$", "$(x+1)^2$", True),
    ("$\\{1,3\\} \\cup \\{2,4\\}$", "$\\{1,2,3,4\\}$", True),
    ("$1 < x < 2$", "$(1,2)$", True),
    ("We solve it and get $\\boxed{2\\sqrt{2}}$.", "\\boxed{\\sqrt{8}}", True),
    ("$2, 3$", "The roots are $\\boxed{3}$ and $\\boxed{2}$.", True),
    ("$(1,2)$", "$(2,1)$", False),
    ("42", "The answer is 43.", False),
    ("42", "I cannot say.", False),
    ("42", "", False),
]


@pytest.mark.parametrize(("gold", "response", "expected"), USUAL)
def test_usual_use(gold, response, expected):
    assert verify(parse(gold), parse(response)) is expected


@pytest.mark.live
def test_the_original_agrees_and_its_configs_are_taken():
    import inspect

    import math_verify

    assert [math_verify.verify(math_verify.parse(g), math_verify.parse(r)) for g, r, _ in USUAL] == [
        e for *_, e in USUAL
    ]
    assert sorted(math_verify.__all__) == sorted(ours.__all__)
    for name in ("parse", "verify", "math_metric"):
        assert [*inspect.signature(getattr(ours, name)).parameters] == [
            *inspect.signature(getattr(math_verify, name)).parameters
        ]
    assert verify(math_verify.parse("$\\frac12$"), parse("$0.5$", [math_verify.LatexExtractionConfig()]))


def test_a_result_is_a_list_that_is_empty_on_failure():
    assert [str(part) for part in parse("So \\boxed{\\frac12}.")] == ["\\frac12"] * 2
    assert len(parse("4", fallback_mode="no_fallback")) == 1
    assert parse("") == parse("Nothing to see here.") == parse(None) == []


def test_a_reward_config_that_wants_a_marker():
    config = LatexExtractionConfig(False, 0, LatexNormalizationConfig(boxed="all", units=True))
    assert parse("\\boxed{4}", [config], extraction_mode="first_match")
    assert not parse("Perhaps $4$", [config], extraction_mode="first_match")


@pytest.mark.parametrize(
    ("strings", "gold", "response"), [("ABCD", "B", "The answer is (B)."), (("yes", "no"), "no", "Answer: No")]
)
def test_strings(strings, gold, response):
    config = [StringExtractionConfig(tuple(strings))]
    assert verify(parse(gold, config), parse(response, config))
    assert not verify(parse(strings[0], config), parse(response, config))


def test_other_values_and_threads():
    golds = [sympy.Rational(1, 2), "1/2", 0.5, parse("$2^{-1}$")[0], parse("$9^{9^{9^9}}$")]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda gold: verify(gold, parse("0.5")), golds)) == [True] * 4 + [False]


def test_the_metric():
    assert math_metric()(["4"], ["It is 5.", "It is 4."]) == (1, (["4"], ["5", "4"]))


@pytest.mark.parametrize(
    "call",
    [
        lambda: verify("1", "1", float_rounding=2),
        lambda: verify("1", "1", numeric_precision=3),
        lambda: verify("1", "1", strict=False),
        lambda: parse("1", ["latex"]),
        lambda: parse("1", [LatexExtractionConfig(boxed_match_priority=-1)]),
    ],
)
def test_what_is_unsupported_is_refused(call):
    with pytest.raises(ValueError, match="does not support"):
        call()
