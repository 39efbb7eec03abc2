"""What the signals say together: a missing word counts for more in a name than in a sentence, for instance.

One hidden layer gives this as a further signal, which the weights weigh like any other. Users' fits leave it as it is.
"""

import json
from collections.abc import Mapping
from functools import cache
from operator import mul
from pathlib import Path

NETWORK = Path(__file__).with_name("network.json")
"""Each signal's weight in each unit, and each unit's weight. `benchmarks/fit_estimate.py` fits them."""
SCALE = 1_000
"""The file has whole numbers, in these parts of one."""


@cache
def _layers() -> tuple[dict[str, list[float]], list[float]]:
    content = json.loads(NETWORK.read_bytes())
    hidden = {name: [int(each) / SCALE for each in row.split()] for name, row in content["hidden"].items()}
    return hidden, [int(each) / SCALE for each in content["output"].split()]


def together(signals: Mapping[str, float]) -> float:
    hidden, output = _layers()
    known = [name for name in signals if name in hidden]
    values = [signals[name] for name in known]
    units = [sum(map(mul, values, column)) for column in zip(*[hidden[name] for name in known], strict=True)]
    return sum([unit * weight for unit, weight in zip(units, output, strict=True) if unit > 0])
