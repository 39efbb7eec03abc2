"""Training an adapter. This module imports torch."""

import random
from collections.abc import Iterator, Sequence

import torch

from answermatch.match.judges.small.network import Network, by_length
from answermatch.match.judges.small.pairs import Pair

_WINDOW, _HALF_BATCH = 128, 8
_RATE, _WARM_STEPS = 6e-4, 15
_AVERAGED_SHARE = 0.2


def train(network: Network, lessons: Sequence[tuple[Pair, int]], seed: int) -> Iterator[tuple[int, float]]:
    """Trains the network's adapter, in the order given. Now and then it yields the rows seen and their recent loss.

    The rate stays level and the adapter is an average of the recent steps, so it is fit for use wherever this stops.
    """
    trained = {name: each.clone().requires_grad_() for name, each in network.adapter.items()}
    averaged = {name: each.detach().clone() for name, each in trained.items()}
    optimiser, chance, step = torch.optim.AdamW(trained.values(), _RATE), random.Random(seed), 0
    warm_steps = min(_WARM_STEPS, 1 + len(lessons) // (8 * _HALF_BATCH))
    for first in range(0, len(lessons), _WINDOW):
        pairs, labels = zip(*lessons[first : first + _WINDOW], strict=True)
        network.adapter, rows, total = trained, network.tokens(pairs), 0.0
        # Rows of one length tend to be of one source, so each step takes two lengths.
        order = by_length(rows)
        halves = [order[start : start + _HALF_BATCH] for start in range(0, len(order), _HALF_BATCH)]
        chance.shuffle(halves)
        for at in range(0, len(halves), 2):
            for half in halves[at : at + 2]:
                wanted = torch.tensor([float(labels[index]) for index in half], device=network.device)
                margins = network.margins([rows[index] for index in half])
                loss = torch.nn.functional.binary_cross_entropy_with_logits(margins, wanted, reduction="sum")
                (loss / (2 * _HALF_BATCH)).backward()
                total += loss.item()
            step += 1
            optimiser.param_groups[0]["lr"] = _RATE * min(1, step / warm_steps)
            torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            for name, each in trained.items():
                averaged[name].lerp_(each.detach(), min(1, 1 / (_AVERAGED_SHARE * step)))
        network.adapter = averaged
        yield first + len(pairs), total / len(pairs)
