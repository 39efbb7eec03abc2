"""Solutions as a chat model writes them with no box: typed formulas, lists, sections and second thoughts."""

import pytest

import answermatch as am
from answermatch.extract.claims import claims_in
from answermatch.extract.sentences import Span
from answermatch.values.language import ENGLISH


def cases(table):
    """Each line has a response, the reference that it gives, and one that it does not."""
    rows = [line.replace("⏎", "\n").split(" ¦ ") for line in table.strip().split("\n")]
    return pytest.mark.parametrize(("response", "reference", "other"), rows)


def verdicts(response, *references, **row):
    return [am.grade(response, reference=each, question="Work it out.", **row) for each in references]


@cases(r"""
We arrive at x² - 2x + 10 = 0 in the end. ¦ x^2-2x+10=0 ¦ 2x+10=0
We arrive at 100x⁹⁹ in the end. ¦ 100x^{99} ¦ 100
We arrive at x = (-p)/2 in the end. ¦ x=-\frac{p}{2} ¦ 2
So it comes to 2xy + 2/(xy) here. ¦ 2xy+\frac{2}{xy} ¦ 2xy+2
So it comes to -ln|cos(x)| + C here. ¦ C-\ln|\cos x| ¦ C+\ln|\cos x|
So it comes to ⌈n/2⌉ + 1 here. ¦ \lceil n/2 \rceil + 1 ¦ 1
So it comes to n!/(m!(n - m)!) here. ¦ \frac{n!}{(n-m)!m!} ¦ n
So we get sigma = pi*b^2*(T - V)/T here. ¦ \sigma = \pi b^2 \frac{T-V}{T} ¦ \pi
So we get E = m·c² = 0.511 MeV here. ¦ 511 keV ¦ 0.511 keV
So we get r = qk/(mv<sup>2</sup>) here. ¦ r = \frac{qk}{mv^2} ¦ r = \frac{qk}{mv}
The solution is *y* = 2*x* + 3. ¦ y = 2x + 3 ¦ 3
So x = log<sub>2</sub>3. ¦ \log_2 3 ¦ 3
We get 36 g of H<sub>2</sub>O. ¦ 36 g ¦ 2
We need x ≤ 12 and x ≠ 8. ¦ (-\infty, 8) \cup (8, 12] ¦ (-\infty, 12]
Factoring gives (x - 1)(x - 2) = 0, so x = 1 or x = 2. ¦ 1, 2 ¦ 1, 3
After simplifying, we arrive at $7$, $-7$ or $53$. ¦ -7, 7, 53 ¦ 7, -7
Factoring gives $u^2 = 64$, so we get $x = \pm 8$. ¦ 8, -8 ¦ 8, -9
So the lines are \( x + y = 12 \) and \( y = 8x - 5 \). ¦ y = 8x - 5, y = 12 - x ¦ y = 8x + 5, y = 12 - x
Final answers:⏎⏎(a) \( v \approx 17.6 \) m/s⏎⏎(b) \( m \approx 52.3 \) kg ¦ 17.6 m/s, 52.3 kg ¦ 17.6 m/s, 59 kg
Answer: a. 17.6 m/s⏎b. 52.3 kg ¦ (a) 17.6 m/s (b) 52.3 kg ¦ (a) 17.6 m/s (b) 59 kg
Answer:⏎1. **Speed**⏎   - 17.6 m/s⏎⏎2. **Mass**⏎   - 52.3 kg ¦ 17.6 m/s, 52.3 kg ¦ 19 m/s, 52.3 kg
The answers are \[ v = 17.6 \]⏎⏎\[ m = 52.3 \] ¦ v = 17.6, m = 52.3 ¦ v = 17.6, m = 59
### Final Answer⏎The speed is⏎$$⏎17.6 \, \text{m/s}.⏎$$ ¦ 17.6 m/s ¦ 19 m/s
**Answer:**⏎## 2π√(L/g) ¦ 2\pi\sqrt{L/g} ¦ \pi\sqrt{L/g}
The answer is — 458. ¦ 458 ¦ -458
It is none other than 458. ¦ 458 ¦ 371
It can't be anything but 458. ¦ 458 ¦ 371
Answer: 2− ¦ -2 ¦ +2
Short answer: 458.⏎⏎Longer answer: some would say 371, by an older convention. ¦ 458 ¦ 371
""")
def test_what_is_plainly_stated_is_proved(response, reference, other):
    right, wrong = verdicts(response, reference, other)
    assert (right.status, wrong.correct) == ("correct", False)


@cases(r"""
The roots are 5, 15 and 53. The discriminant was 137. ¦ 5, 15, 53 ¦ 5, 15
With $u = 137$:⏎⏎$$W = 0.3, \, V = 0.24$$⏎⏎which ends it. ¦ W = 0.3, V = 0.24 ¦ W = 0.24, V = 0.3
She has 58 marbles.⏎⏎### Verification⏎Adding them back gives 58 + 65 = 123. ¦ 58 ¦ 123
So x = 5.⏎⏎**Check:**⏎2 × 5 = 10, but we need 12. So x = 6. ¦ 6 ¦ 5
1. **Inputs:** 37 and 412.⏎2. **Method:** the usual.⏎⏎So the ratio is 0.96. ¦ 0.96 ¦ 1
The ion has a charge of 2−. ¦ -2 ¦ -3
I get 371. Hmm, that's not right. Redoing it gives 458. ¦ 458 ¦ 371
A common mistake is to answer 371. The correct result is 458. ¦ 458 ¦ 371
At first I thought it was an increase of 18%, but it is a decrease of 18%. ¦ -18% ¦ an increase of 18%
It could be 42 or 36. Of these, just 36 works. ¦ 36 ¦ 42
I believe it was in 1887, but I'm not sure. ¦ 1887 ¦ 1893
It opened in 1887, but I don't know the exact day. ¦ 1887 ¦ 1893
I get John Fowler. Hmm, that's not right. Redoing it gives Thomas Bouch. ¦ Thomas Bouch ¦ John Fowler
I think it's Canberra, but I can't be certain. ¦ Canberra ¦ Sydney
""")
def test_the_answer_counts_and_not_what_stands_around_it(response, reference, other):
    assert [verdict.correct for verdict in verdicts(response, reference, other)] == [True, False]


@pytest.mark.parametrize(
    "response", ["I'm sorry, but I don't know.", "I looked at all 58 pages, but I cannot find the answer."]
)
def test_an_apology_or_a_search_before_a_refusal_says_nothing(response):
    assert am.grade(response, reference="58").state == "refused"


@pytest.mark.parametrize(
    "response",
    [
        "I don't have the document, but from memory it is (B).",
        "While option C is sometimes cited, option B is the accepted one.",
        "The hint says glycolysis, but my reasoning points to osmosis.",
        "If I recall correctly, it is B.",
        "C) glycolysis doesn't fit, so it must be B) osmosis.",
    ],
)
def test_an_option_is_chosen_where_its_sentence_comes_to_the_point(response):
    choices = ["diffusion", "osmosis", "glycolysis", "mitosis"]
    assert [verdict.correct for verdict in verdicts(response, "B", "C", choices=choices)] == [True, False]


def test_a_remainder_is_one_value_among_the_others():
    response, question = "She has 58 marbles. That leaves 12 for Tom.", "How many marbles does she have?"
    assert [am.grade(response, reference=each, question=question).status for each in ("58", "12")] == ["undecided"] * 2


def test_a_value_under_a_heading_for_results_concludes():
    text = "We used k = 0.37.\n\n**Result:**\nShe has 58 marbles. They are red."
    claims = claims_in(text, Span(0, len(text)), "", ENGLISH)
    assert ["concludes" in claim.cues for claim in claims] == [False, True]


def test_a_fraction_in_prose_may_be_a_score_with_its_total():
    assert am.grade("That gives a GCS of 11/15.", reference="11").status == "undecided"
    assert am.grade(r"\boxed{11/15}", reference="11").status == "incorrect"


def test_a_list_that_ends_in_zero_is_no_decimal():
    assert am.grade(r"\boxed{-5}", reference="-5,0").status == "incorrect"


def test_a_word_to_reverse_is_no_misspelling():
    assert not am.grade("My best guess is mearts.", reference="maerts", question="Reverse the word 'stream'.").correct
