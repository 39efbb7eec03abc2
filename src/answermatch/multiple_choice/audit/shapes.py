"""Numbers that describe the look of each option, alone and beside the other options of its question."""

import math
import re
from collections import Counter
from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

Floats = NDArray[np.float64]

TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+(?:['’]\w+)?|[^\w\s]")
_NUMBER = re.compile(
    r"(?<![\w^])([-−]?)\$?(\d[\d,]*(?:\.\d+)?|\.\d+)(?: ?(?:[eE]|(?:×|x|\\times) ?10\^)[{(]?(-?\d\d?))?"
)
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\b(?:no|not|none|nothing|nobody|nowhere|neither|nor|cannot|without|un[a-z]{4,})\b|n['’]t\b",
        r"\b(?:may|might|can|could|some\w*|often|usually|generally|typically|(?:un)?likely|probably|depend\w*|var(?:y|ies)"
        r"|many|about|unclear|unknown|particular|necessarily|tend|but|although|however|though|while)\b",
        r"\b(?:always|never|only|all|every\w*|must|will|entirely|completely|solely|exclusively|regardless)\b",
        r"\b(?:and|or)\b",
        r"\d",
        r"[,;]",
        r"[()]",
        r"[\\{}^_]",
        r"[^\x00-\x7f]",
        r"^\s",
        r"\s$|\s\s",
        r"\.\s*$",
        r"(?-i:[A-Z])",
        r"(?-i:^\s*[A-Z])",
    )
]
# Wrong numbers are often made from the right one by a slip of sign, a factor of two or a power of ten.
_SLIPS = (-1.0, 2.0, 0.5, 10.0, 0.1)


def first_number(option: str) -> tuple[float, str] | None:
    """The value of the first number in an option, and its digits."""
    found = _NUMBER.search(option)
    if found is None or len(digits := found[2].replace(",", "")) > 30:
        return None
    return float(f"{'-' * bool(found[1])}{digits}e{found[3] or 0}"), digits


def likeness(choices: Sequence[str]) -> Floats:
    """For each option, its similarity in spelling to each of the others."""
    clipped = [choice[:400].strip().casefold() for choice in choices]
    table = np.asarray(process.cdist(clipped, clipped, scorer=fuzz.ratio), dtype=float) / 100
    return _without_diagonal(table)


def shape_features(questions: Sequence[Sequence[str]]) -> Floats:
    """One row for each option: its measures, how far each is from its question's mean, and its rank there."""
    return np.vstack([_relative(_measures(choices)) for choices in questions])


def _relative(measures: Floats) -> Floats:
    ranks = np.sign(measures[:, None] - measures[None]).sum(axis=1) / (len(measures) - 1)
    return np.hstack([measures, measures - measures.mean(axis=0), ranks, np.full((len(measures), 1), len(measures))])


def _measures(choices: Sequence[str]) -> Floats:
    alike = np.sort(likeness(choices), axis=1)
    summary = [alike.mean(axis=1), alike[:, -1], alike[:, 0], alike[:, -3:].mean(axis=1)]
    return np.column_stack([[_alone(choice) for choice in choices], *summary, _shared(choices), _numeric(choices)])


def _alone(option: str) -> list[float]:
    words = [len(word) for word in option.split()] or [0]
    counts = [len(option), len(words), max(words), sum(words) / len(words)]
    return [math.log1p(count) for count in counts + [len(pattern.findall(option)) for pattern in _COUNTED]]


def _shared(choices: Sequence[str]) -> list[list[float]]:
    """Wrong options are often the right one with a part changed, so the right one has the commonest parts."""
    tokens = [TOKEN.findall(choice.casefold()) or [""] for choice in choices]
    views: list[Sequence[Set[object]]] = [
        [set(own) for own in tokens],
        [set(enumerate(own)) for own in tokens],
        [{token for token in own if token[:1].isdigit()} or {""} for own in tokens],
        [{re.sub(r"[^\W\d]+", "a", re.sub(r"\d", "0", choice))} for choice in choices],
        [set(enumerate(re.sub(r"\D", "", choice).lstrip("0"))) or {""} for choice in choices],
    ]
    rows: list[list[float]] = [[] for _ in choices]
    for view in views:
        counts = Counter(part for parts in view for part in parts)
        for row, parts in zip(rows, view, strict=True):
            shares = [(counts[part] - 1) / (len(choices) - 1) for part in parts]
            row += [math.fsum(shares) / len(shares), shares.count(0) / len(shares)]
    return rows


def _numeric(choices: Sequence[str]) -> Floats:
    numbers = [first_number(choice) for choice in choices]
    places = [place for place, number in enumerate(numbers) if number]
    table = np.zeros((len(choices), 11))
    if len(places) < 2:
        return table
    values = np.array([number[0] for number in numbers if number])
    digits = [number[1].replace(".", "").strip("0") for number in numbers if number]
    ranks = np.sign(values[:, None] - values).sum(axis=1) / (len(values) - 1)
    gaps = _without_diagonal(np.abs(values[:, None] - values) / (np.abs(values[:, None]) + np.abs(values) + 1e-300))
    slips = sum(np.abs(values[:, None] * slip - values) < 0.01 * np.abs(values) for slip in _SLIPS)
    table[places] = np.column_stack(
        [
            np.ones(len(values)),
            ranks,
            np.abs(ranks),
            np.log(gaps.min(axis=1) + 1e-4),
            np.log(np.sort(gaps, axis=1)[:, :3].mean(axis=1) + 1e-4),
            gaps.mean(axis=1),
            np.sum(slips, axis=1),
            [len(own) for own in digits],
            [own.endswith("5") for own in digits],
            [digits.count(own) for own in digits],
            np.sign(values),
        ]
    )
    return table


def _without_diagonal(table: Floats) -> Floats:
    return table[~np.eye(len(table), dtype=bool)].reshape(len(table), -1)
