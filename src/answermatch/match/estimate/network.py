"""What the signals say together: a missing word counts for more in a name than in a sentence, for instance.

One hidden layer gives this as a further signal, which the weights weigh like any other. Users' fits leave it as it is.
"""

import json
import struct
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

NETWORK = Path(__file__).with_name("network.json")
"""Each signal's weight in each unit, and each unit's weight. `benchmarks/fit_estimate.py` fits them."""
SCALE = 1_000
"""The file has whole numbers, in these parts of one."""
_LANE = 64
_HALF = 1 << (_LANE - 1)


@cache
def _layers() -> tuple[dict[str, int], list[float], int]:
    """Each signal's weights are packed into one integer, so that one product and one sum serve all the units."""
    content = json.loads(NETWORK.read_bytes())
    output = [int(each) / SCALE**3 for each in content["output"].split()]
    zeros = _packed([0] * len(output))
    return {name: _packed(map(int, row.split())) - zeros for name, row in content["hidden"].items()}, output, zeros


def _packed(numbers: Iterable[int]) -> int:
    lanes = [number + _HALF for number in numbers]
    return int.from_bytes(struct.pack(f"<{len(lanes)}Q", *lanes), "little")


def together(signals: Mapping[str, float]) -> float:
    hidden, output, zeros = _layers()
    total = sum([round(value * SCALE) * hidden.get(name, 0) for name, value in signals.items()], zeros)
    units = struct.unpack(f"<{len(output)}Q", total.to_bytes(len(output) * _LANE // 8, "little"))
    return sum([(unit - _HALF) * weight for unit, weight in zip(units, output, strict=True) if unit > _HALF])
