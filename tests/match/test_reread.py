"""References that are damaged or give their value among words, and answers that are laid out otherwise."""

import pytest

import answermatch as am
from answermatch.match.damage import mended

# A reference, a right answer, a wrong one, and the question.
MENDED = [
    (r"x\sinx+\cosx", r"\cos x + x\sin x", r"x\sin x - \cos x", ""),
    (r"4\sqrt{3}or2\sqrt{5}", r"2\sqrt{5} \text{ or } 4\sqrt{3}", r"2\sqrt{5} \text{ or } 4\sqrt{2}", ""),
    (r"f(x)\equiv0orf(x)=x", r"f(x) = x \text{ and } f(x) = 0", r"f(x) = -x \text{ and } f(x) = 0", ""),
    (r"\in(0;4)", "0 < x < 4", "0 < x < 5", ""),
    ("7或8", r"8 \text{ or } 7", r"8 \text{ or } 9", ""),
    ("m=3，n=﹣4", "(m, n) = (3, -4)", "(m, n) = (3, 4)", ""),
    ("14:20", "2{:}20 PM", "2{:}40 PM", ""),
    ("C. 44", "44", "48", ""),
    ("kQz/(z^2 + R^2)^(3/2)", r"\frac{k Q z}{(R^2+z^2)^{3/2}}", r"\frac{k Q}{R^2+z^2}", ""),
    ("12.57 cm (to 2 d.p.)", r"4\pi \text{ cm}", r"5\pi \text{ cm}", ""),
    ("x ≈ 2.727", r"\log_3 20", r"\log_2 20", ""),
    ("a) 8, b) 36, c) 54", "(8, 36, 54)", "(8, 36, 27)", ""),
    ("x = 1 m, y = 2 m", "(100, 200) cm", "(1, 2) km", ""),
    (r"x_1=\pi k; x_2=\pm\frac{\pi}{3}+2\pi n, k, n \in Z", r"k\pi, 2k\pi \pm \frac{\pi}{3}", r"k\pi, k\pi+1", "sin x"),
]
GUESSED = [
    ("Required ratio = 3 : 2", "3:2", "2:3", "In what ratio?"),
    (r"45^{0}", r"\frac{\pi}{4}", r"\frac{\pi}{3}", ""),
    ("0,1;100", r"\frac{1}{10}, 100", r"\frac{1}{100}, 100", ""),
    (r"1,07 \cdot 10^{5}", r"1.07 \times 10^5", r"1.07 \times 10^6", ""),
    (r"Into $n^{2}-n+2$ parts.", "n(n-1) + 2", "n(n+1) + 2", "Into how many parts do n circles cut the plane?"),
    (r"There is an inflection point at $(2, -11)$.", "(2,-11)", "(2,11)", "Find the inflection point."),
    (r"\frac{\sqrt{2}}{2}", r"(I) y = 2x; (II) \frac{\sqrt2}{2}", r"(I) y = 2x; (II) \sqrt2", ""),
    ("1/(s+3)^2", r"\frac{1}{(s+3)^2}, \mathrm{Re}(s) > -3", r"\frac{1}{s+3}, \mathrm{Re}(s) > -3", ""),
    ("17 21 9 12", "17-21-9-12", "17-21-8-12", ""),
    ("W, N, W, S", "W N W S", "W N S W", ""),
    ("E F# G# A", "E, F♯, G♯, A", "E, F♯, G, A", ""),
]


def boxed(answer, reference, question=""):
    return am.grade(rf"\boxed{{{answer}}}", reference=reference, question=question)


@pytest.mark.parametrize(("reference", "right", "wrong", "question"), MENDED)
def test_a_reference_is_read_as_it_was_meant(reference, right, wrong, question):
    assert boxed(right, reference, question).status == "correct"
    assert not boxed(wrong, reference, question).correct


@pytest.mark.parametrize(("reference", "right", "wrong", "question"), GUESSED)
def test_a_second_reading_is_a_guess_and_no_proof(reference, right, wrong, question):
    verdict = boxed(right, reference, question)
    assert (verdict.status, verdict.correct) == ("undecided", True)
    assert not boxed(wrong, reference, question).correct


@pytest.mark.parametrize("text", ["x=rand()", "s=word", r"\left(\int \inf \neg \sinh \leq \dotsc", "或者这样"])
def test_what_is_not_damaged_stays(text):
    assert mended(text) == text


@pytest.mark.parametrize(
    ("reference", "answer"),
    [
        ("385", "At least 385 observations"),
        ("12 kw", "12,000 W"),
        ("c<b<a", "5^{18} < 3^{27} < 2^{45}"),
        ("$0.46 per share", "46 cents per share"),
        ("The triangles with sides 6, 8, 10 and 5, 12, 13.", "(5,12,13), (6,8,10)"),
    ],
)
def test_what_was_not_read_whole_is_not_surely_wrong(reference, answer):
    assert boxed(answer, reference).status in ("undecided", "correct")


@pytest.mark.parametrize(
    ("reference", "answer", "question"),
    [
        ("13 (touching outside) or 5 (touching inside)", "13", ""),
        ("2, 4, 1, 5, 3", "2, 4, 1, 3, 5", "Give the removal order."),
        ("T = 18%, G = 32%", "18% guanine, 32% thymine", ""),
    ],
)
def test_a_part_or_another_order_is_not_surely_right(reference, answer, question):
    assert boxed(answer, reference, question).status != "correct"


def test_all_possible_values_have_no_order_though_the_question_has_a_sequence():
    assert boxed("7, -5", "-5, 7", "The terms form a sequence. Determine all possible values of the fifth.").correct


def test_a_fall_in_words_may_be_a_negative_reference():
    verdict = am.grade("Sales dropped 18%, as clients cut their budgets.", reference="-18%", question="What changed?")
    assert (verdict.status, verdict.correct) == ("undecided", True)
    assert not am.grade("Sales grew 18%, as clients came back.", reference="-18%", question="What changed?").correct
