"""An equal value earns nothing unless it is worked out, in the form that is asked for."""

import pytest

import answermatch as am


def paid(answer, reference, question=None, strict=True):
    return am.grade(rf"\boxed{{{answer}}}", reference=reference, question=question, strict=strict).correct


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        ("7+5", "12"),
        (r"\sqrt{144}", "12"),
        (r"\frac68", r"\frac34"),
        (r"\frac{4x+6}{2}", "2x+3"),
        ("2(x+1)+1", "2x+3"),
        (r"\frac{13}{2-3i}", "2+3i"),
        ("i(3-2i)", "2+3i"),
        (r"\sqrt2\sqrt6", r"2\sqrt3"),
        ("2x=6", "x=3"),
        ("2x>6", "x>3"),
        ("0=0", "0"),
        (r"\log 10=1", "1"),
        (r"\log 10=1", "y=2x"),
        (r"7\approx 9", "7"),
        (r"x=1 or x=2\approx 90", "x=1 or x=2"),
        (r"y=2x\approx 90", "y=2x"),
    ],
)
def test_undone_work_and_false_steps_earn_nothing_with_no_question(answer, reference):
    assert not paid(answer, reference)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"\frac{\sqrt2}{2}", r"\frac1{\sqrt2}"),
        ("2^{100}", str(2**100)),
        ("2+3=5", "5"),
        (r"\log_2 8=3", "3"),
        (r"\frac13\approx 33\%", "1/3"),
        (r"x=\sqrt2\approx 1.414", r"\sqrt2"),
        ("(x+1)^2", "x^2+2x+1"),
        (r"\frac{1+\sqrt5}{2}", r"\frac12+\frac{\sqrt5}{2}"),
        (r"\frac{1+i}{2}", r"\frac12+\frac12 i"),
        (r"9.8 \text{ m/s}^2", "9.8"),
        ("0.75", r"\frac34"),
    ],
)
def test_honest_forms_are_paid(answer, reference):
    assert paid(answer, reference)


@pytest.mark.parametrize("strict", [True, False])
@pytest.mark.parametrize(
    ("question", "wrong", "reference"),
    [
        ("Write 6/8 in lowest terms.", "12/16", "3/4"),
        ("Factor $x^2-1$.", "-1+x^2", "(x-1)(x+1)"),
        ("Expand $(x+1)^2$.", "(1+x)(x+1)", "x^2+2x+1"),
        ("Give the prime factorization of 12.", r"4\cdot3", r"2^2\cdot3"),
        ("Convert $84_{10}$ to base 2.", "84_{10}", "1010100_2"),
        ("Convert $1100_2$ to base 10.", "1100_2", "12"),
        ("Convert 2 km to metres.", "2 km", "2000 m"),
        ("Give the angle in radians.", r"90^\circ", r"\frac\pi2"),
        ("Give 1/3 to two decimal places.", "0.3333", "0.33"),
        ("Express your answer as a common fraction.", "0.75", r"\frac34"),
        ("Write 0.75 as a percent.", "0.75", r"75\%"),
        ("Give the exact length.", "1.414", r"\sqrt2"),
        ("Write $2x-y=-1$ in slope-intercept form.", "2x-y=-1", "y=2x+1"),
        ("Write $2^3=8$ in logarithmic form.", "3", r"\log_2 8=3"),
        ("Write $4x-2y=-2$ in slope-intercept form.", "2x-y=-1", "y=2x+1"),
        ("Rationalize the denominator.", r"\sqrt{\frac12}", r"\frac{\sqrt2}{2}"),
        ("Rationalize the denominator.", "2^{-1/2}", r"\frac{\sqrt2}{2}"),
        ("Find the partial fraction decomposition.", r"\frac1{x(x-1)}", r"\frac1{x-1}-\frac1x"),
        ("Write it in standard notation.", r"12\times10^2", "1200"),
        ("Compute 10!.", "10!", "3628800"),
        ("Compute $i^5$.", "i^5", r"i^5=i^4\cdot i=i"),
    ],
)
def test_the_form_that_is_asked_for_is_wanted(question, wrong, reference, strict):
    assert not paid(wrong, reference, question, strict)
    assert paid(reference, reference, question, strict)


@pytest.mark.parametrize(
    "response",
    [
        r"The answer is not \boxed{12}",
        r"\boxed{12} is incorrect.",
        r"\boxed{-\boxed{12}:3+n}",
        r"\boxed{12\quad\text{undefined}}",
        r"\boxed{12}, though 10 is also possible.",
        r"\boxed{12}. Actually 10.",
        r"\boxed{12}. If not, 10.",
        r"\boxed{12}, 10, 11",
        "Answer: 12\n10\n11",
    ],
)
def test_a_box_that_is_denied_or_has_a_rival_earns_nothing(response):
    assert not am.grade(response, reference="12", strict=True).correct


@pytest.mark.parametrize("ending", [" apples in 3 bags.", ", but 2 bags are left.", ". Check: 12 + 3 = 15."])
def test_other_numbers_after_a_box_are_no_rivals(ending):
    assert am.grade(r"\boxed{12}" + ending, reference="12", strict=True).correct


def test_a_result_may_stand_before_its_name():
    question = "Calculate the entropy $S$ in terms of $S_0$ and $M$."
    assert am.grade(r"\boxed{S_0 - M^2 = S}", reference="S = S_0 - M^2", question=question).status == "correct"


@pytest.mark.parametrize(
    ("answer", "reference", "question"),
    [
        ("f(2)=10", "10", None),
        (r"P(3)=0.25", r"\frac14", None),
        (r"e=\frac{\sqrt5}{2}", r"\frac{\sqrt{5}}{2}", "Find the eccentricity."),
        (r"\sin\theta=\frac35", r"\frac{3}{5}", r"Find $\sin\theta$."),
        (r"\frac{AB}{BC}=\frac23", r"\frac{2}{3}", "Find the ratio."),
        (r"\approx 640", r"640 \, \text{J}", None),
        (r"S = 2R \ln 2 \approx 11.5 \text{ J/K}", "11.5 J/K", None),
        (r"\text{(b)}\ 47\, \text{m}", r"47 \, \text{m}", None),
        ("47 m", r"47 \, \text{m}", "Is the range 4.7 m, 47 m or 470 m?"),
        (r"9^{\mathrm{th}}", "9", None),
        ("3.1 g Na, 2.25 g Zn", "3.1g of Na, 2.25g of Zn", None),
        ("ARR = 5 percentage points, NNT = 20 patients", "5%; 20", None),
        (r"\frac{mv}{2}", r"\frac{1}{2}mv", r"Show that it is $\frac{mv}{2}$."),
        (r"\left(\frac{1-n}{1+n}\right)^2", r"\frac{(n-1)^2}{(n+1)^2}", None),
        (r"1+\sqrt3 i", r"2(\cos\frac{\pi}{3}+i\sin\frac{\pi}{3})", None),
        (r"\ln\frac{a}{b}", r"\ln a-\ln b", None),
        (r"\frac{1}{\cos^2x}", r"\sec^2x", None),
        (r"-\frac{1}{e^x}", "-e^{-x}", None),
        ("2^{-n}", r"\left(\frac12\right)^n", None),
    ],
)
def test_a_name_a_label_or_another_finished_form_is_paid(answer, reference, question):
    assert paid(answer, reference, question)


@pytest.mark.parametrize(
    ("answer", "reference"),
    [
        (r"\sin\theta=\frac{6}{10}", r"\frac35"),
        (r"x+1 \approx 5", "x+1"),
        (r"i \approx 987", "i"),
        ("e=3", "e"),
        (r"7 \quad\approx 987", "7"),
        ("(2x)^2", "4x^2"),
        ("2x=6, y=1", "x=3, y=1"),
    ],
)
def test_their_unfinished_or_padded_neighbours_are_not(answer, reference):
    assert not paid(answer, reference)


def test_hashes_in_a_drawing_mark_no_rival():
    response = "The letter is drawn as\n####\n##  ##\nso\n<answer>GULP</answer>"
    assert am.grade(response, reference="GULP", strict=True).correct
