"""Systematic names in their several styles."""

import pytest

import answermatch as am
from answermatch.values.chemical_names import in_one_style


def grade(answer, reference):
    return am.grade(f"<answer>{answer}</answer>", reference=reference, question="Name the product.")


@pytest.mark.parametrize(
    ("one", "other", "isomer"),
    [
        ("but-2-ene", "2-butene", "1-butene"),
        ("3-methylbutan-2-one", "3-methyl-2-butanone", "2-methyl-3-butanol"),
        ("2,3-dimethylbuta-1,3-diene", "2,3-dimethyl-1,3-butadiene", "2,3-dimethyl-1,2-butadiene"),
        ("cyclohexane-1,3-dione", "1,3-cyclohexanedione", "1,4-cyclohexanedione"),
        ("cyclohexan-1-ol", "cyclohexanol", "cyclohexanone"),
        ("cyclopent-2-en-1-one", "2-cyclopentenone", "3-cyclopentenone"),
        ("1-methylcyclohex-1-ene", "1-methylcyclohexene", "3-methylcyclohexene"),
        ("(1R,2S)-2-methylcyclohexan-1-ol", "(1R,2S)-2-methylcyclohexanol", "(1R,2R)-2-methylcyclohexanol"),
        ("naphthalen-2-ol", "2-naphthalenol", "1-naphthalenol"),
        ("4-nitrophenol", "p-nitrophenol", "m-nitrophenol"),
        ("1,4-dichlorobenzene", "para-dichlorobenzene", "o-dichlorobenzene"),
    ],
)
def test_two_styles_of_one_name_match_and_an_isomer_does_not(one, other, isomer):
    assert grade(one, other).status == grade(other, one).status == "correct"
    assert grade(isomer, one).score < 0.5


@pytest.mark.parametrize("text", ["hexan-1-ol is not hexanol", "1-butanol"])
def test_the_place_on_an_open_chain_is_kept(text):
    assert "1-" in in_one_style(text)


@pytest.mark.parametrize("text", ["p-value", "a 2-year plan", "COVID-19", "-3, -4", "non-2-way", "the 5-decade rule"])
def test_other_words_are_left_alone(text):
    assert in_one_style(text) == text


def test_a_long_name_may_gloss_a_common_one():
    assert grade("Ethyl acetoacetate (ethyl 3-oxobutanoate)", "ethyl 3-oxobutanoate").score > 0.5


def test_a_boxed_reference_keeps_its_whole_name():
    assert grade("butan-2-ol", r"\boxed{2-butanol}").status == "correct"
    assert grade("2-pentanol", r"\boxed{2-butanol}").score < 0.5
