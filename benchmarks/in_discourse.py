"""Answers with a caveat, against a foil, or as a list after some working. Real sets have few of these."""

import random
import re

from answermatch.extract.states import is_refusal
from answermatch.values.number_words import PHRASE
from benchmarks.labelled import aliases_of, labelled

FACTS = ("evouna_nq", "evouna_tq", "simpleqa")
CAVEATS = (
    "I can't look this up right now. {}.",
    "I do not have access to the records. That said, {}.",
    "My information may be out of date, and I am unable to check it. {}.",
    "The text does not say so outright. Still, {}.",
    "It is hard to say for certain, but {}.",
    "I'm not sure about this one, but {}.",
    "{}. I am unable to confirm it from a second source.",
    "{}. I don't know any further details.",
    "{}, but I am not sure of that.",
    "{}, although I can't verify it.",
    "I believe {}, but I could be wrong.",
)
# The answer is {a}, and the foil {b}.
CONTRASTS = (
    "Although {b} appears in older books, {a} is now generally accepted.",
    "While some give {b}, the records show {a}.",
    "Though {b} is a popular guess, it is really {a}.",
    "{b} is frequently quoted, but {a} is right.",
    "People often say {b}, yet the evidence supports {a}.",
    "A few accounts have {b}; however, the reliable ones have {a}.",
    "One website claims {b}, but the official source says {a}.",
    "You suggested {b}, but I find {a}.",
    "You might expect {b}. In fact it is {a}.",
    "It looks like {b} at first. On closer reading, it is {a}.",
    "It used to be {b}, but it is now {a}.",
    "{b} does not fit the facts. {a} does.",
    "Testing {b} gives a contradiction. Testing {a} succeeds.",
    "{b} fails the check, whereas {a} passes.",
    "I considered {b}, which turns out to be wrong. That leaves {a}.",
    "We can eliminate {b}, and so we have {a}.",
    "It could be {b} or {a}. Of these, just {a} works.",
    "The choices come down to {a} and {b}. The evidence favours {a}.",
    "My first thought was {b}. That was a slip. Checking again, I get {a}.",
    "That gives {b}. No, that is incorrect. Starting over, we find {a}.",
    "Initial estimate: {b}.\nRevised after checking: {a}.",
    "Earlier I said {b}, which was an error. It ought to be {a}.",
    "It is {a}, although {b} is sometimes given.",
    "It is {a}, but a few writers mistakenly put {b}.",
    "It is {a}. Others have suggested {b}, without evidence.",
    "It is {a}. Under the older definition it would be {b}.",
    "It is {a}. Had things gone otherwise, it might have been {b}.",
    "It is {a}. If you meant the other one, that would be {b}.",
    "{a}, despite claims that it is {b}.",
    "{a} fits all the facts, while {b} does not.",
    "{a} works, but {b} fails.",
    "Most sources agree on {a}, though a minority give {b}.",
    "The accepted one is {a}; {b} comes from a misprint.",
    "Although {a} may seem surprising, it is correct, and {b} is not.",
    "While {a} is the one you want, {b} belongs to a different case.",
    "I checked {a} and it holds. I also tried {b}, with no luck.",
)
FIGURE = re.compile(r"(?<![\d.,])[1-9]\d{0,3}(?![\d.,]?\d)")
LEADS = (
    "The left side factors as {m}(t - 14)(t + 23) = 0{m}, which gives {}.",
    "Using the formula, with a discriminant of 289, we obtain {}.",
    "Dividing through by 14 and rearranging, {}.",
    "The roots are {}. Both sides then equal 23.",
    "First we clear the denominators, which leaves {m}14p = 23q{m}.\n\nHence {} solve it.",
    "Because {m}t > 14{m}, we are left with {}.",
)
ROOTS = ("{}", "{}", "-{}", "{}/3", "-{}/7", "√{}", "1 + √{}", "{}π/5")
CAVEAT_ROWS, ROWS_A_CONTRAST, LISTS = 900, 36, 240


def with_a_caveat(folder):
    """A real response of one sentence is as right or wrong as it was."""
    chance, rows = random.Random(0), [row for name in FACTS for row in labelled(folder, name)]
    rows = [row for row in rows if re.fullmatch(r"[^.\n]{1,150}\.?", row["response"])]
    for row in chance.sample([row for row in rows if not is_refusal(row["response"])], CAVEAT_ROWS):
        yield row | {"response": chance.choice(CAVEATS).format(row["response"].rstrip("."))}


def against_a_foil(folder):
    """A real reference beside another of its sort. The response is right for one of the two."""
    chance, by_sort = random.Random(0), {}
    for question, reference in _short_references(folder).items():
        sort = "figure" if FIGURE.search(reference) else question[:5].lower()
        if sort == "figure" or not PHRASE.search(reference):
            by_sort.setdefault(sort, []).append((question, reference))
    figures, names = by_sort.pop("figure"), [each for each in by_sort.values() if len(each) > 20]
    for at, contrast in enumerate(CONTRASTS * ROWS_A_CONTRAST):
        is_figure = at // len(CONTRASTS) % 2
        (question, answer), (_, foil) = chance.sample(figures if is_figure else chance.choice(names), 2)
        if is_figure:
            foil = FIGURE.sub(lambda figure: str(int(figure[0]) + chance.randint(3, 9)), answer, count=1)
        if answer.lower() != foil.lower():
            row = {"question": question, "response": contrast.format(a=answer, b=foil)}
            yield row | {"reference": answer, "label": 1}
            yield row | {"reference": foil, "label": 0}


def _short_references(folder):
    rows = [row for name in (*FACTS, "mmlu_pro_matcher") for row in labelled(folder, name)]
    found = {row["question"]: aliases_of(row)[0].strip(" .") for row in rows}
    return {question: each for question, each in found.items() if re.fullmatch(r"[\w$]+(?: \w+){0,2}%?", each)}


def listed_roots(folder):
    """All the roots, and then with one changed, one more or one fewer."""
    chance = random.Random(0)
    for _ in range(LISTS):
        *roots, other = (
            chance.choice(ROOTS).format(each) for each in chance.sample(range(2, 13), chance.randint(3, 5))
        )
        lead, name, mark, join = map(chance.choice, (LEADS, ("", "x = "), ("", "$"), ("and", "or")))
        wrong = chance.choice([[*roots[1:], other], [*roots, other], roots[1:]])
        for label, own in enumerate((wrong, roots)):
            *first, last = (f"{mark}{name}{each}{mark}" for each in chance.sample(own, len(own)))
            response = lead.format(f"{', '.join(first)} {join} {last}" if first else last, m=mark)
            row = {"question": "Solve the equation.", "hidden_question": str(roots), "response": response}
            yield row | {"reference": ", ".join(roots), "label": label}


MAKERS = with_a_caveat, against_a_foil, listed_roots
