"""The adapted encoder as a model, so that it shares the cache, the counts and the dry run of all others."""

import math
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from answermatch.match.judges.small.adapter import BASE, REVISION, Adapter
from answermatch.match.judges.small.pairs import Pair
from answermatch.models.base import Backend, Continuation, Likelihood, ModelError
from answermatch.models.in_process.devices import NO_MEMORY, chosen_device, first_line
from answermatch.models.in_process.weights import require_extra

if TYPE_CHECKING:
    from answermatch.match.judges.small.network import Network

_CHARS_PER_TOKEN = 4


def load_network(device: str | None, is_coarse: bool | None = None) -> "Network":
    """The base model, from the hub's cache or else from the hub. Raises ModelError."""
    require_extra()
    import torch
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    from answermatch.match.judges.small.network import Network

    device = chosen_device(device)
    try:
        tokenizer, weights = (
            hf_hub_download(BASE, name, revision=REVISION) for name in ("tokenizer.json", "model.safetensors")
        )
    except Exception as problem:  # the hub's client fails in many ways
        raise ModelError(
            f"the matcher `local` needs {BASE} (380 MB), which is not in the Hugging Face cache and cannot be "
            f"downloaded ({type(problem).__name__}); run it once online, or point HF_HOME at a cache that has it"
        ) from None
    if is_coarse is None:  # bfloat16 is slower than float32 on a CPU that lacks it
        is_coarse = device == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    try:
        return Network(weights, Tokenizer.from_file(tokenizer), device, is_coarse)
    except Exception as problem:  # a damaged download, or too little memory
        raise ModelError(f"{BASE} cannot be loaded from {weights}: {first_line(problem)}") from None


class Encoder(Backend):
    """It scores a hypothesis after a premise: the likelihood is the chance that they match. It loads on first use."""

    def __init__(self, adapter: Adapter, device: str | None = None, batch_size: int = 8) -> None:
        self.adapter, self.device, self.batch_size = adapter, device, batch_size
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.adapter, self.device, self.batch_size)

    @property
    def name(self) -> str:
        return f"hf:{BASE}+{self.adapter.tensors_fingerprint}"

    @cached_property
    def _network(self) -> "Network":
        network = load_network(self.device)
        network.adapt(self.adapter.tensors)
        network.merge()
        return network

    def count_tokens(self, text: str) -> int:
        """An estimate, so that a dry run needs no download."""
        return len(text) // _CHARS_PER_TOKEN

    def score_each(self, continuations: Sequence[Continuation], deliver: Callable[[int, Likelihood], None]) -> None:
        with self._lock:
            pairs = [Pair(each.context, each.text) for each in continuations]
            for index, margin, tokens in self._network.scored(pairs, self.batch_size):
                if margin is None or not math.isfinite(margin):
                    deliver(index, Likelihood(error=NO_MEMORY if margin is None else "the encoder gave no number"))
                else:
                    deliver(index, Likelihood(logprob=-math.log1p(math.exp(-max(margin, -30))), prompt_tokens=tokens))


def margin_of(likelihood: Likelihood) -> float:
    """The log-odds of a match, without the digits that depend on the batch."""
    return round(likelihood.logprob - math.log(max(-math.expm1(likelihood.logprob), 1e-13)), 2)
