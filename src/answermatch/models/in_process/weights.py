"""Finding and loading a model's files."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from answermatch.models.base import ModelError
from answermatch.models.in_process.devices import chosen_device, first_line


def fingerprint(source: str) -> str:
    """A folder's name is not enough for a cache: training writes new weights under the old one."""
    if not os.path.isdir(source):
        return ""
    files = sorted((f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in Path(source).iterdir() if f.is_file())
    return "#" + hashlib.sha256(repr(files).encode()).hexdigest()[:8]


def require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise ModelError(
            "in-process models need the extra `local`; in answermatch's folder run: pip install '.[local]'"
        )


@contextmanager
def loading(source: str) -> Iterator[None]:
    """Turns transformers' many ways to fail into one line, and keeps its bars off logs."""
    require_extra()
    from transformers.utils import logging

    had_bars = logging.is_progress_bar_enabled()
    if not os.isatty(2):
        logging.disable_progress_bar()
    try:
        yield
    except Exception as problem:
        raise ModelError(f"hf:{source} cannot be loaded: {first_line(problem)}") from None
    finally:
        if had_bars:
            logging.enable_progress_bar()


def load_tokenizer(source: str) -> Any:
    with loading(source):
        from transformers import AutoTokenizer

        return AutoTokenizer.from_pretrained(source, trust_remote_code=False)


def load_network(source: str, device: str | None) -> Any:
    require_extra()
    device = chosen_device(device)
    with loading(source):
        import torch
        import transformers

        config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
        kind = transformers.AutoModelForSeq2SeqLM if config.is_encoder_decoder else transformers.AutoModelForCausalLM
        # Half precision is slow on most CPUs, and overflows in T5.
        dtype = torch.float32 if device == "cpu" or config.is_encoder_decoder else "auto"
        return kind.from_pretrained(source, dtype=dtype, trust_remote_code=False).to(device).eval()
