"""What the signals say together: a missing word counts for more in a name than in a sentence, for instance.

One hidden layer gives this as a further signal, which the weights weigh like any other. Users' fits leave it as it is.
"""

import json
import sys
from array import array
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import starmap
from pathlib import Path

NETWORK = Path(__file__).with_name("network.json")
"""Each signal's weight in each unit, and each unit's weight. `benchmarks/fit_estimate.py` fits them."""
SCALE = 1_000
"""The file has whole numbers, in these parts of one."""
_LANE = 64
_HALF = 1 << (_LANE - 1)
_ONES = (1 << _LANE) - 1


@cache
def _layers() -> tuple[dict[str, str], list[int], int, int]:
    """With the lanes' top bits, and the lanes of the units that count against a match."""
    content = json.loads(NETWORK.read_bytes())
    output = [int(each) for each in content["output"].split()]
    return content["hidden"], output, _packed(_HALF for _ in output), _packed(_ONES * (each < 0) for each in output)


def _packed(lanes: Iterable[int]) -> int:
    return int.from_bytes(array("Q", lanes), sys.byteorder)


@cache
def _effects(signal: str) -> int:
    """What a signal adds to each unit's output, packed into one integer, so that one product serves all the units."""
    hidden, output, tops, _ = _layers()
    if signal not in hidden:
        return 0
    return (
        _packed(_HALF + int(each) * abs(size) for each, size in zip(hidden[signal].split(), output, strict=True)) - tops
    )


@lru_cache(maxsize=4_096)  # most signals take few values
def _effect(signal: str, value: float) -> int:
    return round(value * SCALE) * _effects(signal)


def together(signals: Mapping[str, float]) -> float:
    _, _, tops, against = _layers()
    total = sum(starmap(_effect, signals.items()), tops)
    is_positive = total & tops
    active = total & (is_positive - (is_positive >> (_LANE - 1)))
    # The remainder by a full lane is the sum of the lanes.
    return ((active - 2 * (active & against) + _HALF) % _ONES - _HALF) / SCALE**3
