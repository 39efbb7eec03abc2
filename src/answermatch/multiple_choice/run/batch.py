"""OpenAI Batch files in the place of a model: requests go out as a file, and results come back as one."""

import json
import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.destination import open_destination
from answermatch.files.logs.openai_batch import BatchResult
from answermatch.models.base import Completion, Continuation, Likelihood, ModelError, Reply, Request
from answermatch.models.server.dialects import openai_body, refuses_temperature

_log = logging.getLogger(__name__)
MAX_LINES = 50_000
MAX_BYTES = 200_000_000
_ID_PREFIX = "answermatch-1-"
_CHARACTERS_PER_TOKEN = 4


def custom_id(request: Request) -> str:
    """Made from the prompt, so that a result can never be taken for the answer to another question."""
    text = json.dumps([[message.role, message.content] for message in request.messages])
    return _ID_PREFIX + sha256(text.encode()).hexdigest()[:32]


class BatchModel:
    """Answers from Batch results, and remembers the requests that have none, or only a failed one."""

    def __init__(self, name: str | None, results: Mapping[str, BatchResult]) -> None:
        self.results = results
        self.pending: dict[str, Request] = {}
        self.matched = 0
        if any(key.startswith("answermatch-") and not key.startswith(_ID_PREFIX) for key in results):
            raise InputError("--batch-in: these requests were written by a newer answermatch; upgrade it")
        self.name = name or next((result.model for result in results.values() if result.model), "")
        if not self.name:
            raise InputError("a batch needs the model's name; add --model-name NAME")

    def generate(self, requests: Sequence[Request]) -> list[Reply]:
        return [self._reply(request) for request in requests]

    def score(self, continuations: Sequence[Continuation]) -> list[Likelihood]:
        raise ModelError("cloze needs the likelihood of a given text, which OpenAI Batch cannot return; leave it out")

    def count_tokens(self, text: str) -> int:
        return -(-len(text) // _CHARACTERS_PER_TOKEN)

    def _reply(self, request: Request) -> Reply:
        result = self.results.get(key := custom_id(request))
        self.matched += result is not None
        if result is None or result.error:
            self.pending[key] = request
            return Reply(error=result.error if result else "the batch holds no result for this request")
        return Reply(
            completions=(Completion(result.text, result.finish_reason),),
            prompt_tokens=result.prompt_tokens or 0,
            completion_tokens=result.completion_tokens or 0,
        )

    def write_pending(self, path: str, inputs: Sequence[str]) -> list[str]:
        """Write the open requests, in as many files as OpenAI's limits call for, and return their names."""
        if self.pending and refuses_temperature(self.name):
            _log.warning("%s takes no temperature, so the requests leave it out", self.name)
        stem, suffix = os.path.splitext(path)
        names = []
        for number, lines in enumerate(self._parts(), 1):
            names.append(path if number == 1 else f"{stem}-{number}{suffix}")
            with open_destination(names[-1], inputs) as file:
                file.writelines(lines)
        return names

    def _parts(self) -> Iterator[list[bytes]]:
        lines: list[bytes] = []
        size = 0
        for key, request in self.pending.items():
            entry = {"custom_id": key, "method": "POST", "url": "/v1/chat/completions"}
            line = jsontext.encode(entry | {"body": openai_body(self.name, request)}) + b"\n"
            if lines and (len(lines) == MAX_LINES or size + len(line) > MAX_BYTES):
                yield lines
                lines, size = [], 0
            lines.append(line)
            size += len(line)
        # Also when nothing is open: an earlier file of this name would be sent, and paid for, again.
        yield lines
