"""HTTP calls to one server: a bound on those in flight, retries, and the decision to stop."""

import json
import random
import re
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from answermatch.models.base import CannotScoreError, ModelError
from answermatch.models.server import faults
from answermatch.models.server.address import find_key
from answermatch.models.server.faults import Fault

Parsed = TypeVar("Parsed")

FIRST_WAIT = 0.5
MAX_FAILURES_IN_A_ROW = 32
MAX_TIMEOUTS_AT_FIRST = 8
_LONGEST_WAIT = 30.0
_LONGEST_RETRY_AFTER = 600.0
_CONNECT_SECONDS = 5.0
_SHORTEST_SECRET = 8
_RERUN = "Replies in the cache are kept, so a rerun goes on from here"
_SURROGATE = re.compile("[\ud800-\udfff]")


class Transport:
    def __init__(self, url: str, key_variable: str | None, concurrency: int, retries: int) -> None:
        import openai

        self._url, self._retries = url, retries
        self._key_variable, self._key = find_key(url, key_variable)
        # The SDK's own retries cannot see an error inside HTTP 200, and would retry an empty account.
        self._client = openai.OpenAI(base_url=url, api_key=self._key or "none", max_retries=0)
        self._slots = threading.Semaphore(concurrency)
        self._lock = threading.Lock()
        self._has_answered = False
        self._failures_in_a_row = 0
        self._paused_until = 0.0

    def owner(self) -> str:
        """Who owns the first model that the server lists, which tells the kinds of server apart."""
        with suppress(Exception):
            listing = self._client.models.with_raw_response.list(timeout=2 * _CONNECT_SECONDS)
            return str(json.loads(listing.text)["data"][0]["owned_by"])
        return ""

    def call(
        self, body: Mapping[str, Any], parse: Callable[[Any], Parsed], timeout: float, stopped: threading.Event
    ) -> Parsed:
        """Raises Fault when this request has failed for good, and ModelError when no request can succeed."""
        tries = 0
        while True:
            with self._slots:
                if stopped.wait(max(self._paused_until - time.monotonic(), 0)):
                    raise Fault("rejected", "the run was stopped")
                try:
                    parsed = parse(self._post(body, timeout))
                except Fault as problem:
                    fault = Fault(problem.cause, self._safe(str(problem)), problem.retry_after)
                else:
                    self._has_answered, self._failures_in_a_row = True, 0
                    return parsed
            tries += 1
            self._stop_if_hopeless(fault, body)
            if tries > self._retries_for(fault):
                raise self._given_up(fault, tries)
            stopped.wait(self._wait(fault, tries))

    def _post(self, body: Mapping[str, Any], timeout: float) -> Any:
        import openai

        client: Any = self._client
        endpoint = client.chat.completions if "messages" in body else client.completions
        rest = json.loads(_SURROGATE.sub("\ufffd", json.dumps(body, ensure_ascii=False)))
        required = {name: rest.pop(name) for name in ("model", "messages", "prompt") if name in rest}
        limits = openai.Timeout(timeout, connect=min(timeout, _CONNECT_SECONDS))
        deadline, content = time.monotonic() + timeout, bytearray()
        try:
            with endpoint.with_streaming_response.create(**required, extra_body=rest, timeout=limits) as response:
                # The SDK's timeout starts afresh with every byte, and some servers send spaces while they stall.
                for piece in response.iter_bytes():
                    content += piece
                    if time.monotonic() > deadline:
                        raise TimeoutError
        except openai.APIStatusError as problem:
            raise faults.from_status(problem.status_code, problem.body, problem.response.headers) from None
        except Exception as problem:  # while the body is read, the SDK lets its HTTP library's errors through
            raise _network_fault(problem, timeout) from None
        return _payload(bytes(content), self._without_key)

    def _without_key(self, part: dict[str, Any]) -> dict[str, Any]:
        """A server may echo the key in a good reply too. A short one is a placeholder, and may be an answer."""
        if len(self._key) < _SHORTEST_SECRET:
            return part
        return {name: text.replace(self._key, "[key]") if type(text) is str else text for name, text in part.items()}

    def _safe(self, message: str) -> str:
        """Servers quote the key that they refuse."""
        return faults.shortened(message.replace(self._key, "[key]") if self._key else message)

    def _stop_if_hopeless(self, fault: Fault, body: Mapping[str, Any]) -> None:
        if fault.cause == "key" and self._key:
            raise ModelError(f"{self._url} refused the key in {self._key_variable} ({fault})")
        if fault.cause == "key":
            raise ModelError(f"{self._url} wants a key; set {self._key_variable} ({fault})")
        if fault.cause == "credit":
            raise ModelError(f"{self._url}: the account has no credit left ({fault}). {_RERUN}")
        if fault.cause == "missing" and "prompt" in body:
            raise CannotScoreError(str(fault))
        if fault.cause == "missing":
            raise ModelError(f"{self._url} has no such model or path ({fault}); check the name, and the /v1 in the URL")
        if fault.cause == "busy" and (fault.retry_after or 0) > _LONGEST_RETRY_AFTER:
            raise ModelError(f"{self._url} asks for a wait of {fault.retry_after:.0f} seconds ({fault}). {_RERUN}")

    def _retries_for(self, fault: Fault) -> int:
        if fault.cause == "rejected":
            return 0
        # A stalled or empty reply may be paid for, and a server that never answered is probably not there.
        if fault.cause in ("timeout", "empty") or (fault.cause == "unreachable" and not self._has_answered):
            return min(self._retries, 2)
        return self._retries * (2 if fault.cause == "busy" else 1)

    def _wait(self, fault: Fault, tries: int) -> float:
        if fault.retry_after is None:
            return float(min(FIRST_WAIT * 2 ** min(tries - 1, 16), _LONGEST_WAIT) * random.uniform(0.75, 1.25))
        seconds = min(fault.retry_after, _LONGEST_RETRY_AFTER)
        if fault.cause == "busy":
            # A rate limit is the account's, so every thread waits.
            with self._lock:
                self._paused_until = max(self._paused_until, time.monotonic() + seconds)
        return seconds

    def _given_up(self, fault: Fault, tries: int) -> Exception:
        if fault.cause == "unreachable":
            advice = _RERUN if self._has_answered else "Check the URL, and that the server is running"
            return ModelError(f"cannot reach {self._url} ({fault}). {advice}")
        if fault.cause in ("busy", "failing", "timeout"):
            # Each timeout takes minutes, and a server that has never answered has earned no such patience.
            is_silent = fault.cause == "timeout" and not self._has_answered
            with self._lock:
                self._failures_in_a_row += 1
                if (count := self._failures_in_a_row) >= (
                    MAX_TIMEOUTS_AT_FIRST if is_silent else MAX_FAILURES_IN_A_ROW
                ):
                    return ModelError(f"{self._url} failed {count} requests in a row ({fault}). {_RERUN}")
        return Fault(fault.cause, f"{fault} (tried {tries} times)" if tries > 1 else str(fault))


def _network_fault(problem: BaseException, timeout: float) -> Fault:
    # By name, because releases of the SDK differ in their HTTP library.
    inner = problem.__cause__ if type(problem).__name__.startswith("API") and problem.__cause__ else problem
    name = type(inner).__name__
    if name in ("ConnectError", "ConnectTimeout", "ProxyError"):
        return Fault("unreachable", re.sub(r"\[Errno -?\d+\] ", "", str(inner)) or name)
    if "Timeout" in name:
        return Fault("timeout", f"no reply within {timeout:g} seconds; raise --timeout or lower --concurrency")
    return Fault("failing", f"the connection was dropped: {str(inner) or name}")


def _payload(content: bytes, on_object: Callable[[dict[str, Any]], Any]) -> Any:
    try:
        payload = json.loads(content.decode(errors="replace"), object_hook=on_object)
    except (ValueError, RecursionError):
        payload = None
    if not isinstance(payload, dict):
        raise Fault("failing", "the reply is not a JSON object; check that the URL is the API's base")
    if fault := faults.inside_success(payload):
        raise fault
    return payload
