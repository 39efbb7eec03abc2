"""The same answer, in the styles in which chat models write and harnesses ask."""

import pytest

import answermatch as am
from benchmarks.restyled import STYLES

ROWS = [
    ("When did the bridge open?", "The bridge at Arden opened on 12 July 1985.", "July 12, 1985", "June 12, 1985"),
    ("How many people live there?", "The town of Arden has 1,916,432 people.", "1916432", "432"),
    ("What is the potential?", "So the potential at the plate comes to -200 V.", "-200 V", "200 V"),
    ("How tall is he?", "The keeper is listed at a height of 5 feet 10 inches.", "70 inches", "10 inches"),
    ("Who built the bridge?", "The bridge was built by Ada Quill.", "Ada Quill", "Ada Finch"),
    ("What is the rate?", "So the rate comes to 85.71 per hour.", r"\frac{600}{7}", "2"),
]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(("question", "response", "right", "wrong"), ROWS)
def test_a_style_changes_no_verdict(style, question, response, right, wrong):
    column, restyled = STYLES[style]
    row = {"question": question, "response": response}
    row[column] = restyled(row[column])
    assert am.grade(**row, reference=right).status == "correct"
    assert not am.grade(**row, reference=wrong).correct


@pytest.mark.parametrize(
    "response",
    [
        "Sure! B. Venus",
        "✅ B. Venus",
        "\ufeffB. Venus",
        "Assistant: B. Venus",
        "<p>B. Venus</p>",
        "> B. Venus",
        "B【4:0†source】. It is the second planet.",
        "Based on the provided context, B. Venus",
    ],
)
def test_a_letter_still_opens_the_response_after_its_trimmings(response):
    assert am.grade(response, reference="B", choices=["Mars", "Venus", "Earth"]).status == "correct"


def test_the_span_still_indexes_the_response():
    response = "Great question! It opened【1†a】 in **May** 1985.[2]\n\nHope this helps!"
    start, end = am.grade(response, reference="May 1985").span
    assert response[start:end] == "May** 1985"


@pytest.mark.parametrize(
    ("response", "reference", "question"),
    [
        ("Sure!", "Sure", "What did she reply?"),
        ("😊", "😊", "Which emoji is it?"),
        ("> 5", "> 5", "What is the bound?"),
        ("The answer is [3].", "[3]", "What is the list?"),
        ("Source:\n- the Nile", "the Nile", "Where does the water come from?"),
        ("It is [here](https://example.org/a).", "https://example.org/a", "What is the URL?"),
    ],
)
def test_what_looks_like_a_trimming_may_be_the_answer(response, reference, question):
    assert am.grade(response, reference=reference, question=question).correct


def test_a_closing_remark_with_a_figure_is_read():
    response = "The answer is 5.\n\nLet me know if that is off. Wait, it should be 6."
    assert am.grade(response, reference="6").status == "correct"


def test_a_limit_that_falls_in_the_farewell_cuts_nothing_off():
    response = "She has 12 apples.\n\nLet me know if you would li"
    assert am.grade(response, reference="12", finish_reason="length").status == "correct"


@pytest.mark.parametrize(
    ("question", "response", "reference"),
    [
        ("Let x be real. Simplify $(x+1)^2 - 1$ step by step.", r"\boxed{(x+1)^2 - 1}", "x^2+2x"),
        (r"What is it? Give a common fraction in \boxed{}.", r"\boxed{0.5}", r"\frac{1}{2}"),
    ],
)
def test_an_instruction_that_sets_the_task_still_counts(question, response, reference):
    assert am.grade(response, reference=reference, question=question).status == "incorrect"


def test_in_order_to_asks_for_no_order():
    assert am.grade("8, 2", reference="2, 8", question="In order to finish, find both roots.").status == "correct"


@pytest.mark.parametrize(
    "ending",
    ["👉 **{}**", "∴ {}", "[[{}]]", "[ANSWER]{}[/ANSWER]", "**TL;DR:** {}", "## Conclusion\n{}", "Ans: {}"],
)
@pytest.mark.parametrize(("meant", "passing"), [("Venus", "Mars"), ("42", "17")])
def test_a_closing_line_that_is_set_apart_is_the_answer(ending, meant, passing):
    response = f"First I considered {passing}.\n\n{ending.format(meant)}"
    assert am.grade(response, reference=meant).status == "correct"
    assert not am.grade(response, reference=passing).correct


@pytest.mark.parametrize("ending", ["\n\n✅ Checked.", "\n✅ **Cheap**\n✅ **Fast**"])
def test_a_tick_alone_sets_no_answer_apart(ending):
    assert am.grade(f"The best route is the canal.{ending}", reference="canal", question="Which route is best?").correct


@pytest.mark.parametrize("label", ["Answer: ", "A: ", "### Answer\n\n", "**Answer:**\n\n1. "])
def test_a_label_may_open_a_whole_solution(label):
    response = f"{label}She walks for 2 hours.\n\nHer speed is 21 km/h.\n\nSo she travels 42 km."
    assert am.grade(response, reference="42", question="How far does she go?").correct
    assert not am.grade(response, reference="2", question="How far does she go?").correct


def test_a_labelled_answer_stands_before_its_explanation():
    response = "Answer: She has 42 apples.\nExplanation: 50 - 8 = 42, and 3 were green."
    assert am.grade(response, reference="42", strict=True).status == "correct"


@pytest.mark.parametrize(
    "form",
    [
        r"\boxed{{\begin{{aligned}} v &= {} \\ W &= {} \end{{aligned}}}}",
        "**Final Answer:**\n- Speed: **{}**\n- Work: **{}**",
        "Final answer:\n\n| Quantity | Value |\n|---|---|\n| Speed | {} |\n| Work | {} |",
    ],
)
def test_parts_may_be_aligned_listed_or_in_a_table(form):
    assert am.grade(form.format("600 cm/s", "18 kJ"), reference="6 m/s, 18 kJ").status == "correct"
    assert am.grade(form.format("600 cm/s", "19 kJ"), reference="6 m/s, 18 kJ").status == "incorrect"


@pytest.mark.parametrize(
    ("written", "right", "piece"),
    [
        (r"3 $\times 10^8$ m/s", "3e8 m/s", "3"),
        (r"25$^\circ$C", "25 °C", "25 K"),
        (r"5 $\mu$m", "5e-6 m", "5 m"),
        (r"$12$ $\mathrm{kJ}$", "12000 J", "12 J"),
        ("- 7.91 cm", "-7.91 cm", "7.91 cm"),
        ("mg/4", "mg/4", "4"),
        ("T = (aR^2 / b)", "aR^2/b", "2/b"),
        ("2 n! n!", "2(n!)^2", "2"),
        ("all real numbers except 0 and 1", r"\mathbb{R} \setminus \{0, 1\}", "1"),
        ("3:43.13", "3 minutes 43.13 seconds", "0.13"),
    ],
)
def test_a_value_in_prose_is_read_whole(written, right, piece):
    response = f"After all that work, the result is {written}."
    assert am.grade(response, reference=right).correct
    assert not am.grade(response, reference=piece).correct


@pytest.mark.parametrize("form", [r"\ {}\ ", r"\;{}\,.", r"\displaystyle {}", r"\textstyle {}\quad", "{{{}}}"])
@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [("18.8", "18.80", "18.9"), (r"5\,{\rm km}", "5000 m", "5 m"), (r"4T\left(1+x\right)", "4T+4Tx", "4T+x")],
)
def test_what_pads_a_box_is_no_part_of_it(form, answer, right, wrong):
    response = rf"\boxed{{{form.format(answer)}}}"
    assert am.grade(response, reference=right).status == "correct"
    assert am.grade(response, reference=wrong).status == "incorrect"


def test_latex_may_be_escaped_once_too_often():
    assert am.grade(r"\\boxed{8, \\frac{1}{\\sqrt{4}}}", reference="8, 0.5").status == "correct"
    assert am.grade(r"\boxed{x=1 \\y=2}", reference="x=1, y=2").status == "correct"


def test_prose_that_is_wrapped_at_a_width_is_read_in_whole_lines():
    response = "The opening race of the marathon that runs round the cape was held on 2 May\n1970."
    verdict = am.grade(response, reference="May 2, 1970", question="When was the opening race?")
    assert (verdict.status, response[slice(*verdict.span)]) == ("correct", "2 May\n1970")


@pytest.mark.parametrize("result", ["**88** letters", r"\( 88 \) letters"])
def test_a_result_in_any_type_ends_a_solution(result):
    steps = "First find how many letters go to the first house. That is 66 / 3 = 22 letters, as the question says.\n"
    assert am.grade(f"{steps}Then add those of the second house to them: 22 + 66 = {result}", reference="88").correct


def test_a_formula_may_stand_before_a_note():
    assert am.grade("2, -6\n\nNote: please check this.", reference="a=2, a=-6").status == "correct"


def test_the_month_of_may_is_no_hedge():
    responses = "It opened on 2 May 1970.", "It may have opened on 2 May 1970."
    assert [am.grade(each, reference="May 2, 1970").status for each in responses] == ["correct", "undecided"]


WORKING = "The solution is weak. So we take the root of K times c, which is 1.8 × 10^-5 times 1.0, as usual.\n" * 2


@pytest.mark.parametrize(
    "response",
    [
        WORKING + "\n**Result:** 4.2 × 10⁻³ M",
        WORKING + "\n### Conclusion\n\n4.2 × 10⁻³ M",
        WORKING + "\n**4.2 × 10⁻³ M**",
        WORKING + "<output>4.2 × 10⁻³ M</output>",
        "4.2 × 10⁻³ M\n\nHere is why:\n" + WORKING,
        f"Thinking...\n{WORKING}The answer is 7.\n...done thinking.\n\n4.2 × 10⁻³ M",
    ],
)
def test_an_answer_that_is_set_apart_counts(response):
    assert am.grade(response, reference="0.0042 M").status == "correct"


@pytest.mark.parametrize("closing", ["**Please see a doctor**", "**Get well soon!**", "In summary"])
def test_a_closing_line_need_not_be_the_answer(closing):
    assert am.grade(f"It is gout.\n\n{closing}", reference="gout", question="What is the diagnosis?").correct


def test_the_brackets_of_a_prompts_blank_may_stay():
    row = {"reference": "3000.5", "question": "Give the height to the nearest tenth."}
    assert [am.grade(f"Answer: [{each}]", **row).correct for each in ("3,000.5", "300.5")] == [True, False]


def test_may_is_a_name_in_words_too():
    row = {"reference": "Theresa May", "question": "Who was prime minister then?"}
    assert am.grade("Theresa May was prime minister at the time.", **row).status == "correct"
    assert am.grade("It happens in May.", reference="May", question="In which month does it happen?").correct
