"""A marker around a sentence changes nothing."""

import json

import pytest

import answermatch as am

FRAMES = {
    "tag": "<answer>{}</answer>".format,
    "label": "I looked it up.\n\nAnswer: {}".format,
    "box": lambda text: "So:\n\\[\\boxed{\\text{" + text.replace("$", "\\$") + "}}\\]",
    "field": lambda text: json.dumps({"why": "It follows.", "answer": text}),
    "only field": lambda text: json.dumps({"response": text}),
}
framed = pytest.mark.parametrize("frame", FRAMES.values(), ids=FRAMES)
PLANETS = ["Mars", "Venus", "Earth", "Saturn"]


@framed
@pytest.mark.parametrize(
    ("question", "sentence", "right", "wrong"),
    [
        ("How many episodes has season 3?", "Season 3 of the “show” has 10 episodes.", "10", "3"),
        ("When did the bridge open?", "The bridge over the Tisza – a long one – opened in May 1962.", "1962", "1963"),
        ("How much has Gil left?", "Gil has $210 - $110 = $100 left.", "100", "110"),
        ("How many stars were listed?", "As of August 2017, precisely 5,083 stars were listed.", "5083", "5084"),
        ("What was the fee?", "The fee was set at €4,000.", "4000", "400"),
    ],
)
def test_a_marked_sentence_gives_its_value(frame, question, sentence, right, wrong):
    verdicts = [am.grade(frame(sentence), reference=each, question=question) for each in (right, wrong)]
    assert [each.correct for each in verdicts] == [True, False]


def test_a_sentence_may_be_set_around_its_figures():
    response = r"\boxed{\text{After } 3 \text{ days she has } \$1{,}200 \text{ in all.}}"
    right, wrong = (am.grade(response, reference=each, question="How much has she?") for each in ("1200", "3"))
    assert (right.status, wrong.correct) == ("correct", False)
    assert response[slice(*right.span)] == response.removeprefix(r"\boxed{")[:-1]


@framed
@pytest.mark.parametrize("reference", ["Lima", "12"])
def test_a_marked_refusal_is_no_answer(frame, reference):
    verdict = am.grade(frame("I don't know."), reference=reference)
    assert (verdict.status, verdict.state) == ("no_answer", "refused")


@framed
def test_a_marked_refusal_may_be_what_the_reference_wants(frame):
    assert am.grade(frame("The passage does not say."), reference="The text does not mention it.").correct


@framed
@pytest.mark.parametrize("answer", ["a big wading bird", "Ardea cinerea", "The grey one, which eats fish"])
def test_a_marker_does_not_move_the_estimate(frame, answer):
    row = {"reference": "grey heron", "question": "Which bird is it?"}
    assert am.grade(frame(answer), **row).score == am.grade(answer, **row).score


@framed
@pytest.mark.parametrize("sentence", ["The answer is (B).", "It is hot there, so the correct option is B."])
def test_a_marked_sentence_gives_its_option(frame, sentence):
    assert [am.grade(frame(sentence), reference=each, choices=PLANETS).correct for each in "AB"] == [False, True]


def test_a_marker_within_a_marker_counts():
    response = "<answer>A. Mars or B. Venus? Mars is cold, so the answer is B.</answer>"
    verdict = am.grade(response, reference="B", choices=PLANETS)
    assert (verdict.status, response[verdict.span[0]]) == ("correct", "B")


def test_a_marked_paragraph_is_read_as_a_response_is():
    paragraph = (
        "The density of the stone is its mass over its volume, or 200 g / 60 ml = 3.33 g/ml. The oil takes up just as "
        "much room as the stone does, and weighs 50 g. So the density of the oil is 50 g / 60 ml = 0.83 g/ml."
    )
    row = {"reference": "The stone has 3.33 g/ml and the oil has 0.83 g/ml", "question": "Find both densities."}
    assert am.grade(f"<answer>{paragraph}</answer>", **row).score == am.grade(paragraph, **row).score > 0.5


@pytest.mark.parametrize("rows", ["3 4 6\n1 7 8\n4 1 6", "Move disk 1 to peg 3\nMove disk 2 to peg 2", "#..#\n.##."])
def test_a_grid_may_begin_on_its_markers_line(rows):
    assert am.grade(f"Answer: {rows}\nConfidence: 90%", reference=rows).status == "correct"
    assert am.read(f"Answer: {rows}\nThat is all.").text == rows.removesuffix(".")


@pytest.mark.parametrize("frame", ["Answer: {}", "<answer>{}</answer>", "Working.\n#### {}"])
def test_a_marked_reference_keeps_all_its_parts(frame):
    reference = frame.format("4.02 g of Ag and 1.19 g of Cu")
    verdicts = [am.grade(each, reference=reference) for each in ("4.02 g Ag, 1.19 g Cu", "4.02 g Ag, 2.5 g Cu")]
    assert [each.correct for each in verdicts] == [True, False]


@pytest.mark.parametrize("reference", ["MZ-05", "Oxygen-16", "dna"])
def test_a_reference_in_a_text_command_is_its_text(reference):
    assert am.grade(f"It is {reference}.", reference=rf"\text{{{reference}}}").correct


@framed
def test_strict_grading_pays_for_one_marked_sentence_and_not_for_several(frame):
    grade = am.Grader(strict=True).grade
    assert grade(frame("She has 12 apples left."), reference="12").score == 1
    several = frame("The answer is A. The answer is B.")
    assert [grade(several, reference=each, choices=PLANETS).score for each in "AB"] == [0, 0]


@pytest.mark.parametrize("value", ["3.5", "1/2", "$18$", "12%"])
def test_a_value_that_is_repeated_below_its_marker_is_no_grid(value):
    assert am.grade(f"Answer: {value}\n{value}", reference=value).status == "correct"


@pytest.mark.parametrize("inner", [r"\boxed{3}", r"\fbox{3}", "<answer>3</answer>"])
def test_strict_grading_does_not_pay_for_a_marker_among_other_values_in_a_box(inner):
    assert am.grade(rf"\boxed{{1, 2, {inner}}}", reference="3", strict=True).score == 0


@pytest.mark.parametrize("rule", ["```", "---", "***"])
@pytest.mark.parametrize("value", ["05/03/2004", "#.#"])
def test_a_fence_or_a_rule_is_no_row(value, rule):
    assert am.grade(f"Answer: {value}\n{rule}", reference=value).answer == value
