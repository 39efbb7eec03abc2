"""What a failed call means: try again, give up on the request, or stop the run."""

import math
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from answermatch.models.base import UNFINISHED

Cause = Literal["key", "credit", "missing", "rejected", "busy", "failing", "timeout", "unreachable", "empty"]

_NO_CREDIT = re.compile(
    r"insufficient_quota|exceeded your current quota|insufficient (?:credits|balance)|credit balance is too low", re.I
)
# Gemini words a passing rate limit as OpenAI words an empty account.
_RETRY_IN = re.compile(r"(?:retry in|retryDelay\W+)\s*(\d+(?:\.\d+)?)(m?s)\b", re.I)
_PASSES = re.compile(f"{_RETRY_IN.pattern}|RESOURCE_EXHAUSTED", re.I)
_BAD_KEY = re.compile(r"(?:invalid|incorrect)[ _]api[ _]key|api key not valid", re.I)
_NO_MODEL = re.compile(r"not a valid model|model_not_found|invalid model|model .{0,80}(?:not exist|not found)", re.I)
_FORBIDDEN_REQUEST = re.compile(r"moderat|flagged|content[ _](?:policy|filter)|logprobs", re.I)
_MAX_MESSAGE_CHARS = 300


class Fault(Exception):
    def __init__(self, cause: Cause, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.cause, self.retry_after = cause, retry_after


def from_status(status: int, body: object, headers: Mapping[str, str] | None = None) -> Fault:
    message = _message(body)
    if (wait := retry_after(headers or {})) is None and (named := _RETRY_IN.search(f"{body}")):
        wait = float(named[1]) / (1000 if named[2].lower() == "ms" else 1)
    return Fault(_cause(status, f"{message} {body}"), f"HTTP {status}: {message}", wait)


def inside_success(payload: Mapping[str, Any]) -> Fault | None:
    """OpenRouter reports failures with HTTP 200, for the whole reply or for one choice."""
    choices = payload.get("choices")
    for part in (payload, *(choices if isinstance(choices, list) else ())):
        if isinstance(part, Mapping) and (part.get("error") or part.get("finish_reason") in UNFINISHED):
            problem = part.get("error") or "the generation failed or was aborted"
            code = str(problem.get("code")) if isinstance(problem, Mapping) else ""
            status = int(code) if re.fullmatch(r"[45]\d\d", code) else 500
            return Fault(_cause(status, str(problem)), f"an error inside HTTP 200: {_message(problem)}")
    return None


def _cause(status: int, text: str) -> Cause:
    if status == 429 and _PASSES.search(text):
        return "busy"
    if status == 402 or (status < 500 and _NO_CREDIT.search(text)):
        return "credit"
    if status == 401 or (status < 500 and _BAD_KEY.search(text)):
        return "key"
    if status == 403 and not _FORBIDDEN_REQUEST.search(text):
        return "key"
    if status in (404, 405) or (status == 400 and _NO_MODEL.search(text)):
        return "missing"
    if status == 429:
        return "busy"
    return "failing" if status in (408, 409) or status >= 500 else "rejected"


def _message(body: object) -> str:
    body = body[0] if isinstance(body, list) and body else body
    while isinstance(body, Mapping) and (inner := body.get("error") or body.get("message") or body.get("detail")):
        body = inner
    return " ".join(str(body or "no message").split())


def shortened(message: str) -> str:
    return message if len(message) <= _MAX_MESSAGE_CHARS else message[: _MAX_MESSAGE_CHARS - 3] + "..."


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds, from `retry-after-ms`, or from `Retry-After` as seconds or as a date."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1.0)):
        try:
            if math.isfinite(seconds := float(headers.get(name, "")) * unit):
                return max(seconds, 0.0)
        except ValueError:
            continue
    try:
        return max(parsedate_to_datetime(headers.get("retry-after", "")).timestamp() - time.time(), 0.0)
    except ValueError:
        return None
