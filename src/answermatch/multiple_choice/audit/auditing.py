"""Training on one side of a split, and measuring on the other."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from answermatch.extract.options import letter
from answermatch.multiple_choice.audit import split
from answermatch.multiple_choice.audit.classifier import Classifier, Example, WordsAndShapes
from answermatch.multiple_choice.audit.scores import Trial, score
from answermatch.multiple_choice.audit.shortcuts import find_shortcuts
from answermatch.multiple_choice.questions import Question, QuestionSet
from answermatch.multiple_choice.summaries import Audit, LeakyQuestion, Score
from answermatch.version import __version__

MAX_LEAKS_LISTED = 20


class Guess(Struct, frozen=True):
    """What the classifier made of one held-out question."""

    question: Question
    pick: int
    confidence: float
    """The probability that it gave to the right option."""
    group: int
    shortcuts: dict[str, str] = {}
    """The letter that each shortcut picks, of those that apply."""

    @property
    def trial(self) -> Trial:
        return Trial(self.pick in self.question.gold, self.question.chance, self.group)

    def row(self) -> dict[str, Any]:
        question = self.question
        guess = {"pick": letter(self.pick), "right": self.trial.right, "confidence": round(self.confidence, 4)}
        guess["shortcuts"] = self.shortcuts
        return question.row(choices=question.choices, reference=question.letters, audit=guess)


def audit_options(
    questions: QuestionSet, train: QuestionSet | None = None, *, classifier: Classifier | None = None, seed: int = 0
) -> tuple[Audit, list[Guess]]:
    """The summary, and a guess for each held-out question. Without `train`, a seeded half is held out."""
    classifier = classifier or WordsAndShapes()
    every = questions.questions + (train.questions if train else [])
    groups = split.duplicate_groups(every)
    known, held = split.given_split(groups, len(questions.questions)) if train else split.seeded_half(groups, seed)
    examples = [Example(question.choices, question.gold, group) for question, group in zip(every, groups, strict=True)]
    # Its own stream: gold letters that a user drew with the same seed must not line up with the shuffle.
    shuffler = random.Random(f"options {seed}")
    orders = [shuffler.sample(range(len(one.choices)), len(one.choices)) for one in examples]
    shuffled = [_shuffled(example, order) for example, order in zip(examples, orders, strict=True)]
    found = classifier.probabilities([shuffled[p] for p in known], [shuffled[p].choices for p in held], seed)
    guesses = [
        Guess(every[p], orders[p][int(chances.argmax())], float(chances[list(shuffled[p].gold)].sum()), groups[p])
        for p, chances in zip(held, found, strict=True)
    ]
    overall = score([guess.trial for guess in guesses])
    shortcuts, words, picks = find_shortcuts(
        [examples[p] for p in known], [examples[p] for p in held], [orders[p] for p in held]
    )
    for name, own in picks.items():
        for guess, pick in zip(guesses, own, strict=True):
            if pick is not None:
                guess.shortcuts[name] = letter(pick)
    summary = Audit(
        **structs.asdict(overall),
        trained_on=len(known),
        errors=len(questions.unusable) + (len(train.unusable) if train else 0),
        classifier=classifier.name,
        seed=seed,
        categories=_by_category(guesses),
        shortcuts=shortcuts,
        telling_words=words,
        leaks=_leakiest(guesses) if overall.leak else [],
        signature=f"answermatch:{__version__}|audit:{classifier.name}|split:{'given' if train else 'half'}|seed:{seed}",
    )
    return summary, guesses


def _shuffled(example: Example, order: Sequence[int]) -> Example:
    choices = tuple(example.choices[place] for place in order)
    return Example(choices, tuple(order.index(place) for place in example.gold), example.group)


def _by_category(guesses: Sequence[Guess]) -> dict[str, Score]:
    trials = defaultdict(list)
    for guess in guesses:
        if guess.question.category:
            trials[guess.question.category].append(guess.trial)
    return {name: score(trials[name], len(trials)) for name in sorted(trials)}


def _leakiest(guesses: Sequence[Guess]) -> list[LeakyQuestion]:
    right = {guess.group: guess for guess in guesses if guess.trial.right}.values()
    # Measured from chance, or the questions with the fewest options would head the list.
    ranked = sorted(right, key=lambda one: (one.question.chance - one.confidence) / (1 - one.question.chance))
    top = [(guess.question, guess.confidence) for guess in ranked[:MAX_LEAKS_LISTED]]
    return [
        LeakyQuestion(str(one.id), one.text, list(one.choices), one.letters, one.category, confidence)
        for one, confidence in top
    ]
