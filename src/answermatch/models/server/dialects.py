"""How servers differ in what they accept."""

import json
import logging
import re
import threading
from collections.abc import Callable, Mapping
from typing import Any, Literal

from answermatch.models.base import ModelError, Request
from answermatch.models.server.address import host

_log = logging.getLogger(__name__)
Family = Literal["openai", "openrouter", "vllm", "llamacpp", "ollama", "other"]

_BY_HOST: dict[str, Family] = {"api.openai.com": "openai", "openrouter.ai": "openrouter"}
_BY_OWNER: dict[str, Family] = {"vllm": "vllm", "llamacpp": "llamacpp", "library": "ollama"}
_TEMPLATE_SWITCH = {"chat_template_kwargs": {"enable_thinking": False}}
_THINKING_OFF: dict[Family, Mapping[str, Any]] = {
    "vllm": _TEMPLATE_SWITCH,
    "llamacpp": _TEMPLATE_SWITCH,
    "other": _TEMPLATE_SWITCH,
    "ollama": {"reasoning_effort": "none"},
    "openai": {"reasoning_effort": "none"},
    "openrouter": {"reasoning": {"effort": "none"}},
}
# llama.cpp takes `n`, but only up to its slots, and then counts the tokens of one choice.
_ONE_SAMPLE_A_CALL = ("llamacpp", "ollama", "openrouter")
_DISPENSABLE = ("temperature", "seed", "n", "stop", "chat_template_kwargs", "reasoning_effort", "reasoning")
_REFUSAL = re.compile(
    r"unsupported|not support|unknown|unrecogni|not permitted|not allowed|only the default|cannot be disabled"
    r"|deprecated|no longer support",
    re.IGNORECASE,
)
_OPENROUTER_LEAST_TOKENS = 16
_MOST_TOP_LOGPROBS = 20
WRAPPER = "answer"


class Dialect:
    """Builds request bodies, and learns from a server's refusals what to leave out."""

    def __init__(self, url: str, model: str, find_owner: Callable[[], str]) -> None:
        self._model, self._find_owner = model, find_owner
        self._family = _BY_HOST.get(host(url))
        self._refused: set[str] = {"max_tokens"} if self._family == "openai" else set()
        self._lock = threading.Lock()

    @property
    def family(self) -> Family:
        """Asked of the server only when a request needs more than every server offers."""
        with self._lock:
            self._family = self._family or _BY_OWNER.get(self._find_owner(), "other")
            return self._family

    def body(self, request: Request, samples: int, seed: int | None) -> dict[str, Any]:
        messages = [{"role": message.role, "content": message.content} for message in request.messages]
        body: dict[str, Any] = {"model": self._model, "messages": messages, "temperature": request.temperature}
        if seed is not None:
            body["seed"] = seed
        if request.stop:
            body["stop"] = list(request.stop)
        if samples > 1 and self.family not in _ONE_SAMPLE_A_CALL:
            body["n"] = samples
        if request.top_logprobs:
            body |= {"logprobs": True, "top_logprobs": min(request.top_logprobs, _MOST_TOP_LOGPROBS)}
        if request.direct:
            body |= _THINKING_OFF[self.family]
        if request.one_of or request.pattern:
            body |= self._constraint(request)
        if request.messages[-1].role == "assistant" and self.family == "vllm":
            body |= {"continue_final_message": True, "add_generation_prompt": False}
        limit = request.max_tokens + (12 if "response_format" in body else 0)  # room for the JSON around the text
        if self._family == "openrouter":
            limit = max(limit, _OPENROUTER_LEAST_TOKENS)
            if request.top_logprobs or "response_format" in body:
                body["provider"] = {"require_parameters": True}
        body = {name: value for name, value in body.items() if name not in self._refused}
        # Ollama ignores the newer name, and OpenAI's reasoning models refuse the older.
        return body | {"max_completion_tokens" if "max_tokens" in self._refused else "max_tokens": limit}

    def _constraint(self, request: Request) -> dict[str, Any]:
        if self.family == "vllm":
            return {
                "structured_outputs": {"choice": list(request.one_of)} if request.one_of else {"regex": request.pattern}
            }
        if self.family == "llamacpp" and request.one_of:
            return {"grammar": "root ::= " + " | ".join(json.dumps(t, ensure_ascii=False) for t in request.one_of)}
        text = {"enum": list(request.one_of)} if request.one_of else {"pattern": f"^({_plain(request.pattern)})$"}
        schema = {
            "type": "object",
            "properties": {WRAPPER: {"type": "string", **text}},
            "required": [WRAPPER],
            "additionalProperties": False,
        }
        return {
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": schema},
            }
        }

    def learn(self, body: Mapping[str, Any], complaint: str) -> bool:
        """Whether the server refused a part of the body that the next try can do without."""
        if "max_tokens" in body and "max_completion_tokens" in complaint and _REFUSAL.search(complaint):
            self._refused.add("max_tokens")
            return True
        if "n" in body and re.search(r"\bn(?:_cmpl)?\b", complaint):
            self._refused.add("n")
            return True
        if not _REFUSAL.search(complaint):
            return False
        if "logprobs" in body and "logprobs" in complaint:
            raise ModelError(f"{self._model} gives no log-probabilities ({complaint}); choose a mode that needs none")
        for name in _DISPENSABLE:
            if name in body and re.search(rf"\b{name}\b", complaint, re.I):
                with self._lock:
                    if name == "temperature" and name not in self._refused:
                        _log.warning("%s refuses a temperature, so its replies may vary between calls", self._model)
                    self._refused.add(name)
                return True
        return False


def _plain(pattern: str | None) -> str:
    """llama.cpp's translation of patterns to grammars knows neither \\d nor groups that do not capture."""

    def spelled(found: re.Match[str]) -> str:
        part = found[0]
        return part.replace("\\d", "0-9") if part[0] == "[" else {"\\d": "[0-9]", "(?:": "("}.get(part, part)

    return re.sub(r"\[(?:\\.|[^\]\\])*\]|\\.|\(\?:", spelled, pattern or "")


def openai_body(model: str, request: Request) -> dict[str, Any]:
    """A request as OpenAI takes it, for a Batch file. Nothing is contacted."""
    body = Dialect("https://api.openai.com/v1", model, str).body(request, request.samples, request.seed)
    # A batch cannot learn from a refusal: every line would fail, up to a day later.
    if refuses_temperature(model):
        del body["temperature"]
    return body


def refuses_temperature(model: str) -> bool:
    """OpenAI's reasoning models do: the o-series, and GPT from 5 on."""
    return re.match(r"(?:ft:)?(?:o\d|gpt-(?:[5-9]|[12]\d))", model) is not None
