"""The fitted worth of the cues by which a value or a phrase is a response's answer.

A cue counts by itself, and again in each setting: the last place says more in a calculation than in a plain fact.
"""

import json
import math
from collections.abc import Iterable
from functools import cache
from itertools import repeat
from pathlib import Path

SALIENCE, PROMINENCE = (Path(__file__).with_name(f"{name}.json") for name in ("salience", "prominence"))
"""What each cue adds to the log-odds of a claim, and of a phrase. `benchmarks/fit_reader.py` fits them."""


def in_settings(cues: list[str], settings: tuple[str, ...]) -> list[str]:
    """The names that are fitted. Those with "=" stand for single words, which are too rare to tell by setting."""
    return [*cues, *(f"{setting}:{cue}" for cue in cues if "=" not in cue for setting in settings)]


def odds(fitted: Path, cues: Iterable[str], settings: tuple[str, ...]) -> float:
    return math.exp(sum(map(_merged(fitted, settings).get, cues, repeat(0.0))))


@cache
def _weights(fitted: Path) -> dict[str, float]:
    return dict(json.loads(fitted.read_bytes())["weights"])


@cache
def _merged(fitted: Path, settings: tuple[str, ...]) -> dict[str, float]:
    merged = _weights(fitted).copy()
    for name, weight in _weights(fitted).items():
        setting, _, cue = name.partition(":")
        if setting in settings:
            merged[cue] = merged.get(cue, 0.0) + weight
    return merged
