"""From a model's name, as users write it, to a model."""

import os

from answermatch.errors import InputError
from answermatch.models.base import Model
from answermatch.models.cache import Cache, default_path
from answermatch.models.cached import CachedModel
from answermatch.models.in_process.model import InProcessModel
from answermatch.models.server.model import ServerModel
from answermatch.models.usage import Prices


def is_url(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def load_model(
    source: str | Model,
    name: str | None = None,
    *,
    cache: str | os.PathLike[str] | bool = True,
    prices: tuple[float, float] | None = None,
    dry_run: bool = False,
    concurrency: int = 8,
    timeout: float | None = None,
    retries: int = 4,
    key_variable: str | None = None,
    device: str | None = None,
) -> CachedModel:
    """A model behind the cache. Nothing is loaded or contacted until a request misses the cache.

    `source` is `hf:NAME_OR_FOLDER`, a server's base URL with the model's `name` there, or a Model of your own.
    `cache` is a file, True for the usual one, or False. `prices` are for a million prompt and completion tokens.
    `concurrency` bounds the calls in flight to a server, or the batch of an in-process model.
    """
    if concurrency < 1:
        raise InputError(f"--concurrency must be 1 or more, not {concurrency}")
    model: Model
    if not isinstance(source, str):
        model = source
    elif is_url(source):
        if not name:
            raise InputError("a server needs the name of the model to ask")
        model = ServerModel(source, name, key_variable, concurrency, timeout, retries)
    elif source.startswith("hf:") and source[3:]:
        if name:
            raise InputError(f"{source} already names a model; a second name is only for a server")
        model = InProcessModel(source[3:], device, concurrency)
    else:
        raise InputError(f"{source!r} is not a model; give hf:NAME_OR_FOLDER, or a URL like http://localhost:8000/v1")
    store = None if cache is False else Cache(default_path() if cache is True else cache)
    return CachedModel(model, store, prices and Prices(*prices), dry_run)
