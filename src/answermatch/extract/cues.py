"""The fitted worth of the cues by which a value or a phrase is a response's answer.

A network weighs them together: the last place says much in a calculation, and little beside a value of what is asked.
"""

import math
from collections.abc import Iterable
from pathlib import Path

from answermatch.network import Network

SALIENCE, PROMINENCE = (Network(Path(__file__).with_name(f"{name}.json")) for name in ("salience", "prominence"))
"""The log-odds of a claim, and of a phrase. `benchmarks/fit_reader.py` fits them."""


def odds(fitted: Network, cues: Iterable[str]) -> float:
    return math.exp(fitted.of_cues(cues))
