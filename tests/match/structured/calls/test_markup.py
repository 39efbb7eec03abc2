import pytest

import answermatch as am

JSON = '{"port": "Brest, FR", "days": 3}'
CALL = {"name": "tide", "arguments": {"port": "Brest, FR", "days": 3}}
ELEMENTS = '\n<parameter name="port">Brest, FR</parameter>\n<parameter name="days">3</parameter>\n'
DEEPSEEK = "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>{}<｜tool▁call▁end｜><｜tool▁calls▁end｜>"
THOUGHT = "<|channel|>analysis<|message|>Use the tool.<|end|><|start|>assistant"
FORMS = {
    "DeepSeek V3": DEEPSEEK.format(f"function<｜tool▁sep｜>tide\n```json\n{JSON}\n```"),
    "DeepSeek V3.1": DEEPSEEK.format(f"tide<｜tool▁sep｜>{JSON}"),
    "DeepSeek V3.2": '<｜DSML｜function_calls>\n<｜DSML｜invoke name="tide">\n'
    '<｜DSML｜parameter name="port" string="true">Brest, FR</｜DSML｜parameter>\n'
    '<｜DSML｜parameter name="days" string="false">3</｜DSML｜parameter>\n</｜DSML｜invoke>\n</｜DSML｜function_calls>',
    "Kimi": "<|tool_calls_section_begin|><|tool_call_begin|>functions.tide:0"
    f"<|tool_call_argument_begin|>{JSON}<|tool_call_end|><|tool_calls_section_end|>",
    "GLM": "<tool_call>tide\n<arg_key>port</arg_key>\n<arg_value>Brest, FR</arg_value>\n"
    "<arg_key>days</arg_key><arg_value>3</arg_value>\n</tool_call>",
    "MiniMax-M1": f'<tool_calls>\n{{"name": "tide", "arguments": {JSON}}}\n</tool_calls>',
    "MiniMax-M2": f'<minimax:tool_call>\n<invoke name="tide">{ELEMENTS}</invoke>\n</minimax:tool_call>',
    "invoke": f'<function_calls>\n<invoke name="tide">{ELEMENTS}</invoke>\n</function_calls>',
    "Gemma 4": '<|tool_call>call:tide{port:<|"|>Brest, FR<|"|>,days:3}<tool_call|>',
    "FunctionGemma": "<start_function_call>call:tide{port:<escape>Brest, FR<escape>,days:3}<end_function_call>",
    "Qwen3-Coder": "<tool_call>\n<function=tide>\n<parameter=port>\nBrest, FR\n</parameter>\n"
    "<parameter=days>\n3\n</parameter>\n</function>\n</tool_call>",
    "Mistral": f"[TOOL_CALLS]tide{JSON}",
    "Llama": f'<|python_tag|>{{"name": "tide", "parameters": {JSON}}}<|eom_id|>',
}
HARMONY = {
    "Harmony": f"{THOUGHT}<|channel|>commentary to=functions.tide <|constrain|>json<|message|>{JSON}<|call|>",
    "Harmony, recipient first": f"{THOUGHT} to=functions.tide<|channel|>commentary json<|message|>{JSON}<|call|>",
    "Harmony, no special tokens": f"analysisUse the tool.assistantcommentary to=functions.tide json{JSON}",
}


def grade(response, reference=(CALL,), **settings):
    return am.grade(response, reference=list(reference), kind="tool_calls", **settings)


@pytest.mark.parametrize("name", FORMS | HARMONY)
@pytest.mark.parametrize("strict", [False, True])
def test_each_family_is_read(name, strict):
    text = (FORMS | HARMONY)[name]
    assert (grade(text, strict=strict).status, grade(text).details["calls"]) == ("correct", [CALL])
    assert grade(text.replace("Brest", "Cork"), strict=strict).status == "incorrect"
    assert grade(text, [], strict=strict).reason == "no call is wanted, but tide is called"
    assert am.grade([CALL], reference=text, kind="tool_calls").status == "correct"


@pytest.mark.parametrize("name", FORMS)
def test_several_calls_among_words_and_after_reasoning(name):
    text = FORMS[name].removesuffix("<|eom_id|>")
    other = text.replace("Brest", "Cork")
    assert grade(f"<think>Perhaps {other}?</think>Let me look.\n{text}\n{text}\nOne moment.", [CALL] * 2).correct
    assert grade(f"<think>Perhaps {text}?</think>No tool fits.", []).status == "correct"


@pytest.mark.parametrize("name", FORMS | HARMONY)
def test_a_call_that_is_cut_anywhere_is_never_an_abstention(name):
    text = (FORMS | HARMONY)[name]
    for end in range(text.index("tide") + 4, text.index("FR")):
        assert not grade(text[:end], []).correct, text[:end]
    assert grade(text[: text.index("FR")], finish_reason="length").state == "cut_off"


@pytest.mark.parametrize(
    "text",
    [
        '<tool_call>\n<tool_call name="tide" arguments={"days": 3}/>\n</tool_call>',
        "<|begin_func_call|>tide days=3<|end_func_call|>",
        "<tool_use><tool_name>tide</tool_name><days>3</days></tool_use>",
        "[TOOL_CALL] tide --days 3 [/TOOL_CALL]",
        DEEPSEEK.format("tide<｜tool▁sep｜>days=3"),
        '<invoke name="tide"><days>3</days></invoke>',
        '<tool_call>{"name": "tide", "arguments": {"days": 3 "port"}}</tool_call>',
        FORMS["Kimi"] + "<|tool_call_begin|>tide(days=3)<|tool_call_end|>",
    ],
)
def test_what_looks_like_a_call_and_cannot_be_read_is_not_sure(text):
    verdict = grade(text)
    assert (verdict.status, verdict.score, verdict.details["funnel"]["well_formed"]) == ("undecided", 0, False)
    assert (grade(text, []).status, grade(text, []).score) == ("incorrect" if "Brest" in text else "undecided", 0)


@pytest.mark.parametrize("text", ["<tide><days>3</days></tide>", 'CALL tide {"days": 3}', '>>>tide\n{"days": 3}'])
def test_a_tools_name_before_arguments_looks_like_a_call(text):
    assert [grade(text, wanted, tools=["tide"]).status for wanted in ([CALL], [])] == ["undecided"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "None of these tools can do that.",
        "I would write a `<tool_call>` if the tide tool could help.",
        "<tool_calls>[]</tool_calls>The tide is high.",
        "Use a <table> or a <button> for the set {tide, wind}.",
        f"{THOUGHT}<|channel|>final<|message|>No tool fits.<|return|>",
    ],
)
def test_an_abstention_stays_one(text):
    assert grade(text, [], tools=["tide"]).status == "correct"


def test_gemini_declarations_type_and_default_the_arguments():
    properties = {"port": {"type": "STRING"}, "days": {"type": "INTEGER", "default": 3}}
    declared = {"name": "tide", "parameters": {"type": "OBJECT", "properties": properties}}
    wanted = [{"name": "tide", "arguments": {"port": "29200", "days": 3}}]
    text = '<invoke name="tide"><parameter name="port">29200</parameter></invoke>'
    for tools in ([{"functionDeclarations": [declared]}, {"googleSearch": {}}], {"function_declarations": [declared]}):
        assert grade(text, wanted, tools=tools).status == "correct"
