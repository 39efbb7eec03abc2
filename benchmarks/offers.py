"""Responses to questions that offer their answers. They name both, and only what they say of each tells."""

import random
from itertools import product

# A question, what it asks of the one, the same as a comparison, the opposite one, and a fact that does not tell.
TOPICS = [
    (
        "Who is older, {} or {}?",
        "is older",
        "is older than",
        "is younger than",
        "was a painter",
        "Ada Brandt",
        "Luis Ortega",
    ),
    (
        "Which opened first, {} or {}?",
        "opened first",
        "opened before",
        "",
        "is in Kent",
        "Mill Bridge",
        "Hall of Music",
    ),
    ("Is {} or {} the denser metal?", "is the denser metal", "is denser than", "", "melts easily", "lead", "tin"),
    (
        "which has more stations {} or {}",
        "has more stations",
        "has more stations than",
        "has fewer stations than",
        "is large",
        "lyon",
        "porto",
    ),
    (
        "Does {} or {} lie further north?",
        "lies further north",
        "is further north than",
        "is further south than",
        "is a port",
        "Cork",
        "Bergen",
    ),
    ("Which is faster: {}, {} or ferry?", "is faster", "is faster than", "is slower than", "is cheap", "bus", "train"),
]
# The response takes the first.
FRAMES = (
    "{one} {asked}.",
    "{one} {compared} {other}.",
    "{other} {opposite} {one}.",
    "{other} {fact}, and {one} {fact} too. So {one} {asked}.",
    "{other} {fact}. {one} {fact} as well. {one} {asked}.",
    "{other} {fact}, as is well known, so {one} {asked}.",
    "{one} {asked}. {other} {fact}.",
    "It is {one}, not {other}.",
    "Between {other} and {one}, there is no doubt. {one} {asked}.",
    "<answer>{one}</answer>",
)


def offers():
    chance = random.Random(0)
    for (question, asked, compared, opposite, fact, *both), frame, label in product(TOPICS, FRAMES, (0, 1)):
        one, other = chance.sample(both, 2)
        response = frame.format(one=one, other=other, asked=asked, compared=compared, opposite=opposite, fact=fact)
        reference = one if label else other
        if opposite or "opposite" not in frame:
            yield {"question": question.format(*both), "reference": reference, "response": response, "label": label}
