"""A fitted network of one hidden layer over named signals. It adds whole numbers, and so needs no NumPy."""

import json
import sys
from array import array
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import starmap
from pathlib import Path

SCALE = 1_000
"""A file has whole numbers, in these parts of one."""
_LANE = 64
_HALF = 1 << (_LANE - 1)
_ONES = (1 << _LANE) - 1


class Network:
    """Its file has each signal's weight in each unit, and each unit's weight. The signal "bias" carries the biases."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._layers, self._effects = cache(self._read), cache(self._packed_effects)
        self._effect = lru_cache(maxsize=8_192)(self._scaled_effects)  # most signals take few values
        self._cue_effect = lru_cache(maxsize=16_384)(lambda cue: self._scaled_effects(cue, 1.0))

    def of_signals(self, signals: Mapping[str, float]) -> float:
        return self._output(starmap(self._effect, signals.items()))

    def of_cues(self, cues: Iterable[str]) -> float:
        """Of signals that are 1."""
        return self._output(map(self._cue_effect, {"bias", *cues}))

    def _output(self, effects: Iterable[int]) -> float:
        _, _, tops, against = self._layers()
        total = sum(effects, tops)
        is_positive = total & tops
        active = total & (is_positive - (is_positive >> (_LANE - 1)))
        # The remainder by a full lane is the sum of the lanes.
        return ((active - 2 * (active & against) + _HALF) % _ONES - _HALF) / SCALE**3

    def _read(self) -> tuple[dict[str, str], list[int], int, int]:
        """With the lanes' top bits, and the lanes of the units that count against."""
        content = json.loads(self.path.read_bytes())
        output = [int(each) for each in content["output"].split()]
        return content["hidden"], output, _packed(_HALF for _ in output), _packed(_ONES * (each < 0) for each in output)

    def _scaled_effects(self, signal: str, value: float) -> int:
        return round(value * SCALE) * self._effects(signal) if signal in self._layers()[0] else 0

    def _packed_effects(self, signal: str) -> int:
        """What a signal adds to each unit's output, in one integer, so that one product serves all the units."""
        hidden, output, tops, _ = self._layers()
        weights = zip(hidden[signal].split(), output, strict=True)
        return _packed([_HALF + int(each) * abs(size) for each, size in weights]) - tops


def _packed(lanes: Iterable[int]) -> int:
    return int.from_bytes(array("Q", lanes), sys.byteorder)
