"""Choosing tokens for a batch in which every row has its own settings and its own random stream."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from answermatch.models.base import Completion, Request, sample_seed


@dataclass
class Draft:
    """One sample of one request, as far as it is written."""

    request: Request
    prompt: Sequence[int]
    sample: int
    limit: int
    tokens: list[int] = field(default_factory=list)
    top_logprobs: dict[str, float] = field(default_factory=dict)
    finish_reason: str | None = None
    random: Any = None

    def restart(self) -> None:
        self.tokens, self.finish_reason, self.random = [], None, None


class Chooser:
    """A logits processor that makes the choice itself, so that a sample does not depend on its batch."""

    def __init__(self, drafts: Sequence[Draft], tokenizer: Any, end_tokens: Sequence[int]) -> None:
        self._drafts, self._tokenizer, self._ends = drafts, tokenizer, end_tokens

    def __call__(self, _: Any, logits: Any) -> Any:
        chosen = logits.new_full(logits.shape, float("-inf"))
        for row, draft in enumerate(self._drafts):
            token = self._ends[0] if draft.finish_reason else self._advance(draft, logits[row].float())
            chosen[row, token] = 0
        return chosen

    def completion(self, draft: Draft) -> Completion:
        text = self._text(draft.tokens)
        for stop in filter(None, draft.request.stop):
            text = text.partition(stop)[0]
        return Completion(text, draft.finish_reason or "length", draft.top_logprobs)

    def _text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(tokens, skip_special_tokens=True))

    def _advance(self, draft: Draft, logits: Any) -> int:
        request = draft.request
        if request.top_logprobs and not draft.tokens:
            draft.top_logprobs = self._likeliest(logits, request.top_logprobs)
        if request.temperature:
            logits = logits / request.temperature + _gumbel_noise(draft, logits)
        token = self._best_allowed(draft, logits) if request.one_of or request.pattern else int(logits.argmax())
        if token in self._ends:
            draft.finish_reason = "stop"
            return token
        draft.tokens.append(token)
        if request.stop and any(stop in self._text(draft.tokens[-len(stop) - 1 :]) for stop in request.stop if stop):
            draft.finish_reason = "stop"
        elif len(draft.tokens) >= draft.limit:
            is_whole = (request.one_of or request.pattern) and _allows(request, self._text(draft.tokens), whole=True)
            draft.finish_reason = "stop" if is_whole else "length"
        return self._ends[0] if draft.finish_reason else token

    def _likeliest(self, logits: Any, count: int) -> dict[str, float]:
        values, tokens = logits.log_softmax(-1).topk(min(count, len(logits)))
        likeliest: dict[str, float] = {}
        for token, value in zip(tokens.tolist(), values.tolist(), strict=True):
            likeliest.setdefault(self._tokenizer.decode([token]), value)
        return likeliest

    def _best_allowed(self, draft: Draft, logits: Any) -> int:
        """With noise added, the best allowed token is an exact sample from the allowed ones."""
        before = self._text(draft.tokens)
        for token in logits.argsort(descending=True).tolist():
            if token in self._ends:
                if _allows(draft.request, before, whole=True):
                    return int(token)
            elif (text := self._text([*draft.tokens, token])) != before and _allows(draft.request, text, whole=False):
                return int(token)
        return self._ends[0]


def _allows(request: Request, text: str, whole: bool) -> bool:
    if request.one_of:
        # A character may take several tokens, and shows as U+FFFD until the last.
        start = text.removesuffix("\ufffd")
        return (
            text in request.one_of
            if whole
            else any(
                option.startswith(start) and (start == text or not option[len(start) :][:1].isascii())
                for option in request.one_of
            )
        )
    import regex

    return regex.fullmatch(request.pattern, text, partial=not whole) is not None


def _gumbel_noise(draft: Draft, logits: Any) -> Any:
    import torch

    if draft.random is None:
        seed = draft.request.seed
        # The prompt is part of the seed, or every question would get the same noise.
        source = random.Random(None if seed is None else f"{sample_seed(seed, draft.sample)} {list(draft.prompt)}")
        draft.random = torch.Generator(logits.device).manual_seed(source.getrandbits(63))
    return -torch.empty_like(logits).exponential_(generator=draft.random).clamp_min(1e-20).log()
