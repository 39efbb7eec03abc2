"""Accuracy against chance."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from scipy import special

from answermatch.multiple_choice.summaries import Score
from answermatch.stats.intervals import wilson_interval

FALSE_ALARM_RATE = 0.005


class Trial(Struct, frozen=True):
    right: bool
    chance: float
    group: int


def score(trials: Sequence[Trial], tests: int = 1) -> Score:
    """`tests` is how many such scores stand side by side. They share one allowance for a false alarm."""
    accuracy = sum(trial.right for trial in trials) / len(trials)
    chance = sum(trial.chance for trial in trials) / len(trials)
    # Duplicates are right or wrong together, so they are worth fewer independent trials (Kish's effective size).
    size = round(len(trials) ** 2 / sum(count**2 for count in Counter(trial.group for trial in trials).values()))
    successes = round(accuracy * size)
    low, high = wilson_interval(successes, size)
    p_value = float(special.betainc(successes, size - successes + 1, chance)) if successes else 1.0
    interval = min(low, accuracy), max(high, accuracy)
    return Score(len(trials), accuracy, interval, chance, p_value, p_value < FALSE_ALARM_RATE / tests)
