"""The one interface to a language model."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from answermatch.errors import AnswermatchError


class ModelError(AnswermatchError):
    """No request can succeed: a bad key, a dead server, a model that cannot do what is asked. The run stops."""


class Message(Struct, frozen=True):
    role: str
    content: str


class Request(Struct, frozen=True, kw_only=True):
    messages: tuple[Message, ...]
    max_tokens: int = 512
    temperature: float = 0.0
    samples: int = 1
    seed: int | None = None
    stop: tuple[str, ...] = ()
    top_logprobs: int = 0
    """How many of the likeliest first tokens to report."""
    one_of: tuple[str, ...] = ()
    """Constrain the whole reply to one of these texts."""
    pattern: str | None = None
    """Constrain the whole reply to this regular expression."""


class Completion(Struct, frozen=True):
    text: str
    finish_reason: str | None = None
    top_logprobs: dict[str, float] = {}
    """The likeliest first tokens, as the model spells them."""


class Reply(Struct, frozen=True, kw_only=True):
    """One completion for each sample, or an error. One failed request does not fail its batch."""

    completions: tuple[Completion, ...] = ()
    error: str | None = None
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached: bool = False


class Continuation(Struct, frozen=True):
    context: str
    text: str


class Likelihood(Struct, frozen=True, kw_only=True):
    logprob: float = 0.0
    tokens: int = 0
    error: str | None = None
    prompt_tokens: int = 0
    cached: bool = False


class Model(Protocol):
    """Each method takes a batch, works on it as concurrently as it can, and answers in order."""

    @property
    def name(self) -> str:
        """Names the model in signatures, manifests and cache keys. It never holds a secret."""

    def generate(self, requests: Sequence[Request]) -> list[Reply]: ...

    def score(self, continuations: Sequence[Continuation]) -> list[Likelihood]:
        """The log-probability of each text after its context. Raises ModelError where the back end cannot tell."""

    def count_tokens(self, text: str) -> int: ...
