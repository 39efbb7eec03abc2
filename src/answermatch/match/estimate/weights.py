"""The weights of the estimate: a logistic model over named features, stored as JSON."""

import json
import logging
import math
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import blake2b
from itertools import repeat
from operator import mul
from pathlib import Path
from typing import Any

from answermatch.errors import InputError
from answermatch.network import Network

_log = logging.getLogger(__name__)

FORMAT_VERSION = 1
SHIPPED = Path(__file__).with_name("weights.json")
TOGETHER = Network(Path(__file__).with_name("network.json"))
"""What the signals say together: a missing word counts for more in a name than in a sentence, for instance.

It is a further signal, which the weights weigh like any other. Users' fits leave it as it is.
"""
LEAST, MOST = 0.01, 0.99
"""An estimate is never a certainty."""

_MAX_BYTES = 1_000_000
_MAX_WEIGHT = 1_000


@dataclass(frozen=True)
class Weights:
    values: Mapping[str, float]
    """A feature that is not named counts for nothing."""

    def scores(self, features: Mapping[str, float]) -> bool:
        """Weights that were fitted on answers in words alone, as all of version 0.1 were, leave the rest alone."""
        return "value_granted" in self.values or not any(name.startswith("value_") for name in features)

    def estimate(self, features: Mapping[str, float]) -> float:
        logit = math.fsum(map(mul, map(self.values.get, features, repeat(0.0)), features.values()))
        return round(min(MOST, max(LEAST, 0.5 + math.tanh(logit / 2) / 2)), 4)

    @cached_property
    def fingerprint(self) -> str:
        counting = sorted((name, float(value)) for name, value in self.values.items() if value)
        return blake2b(json.dumps(counting).encode(), digest_size=6).hexdigest()

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def to_json(self, fitted_on: Mapping[str, Any]) -> bytes:
        content = {"format": FORMAT_VERSION, "fitted_on": fitted_on, "weights": dict(sorted(self.values.items()))}
        return json.dumps(content, indent=1).encode() + b"\n"


@cache
def shipped_weights() -> Weights:
    return _read(SHIPPED)


def load_weights(source: Weights | str | os.PathLike[str]) -> Weights:
    """Raises InputError."""
    if isinstance(source, Weights):
        return source
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"weights must be the path of a file from `answermatch fit`, not {type(source).__name__}")
    weights = _read(source)
    if unknown := sorted(weights.values.keys() - shipped_weights().values.keys()):
        _log.warning(
            "%s: %d of its %d weights no longer apply, since this version of answermatch has no feature %s; "
            "run `answermatch fit` again",
            os.fspath(source),
            len(unknown),
            len(weights.values),
            ", ".join(map(repr, unknown)),
        )
    return weights


def _read(source: str | os.PathLike[str]) -> Weights:
    path = os.fspath(source)
    try:
        with open(path, "rb") as file:
            content = json.loads(file.read(_MAX_BYTES))
    except OSError as problem:
        raise InputError(f"{path}: cannot read the weights: {problem.strerror}") from None
    except (ValueError, RecursionError):
        content = None
    version = content.get("format") if isinstance(content, dict) else None
    if isinstance(version, int | float) and version > FORMAT_VERSION:
        raise InputError(
            f"{path}: weights format {version} is newer than this version of answermatch reads ({FORMAT_VERSION}); "
            "upgrade answermatch"
        )
    values = content.get("weights") if version == FORMAT_VERSION else None
    if not isinstance(values, dict) or not values:
        raise InputError(f"{path}: not a weights file; `answermatch fit LABELLED --out FILE` writes one")
    for name, value in values.items():
        if type(value) not in (int, float) or not abs(value) <= _MAX_WEIGHT:
            raise InputError(f"{path}: the weight of {name!r} must be a number from -{_MAX_WEIGHT} to {_MAX_WEIGHT}")
    return Weights(values)
