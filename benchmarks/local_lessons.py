"""The rows that the small matcher's adapter is trained on: labelled ones, and others made from them."""

import random
import re
import zlib
from collections import Counter

from answermatch import Grader
from answermatch.match.judges import blocks
from answermatch.match.judges.small.pairs import pair
from answermatch.records import Item
from benchmarks.fit_estimate import TOLERANCE, rows_of
from benchmarks.labelled import labelled, read
from benchmarks.reworded import right_option, with_a_denial

# The most rows that each source gives. All are under the MIT or the Apache-2.0 licence.
SHARES = {
    "craft_md": 4000,
    "mmlu_pro_matcher": 2800,
    "evouna_nq": 3700,
    "evouna_tq": 1600,
    "nq301": 400,
    "mmlu_pro_freeform": 100,
    "science_and_finance": 200,
}
WRONG_OPTIONS, CHANGED = 350, 450
HELD_OUT_ONE_IN = 7
FRAMES = ("{}", "{}", "It is {}.", "The answer is {}.", "That would be {}.")


def is_held_out(question):
    """By the question's words, since some questions are in two sets."""
    return zlib.crc32("".join(re.findall(r"[a-z]", question.lower()))[-80:].encode()) % HELD_OUT_ONE_IN == 0


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def is_against_our_rule(row, answer):
    """craft_md's judge accepts a broader diagnosis and rejects a narrower one. We do the reverse."""
    said, wanted = words(answer) - words(row["question"][-40:] + " the is"), words(row["reference"])
    return said < wanted if row["label"] else wanted < said and len(said - wanted) <= 2 and "or" not in said


def of_set(folder, name, chance):
    """Undecided rows in words. The less certain ones, and those of a new question, are likelier to be taken."""
    grader, found, seen = Grader(tolerance=TOLERANCE.get(name)), {}, Counter()
    rows = [row for row in rows_of(folder, name) if not is_held_out(row["question"])]
    for row in chance.sample(rows, len(rows)):
        verdict = grader.apply_rules(item := Item.from_row(row))
        if verdict.status != "undecided" or verdict.kind != "text":
            continue
        if name == "craft_md" and is_against_our_rule(row, verdict.answer):
            continue
        seen[row["question"]] += 1
        weight = verdict.score * (1 - verdict.score) / seen[row["question"]] ** 0.5
        texts = pair(row["question"], verdict.answer, blocks.references(item))
        found.setdefault(texts, (chance.expovariate(weight), row["label"]))
    return [(texts, found[texts][1]) for texts in sorted(found, key=found.get)[: SHARES[name]]]


def changes(right, wrong, chance):
    """Answers that keep the reference's words, each with its label: some keep its meaning too."""
    if figures := list(re.finditer(r"\b\d+\b", right)):
        figure = chance.choice(figures)
        yield f"{right[: figure.start()]}{int(figure[0]) + chance.randint(1, 9)}{right[figure.end() :]}", 0
    if ordered := re.fullmatch(r"(\w[\w ]*)( (?:to|than|before|after|into) |; )(\w[\w ]*)", right):
        yield ordered[3] + ordered[2] + ordered[1], 0
    if both := re.fullmatch(r"(\w+) and (\w+)", right):
        yield f"{both[2]} and {both[1]}", 1
        yield both[1], 0
    if (denied := with_a_denial(right)) != right:
        yield denied, 0
    if len(right.split()) <= 5:
        first, second = chance.sample([right, wrong], 2)
        yield chance.choice([(f"{first}, not {second}", int(first == right)), (f"either {first} or {second}", 0)])
    yield chance.choice([f"most likely {right}", f"{right}, as far as I know", right.lower()]), 1


def made(folder, chance):
    """Wrong options are hard negatives: they were written to look like the right one."""
    options, changed = [], []
    rows = read(folder / "questions_mmlu_pro.jsonl")
    # Only questions of the open labelled rows, so that none belongs to a row that is kept for measuring.
    known = {row["question"] for row in labelled(folder, "mmlu_pro_matcher") if not is_held_out(row["question"])}
    for row in chance.sample(rows, len(rows)):
        right = right_option(row).strip(" .")
        if row["question"] not in known or not re.search("[a-z]{4}", right) or len(right.split()) > 20:
            continue
        others = [text for each in row["choices"] if (text := each.strip(" .")) != right]
        wrong = max(others, key=lambda text: len(words(text) & words(right)) / len(words(text) | words(right)))
        options.append((pair(row["question"], chance.choice(FRAMES).format(wrong), [right]), 0))
        answer, label = chance.choice(list(changes(right, wrong, chance)))
        changed.append((pair(row["question"], chance.choice(FRAMES).format(answer), [right]), label))
    return options[:WRONG_OPTIONS] + changed[-CHANGED:]


def lessons(folder, seed):
    """All the rows, and then the more doubtful ones of each source again."""
    chance = random.Random(seed)
    parts = {name: of_set(folder, name, chance) for name in SHARES} | {"made": made(folder, chance)}
    for name, part in parts.items():
        print(f"{name:18}{len(part):6} rows, {sum(label for _, label in part):5} of them matches", flush=True)
    found = [lesson for part in parts.values() for lesson in part]
    again = [lesson for part in parts.values() for lesson in part[: len(part) * 3 // 5]]
    return chance.sample(found, len(found)) + chance.sample(again, len(again))
