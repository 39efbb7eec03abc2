"""Fit what the reader ships: which cues mark the value or the phrase that answers, and which words are common.

    python -m benchmarks.fit_reader DATA

DATA is the folder of labelled sets. Run `benchmarks.fit_estimate` after it. It needs the extra `local`, for torch.
"""

import json
import math
import re
import sys
from collections import Counter
from pathlib import Path

from answermatch.extract.claims import cues_for
from answermatch.extract.cues import PROMINENCE, SALIENCE
from answermatch.extract.passage import Passage
from answermatch.extract.phrases import contest
from answermatch.extract.reader import Reading
from answermatch.extract.visible import DEFAULT_REASONING_TAGS, tag_pattern
from answermatch.match.estimate.overlap import COMMON, overlaps
from answermatch.match.references import targets
from answermatch.values.compare import compare_values
from answermatch.values.finding import GRANTED, Terms
from answermatch.values.limits import LimitError
from answermatch.values.text import Words
from benchmarks import in_context
from benchmarks.fit_ranker import LEAST_QUESTIONS, Response, fit_ranker
from benchmarks.in_discourse import against_a_foil
from benchmarks.labelled import labelled, read
from benchmarks.paired_anew import reasoned, without_figures, without_names
from benchmarks.reworded import in_roles
from benchmarks.written import IN_PROSE, elaborated, two_questions, written

SALIENCE_SETS = (
    "mmlu_pro_matcher",
    "gsm8k",
    "math",
    "mmlu_pro_freeform",
    "simpleqa",
    "simpleqa_czech",
    "evouna_nq",
    "evouna_tq",
)
PROMINENCE_SETS = ("evouna_nq", "evouna_tq", "simpleqa", "simpleqa_czech", "mmlu_pro_matcher", "verifybench_hard")
WEIGHTS = dict.fromkeys(IN_PROSE, 3) | {"two_questions": 2, "elaborated": 2}
"""Written rows are few beside the real rows, and have fields that those lack."""
COMMON_SETS = ("mmlu_pro_matcher", "craft_md", "simpleqa", "simpleqa_czech", "evouna_nq", "evouna_tq")
FINAL_MARK = re.compile(r"\nA: .*$|<answer>(?s:.*)|\\boxed")
SUM = re.compile(r"<<.*?>>|[$\d][$\d.,()+*/x% -]*= ?")
LEAST_IN_USE = 3


def is_one_value(target):
    return target.value.is_plain or (target.reference.kind == "math" and len(target.parts) < 2)


def choices(row):
    """The cues of each claim of a response without its marked answer, and whether the claim is the response's answer.

    That is known where the response is right, and also where it is wrong and some claim has the reference's value.
    """
    question = row.get("question") or ""
    accepted = [target for target in targets(row["reference"], "auto", question, ()) if is_one_value(target)]
    reading = Reading(FINAL_MARK.sub("", row["response"]), question, None, tag_pattern(DEFAULT_REASONING_TAGS))
    if not accepted or len(accepted) < len(row["reference"]) * isinstance(row["reference"], list):
        return None
    terms = Terms(question, None, False, reading.language)
    claims = [claim for claim in reading.claims if claim.role not in ("negated", "aside")]
    try:
        agree = [any(compare_values(c.value, t.value, terms).level >= GRANTED for t in accepted) for c in claims]
    except LimitError:
        return None
    if all(agree) or not any(agree) or (not row["label"] and row.get("style") == "unsure"):
        return None
    kind, is_right = accepted[0].reference.kind, bool(row["label"])
    cues = (cues_for(claim, kind) for claim in claims)
    return [(own, is_same == is_right) for own, is_same in zip(cues, agree, strict=True)]


def without_sums(folder):
    """Solutions that give each step's result in words alone."""
    return [row | {"response": SUM.sub("", row["response"])} for row in labelled(folder, "gsm8k")[1::3]]


def with_a_headline(folder):
    """The reference alone on the first line, before an explanation that may have other figures."""
    rows = labelled(folder, "evouna_nq")[::3]
    return [row | {"response": f"{row['reference'][0]}\n\n{row['response']}", "label": 1} for row in rows]


def phrase_choices(row):
    """The same for the phrases of a response in words. A wrong one counts only if it has the whole reference."""
    question = row.get("question") or ""
    reading = Reading(row["response"], question, None, tag_pattern(DEFAULT_REASONING_TAGS))
    accepted = [each.reference for each in targets(row["reference"], "auto", question, ())]
    aliases = [Words(each.text) for each in accepted if each.kind == "text" and len(each.text) < 100]
    passage = Passage(reading.commitment("text").answer, reading.question, reading.language)
    if not aliases or (best := overlaps(passage, aliases)[0]).recall < (0.5 if row["label"] else 0.95):
        return None
    own, rivals = contest(passage, {passage.words.stems[hit.at] for hit in best.hits if hit.strength})
    if not (own and rivals):
        return None
    return [(each, (side is own) == bool(row["label"])) for side in (own, rivals) for each in side]


def responses(sets, candidates):
    """Those of the named sets of rows in which the answer has a rival."""
    return [
        Response(name, row.get("hidden_question") or row.get("question") or "", WEIGHTS.get(name, 1), found)
        for name, rows in sets.items()
        for row in rows
        if (found := candidates(row))
    ]


def fit_salience(folder):
    sets = {name: labelled(folder, name) for name in SALIENCE_SETS} | {name: written(name) for name in IN_PROSE}
    sets |= {maker.__name__: maker(folder) for maker in (without_sums, with_a_headline)}
    paired = {"reasoned": reasoned(folder), "two_questions": two_questions(), "elaborated": elaborated()}
    paired |= {maker.__name__: maker(folder) for maker in (without_figures, against_a_foil)}
    asked = [*sets["without_sums"], *sets["mmlu_pro_matcher"][::3], *sets["simpleqa"][::2], *paired["elaborated"]]
    paired["unasked"] = [row | {"question": "", "hidden_question": row["question"]} for row in asked]
    sets |= {name: [row for row in rows if row["label"]] for name, rows in paired.items()}
    fit_ranker(SALIENCE.path, responses(sets, choices))


def fit_prominence(folder):
    sets = {name: labelled(folder, name) for name in PROMINENCE_SETS} | {name: written(name) for name in IN_PROSE}
    sets |= {maker.__name__: maker(folder) for maker in (*in_context.MAKERS, in_roles)}
    paired = {"elaborated": elaborated(), "without_names": without_names(folder)}
    paired["against_a_foil"] = against_a_foil(folder)
    sets |= {name: [row for row in rows if row["label"]] for name, rows in paired.items()}
    fit_ranker(PROMINENCE.path, responses(sets, phrase_choices))


def count_common(folder):
    """A stem's weight falls with the number of questions in whose references and responses it occurs.

    Rarer ones have the full weight, and are listed if they are in use: in a few questions, with MMLU-Pro's counted too.
    """
    seen = {}
    for name in COMMON_SETS:
        for row in labelled(folder, name):
            stems = Words(f"{row['reference']} {row['response'][:200]}").stems
            seen.setdefault((name, str(row["reference"])), set()).update(stems)
    counts = Counter(stem for stems in seen.values() for stem in stems if stem.isalpha())
    levels = {}
    for stem, count in sorted(counts.items()):
        if count >= LEAST_QUESTIONS:
            weight = math.log(len(seen) / count) / math.log(len(seen) / LEAST_QUESTIONS * 2)
            levels.setdefault(f"{max(0.1, round(weight**2, 1)):.1f}", []).append(stem)
    used = Counter(
        stem
        for row in read(folder / "questions_mmlu_pro.jsonl")
        for stem in set(Words(" ".join([row["question"], *row["choices"]])).stems)
    )
    rare = (stem for stem, count in (used + counts).items() if count >= LEAST_IN_USE and counts[stem] < LEAST_QUESTIONS)
    levels["1.0"] = sorted(stem for stem in rare if stem.isalpha() and stem.isascii() and len(stem) > 3)
    content = {"counted_in": COMMON_SETS, "common": {level: " ".join(levels[level]) for level in sorted(levels)}}
    COMMON.write_text(json.dumps(content, indent=0, ensure_ascii=False) + "\n")
    print(f"common words: {sum(map(len, levels.values()))} stems")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    fit_salience(Path(sys.argv[1]))
    count_common(Path(sys.argv[1]))
    fit_prominence(Path(sys.argv[1]))
