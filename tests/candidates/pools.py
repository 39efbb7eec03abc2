"""Short ways to write pools in tests."""

import random

from answermatch.candidates import read_pool

QUESTION = "A box holds 6 pens. How many pens are in 7 boxes?"
PARTIAL = "Each of the 7 boxes holds 6 pens, so there are 7 * 6 = 42. To be sure of this, we check it by"
FRAGMENT = "First we note that the"


def pool(*texts, kind="number", question=QUESTION, **given):
    return read_pool(texts, kind=kind, question=question, **given)


def answering(*answers, **given):
    """Each candidate has working of its own, so that none is a copy."""
    return pool(*(f"Way {'I' * place}.\nAnswer: {answer}" for place, answer in enumerate(answers, 1)), **given)


def answers(found):
    return [candidate.answer for candidate in found.candidates]


def sums(count, seed=0):
    """Rows in which the majority makes the same slip in its sum, half of the time."""
    draw, rows = random.Random(seed), []
    for _ in range(count):
        a, b = draw.randrange(11, 999), draw.randrange(11, 999)
        said = [a + b] * 2 + [a + b + 10] * draw.choice((1, 3))
        draw.shuffle(said)
        texts = [f"Together that is {a} + {b} = {total} eggs.\nAnswer: {total}" for total in said]
        question = f"Hens lay {a} eggs and then {b}. How many are there?"
        rows.append({"question": question, "reference": str(a + b), "candidates": texts})
    return rows


def by_models(count, accuracies, seed=0):
    """Rows with a bare answer from each model. The wrong ones agree."""
    draw = random.Random(seed)
    return [
        {
            "question": f"How many in case {seed}.{number}?",
            "reference": "7",
            "candidates": [f"Answer: {7 if draw.random() < share else 8}" for share in accuracies],
        }
        for number in range(count)
    ]


def read(rows):
    """The pools and the references."""
    pools = [read_pool(**{name: row[name] for name in row if name != "reference"}, kind="number") for row in rows]
    return pools, [row["reference"] for row in rows]
