"""Dividing questions into a training side and a held-out side, with duplicates kept together."""

import logging
import random
import re
from collections import Counter
from collections.abc import Sequence

from answermatch.errors import InputError
from answermatch.multiple_choice.questions import Question

_log = logging.getLogger(__name__)
MIN_TRAINING_QUESTIONS = 20
_INSTRUCTION_SHARE = 0.05
_INSTRUCTION_COUNT = 20


def duplicate_groups(questions: Sequence[Question]) -> list[int]:
    """A number for each question, which its duplicates share. Case, spacing and punctuation do not count."""
    stems = [_bare(question.text) for question in questions]
    counts = Counter(stems)
    # A text that heads much of the file, such as "Which is true?", is an instruction: the options are the question.
    limit = max(_INSTRUCTION_COUNT, _INSTRUCTION_SHARE * len(questions))
    numbers: dict[object, int] = {}
    return [
        numbers.setdefault(stem if counts[stem] <= limit else frozenset(map(_bare, question.choices)), len(numbers))
        for stem, question in zip(stems, questions, strict=True)
    ]


def seeded_half(groups: Sequence[int], seed: int) -> tuple[list[int], list[int]]:
    """The places of the training questions and of the held-out ones."""
    distinct = sorted(set(groups))
    if len(distinct) < 2 * MIN_TRAINING_QUESTIONS:
        raise InputError(
            f"too few questions to train on: there are {len(distinct)} distinct ones, and the audit needs at least "
            f"{2 * MIN_TRAINING_QUESTIONS}; add more, or name a training split with --train"
        )
    chosen = set(random.Random(seed).sample(distinct, len(distinct) // 2))
    places = range(len(groups))
    return [p for p in places if groups[p] in chosen], [p for p in places if groups[p] not in chosen]


def given_split(groups: Sequence[int], held_out: int) -> tuple[list[int], list[int]]:
    """The same, where the first `held_out` questions are the test split and the rest are the training split."""
    tested = set(groups[:held_out])
    train = [place for place in range(held_out, len(groups)) if groups[place] not in tested]
    if repeats := len(groups) - held_out - len(train):
        _log.warning("%s training questions repeat a held-out one, and are left out", f"{repeats:,}")
    if (distinct := len({groups[place] for place in train})) < MIN_TRAINING_QUESTIONS:
        raise InputError(
            f"too few questions to train on: --train has {distinct} distinct ones that are not held out, "
            f"and the audit needs at least {MIN_TRAINING_QUESTIONS}"
        )
    return train, list(range(held_out))


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold()) or text
