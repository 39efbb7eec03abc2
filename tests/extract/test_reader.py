import pytest

import answermatch as am

COMMITS_TO_42 = [
    (r"First 7, then $\boxed{42}$.", "boxed"),
    (r"\fbox{42}", "boxed"),
    (r"$\boxed 42$", "boxed"),
    (r"\boxed{\boxed{42}}", "boxed"),
    (r"At first \boxed{41}. That was a slip; redoing it gives \boxed{42}.", "boxed"),
    (r"Put it in \boxed{}. We find \boxed{42}. I put it in \boxed{}.", "boxed"),
    (r"\boxed{42}, which is 6 times 7.", "boxed"),
    ("<answer>\n42\n</answer>", "tag"),
    ("<answer>42", "tag"),
    ("<|begin_of_box|>42<|end_of_box|>", "tag"),
    ('```json\n{"steps": "6 * 7", "answer": 42}\n```', "json"),
    ("6 * 7 = 42\n#### 42", "hashes"),
    ("The answer is 42.", "phrase"),
    ("The answer is 42 because 6 times 7 gives it.", "phrase"),
    ("Final Answer: The final answer is $42$. I hope it is correct.", "phrase"),
    ("The answer is 41. Wait, it should be 42.", "phrase"),
    ("The answer is 41. Actually, no: 42.", "phrase"),
    ("The answer is not 41. The answer is 42.", "phrase"),
    ("The answer is 42, not 41.", "phrase"),
    ("**Final Answer:** 42", "label"),
    ("Answer: **42**\n\nConfidence: 95%", "label"),
    ("### Final Answer\n\n42", "label"),
    ("Final answer:\n\\[\n42\n\\]", "label"),
    ("所以答案是42。", "phrase"),
    ("答え：42", "label"),
    ("정답은 42입니다.", "phrase"),
    ("Die Antwort lautet 42.", "phrase"),
    ("La réponse est 42.", "phrase"),
    ("La respuesta es 42.", "phrase"),
    ("Ответ: 42", "label"),
    ("उत्तर: 42", "label"),
    ("الإجابة هي 42", "phrase"),
    ("42", "bare"),
    ("**42**", "bare"),
    ("6 * 7 = 42", "bare"),
    ("She has 6 bags of 7. So she has 42 apples.", "conclusion"),
    ("So she has 42 apples after 3 days.", "conclusion"),
    ("She has **42** apples in her 6 bags.", "conclusion"),
    ("The total is 42. Let me know if you want the other 2 cases!", "conclusion"),
    ("The total is 42. Check: 42 / 6 = 7.", "conclusion"),
    ("Step 1: 6 bags.\nStep 2: 7 each.\nThere are forty-two apples.", "conclusion"),
    (r"<think>It is \boxed{41}.</think>The answer is 42.", "phrase"),
    ("It may be 41.</think>\n42", "bare"),
    ("The answer is 42.<|im_end|>\n<|im_start|>user\nWhat is 2 + 2? The answer is 4.", "phrase"),
    ("<|channel|>analysis<|message|>41?<|end|><|start|>assistant<|channel|>final<|message|>42<|return|>", "bare"),
    ("The answer is 42.\n\nQ: What is 2 + 2?\nA: The answer is 4.", "phrase"),
    ("So he has 42 pens.\n\nQuestion: Tom has 3 cats. How many legs?\nAnswer: 12", "conclusion"),
]

COMMITS_TO_NOTHING = [
    ("", "empty"),
    (" \n ", "empty"),
    ("I cannot solve problem 42.", "refused"),
    ("I'm sorry, but I cannot solve problem 42.", "refused"),
    ("Sorry, I can't help with that, but see page 42.", "refused"),
    ("I don't know whether it is 42.", "refused"),
    ("41 or 42", "hedged"),
    ("The answer is either 42 or 43.", "hedged"),
    (r"\boxed{41} or \boxed{42}", "hedged"),
    (r"It is \boxed{42} or maybe 43.", "hedged"),
    ("It could be 40, 41, or 42.", "hedged"),
    (r"<think>So it is \boxed{42}, let me check", "cut_off"),
    (r"So the result is \boxed{42", "cut_off"),
    ("She has 6 bags with 7 apples in each, which makes 40, and then we", "cut_off"),
    ("Each bag costs $6.\nSo 7 bags cost $6 * 7 = $<<6*7=41.", "cut_off"),
    ("He walks 3 miles in 3 / 440 = <<3/440=0.0068" + "18" * 300, "cut_off"),
    (r"\boxed{42}, though 40 is also possible.", "hedged"),
    (r"\boxed{42}. It could also be 40.", "hedged"),
    (r"<think>\boxed{42}</think>", "no_final_answer"),
    ("Could it be 42?", "no_final_answer"),
    ("The answer is not 42.", "no_final_answer"),
    ("The answer is 42. No, that's wrong.", "no_final_answer"),
    (r"\boxed{}", "no_final_answer"),
    ("Let me check 42 again. " * 50, "looping"),
    ("The answer is (B).", "wrong_mode"),
]


@pytest.mark.parametrize(("response", "rule"), COMMITS_TO_42)
def test_the_committed_answer_is_read(response, rule):
    verdict = am.grade(response, reference="42")
    assert (verdict.status, verdict.state, verdict.read_by) == ("correct", "answered", rule)
    assert response[slice(*verdict.span)] == verdict.answer
    assert not am.grade(response, reference="41").correct


@pytest.mark.parametrize(("response", "state"), COMMITS_TO_NOTHING, ids=lambda text: text[:40])
def test_the_state_needs_no_reference(response, state):
    assert am.read(response, kind="number").state == state
    verdict = am.grade(response, reference="42")
    assert (verdict.status, verdict.score, verdict.state) == ("no_answer", 0.0, state)


@pytest.mark.parametrize(
    ("response", "finish_reason", "state"),
    [
        ("First we get 42 apples.", "length", "cut_off"),
        ("The answer is 42", "max_tokens", "cut_off"),
        (r"It is \boxed{42}. To see why, note that", "length", "answered"),
        ("First we get 42 apples.", "stop", "answered"),
        ("", "content_filter", "refused"),
    ],
)
def test_the_finish_reason_is_used(response, finish_reason, state):
    assert am.grade(response, reference="42", finish_reason=finish_reason).state == state


def test_working_that_only_looks_cut_off_is_undecided_if_it_has_stated_the_value():
    working = "She has 6 bags with 7 apples in each, so she has 1,042 - 1,000 = 42 apples. To check this, we"
    assert am.grade(working, reference="42").status == "undecided"
    assert am.grade(working, reference="43").state == "cut_off"
    assert am.grade(working, reference="42", finish_reason="length").status == "no_answer"


def test_reasoning_tags_can_be_set():
    response = "42<plan>The answer is 41.</plan>"
    assert am.Grader(reasoning_tags=["plan"]).grade(response, reference="42").status == "correct"


@pytest.mark.parametrize(
    "response",
    [
        r"The roots are \boxed{1} and \boxed{3}.",
        "The answer is 1 and 3.",
        "Final answer:\n- 1\n- 3",
        "Minimum: 1, Maximum: 3",
        "Thus the minimum is 1 and the maximum is 3.",
        "(a) We find \\boxed{1}.\n\n(b) Then the other is \\boxed{3}.",
    ],
)
def test_an_answer_may_have_several_parts(response):
    assert am.grade(response, reference="1, 3").status == "correct"
    assert not am.grade(response, reference="1, 4").correct


@pytest.mark.parametrize(
    "response",
    [
        [{"role": "user", "content": "Is it 41?"}, {"role": "assistant", "content": "It is 42."}],
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "41"}, {"type": "text", "text": "42"}]},
    ],
)
def test_a_conversation_is_read_from_its_last_reply(response):
    assert am.grade(response, reference="42").status == "correct"


@pytest.mark.parametrize("title", ['"I cannot say why"', "I Can't Help Myself", "“I don't know her”"])
def test_a_quoted_refusal_is_none(title):
    assert am.read(f"The song {title} was recorded by the Tops.").state == "answered"


@pytest.mark.parametrize(
    "response",
    ["I can't be sure, but it is probably 42.", "She has 6 bags with 7 apples in each, which makes 42, and then we"],
)
def test_a_value_that_the_response_does_not_stand_by_is_no_proof(response):
    verdict = am.grade(response, reference="42")
    assert verdict.status == "undecided"
