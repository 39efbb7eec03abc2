"""Audit a benchmark whose right options are drawn at random, where there is no leak to find.

python benchmarks/audit_control.py QUESTIONS [--draws N]
"""

import argparse
import random
from statistics import fmean

from msgspec import structs

from answermatch.multiple_choice.audit.auditing import audit_options
from answermatch.multiple_choice.questions import QuestionSet, read_questions


def redrawn(questions, seed):
    draw = random.Random(seed)
    return QuestionSet([structs.replace(one, gold=(draw.randrange(len(one.choices)),)) for one in questions])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("questions")
    parser.add_argument("--draws", type=int, default=1)
    arguments = parser.parse_args()
    questions = read_questions(arguments.questions, need_options=True).questions
    audits = [audit_options(redrawn(questions, seed), seed=seed)[0] for seed in range(arguments.draws)]
    print(f"accuracy {fmean(one.accuracy for one in audits):.1%}, chance {fmean(one.chance for one in audits):.1%}")
    alarms = {
        "overall": sum(audit.leak for audit in audits),
        "by a shortcut": sum(any(one.leak for one in audit.shortcuts) for audit in audits),
        "in a category": sum(any(one.leak for one in audit.categories.values()) for audit in audits),
    }
    for place, count in alarms.items():
        print(f"a leak {place}: {count} of {len(audits)} draws")


if __name__ == "__main__":
    main()
