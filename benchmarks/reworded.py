"""Right options of MMLU-Pro, reworded so that the label is known. Real sets show each of these changes too rarely."""

import random
import re
from collections import Counter

from answermatch.values.text import SIDES
from benchmarks.labelled import labelled

MOST_OF_A_KIND = 60
FRAMES = ("{}", "<answer>{}</answer>", "The answer is {}.", "In short, {} in this case.", "<answer>{} overall</answer>")
NEGATED = (
    r"\b(?:un(?=\w+able\b|\w+ed\b|constit)|in(?=valid|admiss|depend|elastic|suffic|consist|effic)|im(?=poss|perm))"
)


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
    if (denied := re.sub(r"\b(is|are|was|were|can|will|should) (?!not?\b)", r"\1 not ", right, count=1)) != right:
        yield "denied", f"clearly {denied}", 0
    if right.count(" not ") == 1:
        yield "affirmed", right.replace(" not ", " indeed "), 0
    if re.search(NEGATED, right):
        yield "prefix as not", re.sub(NEGATED, "not ", right, count=1), 1
        yield "prefix dropped", re.sub(NEGATED, "", right, count=1), 0
    if ordered := re.fullmatch(r"(\w[\w ]*)( (?:to|than|before|after|into|exceeds|causes) )(\w[\w ]*)", right):
        yield "swapped", ordered[3] + ordered[2] + ordered[1], 0
    if 1 < len(words) < 5 and all(word.isalpha() and len(word) > 3 for word in words):
        yield "initials", "".join(word[0] for word in words).upper(), 1
        if len(words) == 2 and right.istitle():
            yield "surname first", f"{words[1]}, {words[0]}", 1


def reworded(folder):
    """Only references of the open labelled rows, so that none belongs to a row that is kept for measuring."""
    chance, counts = random.Random(0), Counter()
    known = {row["question"]: row["reference"].strip(" .") for row in labelled(folder, "mmlu_pro_matcher")}
    for question, right in chance.sample(sorted(known.items()), len(known)):
        for kind, answer, label in rewordings(right, chance) if len(right) < 150 else ():
            counts[kind, label] += 1
            if counts[kind, label] <= MOST_OF_A_KIND:
                response = chance.choice(FRAMES).format(answer)
                yield {"question": question, "reference": right, "response": response, "label": label, "made": kind}
