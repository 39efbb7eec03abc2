"""One answer in each of its usual spellings, against each other one: all agree, and none with a changed answer."""

import datetime
from itertools import product

import pytest
from babel.dates import format_date
from babel.numbers import format_compact_decimal

import answermatch as am


def roots(a, b):
    return [
        f"x = {a}, {b}",
        f"x = {b}, {a}",
        f"${a}$,${b}$",
        f"x = {b} or x = {a}",
        f"x_1 = {b}, x_2 = {a}",
        rf"x \in \{{{a}, {b}\}}",
    ]


def pairs(one, other):
    return [
        f"{one}, {other}",
        f"(x, y) = {other}, {one}",
        f"(x, y) = {one} and (x, y) = {other}",
        rf"(x, y) \in \{{{one}, {other}\}}",
    ]


def points(one, other):
    return [f"{one} or {other}", f"P{other}, P{one}", f"P_1{one}, P_2{other}", f"P_1{other}, P_2{one}"]


def lines(c):
    return [f"2 x - y + {c} = 0, y = 3 - x", f"x + y = 3 and y = 2x + {c}", f"x + y - 3 = 0; 2 x - y = -{c}"]


def functions(other):
    return [
        f"f(x) = 0, f(x) = {other}",
        rf"f(x) = {other} \text{{ or }} f(x) = 0 \text{{ for all }} x",
        f"$f(x) = 0, {other}$ for all $x$",
    ]


def angles(a, b):
    return [rf"${a}^\circ \text{{ or }} {b}^\circ$", f"{b}°, {a}°", rf"{b}^{{\circ}} \text{{ and }} {a}^{{\circ}}"]


def ranges(end):
    return [f"(-2, 5{end}", rf"The range of $m$ is $m \in (-2, 5{end}$.", f"-2 < m {'<' if end == ')' else '≤'} 5"]


def curves(a):
    return [f"C: x^2/{a} + y^2/3 = 1", f"3x^2 + {a}y^2 = {3 * a}", rf"C: \frac{{x^2}}{{{a}}} + \frac{{y^2}}{{3}} = 1"]


def formulas(n):
    return [rf"{n}\pi \omega^2 \cos\theta", f"{n}*pi*omega^2*cos(theta)", f"{n}πω²cos(θ)"]


def counts(n):
    return [rf"\frac{{(n+{n})!}}{{\lceil n/2 \rceil}}", f"factorial(n + {n})/ceiling(n/2)"]


def densities(n):
    return [rf"{n} \frac{{\mathrm{{g}}}}{{\mathrm{{cm}}^3}}", f"{n} g/cm**3", f"{n} g/cm<sup>3</sup>", f"{n}000 kg/m^3"]


def powers(n):
    return [f"6.29 E+{n}", f"6.29*10**{n}", f"x = 6.29 × 10<sup>{n}</sup>", "629" + "0" * (n - 2)]


def matrices(n):
    return [
        f"Matrix([[1, 2], [3, {n}]])",
        f"np.array([[1, 2], [3, {n}]])",
        rf"\begin{{pmatrix}} 1 & 2 \\ 3 & {n} \end{{pmatrix}}",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "question"),
    [
        (roots(9, 183), [*roots(9, 84), "x = 9"], "Solve for x."),
        (pairs("(1, 6)", "(-3, 58)"), pairs("(1, 6)", "(-3, 58), (7, 7)"), "Find all solutions (x, y)."),
        (points("(0, 12)", "(3, -1)"), ["P(0, 12), P(3, -1), P(7, 7)", "P(0, 12)"], "Find the point P."),
        (lines(4), lines(5), "Find the equation of the line."),
        (functions("2x"), functions("2x, x^3"), "Find all functions f."),
        (angles(60, 120), ["60°", "60°, 120°, 20°", *angles(60, 90)], "Find all possible values of the angle."),
        (ranges("]"), ranges(")"), "Find the range of m."),
        (curves(4), curves(5), "Find the equation of the ellipse."),
        (formulas(2), formulas(4), "Find the force."),
        (counts(1), counts(2), "How many are there?"),
        (densities(4), densities(5), "Find the density."),
        (powers(6), powers(7), "Find x."),
        (matrices(4), matrices(5), "Find the matrix."),
        (["3 to 4", "6:8", r"\frac{3}{4}"], ["3 to 5", "4:3"], "Find the ratio."),
        ([r"\frac{\pi}{2} \text{ rad}", "90°"], ["105°"], "Find the angle."),
        ([r"$\sqrt{3}$ (cm)", r"\sqrt{3}"], [r"\sqrt{2}"], "Find the length."),
        (["(2, -3)", "[2, -3]"], ["[2, 3]"], "Find the vertex."),
        (["15:30", "3.30 pm", "15h30"], ["3.35 pm", "15h35"], "At what time?"),
        (["4590000000", "four billion, five hundred and ninety million"], ["four billion"], "How many?"),
        (["3/25", "three twenty-fifths"], ["four twenty-fifths"], "What fraction?"),
        (["130 minutes", "two hours and ten minutes"], ["two hours"], "How long?"),
        (
            ["473.9", "four hundred and seventy-three point nine"],
            ["four hundred and seventy-four point nine"],
            "How far?",
        ),
        (["368.0", "368"], ["369"], "How many?"),
        ([r"\frac{1}{2\sqrt{x}}", r"1/2\sqrt{x}"], [r"\frac{1}{\sqrt{x}}"], "Differentiate."),
        ([r"3 + 2i", "3 + 2*I"], ["3 - 2*I"], "Find z."),
    ],
    ids=lambda each: each[0][:20] if isinstance(each, list) else "",
)
def test_spellings_agree(right, wrong, question):
    def is_accepted(answer, reference):
        return am.grade(f"<answer>{answer}</answer>", reference=reference, question=question).correct

    assert [pair for pair in product(right, right) if not is_accepted(*pair)] == []
    assert [pair for pair in product(wrong, right) if is_accepted(*pair)] == []


SPOKEN = {
    "cs": ("Kolik to je a kdy to bylo?", "Odpověď je {}"),
    "de": ("Wie hoch ist der Wert, und wann war das?", "Die Antwort ist {}"),
    "it": ("Qual è il valore e qual è la data?", "La risposta è {}"),
    "nl": ("Wat is de waarde en wanneer was het?", "Het antwoord is {}"),
    "vi": ("Giá trị là bao nhiêu và khi nào?", "Đáp án là {}"),
    "ko": ("그 값은 얼마입니까?", "정답은 {}입니다."),
    "hi": ("मान क्या है?", "उत्तर है {}"),
    "bn": ("মান কত?", "উত্তর হল {}"),
}


@pytest.mark.parametrize(("code", "width"), list(product(SPOKEN, ("long", "medium"))))
def test_dates_as_each_language_writes_them(code, width):
    question, reply = SPOKEN[code]
    response = reply.format(format_date(datetime.date(1917, 5, 16), width, code))
    verdicts = [am.grade(response, reference=each, question=question) for each in ("1917-05-16", "1917-05-17")]
    assert [verdict.status for verdict in verdicts] == ["correct", "incorrect"]


@pytest.mark.parametrize(("code", "width"), [*product(SPOKEN, ["long"]), *product(("cs", "de", "it", "nl"), ["short"])])
def test_scales_as_each_language_writes_them(code, width):
    question, reply = SPOKEN[code]
    response = reply.format(format_compact_decimal(350_000_000, format_type=width, fraction_digits=1, locale=code))
    assert [am.grade(response, reference=each, question=question).correct for each in ("350000000", "35000000")] == [
        True,
        False,
    ]


def test_a_scale_word_inside_another_word_sets_no_scale():
    verdict = am.grade("La respuesta es 5000.", reference="5", question="¿Cuántos hijos hay en la familia de Ana?")
    assert verdict.status == "incorrect"


@pytest.mark.parametrize(
    ("response", "right", "wrong"),
    [
        (r"The value of $z$ is $\frac{\sqrt{2}}{2}$.", r"\frac{1}{\sqrt{2}}", r"-\frac{\sqrt{2}}{2}"),
        (r"The range of $m$ is $(-2, 5)$.", "-2 < m < 5", "(-2, 5]"),
        (r"So $2\pi$ is the period of $f$.", r"2 \pi", r"\pi"),
        (r"Thus the roots are \(x = 2; x = -2\).", "-2, 2", "2, 3"),
        (r"<answer>The lines are $2x - y = 1, y = 3x$.</answer>", "y = 3x, y = 2x - 1", "y = 3x, y = 2x + 1"),
        (r"Thus the chance is \(0.45 \text{ or } 45\%\).", "9/20", "1/2"),
    ],
)
def test_a_sentence_that_leads_up_to_math_gives_that_math(response, right, wrong):
    assert am.grade(response, reference=right).status == "correct"
    assert not am.grade(response, reference=wrong).correct


@pytest.mark.parametrize(
    ("answer", "reference"),
    [("$D_{3h}$", "D3h"), ("S_N2", "SN2"), ("george iii", "George III"), ("Helium", "He\xadlium")],
)
def test_a_name_is_the_same_in_any_type(answer, reference):
    assert am.grade(answer, reference=reference).status == "correct"


@pytest.mark.parametrize(("reference", "right", "wrong"), [("D_{3h}", "D3h", "D3d"), ("sodium", "Na", "Ca")])
def test_a_name_may_be_given_as_its_symbol(reference, right, wrong):
    assert [am.grade(each, reference=reference).correct for each in (right, wrong)] == [True, False]


@pytest.mark.parametrize(
    "pair",
    [
        "oedema edema", "anaemia anemia", "diarrhoea diarrhea", "tumours tumors", "polarised polarized",
        "hydrolyse hydrolyze", "epicentre epicenter", "sulphide sulfide", "analogue analog", "kilometres km",
    ],
)  # fmt: skip
def test_british_and_american_spellings_are_one_word(pair):
    british, american = pair.split()
    assert am.grade(british, reference=american).status == am.grade(american, reference=british).status == "correct"


@pytest.mark.parametrize("pair", ["timbre timber", "four for", "prise prize", "poet pet"])
def test_other_words_stay_apart(pair):
    one, other = pair.split()
    assert am.grade(one, reference=other).status != "correct"


@pytest.mark.parametrize(
    ("reference", "status"),
    [("y = 2x/3 - 1", "correct"), ("y = 2x/3 + 1", "incorrect"), ("y = 0.67x - 1", "undecided")],
)
def test_a_line_need_not_be_solved_for_an_unknown(reference, status):
    assert am.grade(r"\boxed{2x - 3y = 3}", reference=reference).status == status


def test_a_product_of_unknowns_is_no_line():
    assert am.grade(r"\boxed{(x-y)(x-y)=0}", reference="y=x").status == "undecided"


@pytest.mark.parametrize(("question", "status"), [("What is the loss?", "undecided"), ("What is x?", "incorrect")])
def test_another_sign_is_in_doubt_only_where_words_may_give_it(question, status):
    assert am.grade("Answer: -5", reference="5", question=question).status == status
