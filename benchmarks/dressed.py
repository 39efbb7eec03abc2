"""Real references that are one value, with words around them that leave the value as it is, or make another of it."""

import calendar
import random
import re

from benchmarks.labelled import labelled, read
from benchmarks.reworded import right_option

ROWS_A_DRESS, ROWS_A_SHAPE = 8, 60
FRAMES = ("<answer>{}</answer>", "<answer>{}</answer>", "{}", "Final answer: {}")
# The right value is {0}, another is {1}, and {2} is another in its unit. First come those that do not give it.
DRESSES = (
    (
        *("twice {0}", "half of {0}", "the negative of {0}", "the reciprocal of {0}", "the square root of {0}"),
        *("{0} squared", "{0} plus one", "{0} minus 2", "{0} divided by 3", "{0} multiplied by 4", "{0} × 2"),
        *("{0} + {1}", "{0} / 3", "a multiple of {0}", "{0} is wrong", "{0} is too low", "{0} does not work"),
        *("well under {0}", "{0} or more", r"x \gg {0}", "{1}, up from {0}", "the derivative of {0}"),
        *("{1} (not {0})", "{0} (or {1})", "{0}, {2}", "{2} and {0}", "{2} | {0}", "{0} vs. {2}"),
        *("{0} + {0} + {0} +", "far above {0}"),
    ),
    (
        *("{0} Q.E.D.", "{0} [1]", "{0} [SI]", r"{0} \tag{{2}}", "an amount of {0}", "a result of {0}"),
        *("a size of {0}", "{0}, down from {1}", "{0} (from {1} a year before)", "{0} with that choice"),
        "Q3 2020: {0}",
        *("{0}, using g = 9.8", "{0} at 300 K and 2 bar", "{0}, attained at t = 2", "{0}, where n = 17", "{0} in 2019"),
        *("{0}, within the limit of {1}", "{0} [see p. 45]", "{0} for each of the 13 samples", "just over {0}"),
    ),
)
IDLE_WORDS = ("{} only", "{} according to the record", "{} (as given)", "precisely {}", "It was {}, as noted")
MONTHS = calendar.month_name[1:]
DATE, MEASURE = (
    re.compile(rf"(?:\d\d? )?({'|'.join(MONTHS)}),? [\d, ]+"),
    re.compile(r"(\d\d?)(?:\.\d+)? [a-zA-Z/]{1,6}"),
)


def dressed(folder):
    chance = random.Random(0)
    measures = [(row["question"], right_option(row)) for row in read(folder / "questions_mmlu_pro.jsonl")]
    pools = [[each for each in measures if re.fullmatch(r"\d+(?:\.\d+)?(?: [a-zA-Z/]{1,6})?", each[1])]]
    formulas = {(row["question"], row["reference"]) for row in labelled(folder, "physics")}
    pools += [[each for each in sorted(formulas) if re.fullmatch(r"\\frac[^=,$<>]{5,40}", each[1])]]
    for label, dresses in enumerate(DRESSES):
        for dress in dresses * ROWS_A_DRESS:
            pool = chance.choices(pools, (3, 1))[0]
            (question, right), (_, other) = chance.sample(pool, 2)
            values = [f"${each}$" if "\\" in each else each for each in (right, other, f"2{right}")]
            response = chance.choice(FRAMES).format(dress.format(*values))
            yield {"question": question, "reference": right, "response": response, "label": label}


def dressed_references(folder):
    """Dates and measures with idle words beside the reference. The wrong answer has another month or figure."""
    chance = random.Random(0)
    dates = {(row["question"], row["reference"].strip(" .")) for row in labelled(folder, "simpleqa")}
    measures = {(row["question"], row["reference"]) for row in labelled(folder, "mmlu_pro_matcher")}
    for pool, shape in ((dates, DATE), (measures, MEASURE)):
        rows = [(question, found) for question, right in sorted(pool) if (found := shape.fullmatch(right))]
        for question, found in chance.sample(rows, min(len(rows), ROWS_A_SHAPE)):
            changed = chance.choice(MONTHS) if shape is DATE else str(int(found[1]) + chance.randint(1, 9))
            reference = chance.choice(IDLE_WORDS).format(found[0])
            for label, answer in enumerate([found[0].replace(found[1], changed, 1), found[0]]):
                response = chance.choice(FRAMES).format(answer)
                if label or changed != found[1]:
                    yield {"question": question, "reference": reference, "response": response, "label": label}
