"""Real responses and references, paired anew for what the labelled sets seldom show.

A strong model is mostly right, and a set's references are of one length. Alone, they would teach that any prose on the
subject is a match, and that a short answer never matches a sentence.
"""

import random
import re

from answermatch.extract.states import is_refusal
from answermatch.values.finding import Terms
from answermatch.values.language import ENGLISH
from answermatch.values.parts import split
from benchmarks.labelled import aliases_of, labelled, read
from benchmarks.reworded import FRAMES, right_option

STRONG = ("70B", "3_1-8B", "gemini", "jamba", "Phi")
"""The others often choose a letter that their own words do not lead to."""
CHOICE = re.compile(r"(?:(?<=[.\n$\]])|^)[^.\n$\]]*answer is:? \**\(?[A-J]\b\)?[^\n.]*\.?")
FROM_THE_PROMPT = re.compile(r"We refer to Wikipedia[^.]*\. ?")
NAMES_OPTIONS = re.compile(r"\([A-J]\)|[Oo]ptions?\b|^\W*[A-J][.)]|choices", re.MULTILINE)
ONE_SENTENCE = re.compile(r"(?:[^\s.]+ ){4,30}[^\s.]+\.")
NAME = re.compile(r"(?<= )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
FIGURE = re.compile(r" ?\S*\d\S*?(?=[?.,]?(?: |$))")
NAMED = ("{}: {}", "{} = {}", "{} is {}", "{1} for {0}")
EXCHANGED = 0.3
"""Against a reference without names, an exchange often cannot be seen, and real answers seldom have one."""
LEAST_CHARS, MOST_REFERENCE_CHARS = 60, 300
OTHERS, ECHOED, UNASKED_ROWS = 2, 0.1, 1_000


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


def told_in_a_sentence(folder):
    """Rows turned round, so that the reference is a sentence and the answer is short. Some only repeat the question."""
    chance = random.Random(0)
    for name in ("evouna_nq", "evouna_tq", "simpleqa"):
        for row in labelled(folder, name):
            sentence, aliases = row["response"], aliases_of(row)
            short = [each for each in aliases if each.lower() not in row["question"].lower()]
            short = [each for each in short if each.lower() in sentence.lower() or not row["label"]]
            if short and ONE_SENTENCE.fullmatch(sentence) and not is_refusal(sentence):
                turned = row | {"reference": sentence, "response": short[0]}
                yield turned
                echoes = [each for each in NAME.findall(sentence) if each.lower() in row["question"].lower()]
                if echoes and " or " not in row["question"] and chance.random() < ECHOED:
                    yield turned | {"response": chance.choice(echoes), "label": 0}


def told_twice(folder):
    """One system's right answer, in a sentence or a few, as the reference for the other systems' answers."""
    chance, by_question = random.Random(0), {}
    for row in labelled(folder, "evouna_nq") + labelled(folder, "evouna_tq"):
        by_question.setdefault(row["question"], []).append(row)
    for rows in by_question.values():
        told = [row for row in rows if row["label"] and LEAST_CHARS < len(row["response"]) < MOST_REFERENCE_CHARS]
        if told and not all(row["label"] for row in rows):
            chosen = chance.choice(told)
            yield from (row | {"reference": chosen["response"]} for row in rows if row is not chosen)


def unasked(folder):
    """Rows without their question, as many users grade."""
    chance = random.Random(0)
    for name in ("evouna_nq", "evouna_tq", "simpleqa", "mmlu_pro_matcher", "craft_md"):
        for row in chance.sample(labelled(folder, name), UNASKED_ROWS):
            yield row | {"question": "", "hidden_question": row["question"]}


def without_figures(folder):
    """Rows whose question has lost its figures, which a document may hold instead. Only its words then tell each."""
    for name in ("simpleqa", "mmlu_pro_matcher", "evouna_nq", "evouna_tq"):
        for row in labelled(folder, name):
            if FIGURE.search(row["question"]) and len(FIGURE.findall(row["response"])) > 1:
                yield row | {"question": FIGURE.sub("", row["question"]), "hidden_question": row["question"]}


def without_names(folder):
    """The same for the names that a response repeats. Against one of those, a right response is wrong."""
    chance = random.Random(0)
    for name in ("simpleqa", "evouna_nq", "evouna_tq"):
        for row in labelled(folder, name)[::2]:
            question, wanted = row["question"], str(row["reference"]).lower()
            repeated = [each for each in NAME.findall(row["response"]) if f" {each.lower()}" in question.lower()]
            if not (repeated := [each for each in repeated if each.lower() not in wanted]):
                continue
            shorn = re.sub(rf"(?i) (?:{'|'.join(sorted(repeated, key=len, reverse=True))})\b", "", question)
            yield (own := row | {"question": shorn, "hidden_question": question})
            if row["label"] and " or " not in question and chance.random() < ECHOED:
                yield own | {"reference": chance.choice(repeated), "label": 0}


def fragments(folder):
    """A word or two of a long option, which is not yet the option."""
    chance = random.Random(0)
    for question, right in {row["question"]: row["reference"] for row in labelled(folder, "mmlu_pro_matcher")}.items():
        words = right.strip(" .").split()
        places = [at for at, word in enumerate(words) if word.isalpha() and len(word) > 4]
        if len(places) > 3:
            at = chance.choice(places)
            response = " ".join(words[at : at + chance.randint(1, 2)])
            yield {"question": question, "reference": right, "response": response, "label": 0}


def in_parts(folder):
    """Options with several figures, told anew: whole, with two names exchanged, or without a part that is asked for."""
    chance = random.Random(0)
    for row in read(folder / "questions_mmlu_pro.jsonl"):
        parts = split(right := right_option(row), ENGLISH)
        if len(parts) < 2 or not all(part.value.quantity for part in parts) or " or " in right:
            continue
        labels, values = [part.label for part in parts], [part.value.result.text for part in parts]
        is_whole, at = all(part.is_whole for part in parts), chance.randrange(len(parts))
        told = chance.choice([values, [part.value.text for part in parts]])
        cases = [(right, told, 1)] * is_whole
        if is_whole and all(labels) and len(set(labels)) == len(set(values)) == len(parts):
            form, exchanged = chance.choice(NAMED), [values[1], values[0], *values[2:]]
            for label, own in enumerate([exchanged, values]):
                named = list(map(form.format, labels, own))[:: chance.choice((1, -1, -1))]
                is_kept = label or chance.random() < EXCHANGED
                cases += [(right, named, label)] + [(", ".join(values), named, label)] * is_kept
        if Terms(row["question"]).wants_several:
            if values[0] != values[1] and parts[0].value.quantity.unit == parts[1].value.quantity.unit:
                cases += [(right, [values[1], values[0], *values[2:]], 0)]
            copied = [piece for piece in re.split(r", and |, |; | and ", right) if values[at] not in piece]
            cases += [(right, told[:at] + told[at + 1 :], 0)] + [(right, copied, 0)] * (0 < len(copied) < len(parts))
        for reference, pieces, label in cases:
            response = chance.choice(FRAMES[:3]).format(chance.choice((", ", " and ", "; ")).join(pieces))
            yield {"question": row["question"], "reference": reference, "response": response, "label": label}


MAKERS = unlettered, reasoned, right_for_another, told_in_a_sentence, told_twice, unasked, fragments, in_parts
MAKERS += without_figures, without_names
