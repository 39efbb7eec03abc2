"""From the likeliest first tokens to a choice among labels."""

import math
from collections.abc import Mapping, Sequence

_DECORATION = " \t\r\n▁Ġ*\"'`(."


def label_masses(top_logprobs: Mapping[str, float], labels: Sequence[str]) -> list[float]:
    """The probability of each label, summed over its spellings: "Yes", " yes" and "▁YES" are one."""
    masses = dict.fromkeys((label.casefold() for label in labels), 0.0)
    for token, logprob in top_logprobs.items():
        if (label := token.strip(_DECORATION).casefold()) in masses:
            masses[label] += math.exp(min(logprob, 0.0))
    return [masses[label.casefold()] for label in labels]
