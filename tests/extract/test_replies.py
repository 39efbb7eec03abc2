"""Responses, questions and options that are no plain text."""

import datetime
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import answermatch as am
from answermatch.candidates import read_pool

DRAFT = "The answer is 7."


def chat(text, is_cut):
    message = {"role": "assistant", "content": text, "reasoning_content": DRAFT}
    return {"choices": [{"message": message, "finish_reason": "length" if is_cut else "stop"}]}


def completions(text, is_cut):
    return {"choices": [{"text": text, "finish_reason": "length" if is_cut else "stop"}]}


def responses(text, is_cut):
    output = [
        {"type": "reasoning", "content": [{"type": "reasoning_text", "text": DRAFT}]},
        {"type": "function_call_output", "output": DRAFT},
        {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]},
    ]
    details = {"reason": "max_output_tokens"} if is_cut else None
    return {"status": "incomplete" if is_cut else "completed", "incomplete_details": details, "output": output}


def anthropic(text, is_cut):
    content = [
        {"type": "thinking", "thinking": DRAFT},
        {"type": "mcp_tool_result", "content": [{"type": "text", "text": DRAFT}]},
        {"type": "text", "text": text},
    ]
    return {"role": "assistant", "content": content, "stop_reason": "max_tokens" if is_cut else "end_turn"}


def gemini(text, is_cut):
    content = {"role": "model", "parts": [{"text": DRAFT, "thought": True}, {"text": text}]}
    return {"candidates": [{"content": content, "finishReason": "MAX_TOKENS" if is_cut else "STOP"}]}


def bedrock(text, is_cut):
    content = [{"reasoningContent": {"reasoningText": {"text": DRAFT}}}, {"text": text}]
    message = {"role": "assistant", "content": content}
    return {"output": {"message": message}, "stopReason": "max_tokens" if is_cut else "end_turn"}


def ollama(text, is_cut):
    message = {"role": "assistant", "content": text, "thinking": DRAFT}
    return {"message": message, "done_reason": "length" if is_cut else "stop"}


each_api = pytest.mark.parametrize("reply", [chat, completions, responses, anthropic, gemini, bedrock, ollama])


@each_api
def test_a_whole_reply_is_graded_by_what_it_says(reply):
    verdict = am.grade(reply("It is 12.", False), reference="12")
    assert (verdict.status, verdict.answer) == ("correct", "12")


@each_api
def test_a_reply_tells_that_it_was_cut_off(reply):
    assert am.grade(reply("The answer is 12", True), reference="12").state == "cut_off"
    assert am.grade(reply("", True), reference="7").state == "cut_off"
    assert am.grade(reply("The answer is 12", True), reference="12", finish_reason="stop").status == "correct"


@each_api
def test_a_candidate_keeps_its_finish_reason(reply):
    pool = read_pool([reply("The answer is 12", True), reply("The answer is 12", False)])
    assert [each.diagnosis.parseable for each in pool.candidates] == [False, True]


@pytest.mark.parametrize(
    "reply",
    [
        {"candidates": [{"finishReason": "SAFETY"}]},
        {"role": "assistant", "content": None, "refusal": "I can't help with that."},
        {"choices": [{"message": {"role": "assistant", "content": "So far 12"}, "finish_reason": "content_filter"}]},
    ],
)
def test_a_blocked_reply_is_a_refusal(reply):
    assert am.grade(reply, reference="12").state == "refused"


@pytest.mark.parametrize("reply", [{"choices": [{"text": "12"}, {"text": "13"}]}, {"choices": ["12"]}, [{"said": 12}]])
def test_a_reply_with_several_samples_or_of_no_known_form_is_an_error(reply):
    assert am.grade(reply, reference="12").status == "error"


def test_a_field_is_no_finish_reason():
    fields = {"status": "incomplete", "finish_reason": "length"}
    assert am.grade(fields, reference=fields).status == "correct"


@pytest.mark.parametrize(
    ("texts", "answer"),
    [(["The answer is ", "12", " million", "."], "12 million"), (["3 + 4 = 7", "7"], "7")],
)
def test_parts_run_on_only_within_a_sentence(texts, answer):
    verdict = am.grade([{"type": "text", "text": text} for text in texts], reference=answer)
    assert (verdict.status, verdict.answer) == ("correct", answer)


@pytest.mark.parametrize("key", ["content", "parts"])
def test_a_question_may_be_a_conversation(key):
    question = [{"role": "user", key: [{"text": "Give the length in mm."}]}]
    assert am.grade("25 cm", reference="250", question=question).status == "correct"


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ({"answer": 12}, "12"),
        ({"answer": "7", "final_answer": "12"}, "12"),
        ({"role": "assistant", "content": 12}, "12"),
        (["12"], "12"),
        (b"12", "12"),
        (Decimal("1.50"), "1.5"),
        (Fraction(1, 2), "0.5"),
        (np.True_, "true"),
        (datetime.date(2020, 1, 2), "January 2, 2020"),
    ],
)
def test_a_response_may_be_a_value(response, reference):
    assert am.grade(response, reference=reference).status == "correct"


@pytest.mark.parametrize(
    ("choices", "reference"),
    [
        (np.array(["oak", "elm"]), "B"),
        ({"B": "elm", "A": "oak"}, "B"),
        ({"text": ["oak", "elm", "ash"], "label": ["1", "2", "3"]}, "2"),
        ({1: "oak", 2: "elm", 3: "ash"}, 2),
        ({str(at): "elm" if at == 9 else f"tree {at}" for at in range(12)}, "J"),
    ],
)
def test_options_keep_their_labels(choices, reference):
    assert am.grade("elm", reference=reference, choices=choices).status == "correct"


@pytest.mark.parametrize(
    ("response", "reference", "kind"),
    [
        ("The answer is 12", "12", "auto"),
        ("The answer is 13", "12", "auto"),
        ("We get 3 and then 13 apples.", "12", "auto"),
        ("Paris", "Paris", "auto"),
        ("Answer: B", "B", "auto"),
        (r"\boxed{1, 2}", "1, 2", "auto"),
        ("12", "12", "exact"),
    ],
)
def test_an_unknown_control_token_is_a_doubt(response, reference, kind):
    assert am.grade(response, reference=reference, kind=kind).status != "undecided"
    verdict = am.grade(f"<|plan|>{response}", reference=reference, kind=kind)
    assert verdict.status == "undecided"
    assert "control token" in verdict.reason
