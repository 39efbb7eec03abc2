"""Fit a network that ranks a response's candidates by their cues. `benchmarks.fit_reader` gathers them."""

import zlib
from collections import Counter
from typing import NamedTuple

import torch
from scipy.sparse import csr_matrix

from benchmarks.fit_network import as_json, trained

UNITS, DECAY, STEPS, BATCH, HIDDEN = 32, 1.5e-3, 1_200, 192, 0.15
FOLDS, FITS_A_FOLD, COPYING_STEPS = 4, 2, 3_000
LEAST_QUESTIONS = 12


class Response(NamedTuple):
    source: str
    question: str
    weight: float
    candidates: list[tuple[list[str], bool]]
    """The cues of each, and whether it is the response's answer."""


class Table:
    def __init__(self, responses):
        seen = {(each.question, cue) for each in responses for cues, _ in each.candidates for cue in cues}
        counts = Counter(cue for _, cue in seen)
        self.names = ["bias", *sorted(cue for cue, count in counts.items() if count >= LEAST_QUESTIONS)]
        column = {name: at for at, name in enumerate(self.names) if at}
        rows = [(at, *candidate) for at, each in enumerate(responses) for candidate in each.candidates]
        cells = [(row, column[cue]) for row, (_, cues, _) in enumerate(rows) for cue in column.keys() & cues]
        self.cues = csr_matrix(([1.0] * len(cells), tuple(zip(*cells, strict=True))), (len(rows), len(self.names)), "f")
        self.owner, self.is_answer = (torch.tensor([row[at] for row in rows]) for at in (0, 2))

    def part(self, is_taken, hidden=0.0):
        """The cues, the response and the truth of these responses' candidates. A cue is hidden from all of one's."""
        places = is_taken[self.owner].nonzero()[:, 0]
        owner = self.owner[places].unique(return_inverse=True)[1]
        is_shown = (torch.rand(int(is_taken.sum()), len(self.names)) >= hidden) / (1 - hidden)
        return torch.from_numpy(self.cues[places.numpy()].toarray()) * is_shown[owner], owner, self.is_answer[places]

    def draw(self, weights, hidden):
        return self.part(torch.bincount(torch.multinomial(weights, BATCH), minlength=len(weights)) > 0, hidden)


def summed(values, owner):
    return torch.zeros(int(owner[-1]) + 1).index_add(0, owner, values)


def shares(networks, cues, owner):
    odds = torch.stack([network(cues) for network in networks]).mean(0).clamp(-30, 30).exp()
    return odds / summed(odds, owner)[owner]


def fit_to_answers(table, weights):
    def loss(network):
        cues, owner, is_answer = table.draw(weights, HIDDEN)
        return -summed(shares([network], cues, owner) * is_answer, owner).log().mean()

    return trained(loss, len(table.names), UNITS, STEPS, DECAY)


def fit_to_networks(table, weights, networks):
    """One network that gives the mean of many, on the responses and on others like them."""

    def loss(network):
        cues, owner, _ = table.draw(weights, HIDDEN * float(torch.rand(1)) ** 2)
        return -summed(shares(networks, cues, owner) * shares([network], cues, owner).log(), owner).mean()

    return trained(loss, len(table.names), UNITS, COPYING_STEPS, 0)


def fit_ranker(path, responses):
    """It prints how often the answer has most of the share, by networks that did not see the question."""
    torch.manual_seed(0)
    table, weights = Table(responses), torch.tensor([float(each.weight) for each in responses])
    fold_of = torch.tensor([zlib.crc32(each.question.encode()) % FOLDS for each in responses])
    networks, is_found = [], torch.zeros(len(responses), dtype=torch.bool)
    for fold in range(FOLDS):
        networks += [fit_to_answers(table, weights * (fold_of != fold)) for _ in range(FITS_A_FOLD)]
        cues, owner, is_answer = table.part(fold_of == fold)
        is_found[fold_of == fold] = summed(shares(networks[-FITS_A_FOLD:], cues, owner) * is_answer, owner) > 0.5
    print(f"{path.stem:20}{'responses':>10}{'found':>8}")
    for source in dict.fromkeys(each.source for each in responses):
        own = is_found[torch.tensor([each.source == source for each in responses])]
        print(f"{source:20}{len(own):10}{own.float().mean():8.3f}")
    network = fit_to_networks(table, weights, networks)
    path.write_text(as_json(network, table.names, torch.ones(len(table.names))), "utf-8")
