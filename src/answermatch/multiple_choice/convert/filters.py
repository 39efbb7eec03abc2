"""Judging the questions that no rule drops: offline, or with a language model."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Protocol

import msgspec

from answermatch.errors import InputError
from answermatch.models.base import Model, Reply, user_request
from answermatch.models.cached import CachedModel
from answermatch.models.prompts import quoted
from answermatch.multiple_choice import prompts
from answermatch.multiple_choice.convert.cues import cues
from answermatch.multiple_choice.questions import Question

MIN_SCORE = 0.57
MIN_RATING = 8
ERROR = "error"
_RATINGS = {"specificity": "not_specific", "uniqueness": "not_unique"}


class Decision(msgspec.Struct, frozen=True, omit_defaults=True):
    reason: str | None = None
    """Why the question is dropped. None if it is kept."""
    detail: str | None = None
    score: float | None = None
    specificity: int | None = None
    uniqueness: int | None = None


class Filter(Protocol):
    @property
    def signature(self) -> str: ...

    def decide(self, questions: Sequence[Question]) -> list[Decision]: ...


class Weights(msgspec.Struct, frozen=True):
    """A logistic model of the chance that people find a question answerable without its options."""

    bias: float
    cues: Mapping[str, float]

    def score(self, question: Question) -> float:
        total = self.bias + math.fsum(self.cues[name] * value for name, value in cues(question).items())
        return 1 / (1 + math.exp(-total))


@cache
def shipped_weights() -> Weights:
    return msgspec.json.decode((files(__package__) / "weights.json").read_bytes(), type=Weights)


@dataclass(frozen=True, slots=True)
class OfflineFilter:
    min_score: float = MIN_SCORE

    def __post_init__(self) -> None:
        if not 0 <= self.min_score <= 1:
            raise InputError(f"--min-score must be from 0 to 1, not {self.min_score}")

    @property
    def signature(self) -> str:
        weights = sha256(msgspec.json.encode(shipped_weights())).hexdigest()[:8]
        return f"convert:offline|weights:{weights}|min-score:{self.min_score:g}"

    def decide(self, questions: Sequence[Question]) -> list[Decision]:
        return [self._decision(round(shipped_weights().score(question), 3)) for question in questions]

    def _decision(self, score: float) -> Decision:
        if score >= self.min_score:
            return Decision(score=score)
        return Decision("open_ended", "questions like this tend to have several right answers", score)


@dataclass(frozen=True, slots=True)
class ModelFilter:
    model: Model
    threshold: int = MIN_RATING
    max_tokens: int = 2048

    def __post_init__(self) -> None:
        if not 1 <= self.threshold <= 10:
            raise InputError(f"--threshold must be from 1 to 10, not {self.threshold}")
        if self.max_tokens < 1:
            raise InputError("--max-tokens must be at least 1")

    @property
    def signature(self) -> str:
        return f"convert:{self.model.name}|prompt:{prompts.digest('rate')}|threshold:{self.threshold}"

    def decide(self, questions: Sequence[Question]) -> list[Decision]:
        requests = [user_request(_prompt(question), max_tokens=self.max_tokens) for question in questions]
        decisions = [self._decision(reply) for reply in self.model.generate(requests)]
        if isinstance(self.model, CachedModel):
            for request, decision in zip(requests, decisions, strict=True):
                if decision.reason == ERROR:
                    self.model.forget(request)
        return decisions

    def _decision(self, reply: Reply) -> Decision:
        if reply.error or not reply.completions:
            return Decision(ERROR, reply.error or "the model sent no reply")
        completion = reply.completions[0]
        if completion.finish_reason == "length":
            return Decision(ERROR, "the model's reply was cut off; raise --max-tokens")
        ratings = {name: _rating(name, completion.text) for name in _RATINGS}
        if missing := [name for name, rating in ratings.items() if rating is None]:
            return Decision(ERROR, f"the model's reply has no {missing[0]} rating from 1 to 10")
        rating, name = min((rating or 0, name) for name, rating in ratings.items())
        if rating >= self.threshold:
            return Decision(None, None, None, *ratings.values())
        return Decision(_RATINGS[name], f"the model rates its {name} {rating} out of 10", None, *ratings.values())


def _prompt(question: Question) -> str:
    reference = "\nor\n".join(question.references)
    return prompts.template("rate").format(question=quoted(question.text), reference=quoted(reference))


def _rating(name: str, text: str) -> int | None:
    """The last rating counts, since a model may quote the form or change its mind."""
    found = re.findall(rf"<{name}>([^<]*)</{name}>", text, re.IGNORECASE)
    number = re.fullmatch(r"[\s*]*(10|[1-9])(?: ?/ ?10)?[\s*]*", found[-1]) if found else None
    return int(number[1]) if number else None
