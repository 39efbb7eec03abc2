"""Answers among other words. A puzzle or a quoted passage holds its own candidates, and a response may name all."""

import random
import re
from functools import partial

from rapidfuzz.fuzz import ratio

from benchmarks.labelled import aliases_of, labelled, read
from benchmarks.paired_anew import NAME
from benchmarks.reworded import right_option
from benchmarks.written import written

PEOPLE = "Nadia Oscar Priya Tom Wen Yusuf Clara Diego Hana Igor".split()  # noqa: SIM905
# A fact, the question for its value and for its owner, how a value stands alone, and the values.
SCENES = [
    ("{} keeps the {}", "Which pet does {} keep?", "Who keeps the {}?", "the {}", "parrot ferret rabbit turtle snake"),
    ("{} lives in {}", "Where does {} live?", "Who lives in {}?", "{}", "Lagos Quito Oslo Hanoi Perth"),
    ("{} drinks {}", "What does {} drink?", "Who drinks {}?", "{}", "coffee milk cider lemonade water"),
    ("{} wears a {} hat", "What color is {}'s hat?", "Who wears a {} hat?", "{}", "purple orange black silver brown"),
    ("{} is in the {}", "Where is {} now?", "Who is in the {}?", "the {}", "kitchen cellar attic yard garage"),
    ("{} works as a {}", "What is {}'s job?", "Which of them is the {}?", "a {}", "baker pilot nurse tailor judge"),
]
TRUTHS = [
    ("{} tells the truth", "{} does not tell the truth", "Does {} tell the truth?"),
    ("{} can reach the shelf", "{} cannot reach the shelf", "Can {} reach the shelf?"),
    ("{} is eligible", "{} is not eligible", "Is {} eligible for the grant?"),
    ("{} has been to sea", "{} has never been to sea", "Has {} been to sea?"),
]
FRAMES = ("{}\n{}", "Context: {}\n\nQuestion: {}", "Read the clues. {} {}")
# The fact that is asked for is {0}, the others are {1} and {2}, the bare answer is {a}, and another candidate {b}.
STYLES = [
    "{0}.",
    "{a}.",
    "It is {a}.",
    "From what we are told, {0}.",
    "{0}, while {1}.",
    "{0}. {1}, and {2}.",
    "{1}, {0}, and {2}.",
    "{1} and {2}, but {0}.",
    "{1}. {2}. So {0}.",
    "{b} is taken by another. Thus it is {a}.",
    "{1}, which excludes {b}. This leaves {a}.",
    "{1}, and {2}. Therefore, it must be {a}.",
    "Since {1} and {2}, {0}.",
    "{0}, because {1} and {2}.",
    "Although {1}, {0}.",
    "**{a}**\n\n{1}, and {2}.",
    "{1}, and {2}. That leaves **{a}** for the last place.",
    "{a}: {1}, and {2}.",
    "{a}. The text also says that {1}.",
    "Here is what we know:\n- {1}\n- {0}\n- {2}\n\nHence {0}.",
    "Let's go through the clues.\n1. {2}.\n2. {1}.\n3. No one else is left.\n\nThis means that {0}.",
    "We can rule out {b}, as {1}. {0}.",
    "At first it looks like {b}. But {1}, so it is {a}.",
    "The clues mention {b} and {a}. Checking each in turn, {1}. Also {2}. In the end, {0}.",
]
SAYING = (
    "On balance, I would say that {} fits the description best.",
    "Given the details provided, this points most clearly to {}.",
    "What is described here corresponds to {}, as the standard account has it.",
    "Putting these facts together, one arrives at {} in this case.",
    "This is usually identified as {}. The other details are consistent with that.",
    "The situation calls for {}, which follows from the basic principles involved.",
)
TERM = re.compile(r"(?=.*[A-Za-z]{2})[A-Za-z][^\s,;]*(?: (?!and |or |of the )[^\s,;]+){0,3}")
SENTENCE = re.compile(r"(?<=[a-z]{2}\.) +(?=[A-Z])|\n+")
PASSAGE_CHARS, QUESTIONS = 1_500, 450


def _capitalised(text):
    return re.sub(r"(?:^|(?<=\. )|(?<=\n- )|(?<=^\*\*))[a-z]", lambda letter: letter[0].upper(), text)


def puzzles_in_prose(folder):
    """Each response against the candidate that it gives, and against another."""
    chance = random.Random(0)
    for style in STYLES * 14:
        fact, for_value, for_owner, alone, values = chance.choice(SCENES)
        owners, values = chance.sample(PEOPLE, 3), chance.sample(values.split(), 3)
        facts, asks_who = [fact.format(*pair) for pair in zip(owners, values, strict=True)], chance.random() < 0.5
        ask, candidates = (for_owner.format(values[0]), owners) if asks_who else (for_value.format(owners[0]), values)
        a, b = (each if asks_who else alone.format(each) for each in candidates[:2])
        question = chance.choice(FRAMES).format(". ".join(chance.sample(facts, 3)) + ".", ask)
        row = {"question": question, "response": _capitalised(style.format(*facts, a=a, b=b))}
        yield row | {"reference": candidates[0], "label": 1}
        yield row | {"reference": chance.choice(candidates[1:]), "label": 0}


def facts_in_prose(folder):
    """The same with only the sentence that asks, where a wrong candidate comes before the answer."""
    for row in puzzles_in_prose(folder):
        ask, response = re.split(r"\. |\n|: ", row["question"])[-1], row["response"]
        if row["label"]:
            answer = row["reference"]
        if row["label"] or response.find(row["reference"]) < response.find(answer):
            yield row | {"question": ask, "hidden_question": row["question"]}


def truths_in_prose(folder):
    """A yes or a no that is only implied, beside other facts that are affirmed or denied."""
    chance = random.Random(0)
    for style in [each for each in STYLES if "{0}" in each and "{b}" not in each] * 8:
        (claim, denial, ask), owners = chance.choice(TRUTHS), chance.sample(PEOPLE, 3)
        holds = [chance.random() < 0.5 for _ in owners]
        facts = [(claim if is_so else denial).format(owner) for owner, is_so in zip(owners, holds, strict=True)]
        row = {"question": ask.format(owners[0]), "response": _capitalised(style.format(*facts))}
        for truth, word in enumerate(chance.choice([("no", "yes"), ("No", "Yes"), ("False", "True")])):
            yield row | {"reference": word, "label": int(truth == holds[0]), "hidden_question": row["response"]}


def with_a_passage(folder):
    """Real rows whose question quotes all the responses to it. A name that a right response only mentions is wrong."""
    chance, by_question = random.Random(0), {}
    for row in labelled(folder, "evouna_tq") + labelled(folder, "evouna_nq"):
        by_question.setdefault(row["question"], []).append(row)
    for ask, rows in chance.sample(sorted(by_question.items()), QUESTIONS):
        aliases = aliases_of(rows[0])
        for row in rows:
            told = [*SENTENCE.split(row["response"]), f"See also {aliases[0]}", chance.choice(rows)["response"]]
            passage = ". ".join(each.strip(" .?") for each in chance.sample(told, len(told)))[:PASSAGE_CHARS]
            quoted = row | {"question": f"Context: {passage}.\n\nQuestion: {ask.rstrip('?')}?", "hidden_question": ask}
            yield quoted
            known = set(re.findall(r"\w+", " ".join([ask, *aliases]).lower()))
            _, *later = SENTENCE.split(row["response"])
            names = [name for name in NAME.findall(" ".join(later)) if known.isdisjoint(name.lower().split())]
            if row["label"] and (names := [name for name in names if row["response"].count(name) == 1]):
                yield quoted | {"reference": chance.choice(names), "label": 0}


def terms_in_prose(folder):
    """A short option, and the wrong one that is most like it, each in a sentence that says nothing else."""
    chance, rows = random.Random(0), []
    for row in read(folder / "questions_mmlu_pro.jsonl"):
        right, options = right_option(row).strip(" ."), [each.strip(" .") for each in row["choices"]]
        wrong = max((each for each in options if each.lower() != right.lower()), key=partial(ratio, right), default="")
        if all(map(TERM.fullmatch, (right, wrong))) and ratio(right, wrong) > 60:
            rows.append((row["question"], right, right, wrong))
    terms = written("terms")
    rows += [
        (right["question"], right["reference"], *(each["response"][8:-9] for each in (right, wrong)))
        for right, wrong in zip(terms[::2], terms[1::2], strict=True)
        if TERM.fullmatch(right["reference"])
    ]
    for question, reference, *answers in rows:
        frame = chance.choice(SAYING)
        for label, answer in zip((1, 0), answers, strict=True):
            yield {"question": question, "reference": reference, "response": frame.format(answer), "label": label}


MAKERS = terms_in_prose, puzzles_in_prose, facts_in_prose, truths_in_prose, with_a_passage
