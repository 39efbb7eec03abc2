"""Right options of MMLU-Pro, reworded so that the label is known. Real sets show each of these changes too rarely."""

import random
import re
from collections import Counter

from answermatch.match.estimate.overlap import rarities
from answermatch.values.text import FORMS, SIDES
from benchmarks.labelled import labelled, read

MOST_OF_A_KIND = 60
FRAMES = ("{}", "<answer>{}</answer>", "The answer is {}.", "In short, {} in this case.", "<answer>{} overall</answer>")
# The right answer is {0}. First come those that do not commit to it.
STANCES = (
    (
        "Either {0} or {1}.",
        "It might be {1}, or perhaps {0}.",
        "Perhaps {0}, or maybe {1}; both fit.",
        "{1} or {0} or {2}",
        "I see three possibilities: {1}, {0}, {2}.",
        "My guesses:\n1) {0}\n2) {1}\n3) {2}",
        "It is one of these:\n* {2}\n* {1}\n* {0}",
        "Could it be {0}? Hard to tell.",
        "Would that be {0}?",
        "It is tempting to answer {0}, but the truth is {1}.",
        "{1}. Students often wrongly pick {0}.",
        "You may expect {0}. That is incorrect; it is {1}.",
        "At first I had {0}, but that was wrong. So: {1}.",
        "The claim {0} is false. {1} holds.",
        "{0}. Oops, actually it is {1}.",
        "{1}, instead of {0}.",
        "Certainly not {0}, but {1}.",
        "{1}\n\nAnother answer that is often heard is {0}.",
        "**{1}**\n\nThis is easily confused with {0}, and less so with {2}.",
        "While {0} has some appeal, {1} is the stronger case.",
    ),
    (
        "It is probably {0}.",
        "I believe it is {0}.",
        "Most likely {0}, from what is given.",
        "I would guess {0}.",
        "It cannot be {1}. It must be {0}.",
        "Not {1}, but {0}.",
        "It is tempting to answer {1}, but the truth is {0}.",
        "{0}. Students often wrongly pick {1}.",
        "You may expect {1}. That is incorrect; it is {0}.",
        "At first I had {1}, but that was wrong. So: {0}.",
        "Could it be {1}? No. It is {0}.",
        "{0}, instead of {1}.",
        "**{0}**\n\nThis is easily confused with {1}, and less so with {2}.",
        "While {1} has some appeal, {0} is the stronger case.",
    ),
)
NEGATED = (
    r"\b(?:un(?=\w+able\b|\w+ed\b|constit)|in(?=valid|admiss|depend|elastic|suffic|consist|effic)|im(?=poss|perm))"
)


def with_a_denial(text):
    return re.sub(r"\b(is|are|was|were|can|will|should) (?!not?\b)", r"\1 not ", text, count=1)


def rewordings(right, chance):
    """Each with its kind and its label."""
    words = right.split()
    if len(words) > 4:
        yield "framed", right, 1
    for at, word in enumerate(words):
        for scale, side in SIDES.get(word.lower(), ())[:1]:
            for label in (0, 1):
                others = [w for w, own in SIDES.items() if w != word.lower() and own[0][0] == scale]
                if fitting := [w for w in others if (SIDES[w][0][1] == side) == label and w[-1:] == word[-1:]]:
                    yield (
                        f"scale {len(words) < 4}",
                        " ".join([*words[:at], chance.choice(fitting), *words[at + 1 :]]),
                        label,
                    )
    if (denied := with_a_denial(right)) != right:
        yield "denied", f"clearly {denied}", 0
    if right.count(" not ") == 1:
        yield "affirmed", right.replace(" not ", " indeed "), 0
    if re.search(NEGATED, right):
        yield "prefix as not", re.sub(NEGATED, "not ", right, count=1), 1
        yield "prefix dropped", re.sub(NEGATED, "", right, count=1), 0
    if ordered := re.fullmatch(r"(\w[\w ]*)( (?:to|than|before|after|into|exceeds|causes) )(\w[\w ]*)", right):
        yield "swapped", ordered[3] + ordered[2] + ordered[1], 0
    if len(words) < 4 and (word := max(words, key=len)).isalpha() and len(word) > 5 and not re.search(r"\d", right):
        at = chance.randrange(1, len(word) - 1)
        if FORMS[slip := word[:at] + chance.choice([word[at] * 2, "", "e"]) + word[at + 1 :]][1] not in rarities():
            yield "misspelt", right.replace(word, slip), 1
    if 1 < len(words) < 5 and all(word.isalpha() and len(word) > 3 for word in words):
        yield "initials", "".join(word[0] for word in words).upper(), 1
        if len(words) == 2 and right.istitle():
            yield "surname first", f"{words[1]}, {words[0]}", 1


def in_roles(folder):
    """Responses that hold the right answer word for word, and stand by it or do not."""
    chance, known = random.Random(0), {row["question"] for row in labelled(folder, "mmlu_pro_matcher")}
    rows = [row for row in read(folder / "questions_mmlu_pro.jsonl") if row["question"] in known]
    for row in rows:
        right = right_option(row).strip(" .")
        others = [text for each in row["choices"] if (text := each.strip(" .")) != right]
        if re.search("[a-z]{4}", right) and not re.search(r"(?i)\d|above|true|false", right) and len(right) < 150:
            for label, frames in enumerate(STANCES):
                response = chance.choice(frames).format(right, *chance.sample(others, 2))
                yield {"question": row["question"], "reference": right, "response": response, "label": label}


def right_option(row):
    key = row["reference"]
    return row["choices"][key if isinstance(key, int) else ord(key) - ord("A")]


def reworded(folder):
    """Only references of the open labelled rows, so that none belongs to a row that is kept for measuring."""
    chance, counts = random.Random(0), Counter()
    known = {row["question"]: row["reference"].strip(" .") for row in labelled(folder, "mmlu_pro_matcher")}
    for question, right in chance.sample(sorted(known.items()), len(known)):
        for kind, answer, label in rewordings(right, chance) if len(right) < 150 else ():
            counts[kind, label] += 1
            if counts[kind, label] <= MOST_OF_A_KIND:
                response = chance.choice(FRAMES).format(answer)
                yield {"question": question, "reference": right, "response": response, "label": label}
