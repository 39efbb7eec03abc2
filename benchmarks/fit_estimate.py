"""Fit the estimate's shipped weights, and cross-validate them by question.

    python -m benchmarks.fit_estimate DATA [--write | --sources]

DATA is the folder of labelled sets. Without --write, it only shows the figures. It needs the extra `local`, for torch.
"""

import argparse
import random
import re
from pathlib import Path

from answermatch import Grader
from answermatch.match.estimate.fitting import Example, Recorder
from answermatch.match.estimate.weights import SHIPPED, TOGETHER, Weights
from answermatch.records import Item
from answermatch.stats.agreement import scotts_pi
from benchmarks import altered, in_context, in_discourse, paired_anew, spoilt
from benchmarks.dressed import dressed, dressed_references
from benchmarks.fit_network import fit_network
from benchmarks.labelled import labelled, read
from benchmarks.offers import offers
from benchmarks.reworded import in_roles, reworded, right_option
from benchmarks.written import WRITTEN, elaborated, two_questions, written

ROOT = Path(__file__).parent.parent
# How much a question counts. Small sets that people labelled stand for whole fields, and so count for more than large
# ones that a model labelled. A wrong option is more like the right one than a wrong answer is.
IMPORTANCE = {
    "mmlu_pro_freeform": 20,
    "mmlu_pro_matcher": 2,
    "craft_md": 1,
    "evouna_nq": 5,
    "evouna_tq": 9,
    "nq301": 3,
    "simpleqa": 2,
    "simpleqa_czech": 0.5,
    "hardverify": 20,
    "verifybench_hard": 6,
    "puzzles": 3,
    "physics": 0.04,
    "unmarked_working": 1,
    "two_questions": 2,
    "elaborated": 2,
    "offers": 8,
    "reworded": 3,
    "in_roles": 1.2,
    "dressed": 1.5,
    "dressed_references": 1.5,
    "told_in_a_sentence": 1,
    "told_twice": 1,
    "unasked": 1,
    "without_figures": 0.4,
    "without_names": 1.5,
    "fragments": 1.5,
    "siblings": 0.5,
    "other_names": 0.6,
    "in_parts": 1.5,
    "unlettered": 1,
    "reasoned": 0.5,
    "right_for_another": 0.1,
    "wrong_options": 0.03,
    "other_questions": 2,
    "changed_figures": 1,
    "changed_signs": 0.3,
    "with_a_slip": 0.6,
    "pieces": 0.7,
    "science_and_finance": 4,
    "doubts": 10,
    "near_misses": 6,
    "far_misses": 4,
    "slips": 6,
    "among_guesses": 3,
    "contests": 4,
    "school": 4,
    "science": 4,
    "terms": 4,
    "strings": 4,
    "named_parts": 4,
    "reasoning": 4,
    "documents": 4,
    "facts": 4,
    "statements": 5,
    "languages": 4,
    "terms_in_prose": 0.8,
    "puzzles_in_prose": 3,
    "facts_in_prose": 0.7,
    "truths_in_prose": 1.5,
    "with_a_passage": 1,
    "with_a_caveat": 1.5,
    "against_a_foil": 0.6,
    "listed_roots": 1,
    "reported_cases": 6,
    "fault_cases": 6,
}
TOLERANCE = dict.fromkeys(
    ("mmlu_pro_freeform", "mmlu_pro_matcher", "changed_figures", "reasoned", "right_for_another", "science"), 0.01
)
TOLERANCE["without_figures"] = TOLERANCE["mmlu_pro_matcher"]  # where most of its rows are from
LEFT_OUT_TOGETHER = [
    ("mmlu_pro_freeform", "mmlu_pro_matcher", "reasoned", "right_for_another", "unlettered", "fragments"),
    ("evouna_nq", "nq301"),
    ("evouna_tq", "hardverify"),
    ("simpleqa", "simpleqa_czech"),
    ("craft_md", "verifybench_hard"),
]
OF_SEVERAL_SOURCES = (
    "told_in_a_sentence",
    "told_twice",
    "unasked",
    "with_a_passage",
    "without_figures",
    "without_names",
    "siblings",
    "other_names",
    "with_a_caveat",
    "against_a_foil",
)
SLIPS = [
    (r"(?<=[a-z])[A-Z]", lambda letter: letter[0].lower()),
    (r"^[a-z](?=[a-z]*[A-Z_]\S*$)", lambda letter: letter[0].upper()),
    (r"(?<=[a-z])_(?=[a-z])", "-"),
    (r"(?<=[a-z])--?(?=[a-z]{2})", "_"),
    (r"(?<=\w\w)([A-Z.01])(,? )(?=[A-Z.01]{3})", r"\2\1"),
]
# Held out, a second fit of the signals' own weights does worse than none. They ship as 0, for users' fits to move.
NETWORKS_ALONE = Weights({"together": 1.0})


def wrong_options(folder):
    """Wrong options of multiple-choice questions, given as answers: text that looks like the reference and is not."""
    chance = random.Random(0)
    for row in chance.sample(read(folder / "questions_mmlu_pro.jsonl"), 900):
        right = right_option(row)
        for wrong in chance.sample([option for option in row["choices"] if option.strip() != right.strip()], 2):
            yield {"question": row["question"], "reference": right, "response": f"<answer>{wrong}</answer>", "label": 0}


def other_questions(folder):
    """Formulas given for another question's reference. Labelled sets have few answers that are so far off."""
    chance = random.Random(0)
    for name, times in (("hardverify", 30), ("physics", 1)):
        rows = list({row["question"]: row for row in labelled(folder, name) if row["label"]}.values())
        for row in rows * times:
            other = chance.choice(rows)
            if other is not row and min(len(row["reference"]), len(other["reference"])) > 8:
                yield row | {"response": other["response"], "label": 0}


def unmarked_working(folder):
    """Solutions without the line that marks their answer. A wrong one may have had the right value on its way."""
    return [
        row | {"response": row["response"].rpartition("\nA: ")[0]}
        for row in labelled(folder, "gsm8k")
        if "\nA: " in row["response"]
    ]


def doubts():
    for line in (ROOT / "benchmarks" / "doubts.txt").read_text("utf-8").splitlines()[1:]:
        label, question, reference, response = line.replace("\\n\\n", "\n\n").split(" | ")
        yield {"question": question.strip("-"), "reference": reference, "response": response, "label": int(label)}


def far_misses():
    """Written answers against other references, with which they share a figure or a letter by chance."""
    chance, rows = random.Random(0), [row for name in ("near_misses", "contests", "science") for row in written(name)]
    for row in rows:
        figures = set(re.findall(r"\d+", row["reference"]))
        others = [each for each in chance.sample(rows, 9) if each["question"] != row["question"]]
        other = max(others, key=lambda each: not figures.isdisjoint(re.findall(r"\d+", each["response"])))
        if re.search(r"[\\^=]", row["reference"]):
            yield row | {"response": other["response"], "label": 0}


def slips():
    """The written strings, with a slip of the sort that words may have: a case, a sign, or where an item ends."""
    for row in written("strings"):
        for pattern, slip in SLIPS if row["label"] else ():
            if (answer := re.sub(pattern, slip, row["reference"], count=1)) != row["reference"]:
                yield row | {"response": f"<answer>{answer}</answer>", "label": 0}


def among_guesses():
    """A term or a name in a bare list of others."""
    chance = random.Random(0)
    rows = [
        row for name in ("terms", "facts") for row in written(name)[::2] if re.fullmatch(r"\w{4,}", row["reference"])
    ]
    for row in rows * 2:
        listed = [row["reference"], *(other["reference"] for other in chance.sample(rows, chance.randint(2, 5)))]
        yield row | {
            "response": chance.choice(("{}", "<answer>{}</answer>")).format(
                ", ".join(chance.sample(listed, len(listed)))
            ),
            "label": 0,
        }


def rows_of(folder, name):
    makers = wrong_options, other_questions, unmarked_working, *altered.MAKERS
    makers += (reworded, in_roles, dressed, dressed_references, *paired_anew.MAKERS, *in_context.MAKERS, *spoilt.MAKERS)
    makers += in_discourse.MAKERS
    if name in (made := {each.__name__: each for each in makers}):
        return list(made[name](folder))
    own_makers = doubts, far_misses, slips, among_guesses, two_questions, elaborated, offers
    if name in (own := {each.__name__: each for each in own_makers}):
        return list(own[name]())
    if name in WRITTEN:
        return written(name)
    return labelled(ROOT / "examples" if name == "science_and_finance" else folder, name)


def examples_of(folder, name):
    recorder = Recorder({})
    grader = Grader(tolerance=TOLERANCE.get(name), weights=recorder)
    for at, row in enumerate(rows_of(folder, name)):
        verdict = grader.apply_rules(Item.from_row(row))
        features = recorder.take(verdict)
        question = row.get("hidden_question") or row.get("question") or str(row["reference"])
        group = (name, at if name.endswith(("cases", "doubts")) else question)
        if verdict.score is not None and not row.get("flags"):
            yield Example(row["label"], group, verdict.status != "undecided", verdict.score, features, IMPORTANCE[name])


def unseen_scores(folder):
    """By set, each row's score from a network that did not see its question. None where the rules are sure."""
    examples, _ = fit_network([example for name in IMPORTANCE for example in examples_of(folder, name)])
    scores = {name: [] for name in IMPORTANCE}
    for each in examples:
        scores[each.group[0]].append(each.scored(NETWORKS_ALONE) if each.teaches else None)
    return scores


def show(examples, names):
    """Each set's figures, by the networks that did not see the row."""
    print(f"{'set':20}{'rows':>6}{'π':>8}{'accuracy':>10}")
    for name in names:
        own = [(each.label, each.scored(NETWORKS_ALONE) >= 0.5) for each in examples if each.group[0] == name]
        right = sum(label == guess for label, guess in own) / len(own)
        print(f"{name:20}{len(own):6}{scotts_pi(*zip(*own, strict=True)) or 0:8.3f}{right:10.3f}")


def show_left_out(examples):
    """What to expect of a new source: each group of sets is scored by networks that saw none of it."""
    groups = {name: at for at, group in enumerate(LEFT_OUT_TOGETHER) for name in group}
    examples = [each for each in examples if each.group[0] not in OF_SEVERAL_SOURCES]
    show(fit_network(examples, [groups.get(each.group[0], -1) for each in examples])[0], groups)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    parser.add_argument("--sources", action="store_true", help="leave out whole sets, not questions, and fit nothing")
    args = parser.parse_args()
    examples = [example for name in IMPORTANCE for example in examples_of(args.data, name)]
    if args.sources:
        show_left_out(examples)
        return
    examples, network = fit_network(examples)
    show(examples, IMPORTANCE)
    if args.write:
        weights = Weights({name: 0.0 for each in examples for name in each.features or ()} | NETWORKS_ALONE.values)
        TOGETHER.path.write_text(network(), "utf-8")
        SHIPPED.write_bytes(weights.to_json({"rows": sum(each.teaches for each in examples), "sets": list(IMPORTANCE)}))


if __name__ == "__main__":
    main()
