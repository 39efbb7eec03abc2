import pytest

from tests.candidates.pools import FRAGMENT, PARTIAL, QUESTION, pool

WORKING = (
    "We count the pens box by box. Every box is full, and no pen lies outside a box. " * 2
    + "\n\\[ 6 \\times 7 = 42 \\]\n"
)
CITIES = {"question": "Which is the capital of France?", "choices": ["London", "Paris", "Rome"]}
LENGTHS = {"kind": "choice", "question": "How long is a third of 10 m?", "choices": ["2.50 m", "3.33 m", "5.00 m"]}


def diagnosis(text, **given):
    return pool(text, **given).candidates[0].diagnosis


@pytest.mark.parametrize(
    ("text", "given", "answer", "defect"),
    [
        ("7 * 6 = 42.\nAnswer: 42", {}, "42", None),
        ("So there are 42 pens.", {}, "42 pens", None),
        ("It is \\boxed{3} million.", {}, "3 million", None),
        ("It is \\boxed{5} cm.", {"kind": "math"}, "5 cm", None),
        ("So there are 42.", {"strict": True}, "42", "wrapper_drift"),
        ("[[42]]", {}, "42", "wrapper_drift"),
        ("The answer is \\boxed{42", {}, "42", "fragment"),
        ("<think>So the answer is 42. Let me look again, since", {}, "42", "fragment"),
        ("<think>7 * 6 = 42.</think>", {}, "42", "scaffold_residue"),
        ("7 * 6 = 42.\nFinal answer: N/A", {}, "42", "invalid_final_answer"),
        ("Answer: 41 or 42", {}, None, "invalid_final_answer"),
        ("I cannot solve this.", {}, None, "fragment"),
        ("", {}, None, "fragment"),
        ("Answer: B", {"question": "Sides of a hexagon?\nA. 5\nB. 6\nC. 8"}, "6", "mode_mismatch"),
        ("Answer: B", {"kind": "text", **CITIES}, "Paris", "mode_mismatch"),
        ("Answer: (B) Paris", {"kind": "text", **CITIES}, "Paris", None),
        ("Answer: Paris", {"kind": "choice", **CITIES}, "B", None),
        ("Answer: E", {"kind": "choice", **CITIES}, None, "invalid_final_answer"),
        ("The answer is 3.34.", LENGTHS, "B", "mode_mismatch"),
        ("The answer is 4.1.", LENGTHS, None, "mode_mismatch"),
        ("A: 02/30/2021", {"kind": "date"}, None, "invalid_final_answer"),
    ],
)
def test_the_answer_and_why_it_cannot_be_used(text, given, answer, defect):
    found = diagnosis(text, **given)
    assert (found.answer, found.defect, found.parseable) == (answer, defect, defect is None)


def test_a_partial_candidate_has_working_and_a_fragment_has_none():
    assert [diagnosis(text).form for text in ("Answer: 42", PARTIAL, FRAGMENT)] == ["complete", "partial", "fragment"]


def test_the_last_value_of_unfinished_working_is_only_a_guess():
    assert diagnosis(PARTIAL).guessed
    assert not diagnosis("<think>So the answer is 42. Let me look again, since").guessed
    assert pool(PARTIAL).candidates[0].answer is None


@pytest.mark.parametrize(
    "ending", ["Therefore, the number of pens", "2. **Check the product:**", "\n3.", "\\[\n42 / 7"]
)
def test_a_step_that_was_announced_and_never_taken(ending):
    assert diagnosis(WORKING + ending, kind="math").form == "partial"


@pytest.mark.parametrize("ending", ["", "Therefore, there are 42 pens", "Answer: 42\nI hope this helps"])
def test_finished_working_needs_no_full_stop(ending):
    assert diagnosis(WORKING + ending, kind="math").parseable


def test_a_server_knows_best_whether_a_text_was_cut():
    assert diagnosis("So 7 * 6 = 4", finish_reasons=["length"]).defect == "fragment"
    assert diagnosis("So 7 * 6 = 4", finish_reasons=["stop"]).defect is None


@pytest.mark.parametrize(
    "text",
    [
        "Assistant: 7 * 6 = 42.\nAnswer: 42",
        "Human: count the pens\nAI: 7 * 6 = 42.\nAnswer: 42",
        f"{QUESTION}\n7 * 6 = 42.\nAnswer: 42",
        "Please put your final answer on the last line.\n7 * 6 = 42.\nAnswer: 42",
        "7 * 6 = 42.\nAnswer: 42\nYou are an AI assistant that helps people.",
        "7 * 6 = 42.\nAnswer: 42<|im_end|>\n<|im_start|>user\nWhat is 5 + 5?",
        "7 * 6 = 42.\nAnswer: 42\n\nQuestion: What is 3 + 3?\nAnswer: 6",
        "7 * 6 = 42.\nAnswer: 42\n\nA crate holds 9 melons. How many melons are in 3 crates?\nAnswer: 27",
    ],
)
def test_residue_is_found_and_cut_away(text):
    found = diagnosis(text)
    assert (found.residue, found.answer, found.working) == (True, "42", "7 * 6 = 42.\nAnswer: 42")


def test_a_second_look_is_not_a_run_on_question():
    found = diagnosis("Answer: 13\nWait, how did I get that sum?\n7 * 6 = 42.\nAnswer: 42")
    assert (found.residue, found.answer) == (False, "42")


@pytest.mark.parametrize(
    ("text", "kind", "answer"),
    [
        ("Yesterday was 04/30/2021. Today is 05/01/2021.\nTomorrow is 05/02/2021.\nSo the", "date", "05/02/2021"),
        ("One box has 6.\nAll have 7*6 = <<7*6=42>>42.\nShe will", "number", "42"),
        ("So 7 * 6 = 42. It is not 13. Then we", "number", "42"),
        ("\\[\n\\frac{2}{4} = \\frac{1}{2}\n\\]\nNext, we", "math", "\\frac{1}{2}"),
    ],
)
def test_a_guess_is_the_last_value_that_the_reader_finds_asserted(text, kind, answer):
    found = diagnosis(text, kind=kind, finish_reasons=["length"])
    assert (found.answer, found.guessed) == (answer, True)
