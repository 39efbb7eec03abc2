import json

import numpy as np
import pytest

from answermatch.extract.cues import PROMINENCE, SALIENCE
from answermatch.match.estimate.weights import TOGETHER
from answermatch.network import SCALE


def plain_output(network, signals):
    content = json.loads(network.path.read_bytes())
    rows = {name: np.array(row.split(), dtype=float) / SCALE for name, row in content["hidden"].items()}
    units = sum(rows[name] * value for name, value in signals.items() if name in rows)
    return np.maximum(units, 0) @ np.array(content["output"].split(), dtype=float) / SCALE


def test_packed_signals_give_the_plain_sums():
    signals = {"bias": 1.0, "recall": 0.4, "letters_alike": -0.75, "words_missing": 2.5, "no such signal": 1.0}
    assert TOGETHER.of_signals(signals) == pytest.approx(plain_output(TOGETHER, signals))


@pytest.mark.parametrize("network", [SALIENCE, PROMINENCE])
def test_a_cue_counts_once_beside_the_bias(network):
    cues = ["bold", "last_sentence", "bold", "no such cue"]
    assert network.of_cues(cues) == pytest.approx(plain_output(network, dict.fromkeys(["bias", *cues], 1.0)))
    assert network.of_cues(cues) > network.of_cues(["last_sentence"])
