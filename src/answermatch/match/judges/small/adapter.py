"""An adapter and the weights that join its margin with the estimate, stored as safetensors."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec

from answermatch.errors import InputError
from answermatch.match.estimate import Weights

BASE = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
REVISION = "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
FORMAT_VERSION = 1
"""It stands for the base model, its revision and the frames of `pairs` too."""
SHIPPED = Path(__file__).with_name("adapter.safetensors")
SHIPPED_JOIN = Path(__file__).with_name("join.json")
"""Kept apart, because it is refitted whenever the estimate is, and the adapter is not."""
_MAX_BYTES = 100_000_000
_KEY = "answermatch"


class _About(msgspec.Struct):
    format: int
    checksum: str = ""
    join: dict[str, float] = {}
    fitted_on: dict[str, Any] = {}


@dataclass(frozen=True, eq=False)
class Adapter:
    tensors: Mapping[str, Any]
    """NumPy arrays, so that a run that the cache answers never imports torch."""
    join: Weights

    @classmethod
    def of(cls, trained: Mapping[str, Any], join: Weights) -> "Adapter":
        return cls({name: each.detach().half().cpu().numpy() for name, each in trained.items()}, join)

    @cached_property
    def tensors_fingerprint(self) -> str:
        digest = blake2b(digest_size=6)
        for name, each in sorted(self.tensors.items()):
            digest.update(f"{name}{each.shape}{each.dtype}".encode() + each.tobytes())
        return digest.hexdigest()

    @property
    def fingerprint(self) -> str:
        return blake2b((self.tensors_fingerprint + self.join.fingerprint).encode(), digest_size=6).hexdigest()

    def to_bytes(self, fitted_on: Mapping[str, Any]) -> bytes:
        import safetensors.numpy

        about = _About(FORMAT_VERSION, self.fingerprint, dict(self.join.values), dict(fitted_on))
        return bytes(safetensors.numpy.save(dict(self.tensors), {_KEY: json.dumps(msgspec.to_builtins(about))}))


@cache
def shipped_adapter() -> Adapter:
    join = Weights(json.loads(SHIPPED_JOIN.read_bytes())["weights"])
    return Adapter(read_adapter(SHIPPED, "install answermatch again").tensors, join)


def read_adapter(
    source: str | os.PathLike[str], remedy: str = "`answermatch fit --matcher local` writes one"
) -> Adapter:
    """Raises InputError."""
    import safetensors

    path = os.path.expanduser(source)
    damaged = InputError(f"{path}: not an adapter for the matcher `local`, or a damaged one; {remedy}")
    if not os.path.isfile(path):
        raise InputError(f"{path}: no such adapter file; {remedy}")
    if os.path.getsize(path) > _MAX_BYTES:
        raise damaged
    try:
        with safetensors.safe_open(path, "numpy") as file:
            about = msgspec.json.decode((file.metadata() or {}).get(_KEY, ""), type=_About)
            if about.format > FORMAT_VERSION:
                raise InputError(
                    f"{path}: adapter format {about.format} is newer than this version of answermatch reads "
                    f"({FORMAT_VERSION}); upgrade answermatch"
                )
            adapter = Adapter({name: file.get_tensor(name) for name in file.keys()}, Weights(about.join))  # noqa: SIM118
    except (safetensors.SafetensorError, msgspec.DecodeError, TypeError):
        raise damaged from None
    if adapter.fingerprint != about.checksum:
        raise damaged
    return adapter
