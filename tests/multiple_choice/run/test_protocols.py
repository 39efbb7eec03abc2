import pytest

from answermatch import Grader
from answermatch.models.base import Completion, ModelError, Reply
from answermatch.multiple_choice.questions import Question
from answermatch.multiple_choice.run.protocols import Asker
from answermatch.multiple_choice.run.running import Run, sample
from tests.support.scripted import ScriptedModel

PLANETS = ("Venus", "The planet Mars", "Saturn")
QUESTION = Question(id="q", text="Which planet is {red}?", choices=PLANETS, gold=(1,), references=("Mars",))


def results(model, *protocols, question=QUESTION):
    (step,) = Run(asker=Asker(model=model), protocols=protocols, grader=Grader()).steps([question])
    return step


def test_the_free_form_prompt_holds_no_option():
    (result,) = results(model := ScriptedModel("<answer>Mars</answer>"), "matching")
    assert result.verdict.status == "correct"
    assert "{red}" in model.prompts[0]
    assert not any(word in model.prompts[0] for word in ("Venus", "Mars"))
    assert "choices" not in result.row


@pytest.mark.parametrize(
    ("replies", "status", "state"),
    [
        (["<answer>false</answer>", "<answer>True</answer>", "No."], "correct", "answered"),
        (["That is not correct.", "It is red.\n\n**True**", "The proposal is wrong."], "correct", "answered"),
        (["<answer>true</answer>"] * 3, "incorrect", "answered"),
        (["<answer>false</answer>"] * 3, "incorrect", "answered"),
        (["false", "true", "<answer>true or false</answer>"], "no_answer", "empty"),
        (["false", "true", Completion("<think>It may be", "length")], "no_answer", "cut_off"),
        (["false", "true", Reply(error="HTTP 500")], "error", None),
    ],
)
def test_verification_needs_every_option_right(replies, status, state):
    given = iter(replies)
    (result,) = results(model := ScriptedModel(lambda request: next(given)), "verify")
    assert (result.verdict.status, result.verdict.state) == (status, state)
    assert [sum(planet in prompt for planet in PLANETS) for prompt in model.prompts] == [1, 1, 1]


def test_cloze_raw_and_normalised_can_differ():
    model = ScriptedModel(likelihood=lambda one: {" Venus": -4, " The planet Mars": -6, " Saturn": -9}[one.text])
    raw, normalised = results(model, "cloze")
    assert (raw.verdict.answer, normalised.verdict.answer) == ("A", "B")
    assert normalised.row["logprobs"] == [-0.8, -0.4, -1.5]
    assert len(model.continuations) == 3


def test_a_model_that_cannot_score_says_so_before_anything_is_generated():
    with pytest.raises(ModelError):
        results(model := ScriptedModel("B"), "matching", "choice", "cloze")
    assert not model.requests


def test_several_right_options_must_all_be_chosen():
    question = Question(id="q", text="Rocky?", choices=PLANETS, gold=(0, 1), references=PLANETS[:2])
    model = ScriptedModel("<answer>A, B</answer>")
    assert results(model, "choice", question=question)[0].verdict.status == "correct"
    assert "all the right options" in model.prompts[0]


def test_a_higher_limit_includes_a_lower_one():
    few, more = (sample(range(100), limit, seed=0) for limit in (5, 20))
    assert set(few) < set(more)
    assert more == sorted(more) != list(range(20))
