"""Fit the estimate's network to examples. `benchmarks.fit_estimate` gathers them, and runs this."""

import json
from collections import Counter

import numpy as np
import torch
from sklearn.feature_extraction import DictVectorizer
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from answermatch.match.estimate.fitting import folds, importances
from answermatch.network import SCALE

UNITS, DECAY, STEPS, BATCH, RATE = 128, 20, 2_500, 512, 0.01
FITS_A_FOLD, SHIPPED_UNITS, COPYING_STEPS = 3, 64, 20_000
# A signal that is common is hidden from some rows, so that none decides alone. That helps most on a new source.
HIDDEN, COMMON = 0.2, 0.01
# These mostly tell which set a row is from, and mislead on others, so half of the rows do without them.
OF_THE_SOURCE = ("question_length", "question_is_casual")
# Decay would leave a rare signal no say, so one that is smaller than this on average is enlarged, up to so many times.
USUAL_SIZE, MOST_ENLARGED = 0.3, 3
# A rarer signal would only learn its rows by heart. The level of its finding speaks for it.
LEAST_QUESTIONS = 5


def trained(loss, width, units, steps, decay):
    """One hidden layer. `loss` takes the network, and draws a batch."""
    network = nn.Sequential(nn.Linear(width, units), nn.ReLU(), nn.Linear(units, 1), nn.Flatten(0))
    weights, biases = ([each for each in network.parameters() if each.dim() == size] for size in (2, 1))
    optimizer = torch.optim.Adam([{"params": weights, "weight_decay": decay}, {"params": biases}], RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    for _ in range(steps):
        optimizer.zero_grad()
        loss(network).backward()
        optimizer.step()
        schedule.step()
    return network.requires_grad_(False)


def drawn(shares):
    totals = shares.double().cumsum(0)
    return lambda: torch.searchsorted(totals, torch.rand(BATCH, dtype=torch.double) * totals[-1])


def fit_to_labels(table, labels, shares, is_of_source):
    draw, hidden = drawn(shares), HIDDEN * ((table != 0).float().mean(0) > COMMON)

    def loss(network):
        rows = draw()
        is_shown = (torch.rand(BATCH, table.shape[1]) >= hidden) & ~(is_of_source & (torch.rand(BATCH, 1) < 0.5))
        return cross_entropy(network(table[rows] * is_shown / (1 - hidden)), labels[rows])

    return trained(loss, table.shape[1], UNITS, STEPS, DECAY / float(shares.sum()))


def fit_to_networks(table, networks, shares):
    """One network that gives the mean of many, on the rows and on others like them. It is as steady, and faster."""
    draw = drawn(shares.sqrt())

    def loss(network):
        inputs = table[draw()] * (torch.rand(BATCH, table.shape[1]) > HIDDEN * torch.rand(BATCH, 1) ** 2)
        return cross_entropy(network(inputs), torch.stack([each(inputs) for each in networks]).mean(0).sigmoid())

    return trained(loss, table.shape[1], SHIPPED_UNITS, COPYING_STEPS, 0)


def as_json(network, names, factors):
    """The signal "bias" carries the units' biases, and one more unit, which is always on, the output's."""
    first, is_bias = network[0].weight.T * factors[:, None], torch.tensor([name == "bias" for name in names])
    first = torch.column_stack([first + is_bias[:, None] * network[0].bias, is_bias])
    last = torch.cat([network[2].weight[0], network[2].bias])

    def spelled(values):
        return " ".join(str(round(value * SCALE)) for value in values.tolist())

    hidden = {name: spelled(row) for name, row in zip(names, first, strict=True) if row.any()}
    return json.dumps({"hidden": hidden, "output": spelled(last)}, indent=0, ensure_ascii=False) + "\n"


def fit_network(examples, dealt=None):
    """The examples, each with the signal of networks that did not see its fold; and what makes the file to ship."""
    torch.manual_seed(0)
    # Made rows share their questions with real ones.
    dealt = dealt or folds([each._replace(group=each.group[1]) for each in examples])
    places = [at for at, each in enumerate(examples) if each.teaches]
    rows, fold_of = [examples[at] for at in places], torch.tensor([dealt[at] for at in places])
    vectorizer = DictVectorizer(dtype=np.float32, sparse=False)
    table = torch.tensor(vectorizer.fit_transform([each.features | {"together": 0.0} for each in rows]))
    labels, shares = torch.tensor([float(each.label) for each in rows]), torch.tensor(importances(rows)).float()
    names = vectorizer.feature_names_
    questions = Counter(name for _, name in {(each.group, name) for each in rows for name in each.features})
    sizes = (shares @ table**2 / shares.sum()).sqrt() + 1e-3
    factors = (USUAL_SIZE / sizes).sqrt().clip(1, MOST_ENLARGED)
    factors *= torch.tensor([questions[name] >= LEAST_QUESTIONS and name != "together" for name in names])
    table, is_of_source = table * factors, torch.tensor([name in OF_THE_SOURCE for name in names])
    networks, unseen = [], torch.zeros(len(rows))
    for fold in sorted(set(dealt)) * FITS_A_FOLD:
        networks.append(fit_to_labels(table, labels, shares * (fold_of != fold), is_of_source))
        unseen += networks[-1](table) * (fold_of == fold) / FITS_A_FOLD
    stacked = list(examples)
    for at, each, signal in zip(places, rows, unseen.tolist(), strict=True):
        stacked[at] = each._replace(features=each.features | {"together": signal})
    return stacked, lambda: as_json(fit_to_networks(table, networks, shares), names, factors)
