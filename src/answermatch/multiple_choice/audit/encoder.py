"""A transformer encoder, fine-tuned to pick the right option."""

import logging
import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from answermatch.errors import InputError
from answermatch.models.in_process import devices
from answermatch.models.in_process.weights import load_tokenizer, loading
from answermatch.multiple_choice.audit.classifier import Example
from answermatch.multiple_choice.audit.shapes import Floats

_log = logging.getLogger(__name__)
_QUESTIONS_PER_STEP = 8
_MAX_TOKENS = 192
_WARM_UP_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class FineTunedEncoder:
    """Rates each option with the other options as its context. A softmax over the ratings gives the pick."""

    model: str
    epochs: int = 3
    learning_rate: float = 5e-5
    on_progress: Callable[[int, float | None], None] | None = None

    def __post_init__(self) -> None:
        if self.epochs < 1 or not 0 < self.learning_rate < 1:
            raise InputError("--epochs must be at least 1, and --learning-rate between 0 and 1")

    @property
    def name(self) -> str:
        return f"hf:{self.model},epochs={self.epochs},rate={self.learning_rate:g}"

    def probabilities(self, train: Sequence[Example], test: Sequence[Sequence[str]], seed: int) -> list[Floats]:
        tokenizer, network = self._load(seed)
        import torch

        device = devices.chosen_device()
        _log.info("fine-tuning %s on the %s", self.model, "CPU" if device == "cpu" else "GPU")
        found: list[Floats] = []
        with devices.training():
            self._train(tokenizer, network.float().to(device), train, random.Random(seed))
            network.eval()
            with torch.no_grad():
                for start in range(0, len(test), _QUESTIONS_PER_STEP):
                    logs = _log_chances(tokenizer, network, test[start : start + _QUESTIONS_PER_STEP])
                    found += [np.exp(one.cpu().double().numpy()) for one in logs]
        if not all(np.isfinite(one).all() for one in found):
            raise InputError(f"hf:{self.model}: the training diverged; try a lower --learning-rate")
        return found

    def _load(self, seed: int) -> tuple[Any, Any]:
        tokenizer = load_tokenizer(self.model)
        with loading(self.model):
            import torch
            import transformers

            torch.manual_seed(seed)
            verbosity = transformers.logging.get_verbosity()
            # The new rating head would be reported as a fault of the checkpoint.
            transformers.logging.set_verbosity_error()
            try:
                network = transformers.AutoModelForSequenceClassification.from_pretrained(
                    self.model, num_labels=1, ignore_mismatched_sizes=True, trust_remote_code=False
                )
            finally:
                transformers.logging.set_verbosity(verbosity)
        if tokenizer.pad_token is None:
            tokenizer.pad_token = tokenizer.eos_token
            network.config.pad_token_id = tokenizer.pad_token_id
        return tokenizer, network

    def _train(self, tokenizer: Any, network: Any, train: Sequence[Example], shuffler: random.Random) -> None:
        import torch
        from transformers import get_linear_schedule_with_warmup

        steps = self.epochs * math.ceil(len(train) / _QUESTIONS_PER_STEP)
        optimizer = torch.optim.AdamW(network.parameters(), lr=self.learning_rate)
        schedule = get_linear_schedule_with_warmup(optimizer, int(steps * _WARM_UP_SHARE), steps)
        network.train()
        seen = 0
        for _ in range(self.epochs):
            examples = shuffler.sample(train, len(train))
            for start in range(0, len(examples), _QUESTIONS_PER_STEP):
                batch = examples[start : start + _QUESTIONS_PER_STEP]
                logs = _log_chances(tokenizer, network, [one.choices for one in batch])
                losses = [-own[list(one.gold)].logsumexp(0) for own, one in zip(logs, batch, strict=True)]
                torch.stack(losses).mean().backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
                seen += len(batch)
                if self.on_progress:
                    self.on_progress(seen, seen / (self.epochs * len(train)))


def _log_chances(tokenizer: Any, network: Any, questions: Sequence[Sequence[str]]) -> list[Any]:
    own = [choice for choices in questions for choice in choices]
    others = [" | ".join([*one[place + 1 :], *one[:place]]) for one in questions for place in range(len(one))]
    limit = min(_MAX_TOKENS, tokenizer.model_max_length)
    inputs = tokenizer(own, others, truncation=True, max_length=limit, padding=True, return_tensors="pt")
    ratings = network(**inputs.to(network.device)).logits[:, 0]
    return [part.log_softmax(0) for part in ratings.split([len(choices) for choices in questions])]
