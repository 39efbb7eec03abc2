"""Any chat model that transformers can load, in batches."""

import os
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from answermatch.models.base import Backend, Completion, Continuation, Likelihood, Reply, Request
from answermatch.models.in_process.decoding import Chooser, Draft
from answermatch.models.in_process.devices import NO_MEMORY, in_batches
from answermatch.models.in_process.weights import fingerprint, load_network, load_tokenizer

_UNBOUNDED = 10**9


class InProcessModel(Backend):
    """Loads on first use, so that a run that the cache answers never imports torch."""

    def __init__(self, source: str, device: str | None = None, batch_size: int = 8) -> None:
        self.source, self.device, self.batch_size = os.path.expanduser(source), device, batch_size
        self._name = f"hf:{source}{fingerprint(self.source)}"
        self._lock = threading.RLock()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.source, self.device, self.batch_size)

    @property
    def name(self) -> str:
        return self._name

    @cached_property
    def _tokenizer(self) -> Any:
        return load_tokenizer(self.source)

    @cached_property
    def _network(self) -> Any:
        return load_network(self.source, self.device)

    @property
    def _context(self) -> int:
        return int(getattr(self._network.config.get_text_config(), "max_position_embeddings", None) or _UNBOUNDED)

    def count_tokens(self, text: str) -> int:
        with self._lock:
            return len(self._encode(text, special=False))

    def _encode(self, text: str, special: bool) -> list[int]:
        text = text.encode(errors="replace").decode()
        return list(self._tokenizer.encode(text, add_special_tokens=special, verbose=False))

    def _prompt(self, request: Request) -> list[int]:
        if not self._tokenizer.chat_template:
            return self._encode("\n\n".join(message.content for message in request.messages), special=True)
        prefilled = request.messages[-1].role == "assistant"
        text = self._tokenizer.apply_chat_template(
            [{"role": message.role, "content": message.content} for message in request.messages],
            tokenize=False,
            add_generation_prompt=not prefilled,
            continue_final_message=prefilled,
            **({"enable_thinking": False} if request.direct else {}),
        )
        return self._encode(text, special=False)

    def generate_each(self, requests: Sequence[Request], deliver: Callable[[int, Reply], None]) -> None:
        with self._lock:
            drafts = [pair for index, request in enumerate(requests) for pair in self._drafts(index, request, deliver)]
            drafts.sort(key=lambda pair: (pair[1].limit, len(pair[1].prompt), pair[0]))
            done: dict[int, list[tuple[Draft, Completion | None]]] = {}
            written = in_batches(drafts, self.batch_size, lambda batch: self._write([draft for _, draft in batch]))
            for (index, draft), completion in written:
                done.setdefault(index, []).append((draft, completion))
                if len(done[index]) == _distinct_samples(draft.request):
                    deliver(index, _reply(done.pop(index)))

    def _drafts(self, index: int, request: Request, deliver: Callable[[int, Reply], None]) -> list[tuple[int, Draft]]:
        from jinja2 import TemplateError

        try:
            prompt = self._prompt(request)
        except TemplateError as problem:
            deliver(index, Reply(error=f"the chat template refuses these messages: {problem}"))
            return []
        if not 0 < len(prompt) < self._context:
            deliver(
                index, Reply(error=f"the prompt has {len(prompt):,} tokens; the model takes 1 to {self._context:,}")
            )
            return []
        limit = min(request.max_tokens, self._context - len(prompt))
        return [(index, Draft(request, prompt, sample, limit)) for sample in range(_distinct_samples(request))]

    def _write(self, drafts: Sequence[Draft]) -> list[Completion]:
        from transformers import GenerationConfig

        network = self._network
        if len(drafts) > 1 and max(len(d.prompt) for d in drafts) + max(d.limit for d in drafts) > self._context:
            return [self._write([draft])[0] for draft in drafts]
        for draft in drafts:
            draft.restart()
        ends = self._end_tokens()
        chooser = Chooser(drafts, self._tokenizer, ends)
        # The model's own settings, such as a repetition penalty, would change what a request means.
        network.generation_config = GenerationConfig(
            max_new_tokens=max(draft.limit for draft in drafts),
            do_sample=False,
            eos_token_id=ends,
            pad_token_id=ends[0],
            decoder_start_token_id=network.generation_config.decoder_start_token_id,
        )
        prompts = self._padded([draft.prompt for draft in drafts], left=not network.config.is_encoder_decoder)
        network.generate(**prompts, logits_processor=[chooser])
        return [chooser.completion(draft) for draft in drafts]

    def _end_tokens(self) -> list[int]:
        own = self._network.generation_config.eos_token_id
        tokens = [*(own if isinstance(own, list) else [own]), self._tokenizer.eos_token_id]
        return [token for token in dict.fromkeys(tokens) if token is not None]

    def _padded(self, rows: Sequence[Sequence[int]], left: bool = False) -> dict[str, Any]:
        import torch

        width, filler = max(map(len, rows)), self._tokenizer.pad_token_id or 0

        def tensor(lines: Sequence[Sequence[int]], value: int) -> Any:
            gaps = [[value] * (width - len(line)) for line in lines]
            full = [[*gap, *line] if left else [*line, *gap] for gap, line in zip(gaps, lines, strict=True)]
            return torch.tensor(full, device=self._network.device)

        return {"input_ids": tensor(rows, filler), "attention_mask": tensor([[1] * len(row) for row in rows], 0)}

    def score_each(self, continuations: Sequence[Continuation], deliver: Callable[[int, Likelihood], None]) -> None:
        with self._lock:
            tasks = []
            for index, continuation in enumerate(continuations):
                context, text = self._split(continuation)
                if not text or len(context) + len(text) > self._context:
                    deliver(index, Likelihood(error=f"the text is empty, or over the model's {self._context:,} tokens"))
                else:
                    tasks.append((index, context, text))
            tasks.sort(key=lambda task: len(task[1]) + len(task[2]))
            for (index, context, text), logprob in in_batches(tasks, self.batch_size, self._logprobs):
                found = Likelihood(logprob=logprob or 0.0, tokens=len(text), prompt_tokens=len(context) + len(text))
                deliver(index, Likelihood(error=NO_MEMORY) if logprob is None else found)

    def _split(self, continuation: Continuation) -> tuple[list[int], list[int]]:
        """The tokens of the context and of the text. A token across the seam belongs to the text."""
        context = self._encode(continuation.context, special=True)
        if self._network.config.is_encoder_decoder:
            return context, self._encode(continuation.text, special=False)
        whole = self._encode(continuation.context + continuation.text, special=True)
        shared = next((at for at, token in enumerate(context) if whole[at : at + 1] != [token]), len(context))
        return whole[:shared] or [self._tokenizer.bos_token_id or self._end_tokens()[0]], whole[shared:]

    def _logprobs(self, tasks: Sequence[tuple[int, list[int], list[int]]]) -> list[float]:
        network = self._network
        if network.config.is_encoder_decoder:
            labels = self._padded([text for _, _, text in tasks])["input_ids"]
            logits = network(**self._padded([context for _, context, _ in tasks]), labels=labels).logits
            starts = [0] * len(tasks)
        else:
            logits = network(**self._padded([context + text for _, context, text in tasks]), use_cache=False).logits
            starts = [len(context) - 1 for _, context, _ in tasks]
        return [
            float(row[start : start + len(text)].float().log_softmax(-1)[range(len(text)), text].sum())
            for row, start, (_, _, text) in zip(logits, starts, tasks, strict=True)
        ]


def _distinct_samples(request: Request) -> int:
    return request.samples if request.temperature else 1


def _reply(written: Sequence[tuple[Draft, Completion | None]]) -> Reply:
    completions = tuple(completion for _, completion in written if completion)
    if len(completions) < len(written):
        return Reply(error=NO_MEMORY)
    first = written[0][0]
    return Reply(
        completions=completions * (first.request.samples // len(completions)),
        prompt_tokens=len(first.prompt),
        completion_tokens=sum(len(draft.tokens) for draft, _ in written),
    )
