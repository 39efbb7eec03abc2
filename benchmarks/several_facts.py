"""Responses that state two figures, of which the question asks for one. Real sets have too few to learn from."""

import random
from itertools import product

# A question, and a clause, for one or the other of two subjects.
TOPICS = [
    ("What was the {}?", "the {} was ${} million", "revenue", "operating cost"),
    ("What is the {}?", "the {} is {}", "mean", "median"),
    ("What is its {}?", "its {} is {} cm", "width", "height"),
    ("How large was the {}?", "{} came to {}%", "inflation", "unemployment"),
    ("What were the firm's sales in {}?", "sales in {} were ${} million", "2019", "2020"),
    ("What was net income in {}?", "in {} it was ${} billion", "2016", "2017"),
    ("What was the margin for {}?", "the margin was {1}% in {0}", "2021", "2022"),
    ("How many stations does {} have?", "{} has {} stations", "Lyon", "Porto"),
    ("How many goals did {} score?", "{} scored {}", "Italy", "Ghana"),
    ("When was the bridge {}?", "it was {} in 19{}", "opened", "rebuilt"),
    ("In what year was she {}?", "she was {} in 18{}", "married", "elected"),
]
JOINS = (" and ", ", while ", ". ", "; ", ", but ")


def several_facts():
    """The reference is the figure that is asked for, or by chance the other, which makes the response wrong."""
    chance = random.Random(0)
    for (question, clause, *subjects), join, asked, first in product(TOPICS, JOINS, (0, 1), (0, 1)):
        figures = chance.sample(range(11, 99), 2)
        clauses = [clause.format(subjects[at], figures[at]) for at in (first, 1 - first)]
        response = ". ".join(each[0].upper() + each[1:] for each in join.join(clauses).split(". ")) + "."
        label = chance.randint(0, 1)
        century = clause[-4:-2] if clause[-4:-2].isdigit() else ""
        reference = f"{century}{figures[asked if label else 1 - asked]}"
        reference = f"${reference} {clause.split()[-1]}" if "illion" in clause else reference + "%" * ("%" in clause)
        yield {
            "question": question.format(subjects[asked]),
            "response": response,
            "reference": reference,
            "label": label,
        }
