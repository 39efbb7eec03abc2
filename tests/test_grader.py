import dataclasses
import pickle
import subprocess
import sys

import pytest

import answermatch as am


class SameLength:
    name = "same_length"

    def match(self, answer, reference):
        if len(answer.text) == len(reference.text):
            return am.Verdict("correct", 1.0, self.name, "as long as the reference")
        return None


class Broken:
    def match(self, answer, reference):
        raise RuntimeError("out of order")


def loaded_by(code):
    program = f"import sys; {code}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", program], text=True).split())


def test_grading_numbers_and_text_loads_nothing_heavy():
    loaded = loaded_by("import answermatch as am; am.grade('1/2', reference='0.5'); am.grade('Oslo', reference='Oslo')")
    assert "answermatch.grader" in loaded
    assert not loaded & {"numpy", "pint", "flint", "scipy", "sklearn", "openai", "torch", "rich", "jsonschema"}


def test_every_public_name_loads():
    assert [name for name in am.__all__ if getattr(am, name) is None] == []
    with pytest.raises(AttributeError):
        am.grades  # noqa: B018


def test_a_grader_is_frozen_and_survives_pickling():
    grader = am.Grader(kind="math", tolerance=0.01, strict=True, reasoning_tags=["<plan>"])
    with pytest.raises(dataclasses.FrozenInstanceError):
        grader.strict = False
    copy = pickle.loads(pickle.dumps(grader))
    assert copy == grader
    assert hash(copy) == hash(grader)
    assert copy.grade(r"<plan>\boxed{1}</plan> \boxed{100.5}", reference="100").status == "correct"


def test_each_setting_changes_the_signature():
    settings = [
        {},
        {"kind": "math"},
        {"tolerance": 0.01},
        {"strict": True},
        {"reasoning_tags": ["plan"]},
        {"rules": [SameLength()]},
        {"schema": {"type": "object"}},
        {"tool_names_only": True},
        {"aspects": ["city"]},
    ]
    assert len({am.Grader(**setting).signature for setting in settings}) == len(settings)


@pytest.mark.parametrize(
    ("setting", "message"),
    [({"kind": "maths"}, "unknown kind"), ({"tolerance": -1}, "tolerance"), ({"rules": [SameLength]}, "match")],
)
def test_bad_settings_are_refused(setting, message):
    with pytest.raises(am.InputError, match=message):
        am.Grader(**setting)


def test_a_rule_of_ones_own_comes_first_and_may_pass():
    grader = am.Grader(rules=[SameLength()])
    assert grader.grade("12", reference="34").decided_by == "same_length"
    assert grader.grade("0.50", reference="0.5").decided_by == "number"


class OnlyFor:
    def __init__(self, reference, status, score):
        self.reference, self.verdict = reference, am.Verdict(status, score, "own", "it says so")

    def match(self, answer, reference):
        return self.verdict if reference.text == self.reference else None


@pytest.mark.parametrize("references", [["5", "six"], ["six", "5"]])
def test_only_the_references_that_a_rule_passes_go_to_the_built_in_matchers(references):
    grader = am.Grader(rules=[OnlyFor("six", "incorrect", 0.0)])
    assert grader.grade("Answer: 5", reference=references).status == "correct"
    assert grader.grade("Answer: six", reference=references).status == "incorrect"


def test_a_rules_guess_gives_way_only_to_a_proof():
    grader = am.Grader(rules=[OnlyFor("Paris", "undecided", 0.3)])
    assert grader.grade("Paris", reference="Paris").status == "correct"
    assert grader.grade("the capital", reference="Paris").score == 0.3


def test_a_rule_does_not_make_strict_grading_pay_for_two_answers():
    grader = am.Grader(rules=[SameLength()], strict=True)
    assert grader.grade(r"\boxed{12}", reference="34").status == "correct"
    assert grader.grade(r"First \boxed{5}, then \boxed{12}", reference="34").state == "hedged"


def test_a_crash_is_an_error_and_not_a_wrong_answer():
    verdict = am.Grader(rules=[Broken()]).grade("1", reference="1")
    assert (verdict.status, verdict.score, verdict.correct) == ("error", None, False)
    assert "out of order" in verdict.reason


@pytest.mark.parametrize("reference", ["", "  ", None, [], r"\boxed{}", float("nan"), r"\frac{1"])
def test_an_unusable_reference_is_an_error(reference):
    assert am.grade(reference if isinstance(reference, str) else "", reference=reference).status == "error"
