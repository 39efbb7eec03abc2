"""A model behind a server."""

import math
import os
import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from answermatch.errors import InputError
from answermatch.models.base import (
    Backend,
    CannotScoreError,
    Completion,
    Continuation,
    Likelihood,
    Reply,
    Request,
    sample_seed,
)
from answermatch.models.server.address import base_url
from answermatch.models.server.dialects import Dialect
from answermatch.models.server.faults import Fault
from answermatch.models.server.replies import read_likelihood, read_reply
from answermatch.models.server.transport import Transport

Question = TypeVar("Question")
Result = TypeVar("Result")

# About one token each: a short run of letters, up to three digits, a little punctuation, or any other character.
_TOKEN = re.compile(r"[A-Za-z]{1,8}|\d{1,3}|[!-/:-@\[-`{-~]{1,2}|\n+|\S")
_REFUSES_SCORING = re.compile(r"\becho\b|logprobs|\bmessages\b|chat model|unsupported|not support", re.I)
# Where reasoning uses up the limit, OpenAI may answer 400 in place of an empty reply.
_AT_THE_LIMIT = re.compile(r"output limit was reached", re.I)
_CONNECTING = threading.Lock()


@dataclass(frozen=True)
class ServerModel(Backend):
    url: str
    model: str
    key_variable: str | None = None
    concurrency: int = 8
    timeout: float | None = None
    """Seconds for one try. By default a minute, and a second more for every 20 tokens allowed."""
    retries: int = 4
    _by_process: dict[int, tuple[Transport, Dialect]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "url", base_url(self.url))
        if self.retries < 0:
            raise InputError(f"--retries must be 0 or more, not {self.retries}")
        if self.timeout is not None and not 0 < self.timeout < math.inf:
            raise InputError(f"--timeout must be a number of seconds above 0, not {self.timeout}")

    def __reduce__(self) -> tuple[Any, ...]:
        return ServerModel, (self.url, self.model, self.key_variable, self.concurrency, self.timeout, self.retries)

    @property
    def name(self) -> str:
        return f"{self.model}@{self.url}"

    def count_tokens(self, text: str) -> int:
        """An estimate, since the protocol offers no tokenizer."""
        return len(_TOKEN.findall(text))

    def generate_each(self, requests: Sequence[Request], deliver: Callable[[int, Reply], None]) -> None:
        _in_threads(self._reply, requests, deliver, self.concurrency)

    def score_each(self, continuations: Sequence[Continuation], deliver: Callable[[int, Likelihood], None]) -> None:
        if continuations and self._connection()[1].family not in ("vllm", "other"):
            raise CannotScoreError
        _in_threads(self._likelihood, continuations, deliver, self.concurrency)

    def _connection(self) -> tuple[Transport, Dialect]:
        with _CONNECTING:
            if os.getpid() not in self._by_process:
                transport = Transport(self.url, self.key_variable, self.concurrency, self.retries)
                self._by_process[os.getpid()] = transport, Dialect(self.url, self.model, transport.owner)
            return self._by_process[os.getpid()]

    def _reply(self, request: Request, stopped: threading.Event) -> Reply:
        # Greedy samples are all the same, and vLLM refuses to make several.
        wanted = request.samples if request.temperature else 1
        completions: list[Completion] = []
        prompt_tokens = completion_tokens = 0
        while len(completions) < wanted:
            seed = None if request.seed is None else sample_seed(request.seed, len(completions))
            try:
                part = self._one_call(request, wanted - len(completions), seed, stopped)
            except Fault as fault:
                return Reply(error=str(fault), prompt_tokens=prompt_tokens, completion_tokens=completion_tokens)
            completions += part.completions
            prompt_tokens += part.prompt_tokens or sum(self.count_tokens(m.content) for m in request.messages)
            completion_tokens += part.completion_tokens or sum(self.count_tokens(c.text) for c in part.completions)
        samples = tuple(completions[:wanted]) * (request.samples // wanted)
        return Reply(completions=samples, prompt_tokens=prompt_tokens, completion_tokens=completion_tokens)

    def _one_call(self, request: Request, samples: int, seed: int | None, stopped: threading.Event) -> Reply:
        transport, dialect = self._connection()
        timeout = self.timeout or 60 + request.max_tokens / 20
        while True:
            body = dialect.body(request, samples, seed)
            parse = partial(read_reply, request=request, wrapped="response_format" in body)
            try:
                return transport.call(body, parse, timeout, stopped)
            except Fault as fault:
                if fault.cause == "rejected" and _AT_THE_LIMIT.search(str(fault)):
                    return Reply(completions=(Completion("", "length"),), completion_tokens=request.max_tokens)
                if fault.cause != "rejected" or not dialect.learn(body, str(fault)):
                    raise

    def _likelihood(self, continuation: Continuation, stopped: threading.Event) -> Likelihood:
        prompt = continuation.context + continuation.text
        body = {"model": self.model, "prompt": prompt, "echo": True, "logprobs": 1, "max_tokens": 1, "temperature": 0}
        parse = partial(read_likelihood, continuation=continuation)
        try:
            return self._connection()[0].call(body, parse, self.timeout or 60, stopped)
        except Fault as fault:
            if fault.cause == "rejected" and _REFUSES_SCORING.search(str(fault)):
                raise CannotScoreError(str(fault)) from None
            return Likelihood(error=str(fault))


def _in_threads(
    answer: Callable[[Question, threading.Event], Result],
    questions: Sequence[Question],
    deliver: Callable[[int, Result], None],
    count: int,
) -> None:
    """After a failure nothing more is sent, but replies on their way are still delivered.

    The threads are daemons, unlike a standard pool's, so that Ctrl-C does not wait for a stalled server.
    """
    waiting = list(enumerate(questions))[::-1]
    lock, stopped = threading.Lock(), threading.Event()
    failures: list[Exception] = []

    def work() -> None:
        while not stopped.is_set():
            with lock:
                if not waiting:
                    return
                index, question = waiting.pop()
            try:
                deliver(index, answer(question, stopped))
            except Exception as failure:
                failures.append(failure)
                stopped.set()

    threads = [threading.Thread(target=work, daemon=True) for _ in range(min(count, len(questions)))]
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        stopped.set()
    if failures:
        raise failures[0]
