"""References with one thing changed, given as answers: wrong ones that look as right as can be.

    python -m benchmarks.altered DATA

It prints how many are accepted, by the slip, on `rl_references`. The estimate is fitted on those made from other sets.
"""

import random
import re
import sys
from collections import Counter
from pathlib import Path

import answermatch as am
from benchmarks.labelled import labelled, read
from benchmarks.reworded import right_option

DECIMAL = re.compile(r"(?<![\d.])[1-9]\d*\.\d{2,}")
SIGN = re.compile(r"[<>]|(?<=[\d)}] )[-+](?= [\d(\\])|(?<![\w.,{_])[1-9](?![.,]?\d{3})")
OTHER_SIGN = dict(zip("<>-+123456789", "><+-456789123", strict=True))
WORKING = "This is the working. " * 20
AFTER_A_FIGURE = r"(?:(?<=\d )|(?<=\d))"
SLIPS = {
    "a lost minus": (r"(?:(?<=[=({$,^])|(?<=[=,] )|^)- ?(?=[\w\\(])", ""),
    "a lost power": (r"(?<=[a-z)])\^(?:[2-9](?!\d)|\{[2-9]\})", ""),
    "a lost root": (r"\\sqrt(?=\{(?!1\}))", ""),
    "a lost function": (r"\\(?:ln|sin|cos|tan)\b(?![_^])", ""),
    "another function": (r"\\sin\b", r"\\cos"),
    "a lost π": (r"(?<=\d) ?(?:\\pi\b|π)", ""),
    "a lost ±": (r"(?:(?<=[=($])|(?<== ))(?:\\pm|±)", ""),
    "a lost factorial": (r"(?<=[a-z)]) ?!(?!\W?$)", ""),
    "a product for a quotient": (r"(?<=[\d)]) ?/ ?(?=[(a-z])(?![a-z]{2})", " "),
    "a fraction turned over": (r"\\frac\{([^{}]+)\}\{([^{}]+)\}", r"\\frac{\2}{\1}"),
    "a power as a factor": (r"(?:(?<=[ (=+-][a-ln-z2-9])|(?<=\)))\^(?=[2-9a-z]\b)", " "),
    "a lost prefix": (rf"{AFTER_A_FIGURE}[kc](?=(?:g|m|J|W|N|Pa|V|Hz|cal)\b)", ""),
    "a further prefix": (rf"{AFTER_A_FIGURE}(?=(?:J|W|Pa|Hz|cal|eV|Btu|psi|gal)\b)", "k"),
    "another time": (r"(?<=/)(?:hr|sec|s)\b", "min"),
    "another length": (r"(?<=[\d./] )ft\b", "in"),
    "some for all": (r"(?<!\bat )\ball\b(?! (?:the|of)\b)", "some"),
    "may for must": (r"\bmust\b", "may"),
    "a lost denial": (r"\b(?:un(?!der|i|ti)|in(?=valid|depend|direct|elast))(?=[a-z]{5})", ""),
}
ROWS_A_SLIP = 400
WORKED = (
    "Collecting the terms leaves {} on one side. Dividing through, we are left with \\({}\\).",
    "The constant is {}.\n\nPutting it back in gives ${}$, as required.",
    "With {} for the coefficient, this works out to ${}$.",
)


def references(folder):
    """With their questions. A chain may be right by its end whatever stands before, so none is taken."""
    rows = [row for name in ("physics", "hardverify") for row in labelled(folder, name)]
    return _single(rows + [row | {"reference": right_option(row)} for row in read(folder / "questions_mmlu_pro.jsonl")])


def _single(rows):
    questions = {str(row["reference"]): row["question"] for row in rows}
    return {text: question for text, question in questions.items() if len(text) < 200 and text.count("=") < 2}


def _wrong(question, reference, answer):
    return {"question": question, "reference": reference, "response": f"<answer>{answer}</answer>", "label": 0}


def changed_figures(folder):
    """Right options with their decimals taken one place further, which match, and with one of them changed."""
    for row in read(folder / "questions_mmlu_pro.jsonl"):
        right = right_option(row)
        if DECIMAL.search(right) and re.search("[A-Za-z]{2}", right) and len(right) < 200:
            further = DECIMAL.sub(r"\g<0>1", right)
            changed = DECIMAL.sub(lambda figure: f"{float(figure[0]) * 1.3:.2f}", further, count=1)
            for label, answer in enumerate([changed, further]):
                response = f"{WORKING}<answer>{answer}</answer>"
                yield {"question": row["question"], "reference": right, "response": response, "label": label}


def changed_signs(folder):
    """References with one sign or figure in place of another."""
    chance = random.Random(0)
    for reference, question in references(folder).items():
        if places := list(SIGN.finditer(reference)):
            sign = chance.choice(places)
            yield _wrong(question, reference, reference[: sign.start()] + OTHER_SIGN[sign[0]] + reference[sign.end() :])


def slipped(questions):
    """What stands before an equals sign only names the answer, and so is left alone."""
    chance = random.Random(0)
    for name, (pattern, slip) in SLIPS.items():
        rows = []
        for reference, question in questions.items():
            places = list(re.compile(pattern).finditer(reference, reference.find("=") + 1))
            if places and not re.search(r"≈|\\approx", reference):
                found = chance.choice(places)
                answer = reference[: found.start()] + found.expand(slip) + reference[found.end() :]
                rows.append(_wrong(question, reference, answer) | {"slip": name})
        yield from chance.sample(rows, min(len(rows), ROWS_A_SLIP))


def with_a_slip(folder):
    return slipped(references(folder))


def pieces(folder):
    """A worked answer against its own formula, and against one figure of that formula."""
    chance = random.Random(0)
    for reference, question in references(folder).items():
        figures = re.findall(r"(?<![\d.,_])[2-9]\d*(?![\d.,])", reference)
        if figures and re.search(r"\\(?:frac|sqrt|pi|ln|log)", reference) and not re.search("=|approx|text", reference):
            response = chance.choice(WORKED).format(chance.randint(100, 999), reference.replace("$", "").strip(" ."))
            for label, wanted in enumerate((chance.choice(figures), reference)):
                yield {"question": question, "reference": wanted, "response": response, "label": label}


MAKERS = changed_figures, changed_signs, with_a_slip, pieces


def main():
    counts = {}
    for row in slipped(_single(read(Path(sys.argv[1]) / "rl_references.jsonl"))):
        verdict = am.grade(row["response"], reference=row["reference"], question=row["question"])
        for name in (row["slip"], "all"):
            counts.setdefault(name, Counter()).update(
                rows=1, accepted=verdict.correct, sure=verdict.status == "correct"
            )
    print(f"{'slip':26}{'rows':>6}{'accepted':>10}{'surely':>8}")
    for name, own in sorted(counts.items(), key=lambda each: each[1]["rows"]):
        print(f"{name:26}{own['rows']:6}{own['accepted']:10}{own['sure']:8}")


if __name__ == "__main__":
    main()
