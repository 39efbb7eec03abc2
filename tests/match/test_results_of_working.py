"""The result of a calculation that marks no answer, in the layouts that models use."""

import unicodedata

import pytest

import answermatch as am


@pytest.mark.parametrize(
    ("result", "other"), [("12", "17"), (r"\frac{2}{7}", r"\frac{7}{2}"), (r"3\sqrt{2}", r"2\sqrt{3}")]
)
@pytest.mark.parametrize(
    "frame",
    [
        r"We get $\left(\frac{1}{a}\right)^4 \cdot b = 17 - w = @$.",
        "We have\n\\begin{align*}\nS &= 17 \\cdot 91 - w \\\\\n&= @.\n\\end{align*}",
        "We have\n$$\n\\begin{array}{l}S = 17 \\cdot 91 - w \\\\ = @\\end{array}\n$$",
        r"So \[ S = @ \tag{3} \]",
        r"Hence the value is $@$. $\blacksquare$",
    ],
)
def test_the_layout_hides_no_result(frame, result, other):
    response = frame.replace("@", result)
    assert am.grade(response, reference=result).status == "correct"
    assert not am.grade(response, reference=other).correct


@pytest.mark.parametrize(
    ("response", "reference", "other"),
    [
        ("We divide by 10,000, giving 10 m2.", "10 m^2", "10 m^3"),
        ("Setting B = 0 gives it. Therefore, T = a/bR.", "T = a/(bR)", "T = a"),
        (r"Taking the root, we get $pc = \sqrt{3}mc^2$, or $p = \sqrt{3}mc$.", r"\sqrt{3}mc", "3mc"),
        ("So it would be q^2 = (0.01)^2 = 0.0001, or 1 in 10 000.", "1 in 10 000", "1 in 100"),
        (r"It is then $\frac{1}{2}k x^2 = \frac{1}{2}k \frac{h}{k} = \frac{h}{2}$.", "h/2", "h/4"),
        (r"Thus $17v = w \implies v = \begin{pmatrix} 6 \\ -1 \end{pmatrix}$.", "(6, -1)", "(6, 1)"),
        ("So the ratio is 1 : 8 : 27.", "1:8:27", "8:27"),
        ("It takes three quarters of an hour.", "45 minutes", "3 hours"),
        ("It takes half an hour.", "30 minutes", "1 hour"),
        ("The ion has a 2- charge.", "-2", "-3"),
        ("The answer is FF.", "0xff", "0xfe"),
        (r"\boxed{a=b=1 \text{ or } a=b=2}", "(1,1),(2,2)", "(1,2),(2,1)"),
        (r"\boxed{x = \pi/3 + 2\pi n \text{ or } x = 5\pi/3 + 2\pi n}", r"x = 2k\pi \pm \pi/3", r"x = k\pi \pm \pi/3"),
        (r"\boxed{Z = (1 + e^{-b} + e^{-2b})^2}", r"Z_1 = \left(1 + e^{-b} + e^{-2b}\right)^2", "Z_1 = 1 + e^{-b}"),
        (unicodedata.normalize("NFD", "Dvořák"), "Dvořák", "Janáček"),
    ],
)
def test_a_result_is_accepted_and_a_near_one_is_not(response, reference, other):
    assert am.grade(response, reference=reference).correct
    assert not am.grade(response, reference=other).correct


@pytest.mark.parametrize(
    ("question", "response", "reference"),
    [
        ("What happens?", "So the supply can decrease by up to $29 × 10 = $290.", "increase by $290"),
        ("How is it reported?", "So it is 1000 × $15 = $15,000.", "$15000 cash flow from investing activities"),
        ("When was it passed?", "It was proposed in 1990 but never passed.", "1990"),
    ],
)
def test_the_same_figure_in_another_statement_is_no_proof(question, response, reference):
    assert am.grade(response, reference=reference, question=question).status != "correct"


@pytest.mark.parametrize(
    ("response", "reference"),
    [("The 7.5-ounce can is the better buy.", "The first can"), ("So the slice [-1] gives 'c'.", "c")],
)
def test_a_value_of_another_sort_proves_no_difference(response, reference):
    assert am.grade(response, reference=reference).status == "undecided"


def test_parts_in_working_score_less_under_each_others_labels():
    response = "Ann put in $66 and Bob $78.\nAnn's share: 66 × 2 = $132\nBob's share: 78 × 2 = $156"
    right, swapped = (
        am.grade(response, reference=f"Ann's share: ${ann}, Bob's share: ${bob}")
        for ann, bob in ((132, 156), (156, 132))
    )
    assert right.correct
    assert swapped.score < right.score


def test_a_word_after_a_formula_is_no_part_of_it():
    assert am.read("So it is x + 2 exactly.", kind="math").text == "x + 2"


@pytest.mark.parametrize(("question", "is_sure"), [("Give them in order.", False), ("Solve it in order to win.", True)])
def test_in_order_to_asks_for_no_order(question, is_sure):
    assert (am.grade(r"\boxed{3, 1}", reference="1, 3", question=question).status == "correct") == is_sure


@pytest.mark.parametrize("heading", ["Citations:", "SOURCES:", "**References**"])
def test_a_closing_list_of_sources_is_cut_under_any_heading(heading):
    response = f"It opened in 1932.\n\n{heading}\n1. City archive, 1958\n2. Bridges of 1927"
    assert am.grade(response, reference="1932", question="When did it open?").status == "correct"


def test_a_negative_hexadecimal_is_a_number():
    assert am.grade("-0x1F", reference="-31").status == "correct"
    assert am.grade("-0x39f1", reference="-0x39c1").status == "incorrect"


def test_words_to_be_restored_count_in_their_order():
    question, reference = "Restore the order of these words: bridge old the crossed Ada", "Ada crossed the old bridge."
    assert (
        am.grade("The old bridge, Ada has just crossed.", reference=reference, question=question).status == "incorrect"
    )
    assert am.grade(f"It reads: {reference}", reference=reference, question=question).status != "incorrect"


def test_short_words_that_english_shares_make_no_question_foreign():
    assert am.grade("It is 1,250.", reference="1250", question="Write 2500 over 2 as a decimal.").status == "correct"
