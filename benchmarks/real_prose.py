"""Real responses to MMLU-Pro, without a marked answer, against options that they do not choose.

A strong model is mostly right, so its labelled rows alone would teach that any prose on the subject is a match.
"""

import random
import re

from benchmarks.labelled import labelled, read
from benchmarks.reworded import right_option

STRONG = ("70B", "3_1-8B", "gemini", "jamba", "Phi")
"""The others often choose a letter that their own words do not lead to."""
CHOICE = re.compile(r"(?:(?<=[.\n$\]])|^)[^.\n$\]]*answer is:? \**\(?[A-J]\b\)?[^\n.]*\.?")
FROM_THE_PROMPT = re.compile(r"We refer to Wikipedia[^.]*\. ?")
NAMES_OPTIONS = re.compile(r"\([A-J]\)|[Oo]ptions?\b|^\W*[A-J][.)]|choices", re.MULTILINE)
LEAST_CHARS, OTHERS = 60, 2


def other_options(row, chance, *taken):
    others = [each for each in row["choices"] if each.strip() not in map(str.strip, taken)]
    return chance.sample(others, min(OTHERS, len(others)))


def unlettered(folder):
    """The rows whose response is reasoning and then "The answer is (B)", without those last words."""
    for row in read(folder / "ten_models_mmlu_pro.jsonl"):
        response, count = CHOICE.subn("", FROM_THE_PROMPT.sub("", row["response"]))
        is_prose = count == 1 and len(response.strip()) >= LEAST_CHARS and not NAMES_OPTIONS.search(response)
        if is_prose and row["source_pred"] and any(name in row["model"] for name in STRONG):
            label = int(row["source_pred"] == row["reference"])
            yield row | {"response": response.strip(), "finish_reason": "stop", "label": label}


def reasoned(folder):
    """Against the right option's text, and where that is chosen, against others."""
    chance = random.Random(0)
    for row in unlettered(folder):
        free = row | {"choices": None, "reference": right_option(row)}
        yield free
        for other in other_options(row, chance, free["reference"]) if row["label"] else ():
            yield free | {"reference": other, "label": 0}


def right_for_another(folder):
    """Free-form answers that match the right option, with a wrong one as the reference."""
    chance, asked = random.Random(0), {row["question"]: row for row in read(folder / "questions_mmlu_pro.jsonl")}
    for row in labelled(folder, "mmlu_pro_matcher"):
        if row["label"] and (original := asked.get(row["question"])):
            for other in other_options(original, chance, right_option(original), row["reference"]):
                yield row | {"reference": other, "label": 0}
