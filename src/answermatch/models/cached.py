"""A model that never pays twice, and counts what it pays."""

import hashlib
import json
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from answermatch.models.base import UNFINISHED, Backend, Continuation, Likelihood, Model, Reply, Request
from answermatch.models.cache import Cache
from answermatch.models.usage import Prices, Usage

_log = logging.getLogger(__name__)
Question = TypeVar("Question", Request, Continuation)
Result = TypeVar("Result", Reply, Likelihood)

NOT_SENT = "not sent: this is a dry run"
"""The error of every reply that a dry run does not find in the cache."""
_TEMPLATE_TOKENS_PER_MESSAGE = 8
_SECONDS_BETWEEN_NOTES = 30


class CachedModel:
    """Wraps any model. Equal requests are sent once, replies are stored as they arrive, and errors are not stored."""

    def __init__(
        self, model: Model, cache: Cache | None = None, prices: Prices | None = None, dry_run: bool = False
    ) -> None:
        self.model, self.cache, self.prices, self.dry_run = model, cache, prices, dry_run
        self._lock = threading.Lock()
        self._counts: Counter[str] = Counter()
        # This run's results, which stay here only where no cache holds them.
        self._answered: dict[bytes, Any] = {}
        self._in_flight: dict[bytes, threading.Event] = {}
        self._noted = 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        return CachedModel, (self.model, self.cache, self.prices, self.dry_run)

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def usage(self) -> Usage:
        """The totals so far, in this process."""
        with self._lock:
            counts = self._counts.copy()
        saved = counts.pop("prompt_saved", 0), counts.pop("completion_saved", 0)
        prices = self.prices
        return Usage(
            model=self.name,
            dry_run=self.dry_run,
            cost=prices.cost(counts["prompt_tokens"], counts["completion_tokens"]) if prices else None,
            cost_saved=prices.cost(*saved) if prices else None,
            **counts,
        )

    def count_tokens(self, text: str) -> int:
        return self.model.count_tokens(text)

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        send = self.model.generate_each if isinstance(self.model, Backend) else _at_once(self.model.generate)
        return self._ask(requests, Reply, _at_once(self._planned_replies) if self.dry_run else send)

    def score(self, continuations: Sequence[Continuation]) -> list[Likelihood]:
        send = self.model.score_each if isinstance(self.model, Backend) else _at_once(self.model.score)
        return self._ask(continuations, Likelihood, _at_once(self._planned_scores) if self.dry_run else send)

    def forget(self, request: Request) -> None:
        """Drop a reply that proved useless, so that the next run asks again."""
        if self.cache and not self.dry_run:
            self.cache.remove(self._key(request))

    def _key(self, question: Request | Continuation) -> bytes:
        # The standard encoder, unlike msgspec's, takes the lone surrogates that broken files hold.
        fields = [self.name, type(question).__name__, msgspec.to_builtins(question)]
        return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).digest()

    def _ask(self, questions: Sequence[Question], kind: type[Result], send: Callable[..., None]) -> list[Result]:
        keys = [self._key(question) for question in questions]
        results: dict[bytes, Result] = {}
        sent: set[bytes] = set()
        waiting = dict(zip(keys, questions, strict=True))
        while waiting:
            mine, theirs = self._claim(list(waiting), kind, results)
            try:
                self._send(mine, [waiting[key] for key in mine], send, results)
            finally:
                with self._lock:
                    for key in mine:
                        self._in_flight.pop(key).set()
            sent.update(mine)
            for event in theirs:
                event.wait()
            waiting = {key: question for key, question in waiting.items() if key not in results}
        return [self._counted(key, results[key], sent) for key in keys]

    def _claim(
        self, keys: Sequence[bytes], kind: type[Result], results: dict[bytes, Result]
    ) -> tuple[list[bytes], list[threading.Event]]:
        """Fills in what is known. Gives the keys to send, and events for those that other threads are sending."""
        mine, theirs = [], []
        with self._lock:
            for key in keys:
                if known := self._answered.get(key) or self._stored(key, kind):
                    results[key] = known
                elif key in self._in_flight:
                    theirs.append(self._in_flight[key])
                else:
                    mine.append(key)
            self._in_flight.update((key, threading.Event()) for key in mine)
        return mine, theirs

    def _stored(self, key: bytes, kind: type[Result]) -> Result | None:
        text = self.cache.get(key) if self.cache else None
        try:
            stored = msgspec.convert(json.loads(text), kind) if text else None
        except ValueError:  # a damaged entry is asked for again
            return None
        return None if _was_aborted(stored) else stored

    def _send(
        self, keys: Sequence[bytes], questions: Sequence[Question], send: Callable[..., None], results: dict[bytes, Any]
    ) -> None:
        def deliver(index: int, result: Reply | Likelihood) -> None:
            if isinstance(result, Reply) and _was_aborted(result):
                result = replace(result, completions=(), error="the generation was aborted")
            key, failed = keys[index], result.error not in (None, NOT_SENT)
            stored = self.cache is not None and result.error is None
            if self.cache and stored:
                self.cache.put(key, self.name, json.dumps(msgspec.to_builtins(result)))
            with self._lock:
                results[key] = result
                if not failed:
                    self._answered[key] = None if stored else result
                self._counts.update(calls=1, failed=int(failed), prompt_tokens=result.prompt_tokens)
                self._counts["completion_tokens"] += getattr(result, "completion_tokens", 0)
                self._note_progress()

        if questions:
            self._noted = self._noted or time.monotonic()
            send(questions, deliver)

    def _note_progress(self) -> None:
        if time.monotonic() - self._noted > _SECONDS_BETWEEN_NOTES:
            self._noted = time.monotonic()
            _log.info("%s: calls so far: %s", self.name, f"{self._counts['calls']:,}")

    def _counted(self, key: bytes, result: Result, sent: set[bytes]) -> Result:
        if key in sent:
            sent.remove(key)
            return result
        with self._lock:
            self._counts["duplicates" if key in self._answered or result.error else "cached"] += 1
            self._counts["prompt_saved"] += result.prompt_tokens
            self._counts["completion_saved"] += getattr(result, "completion_tokens", 0)
        return replace(result, cached=True)

    def _planned_replies(self, requests: Sequence[Request]) -> list[Reply]:
        return [
            Reply(
                error=NOT_SENT,
                prompt_tokens=sum(self.count_tokens(m.content) + _TEMPLATE_TOKENS_PER_MESSAGE for m in each.messages),
                completion_tokens=each.max_tokens * each.samples,
            )
            for each in requests
        ]

    def _planned_scores(self, continuations: Sequence[Continuation]) -> list[Likelihood]:
        return [Likelihood(error=NOT_SENT, prompt_tokens=self.count_tokens(c.context + c.text)) for c in continuations]


def _was_aborted(result: object) -> bool:
    return isinstance(result, Reply) and any(each.finish_reason in UNFINISHED for each in result.completions)


def _at_once(method: Callable[[Any], Sequence[Any]]) -> Callable[..., None]:
    def send(questions: Sequence[Any], deliver: Callable[[int, Any], None]) -> None:
        for index, (_, result) in enumerate(zip(questions, method(questions), strict=True)):
            deliver(index, result)

    return send
