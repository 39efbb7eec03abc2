"""Responses that state several figures, of which the question asks for one. Real sets have too few to learn from."""

import random
from itertools import product

# A question, a clause for either of two subjects, a shorter one to follow it, and how its figure is written.
TOPICS = [
    ("What was the {}?", "the {} was {}", "{} {}", "${} million", "revenue", "operating cost"),
    ("What is the {}?", "the {} is {}", "the {} {}", "{}", "mean", "median"),
    ("What is its {}?", "its {} is {}", "its {} {}", "{} cm", "width", "height"),
    ("How large was {}?", "{} came to {}", "{} to {}", "{}%", "inflation", "unemployment"),
    ("What were the firm's sales in {}?", "sales in {} were {}", "in {} they were {}", "${} million", "2019", "2020"),
    ("What was the margin for {}?", "the margin was {1} in {0}", "{1} in {0}", "{}%", "2021", "2022"),
    ("How many stations does {} have?", "{} has {} stations", "{} has {}", "{}", "Lyon", "Porto"),
    ("How many books did {} write?", "{} wrote {} books", "{} wrote {}", "{}", "Asimov", "Christie"),
    ("How many goals did {} score?", "{} scored {} goals", "{} {}", "{}", "Italy", "Ghana"),
    ("When was the bridge {}?", "it was {} in {}", "{} in {}", "19{}", "opened", "rebuilt"),
    ("In what year was she {}?", "she was {} in {}", "was {} in {}", "18{}", "married", "elected"),
]
JOINS = (" and ", ", while ", ". ", "; ", ", but ")
ASKED_FIRST = 0.65
# A question, and responses in which the first figure answers it.
ASIDES = [
    ("How many more points did the hosts score?", "The hosts had {1} points and the guests {2}, so the gap is {0}."),
    ("How many years longer did the first reign last?", "The first lasted {1} years, so it was longer by {0} years."),
    ("By how much did profit change?", "Profit went from ${1} to ${2}, a change of ${0}."),
    ("What was the rate in 2015?", "It moved from {1} in 2014 to {0} in 2015."),
    ("What was the rate in 2014?", "It moved from {0} in 2014 to {1} in 2015."),
    ("What were total assets?", "Total assets as of December 31, 2017 were ${0} (2016: ${1})."),
    ("What was the cash balance?", "The report of March 3, 2021 puts cash at ${0}, up from ${1}."),
    ("When did the mine close?", "It shut in 19{0}. A museum was opened there in 19{1}."),
    ("When did it fall?", "It fell in 19{0}. The ruins were cleared in 19{1}."),
    ("When did the strike end?", "It was over in 19{0}, some years after 19{1}."),
]


def _row(question, response, wanted, other, chance):
    """The reference is the figure that is asked for, or by chance the other, which makes the response wrong."""
    label = chance.randint(0, 1)
    return {"question": question, "response": response, "reference": wanted if label else other, "label": label}


def several_facts():
    chance = random.Random(0)
    for (question, clause, shorter, form, *subjects), join, asked in product(TOPICS * 2, JOINS, (0, 1)):
        first = asked if chance.random() < ASKED_FIRST else 1 - asked
        figures = [form.format(each) for each in chance.sample(range(11, 99), 2)]
        clauses = zip((clause, chance.choice([clause, shorter])), (first, 1 - first), strict=True)
        text = join.join(each.format(subjects[at], figures[at]) for each, at in clauses)
        response = ". ".join(each[0].upper() + each[1:] for each in text.split(". ")) + "."
        yield _row(question.format(subjects[asked]), response, figures[asked], figures[1 - asked], chance)
    for question, response in ASIDES * 5:
        figures, century = chance.sample(range(11, 99), 3), "19" * question.startswith("When")
        yield _row(question, response.format(*figures), f"{century}{figures[0]}", f"{century}{figures[1]}", chance)
