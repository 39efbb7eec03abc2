"""Formulas, in Chromium."""

import pytest

pytestmark = pytest.mark.live

# The text, an element that it must make, and that element's text.
DRAWN = [
    (r"$\frac12$", "mfrac", "12"),
    (r"\(x^{10}\)", "msup", "x10"),
    (r"$\pi^+ \to e^- \nu$", "math", "π+→e−ν"),
    (r"$50% + x$", "math", "50%+x"),
    (r"$a\phantom{xyz}b$", "mphantom", "xyz"),
    ("It is **very $x*y*z$ big**.", "strong", "very x∗y∗z big"),
    ("*one* of **two *and* three**", "strong em", "and"),
    (r"\[\sqrt[3]{8}\]", "math[display=block] mroot", "83"),
    (r"$$\sum_{i=1}^n i$$", "munderover", "∑i=1n"),
    (r"$\left( \alpha \right]$", "math", "(α]"),
    (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "mtr:last-child", "34"),
    (r"\begin{align*} a &= b \\ &= c \\ \end{align*}", "mtr:last-child", "=c"),
    (r"$\mathbb{R} \subset \{1\}$", "math", "ℝ⊂{1}"),
    (r"So \boxed{5\text{ cm}} it is", "[style*=border]", "5\xa0cm"),
    (r"It costs $5, or $x - 1$ less", "math", "x−1"),
    (r"$ a = b $", "math", "a=b"),
]

LEFT_AS_WRITTEN = [
    "It costs $5 and then $6 more.",
    "From $5-$6.",
    r"Pay \$5 or \$x.",
    r"$\nosuchcommand{1}$",
    r"$\frac{1}{2$",
    "$a}$",
    "6.02 × 10^23 and 4.27 × 10^-5",
    r"$6.02 \times 10^23$",
    r"$4.27 \times 10^-5$",
    "$x^(1/2)$",
    "2*3*4 and 2**3**4 and a * b * c and snake_case_name",
    "* one\n* two",
    r"$\class{read}{1}$",
    r"$\def\a{\a\a}\a$",
    r"$\href{page.html}{1}$",
    r"$\includegraphics{a.png}$",
    "$x^$",
    r"\[ never closed",
    "```sh\necho $a$b\n```",
    "$" + "{" * 1000 + "}" * 1000 + "$",
    "$" + r"\left(" * 500 + "$",
]


def each_response(tab, count):
    for _ in range(count):
        yield tab.locator("#detail .response")
        tab.keyboard.press("j")


def test_latex_becomes_mathml(graded, visit):
    tab = visit(graded([{"reference": "1", "response": text} for text, _, _ in DRAWN])[1])
    for (text, part, expected), response in zip(DRAWN, each_response(tab, len(DRAWN)), strict=True):
        assert response.locator(part).all_text_contents() == [expected], text


def test_money_code_and_faulty_latex_stay_as_written(graded, visit):
    tab = visit(graded([{"reference": "1", "response": text} for text in LEFT_AS_WRITTEN])[1])
    for text, response in zip(LEFT_AS_WRITTEN, each_response(tab, len(LEFT_AS_WRITTEN)), strict=True):
        assert (response.text_content(), response.locator("math").count()) == (text, 0)


def test_a_plain_value_is_never_taken_for_tex(graded, visit):
    plain = ["6.02 × 10^23", "4.27 × 10^-5", "x^2 + 1", "a_1", r"1 1/2 \pi", r"{1, 2} \cup A", r"6 \times 10^23"]
    plain += [r"the \alpha particle", r"2\pi or 3\pi"]
    tab = visit(graded([{"reference": text, "response": "7"} for text in [*plain, "10^{23}"]])[1])
    for text, _ in zip(plain, each_response(tab, len(plain)), strict=True):
        assert (tab.locator("#detail .values").first.inner_text(), tab.locator("#detail math").count()) == (text, 0)
    assert tab.text_content("#detail .values msup") == "1023"


def test_a_phantom_is_unseen_and_brackets_stretch(graded, visit):
    tab = visit(graded([{"reference": "1", "response": r"\[ \phantom{8} \left( \dfrac{\dfrac12}{3} \right) \]"}])[1])
    assert not tab.locator("#detail .response mphantom").is_visible()
    bracket, inside = (tab.locator(f"#detail .response {part}").first.bounding_box() for part in ("mo", "mfrac"))
    assert bracket["height"] > 0.8 * inside["height"] > 30


def test_the_span_is_highlighted_inside_a_formula_and_in_its_source(graded, visit):
    text = r"We get $x = 2 + \frac{1}{4} = \boxed{\frac{9}{4}}$."
    tab = visit(graded([{"reference": r"\frac{18}{8}", "response": text}])[1])
    assert tab.locator("#detail .response .read").first.text_content() == "94"
    assert tab.locator("#detail .pair mfrac").all_text_contents() == ["188", "94"]
    tab.check("#browser input.raw")
    assert tab.inner_text("#detail .response") == text
    assert tab.inner_text("#detail .response .read") == r"\frac{9}{4}"
