"""Real right responses that have their reference in a sentence, with one thing changed on either side.

Real wrong answers seldom come so near, so alone they would teach that half a name in a sentence is a match.
"""

import random
import re

from benchmarks.labelled import aliases_of, labelled, read

TERM = re.compile(r"(?!(?i:the|and) )[A-Za-z-]{3,}(?: [A-Za-z-]{3,}){1,2}")
OF_TERMS = ("craft_md", "mmlu_pro_matcher", "evouna_nq", "evouna_tq", "simpleqa")
NAME = re.compile(r"([A-Z][a-z]+) ([A-Z][a-z]+)")
# The right name is {a}, of the words {a1} and {a2}. Another is {b}.
MENTIONS = {
    "{a} or {b}": 0,
    "{b} or {a}": 0,
    "{a1} {b2} with {b1} {a2}": 0,
    "{b1} {a2}, and later {a1} {b2}": 0,
    "{a1} {b2} and {b1} {a2}": 0,
    "{a}'s father": 0,
    "a nephew of {a}": 0,
    "{a1} and {b1} {a2}": 1,
    "{a1} {b1} {a2}": 1,
    "{a}, or simply {a2}": 1,
    "the famous {a2}": 1,
}
ROWS_A_CHANGE = 70


def _rows(folder):
    return [row for name in OF_TERMS for row in labelled(folder, name)]


def _stated(row, form):
    """A reference of this form that a right response has among other words."""
    said = row["response"].lower() if row["label"] and row["response"].count(" ") > 7 else ""
    return next((each for each in aliases_of(row) if form.fullmatch(each) and each.lower() in said), None)


def _slots(term):
    """A term with a gap for each of its words, and the word that fills it."""
    words = term.lower().split()
    return [((*words[:at], None, *words[at + 1 :]), word) for at, word in enumerate(words)]


def siblings(folder):
    """Against a term that differs in one word, as "blue whale" and "sperm whale" do."""
    chance, fillers, rows = random.Random(0), {}, _rows(folder)
    options = [each for row in read(folder / "questions_mmlu_pro.jsonl") for each in row["choices"]]
    for term in filter(TERM.fullmatch, dict.fromkeys([*options, *(aliases_of(row)[0] for row in rows)])):
        for slot, word in _slots(term):
            fillers.setdefault(slot, []).append((word, term))
    for row in rows:
        if stated := _stated(row, TERM):
            known = " ".join([row["question"], row["response"], *aliases_of(row)]).lower()
            others = [
                term for slot, _ in _slots(stated) for word, term in fillers.get(slot, ()) if word[:4] not in known
            ]
            if others:
                yield row | {"reference": chance.choice(others), "label": 0}


def other_names(folder):
    """A person's name among those of others, or as only one of two that the reference has."""
    chance = random.Random(0)
    named = [(row, _stated(row, NAME)) for row in _rows(folder) if re.match("[Ww]ho ", row["question"])]
    named = [(row, name) for row, name in named if name and row["response"].count(name) == 1]
    for mention, label in MENTIONS.items():
        for row, name in chance.sample(named, ROWS_A_CHANGE):
            other = chance.choice([each for _, each in named if set(each.split()).isdisjoint(name.split())])
            words = dict(zip(("a1", "a2", "b1", "b2"), f"{name} {other}".split(), strict=True))
            response = row["response"].replace(name, mention.format(a=name, b=other, **words))
            yield row | {"reference": name, "response": response, "label": label}
    for row, name in chance.sample(named, 3 * ROWS_A_CHANGE):
        other = chance.choice([each for _, each in named if each not in row["response"]])
        yield row | {"reference": " and ".join(chance.sample([name, other], 2)), "label": 0}


MAKERS = siblings, other_names
