"""DeBERTa-v3 with a low-rank adapter, for short texts. This module imports torch.

transformers projects and scores all 512 relative positions in every layer of every batch, which on texts this short
takes as long as the rest of the model. Here they are projected once, and only those within reach are scored.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from safetensors.torch import load_file
from torch.nn import functional

from answermatch.match.judges.small.pairs import Pair
from answermatch.models.in_process.devices import in_batches

Tensor = Any
MAX_TOKENS = 128
"""Up to this length the model's relative positions are exact, and need no buckets."""
_HEAD_SIZE = 64
_NORM_EPSILON = 1e-7
_LINEAR = (
    "attention.self.query_proj",
    "attention.self.key_proj",
    "attention.self.value_proj",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
_WORDS = "embeddings.word_embeddings.weight"


class Network:
    def __init__(self, path: str, tokenizer: Any, device: str, is_coarse: bool) -> None:
        """A coarse network works in bfloat16, apart from the states between its layers and what it trains."""
        self.device, self.tokenizer = device, tokenizer
        tokenizer.no_padding()
        tokenizer.enable_truncation(MAX_TOKENS)
        named = {name.removeprefix("deberta.").removeprefix("encoder."): each for name, each in load_file(path).items()}
        # Half of the model is its vocabulary, of which a run reads few pages. So it stays in a mapping of its own.
        self.words = load_file(path)[f"deberta.{_WORDS}"]
        del named[_WORDS]
        coarse = tuple(f"{name}.{part}" for name in _LINEAR for part in ("weight", "bias") if is_coarse)
        self.weights = {
            name: each.to(device, torch.bfloat16 if name.endswith(coarse) else torch.float32)
            for name, each in named.items()
        }
        self.layers = sum(name.endswith("intermediate.dense.bias") for name in named)
        self.adapter: Mapping[str, Tensor] = {}
        table = self._norm("LayerNorm", self.weights["rel_embeddings.weight"])
        near = table[len(table) // 2 - MAX_TOKENS : len(table) // 2 + MAX_TOKENS]
        places = torch.arange(len(near), device=device)
        self.positions = [
            [self._heads(f"layer.{at}.{name}", near, places).mT.contiguous() for name in _LINEAR[:2]]
            for at in range(self.layers)
        ]

    def new_adapter(self, layers: int, rank: int, seed: int) -> dict[str, Tensor]:
        """One that changes nothing yet: its margin is that of entailment, the first class, over the other two."""
        chance, adapter = torch.Generator().manual_seed(seed), {}
        for name in [f"layer.{at}.{part}" for at in range(self.layers - layers, self.layers) for part in _LINEAR]:
            rows, columns = self.weights[f"{name}.weight"].shape
            adapter[f"{name}.down"] = torch.randn(rank, columns, generator=chance) / math.sqrt(columns)
            adapter[f"{name}.up"] = torch.zeros(rows, rank)
        contrast = torch.tensor([[0.4, -0.2, -0.2]], device=self.device)
        return adapter | {f"head.{part}": contrast @ self.weights[f"classifier.{part}"] for part in ("weight", "bias")}

    def adapt(self, tensors: Mapping[str, Any]) -> None:
        self.adapter = {name: torch.as_tensor(each).to(self.device, torch.float32) for name, each in tensors.items()}

    def merge(self) -> None:
        """Adds the adapter to the model's own matrices. It is faster then, and can take no other adapter."""
        for name in [name.removesuffix(".up") for name in self.adapter if name.endswith(".up")]:
            self.weights[f"{name}.weight"] += self.adapter[f"{name}.up"] @ self.adapter[f"{name}.down"]
        self.adapter = {name: each for name, each in self.adapter.items() if name.startswith("head.")}

    def scored(self, pairs: Sequence[Pair], batch_size: int) -> Iterator[tuple[int, float | None, int]]:
        """Each pair's index, margin and count of tokens, in no fixed order. A pair too large for memory has None."""
        rows = self.tokens(pairs)
        found = in_batches(by_length(rows), batch_size, lambda batch: self.margins([rows[at] for at in batch]).tolist())
        return ((at, margin, len(rows[at])) for at, margin in found)

    def tokens(self, pairs: Sequence[Pair]) -> list[list[int]]:
        return [self.tokenizer.encode(*each).ids for each in pairs]

    def margins(self, rows: Sequence[Sequence[int]]) -> Tensor:
        """The log-odds of a match, for one batch."""
        lengths = torch.tensor([len(row) for row in rows], device=self.device)
        places = torch.arange(max(map(len, rows)), device=self.device)
        is_token, firsts = places < lengths[:, None], lengths.cumsum(0) - lengths
        grid = (firsts[:, None] + places) * is_token
        ids = torch.tensor([token for row in rows for token in row])
        hidden = self._norm("embeddings.LayerNorm", self.words[ids].to(self.device, torch.float32))
        *early, last = range(self.layers)
        for at in early:
            hidden = self._layer(at, hidden, self._heard(at, hidden, grid, hidden, grid, is_token)[is_token])
        # Only each row's first token is read in the end.
        first, own = hidden[firsts], torch.arange(len(rows), device=self.device)[:, None]
        first = self._layer(last, first, self._heard(last, first, own, hidden, grid, is_token))
        pooled = functional.gelu(self._linear("pooler.dense", first))
        return functional.linear(pooled, self.adapter["head.weight"], self.adapter["head.bias"])[:, 0]

    def _heard(self, at: int, asking: Tensor, own: Tensor, hidden: Tensor, grid: Tensor, is_token: Tensor) -> Tensor:
        """Attention. The tokens of all rows lie end to end, and `own` and `grid` give their places by row."""
        query, key, value = (f"layer.{at}.{name}" for name in _LINEAR[:3])
        queries, keys, length = self._heads(query, asking, own), self._heads(key, hidden, grid), grid.shape[1]
        as_query, as_key = (each[..., MAX_TOKENS - length : MAX_TOKENS + length] for each in self.positions[at])
        places = torch.arange(length, device=self.device)
        distance = (places[: own.shape[1], None] - places + length).expand(*queries.shape[:3], length)
        scores = queries @ keys.mT
        scores += _by_head(queries, as_key).gather(-1, distance)
        scores += _by_head(keys, as_query).gather(-1, distance.mT).mT
        attention = scores.div_(math.sqrt(3 * _HEAD_SIZE)).masked_fill_(~is_token[:, None], -math.inf).softmax(-1)
        return (attention @ self._heads(value, hidden, grid)).permute(1, 2, 0, 3)

    def _layer(self, at: int, hidden: Tensor, heard: Tensor) -> Tensor:
        mix, widen, narrow = (f"layer.{at}.{name}" for name in _LINEAR[3:])
        state = self._norm(f"layer.{at}.attention.output.LayerNorm", hidden + self._linear(mix, heard.flatten(1)))
        change = self._linear(narrow, functional.gelu(self._linear(widen, state)))
        return self._norm(f"layer.{at}.output.LayerNorm", state + change)

    def _heads(self, name: str, hidden: Tensor, grid: Tensor) -> Tensor:
        """By head, row, token and feature."""
        by_head = self._linear(name, hidden).unflatten(-1, (-1, _HEAD_SIZE)).transpose(0, 1)
        return by_head.index_select(1, grid.flatten()).unflatten(1, grid.shape)

    def _linear(self, name: str, hidden: Tensor) -> Tensor:
        weight = self.weights[f"{name}.weight"]
        result = functional.linear(hidden.to(weight.dtype), weight, self.weights[f"{name}.bias"])
        if f"{name}.up" not in self.adapter:
            return result
        return result.float().addmm_(hidden.float() @ self.adapter[f"{name}.down"].T, self.adapter[f"{name}.up"].T)

    def _norm(self, name: str, hidden: Tensor) -> Tensor:
        scale, shift = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return functional.layer_norm(hidden, scale.shape, scale, shift, _NORM_EPSILON)


def _by_head(states: Tensor, matrices: Tensor) -> Tensor:
    return (states.flatten(1, 2) @ matrices.to(states.dtype)).unflatten(1, states.shape[1:3])


def by_length(rows: Sequence[Sequence[int]]) -> list[int]:
    """The rows' indices, with like lengths together, so that little of a batch is padding."""
    return sorted(range(len(rows)), key=lambda at: len(rows[at]))
