"""The default classifier: a linear model of each option's wording, then boosted trees on its shape."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy import optimize, sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from threadpoolctl import threadpool_limits

from answermatch.multiple_choice.audit.shapes import TOKEN, Floats, shape_features

_FOLDS = 3
_PENALTY = 0.3
_SHAPE_SCALE = 0.03
_MIN_OPTIONS_FOR_TREES = 3000
_MAX_CHARS = 1000


class Example(Struct, frozen=True):
    """What a classifier may learn from. It has no field for the question, so that cannot leak."""

    choices: tuple[str, ...]
    gold: tuple[int, ...]
    group: int
    """Equal for duplicates of one question."""


class Classifier(Protocol):
    @property
    def name(self) -> str: ...

    def probabilities(self, train: Sequence[Example], test: Sequence[Sequence[str]], seed: int) -> list[Floats]:
        """Learn from `train`, then give each option in `test` its chance of being the right one."""


@dataclass(frozen=True, slots=True)
class WordsAndShapes:
    name: str = "words-and-shapes"

    def probabilities(self, train: Sequence[Example], test: Sequence[Sequence[str]], seed: int) -> list[Floats]:
        questions = [[choice[:_MAX_CHARS] for choice in one] for one in (*(one.choices for one in train), *test)]
        sizes = np.array([len(choices) for choices in questions])
        right = np.array([place in one.gold for one in train for place in range(len(one.choices))])
        # One thread gives the same result on every machine, and is no slower at this size.
        with threadpool_limits(1):
            shapes = shape_features(questions)
            table = _table([choice for choices in questions for choice in choices], shapes, len(right))
            train_sizes, test_sizes = sizes[: len(train)], sizes[len(train) :]
            known, unknown = table[: len(right)], table[len(right) :]
            scores = _log_softmax(unknown @ _fit(known, right, train_sizes), test_sizes)
            folds = np.unique([one.group for one in train], return_inverse=True)[1] % _FOLDS
            if len(right) >= _MIN_OPTIONS_FOR_TREES and folds.max() > 0:
                linear = np.concatenate([_out_of_fold(known, right, train_sizes, folds), scores])
                boosted = _boosted(np.column_stack([shapes, linear]), right, seed)
                scores = _log_softmax(0.25 * scores + 0.75 * boosted, test_sizes)
        return np.split(np.exp(scores), np.cumsum(test_sizes)[:-1])


def _terms(option: str) -> list[str]:
    tokens = ["^", *TOKEN.findall(option.casefold()), "$"]
    pairs = [f"{first} {second}" for first, second in pairwise(tokens)]
    pieces = [f"{token[:4]}-" for token in tokens if len(token) > 4] + [f"-{t[-2:]}" for t in tokens if len(t) > 2]
    return [*tokens, *pairs, *pieces, "#" + re.sub(r"\d", "0", option[:12])]


def _table(texts: Sequence[str], shapes: Floats, known: int) -> Any:
    """Every option's terms and shapes. The vocabulary and the scales come from the `known` options alone."""
    vectorizer = TfidfVectorizer(analyzer=_terms, sublinear_tf=True, min_df=2)
    terms = sparse.vstack([vectorizer.fit_transform(texts[:known]), vectorizer.transform(texts[known:])])
    # Only differences within a question matter to a linear model, and the first third repeats those of the second.
    relative = shapes[:, shapes.shape[1] // 3 : -1]
    spread = relative[:known].std(axis=0)
    scaled = np.clip(relative / np.where(spread > 1e-6, spread, np.inf), -5, 5) * _SHAPE_SCALE
    return sparse.hstack([terms, sparse.csr_matrix(scaled)], format="csr")


def _log_softmax(scores: Floats, sizes: NDArray[np.int_]) -> Floats:
    totals = np.logaddexp.reduceat(scores, np.cumsum(sizes) - sizes)
    return np.asarray(scores - np.repeat(totals, sizes))


def _fit(table: Any, right: NDArray[np.bool_], sizes: NDArray[np.int_]) -> Floats:
    """Conditional logistic regression: the options of one question compete for the probability."""
    target = right / np.repeat(np.add.reduceat(right.astype(float), np.cumsum(sizes) - sizes), sizes)

    def loss(weights: Floats) -> tuple[float, Floats]:
        logs = _log_softmax(table @ weights, sizes)
        gradient = table.T @ (np.exp(logs) - target) + _PENALTY * weights
        return float(_PENALTY * weights @ weights / 2 - target @ logs), gradient

    start = np.zeros(table.shape[1])
    return np.asarray(optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 50}).x)


def _out_of_fold(table: Any, right: NDArray[np.bool_], sizes: NDArray[np.int_], folds: NDArray[np.int_]) -> Floats:
    """Scores from models that did not see the question, so that the trees do not learn to trust memorised ones."""
    scores = np.zeros(len(right))
    for fold in np.unique(folds):
        inside = np.repeat(folds == fold, sizes)
        weights = _fit(table[~inside], right[~inside], sizes[folds != fold])
        scores[inside] = _log_softmax(table[inside] @ weights, sizes[folds == fold])
    return scores


def _boosted(features: Floats, right: NDArray[np.bool_], seed: int) -> Floats:
    trees = HistGradientBoostingClassifier(
        max_iter=min(200, len(right) // 200),
        learning_rate=0.05,
        max_leaf_nodes=24,
        min_samples_leaf=50,
        l2_regularization=10,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=seed,
    )
    return np.asarray(trees.fit(features[: len(right)], right).decision_function(features[len(right) :]))
