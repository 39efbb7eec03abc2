"""Simple rules for picking an option, which put a name to a leak."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from msgspec import Struct, structs

from answermatch.extract.options import letter
from answermatch.multiple_choice.audit.classifier import Example
from answermatch.multiple_choice.audit.scores import Trial, score
from answermatch.multiple_choice.audit.shapes import first_number, likeness
from answermatch.multiple_choice.summaries import Shortcut, TellingWord

Rule = Callable[[Sequence[str]], Sequence[float]]
"""Rates each option. The best one is picked, and a rule that rates all alike does not apply."""

_WORD = re.compile(r"[^\W\d_]{2,}(?:['’]\w+)?")
_MIN_WORD_COUNT = 5
_MIN_WORD_DEVIATIONS = 2.0
_CONFIRMING_DEVIATIONS = 2.5
_MAX_WORDS_SHOWN = 20


class _Counts(Struct):
    options: int = 0
    right: int = 0
    expected: float = 0.0
    variance: float = 0.0

    @property
    def deviations(self) -> float:
        return (self.right - self.expected) / math.sqrt(self.variance)


def find_shortcuts(
    train: Sequence[Example], test: Sequence[Example], orders: Sequence[Sequence[int]]
) -> tuple[list[Shortcut], list[TellingWord], dict[str, list[int | None]]]:
    """The examples have their options as the file has them. `orders` shuffles each test example, to break ties.

    Last comes each shortcut's pick for each test example, or None where it does not apply.
    """
    position = _favourite_position(train)
    words = {
        word: counts.deviations
        for word, counts in _count_words(train).items()
        if counts.options >= _MIN_WORD_COUNT and abs(counts.deviations) >= _MIN_WORD_DEVIATIONS
    }
    rules: list[tuple[str, str, Rule]] = [
        ("longest", "the longest option", lambda choices: [len(one.strip()) for one in choices]),
        ("shortest", "the shortest option", lambda choices: [-len(one.strip()) for one in choices]),
        ("most_alike", "the one most like the others", lambda choices: _alikeness(choices, 1)),
        ("least_alike", "the one least like the others", lambda choices: _alikeness(choices, -1)),
        ("middle_number", "the middle number", _middleness),
        ("position", f"the position {letter(position)}", lambda choices: [p == position for p in range(len(choices))]),
        ("telling_words", "telling words", lambda choices: [_weight(one, words) for one in choices]),
    ]
    picks = {
        name: [_pick(rule(example.choices), order) for example, order in zip(test, orders, strict=True)]
        for name, _, rule in rules
    }
    shortcuts = [
        Shortcut(**structs.asdict(score(trials, len(rules))), name=name, description=description)
        for name, description, _ in rules
        if (trials := _trials(picks[name], test))
    ]
    shortcuts.sort(key=lambda one: (not one.leak, one.chance - one.accuracy))
    tell = any(one.leak and one.name == "telling_words" for one in shortcuts)
    return shortcuts, _confirmed(words, _count_words(test)) if tell else [], picks


def _pick(ratings: Sequence[float], order: Sequence[int]) -> int | None:
    return max(order, key=ratings.__getitem__) if len(set(ratings)) > 1 else None


def _trials(picks: Sequence[int | None], test: Sequence[Example]) -> list[Trial]:
    return [
        Trial(pick in example.gold, len(example.gold) / len(example.choices), example.group)
        for example, pick in zip(test, picks, strict=True)
        if pick is not None
    ]


def _alikeness(choices: Sequence[str], sign: int) -> list[float]:
    return [sign * round(float(mean), 9) for mean in likeness(choices).mean(axis=1)]


def _middleness(choices: Sequence[str]) -> list[float]:
    values = [number[0] for choice in choices if (number := first_number(choice))]
    if len(values) < len(choices):
        return []
    return [-abs(sum((value > other) - (value < other) for other in values)) for value in values]


def _favourite_position(train: Iterable[Example]) -> int:
    surplus: dict[int, float] = {}
    for example in train:
        for place in range(len(example.choices)):
            surplus[place] = surplus.get(place, 0) + (place in example.gold) - len(example.gold) / len(example.choices)
    return max(surplus, key=surplus.__getitem__)


def _words(option: str) -> set[str]:
    return set(_WORD.findall(option.casefold()))


def _weight(option: str, words: Mapping[str, float]) -> float:
    return math.fsum(words.get(word, 0.0) for word in _words(option))


def _count_words(examples: Iterable[Example]) -> dict[str, _Counts]:
    table: dict[str, _Counts] = {}
    for example in {example.group: example for example in examples}.values():
        spread = Counter(word for choice in example.choices for word in _words(choice))
        right = Counter(word for place in example.gold for word in _words(example.choices[place]))
        for word, options in spread.items():
            # A word that every option has tells nothing.
            if (share := options / len(example.choices)) < 1:
                counts = table.setdefault(word, _Counts())
                counts.options += options
                counts.right += right[word]
                counts.expected += share * len(example.gold)
                counts.variance += share * (1 - share) * len(example.gold)
    return table


def _confirmed(words: Mapping[str, float], held_out: Mapping[str, _Counts]) -> list[TellingWord]:
    """The words that point the same way on the held-out side, the clearest first."""
    strength = {word: held_out[word].deviations * math.copysign(1, words[word]) for word in words if word in held_out}
    ranked = sorted(
        (word for word in strength if strength[word] >= _CONFIRMING_DEVIATIONS), key=lambda w: (-strength[w], w)
    )
    shown = [(word, held_out[word]) for word in ranked[:_MAX_WORDS_SHOWN]]
    return [TellingWord(word, one.options, one.right / one.options, one.expected / one.options) for word, one in shown]
