"""The one interface to a language model."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from msgspec import Struct

from answermatch.errors import AnswermatchError

UNFINISHED = ("abort", "error")
"""The finish reasons with which a server passes off a failure as a reply."""
REFUSAL = "refusal"
"""The finish reason of a reply in which the model declines."""


class ModelError(AnswermatchError):
    """No request can succeed: a bad key, a dead server, a model that cannot do what is asked. The run stops."""


class CannotScoreError(ModelError):
    def __init__(self, evidence: str = "") -> None:
        super().__init__(evidence)

    def __str__(self) -> str:
        evidence = f" ({self.args[0]})" if self.args[0] else ""
        return f"this server cannot score a given text{evidence}; use vLLM, or an in-process model (hf:NAME)"


class Message(Struct, frozen=True):
    role: str
    content: str


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Cache keys leave out defaults: a field may be added, but a default must never change."""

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
    direct: bool = False
    """Turn a reasoning model's thinking off, so that the first token is the answer."""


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


class Backend:
    """A model that hands over each result as it arrives, so that a cache can keep it at once."""

    def generate_each(self, requests: Sequence[Request], deliver: Callable[[int, Reply], None]) -> None:
        """Calls `deliver` with each request's index and reply, in any order and from any thread."""
        raise NotImplementedError

    def score_each(self, continuations: Sequence[Continuation], deliver: Callable[[int, Likelihood], None]) -> None:
        raise NotImplementedError

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        replies: dict[int, Reply] = {}
        self.generate_each(requests, replies.__setitem__)
        return [replies[index] for index in range(len(requests))]

    def score(self, continuations: Sequence[Continuation]) -> list[Likelihood]:
        likelihoods: dict[int, Likelihood] = {}
        self.score_each(continuations, likelihoods.__setitem__)
        return [likelihoods[index] for index in range(len(continuations))]


def user_request(prompt: str, **settings: Any) -> Request:
    return Request(messages=(Message("user", prompt),), **settings)


def sample_seed(seed: int, sample: int) -> int:
    """A seed for each sample, spread so that runs with neighbouring seeds share no samples."""
    return (seed + sample * 1_000_003) % 2**31
