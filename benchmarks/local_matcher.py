"""Train the adapter of `--matcher local`, join it with the estimate, and measure it.

    python -m benchmarks.local_matcher train DATA [--seed 0] [--rows N]   writes adapter.safetensors
    python -m benchmarks.local_matcher join DATA [--write]                fits join.json on held-out open rows
    python -m benchmarks.local_matcher sealed DATA                        sealed totals, and the curve of --budget
    python -m benchmarks.local_matcher speed DATA --peer SRC              against the `local` in another version's src/

DATA is the folder of labelled sets. Margins go to the usual cache. Run `join` again whenever the estimate is refitted.
"""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import mean

from msgspec.structs import replace

import answermatch as am
from answermatch.match.estimate.fitting import Example, cross_validate, fit_weights
from answermatch.match.estimate.weights import Weights
from answermatch.match.judges import ModelMatcher, local
from answermatch.match.judges.budget import Budgeted
from answermatch.match.judges.small.adapter import SHIPPED, SHIPPED_JOIN, Adapter
from answermatch.match.judges.small.encoder import load_network
from answermatch.records import Item
from answermatch.stats.agreement import scotts_pi
from answermatch.stats.calibration import calibration
from benchmarks.fit_estimate import TOLERANCE, unseen_scores
from benchmarks.labelled import labelled
from benchmarks.local_lessons import SHARES, is_held_out, lessons

TRAINED = [name for name in SHARES if name != "science_and_finance"]
LEFT_OUT = ["simpleqa", "efficientqa"]
"""Neither the adapter nor the join sees a row of these."""
LAYERS, RANK = 8, 16
TIMED_ROWS = 280
TIMED = """
import json, resource, sys, time, torch, answermatch as am
from answermatch.records import Item
torch.set_num_threads(1)
rows, matcher = json.load(sys.stdin), am.load_matcher("local", cache=False)
grader = am.Grader(matcher=matcher, tolerance=0.01)
items = [Item.from_row(row) for row in rows]
verdicts = [grader.apply_rules(item) for item in items]
for item, verdict in zip(items, verdicts):  # the first call loads the model
    if not matcher.usage["calls"]:
        grader.settle([item], [verdict])
calls, started = matcher.usage["calls"], time.process_time()
settled = grader.settle(items, verdicts)
seconds, memory = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
scores = [[verdict.score or 0 for verdict in each] for each in (verdicts, settled)]
print(json.dumps([matcher.usage["calls"] - calls, seconds, memory, scores]))
"""


def train(args):
    from answermatch.match.judges.small import training

    course, network = lessons(args.data, args.seed)[: args.rows], load_network(None)
    network.adapt(network.new_adapter(LAYERS, RANK, args.seed))
    for seen, loss in training.train(network, course, args.seed):
        print(f"{seen} of {len(course)} rows, loss {loss:.3f}", flush=True)
        args.out.write_bytes(Adapter.of(network.adapter, Weights({})).to_bytes({"rows": seen, "seed": args.seed}))


@cache
def shipped():
    return am.load_matcher("local", concurrency=16)


def graded(rows, name):
    """The items, their verdicts by the rules, and those with `local`. A row's `estimate` replaces the shipped one."""
    grader, items = am.Grader(tolerance=TOLERANCE.get(name), matcher=shipped()), list(map(Item.from_row, rows))
    verdicts = list(map(grader.apply_rules, items))
    verdicts = [
        replace(each, score=row.get("estimate") or each.score) for each, row in zip(verdicts, rows, strict=True)
    ]
    return items, verdicts, grader.settle(items, verdicts)


def pi(rows, scores):
    return scotts_pi([row["label"] for row in rows], [int((score or 0) >= 0.5) for score in scores])


def compare(found):
    """Takes each set's rows, their verdicts by the rules, and their scores with the model."""
    print(f"{'set':19}rows  moved  π alone  π with local  calibration error alone  with local")
    pis = []
    for name, (rows, verdicts, scores) in found.items():
        both = [verdict.score for verdict in verdicts], scores
        pis.append([pi(rows, each) for each in both])
        is_open, labels = [verdict.status == "undecided" for verdict in verdicts], [row["label"] for row in rows]
        guesses = ([score if keep else None for score, keep in zip(each, is_open, strict=True)] for each in both)
        errors = [calibration(labels, each).expected_error for each in guesses]
        moved = sum(own != joined for own, joined in zip(*both, strict=True))
        print(f"{name:18}{len(rows):5}{moved:7}{pis[-1][0]:9.3f}{pis[-1][1]:14.3f}{errors[0]:25.3f}{errors[1]:12.3f}")
    print(f"{'mean':30}{mean(each[0] for each in pis):9.3f}{mean(each[1] for each in pis):14.3f}")


def example(row, verdict, settled):
    if settled.decided_by != "local":
        return Example(row["label"], row["question"], verdict.status != "undecided", verdict.score or 0, None)
    known = local.features(verdict, settled.details["margin"])
    return Example(row["label"], row["question"], False, 1.0, known)


def is_a_value(row):
    return am.grade(row["response"], reference=row["reference"], question=row["question"]).kind != "text"


def join(args):
    """The shipped estimate has seen these rows, and a join that was fitted on it would trust it too much."""
    parts, examples, unseen = {}, {}, unseen_scores(args.data)
    for name in TRAINED + LEFT_OUT:
        rows = labelled(args.data, name)
        if name in unseen:
            rows = [row | {"estimate": score} for row, score in zip(rows, unseen[name], strict=True)]
        # The adapter saw no row whose reference is a value, so all of those can teach the join.
        rows = [row for row in rows if is_held_out(row["question"]) or is_a_value(row)]
        _, verdicts, settled = graded(rows, name)
        parts[name], examples[name] = (rows, verdicts), list(map(example, rows, verdicts, settled))
    fitted = [each for name in TRAINED for each in examples[name]]
    start = Weights({name: 0.0 for each in fitted for name in each.features or ()} | {"estimate": 0.5, "margin": 0.5})
    weights, crossed = fit_weights(fitted, start), iter(cross_validate(fitted, start))
    scores = {name: [next(crossed) for _ in examples[name]] for name in TRAINED}
    scores |= {name: [each.scored(weights) for each in examples[name]] for name in LEFT_OUT}
    compare({name: (*parts[name], scores[name]) for name in parts})
    print(dict(weights.values))
    if args.write:
        SHIPPED_JOIN.write_bytes(weights.to_json({"rows": sum(each.teaches for each in fitted), "sets": TRAINED}))


@dataclass(frozen=True)
class Replay(ModelMatcher):
    """Gives a large model's stored verdicts."""

    def shown(self, item, verdict, reasoning_tags):
        return verdict.status == "undecided" and (item.question, str(item.reference), verdict.answer)

    def settle(self, items, verdicts, *settings):
        return [replace(each, score=item.row["strong_lm"]) for item, each in zip(items, verdicts, strict=True)]


def curve(name, rows, items, *starts):
    stored = [at for at, row in enumerate(rows) if row.get("strong_lm") is not None]
    if not stored:
        return
    rows, items, *starts = ([each[at] for at in stored] for each in (rows, items, *starts))
    alone = pi(rows, [row["strong_lm"] for row in rows])
    print(f"\n{name}, a replay on {len(rows)} rows. The large model on all of them: π {alone:.3f}")
    print("budget  sent  π  π with local first")
    for share in (0, 0.02, 0.05, 0.1, 0.2, 1):
        limited = Budgeted(None, Replay(None), int(share * len(rows)))
        pis = [pi(rows, [verdict.score for verdict in limited.settle(items, start)]) for start in starts]
        print(f"{share:6.0%}{limited.account['sent']:6}  {pis[0]:.3f}  {pis[1]:.3f}")


def sealed(args):
    found = {}
    for name in args.sets or TRAINED + LEFT_OUT:
        with gzip.open(args.data / "sealed" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
            rows = [row for row in map(json.loads, file) if row["label"] is not None]
        found[name] = (rows, *graded(rows, name))
    compare({name: (rows, plain, [v.score for v in ours]) for name, (rows, _, plain, ours) in found.items()})
    for name, parts in found.items():
        curve(name, *parts)


def speed(args):
    """Each version gets the same held-out rows, in a process of its own, on one thread."""
    rows, chance = [], random.Random(0)
    for name in ("craft_md", "mmlu_pro_matcher", "evouna_nq", "evouna_tq"):
        held = [row for row in labelled(args.data, name) if is_held_out(row["question"])]
        rows += chance.sample(held, (args.rows or TIMED_ROWS) // 4)
    rates = []
    for name, extra in (("this version", {}), ("the peer", {"PYTHONPATH": str(args.peer)})):
        command = [sys.executable, "-c", TIMED]
        printed = subprocess.check_output(command, input=json.dumps(rows), text=True, env=os.environ | extra)
        calls, seconds, kilobytes, scores = json.loads(printed)
        rates.append(calls / seconds)
        briers = [mean((score - row["label"]) ** 2 for score, row in zip(each, rows, strict=True)) for each in scores]
        print(f"{name}: {calls} calls, {rates[-1]:.2f} a CPU-second, {kilobytes * 1024 / 1e9:.2f} GB at most", end="; ")
        print(f"π {pi(rows, scores[0]):.3f} -> {pi(rows, scores[1]):.3f}, Brier {briers[0]:.4f} -> {briers[1]:.4f}")
    print(f"ratio {rates[0] / rates[1]:.1f}")


def main():
    steps = {step.__name__: step for step in (train, join, sealed, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=steps)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", nargs="+", choices=TRAINED + LEFT_OUT, help="for `sealed`: only these")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rows", type=int, help="train on, or time, only so many")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="where `train` writes")
    parser.add_argument("--write", action="store_true", help="replace the shipped join")
    parser.add_argument("--peer", type=Path, help="the src/ folder of the version to time against")
    args = parser.parse_args()
    if args.step == "speed" and not args.peer:
        parser.error("speed needs --peer")
    steps[args.step](args)


if __name__ == "__main__":
    main()
