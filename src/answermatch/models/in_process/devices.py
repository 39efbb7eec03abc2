"""The device that a model runs on, and what happens when its memory runs out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from answermatch.models.base import ModelError

Task = TypeVar("Task")
Result = TypeVar("Result")
NO_MEMORY = "the device has too little memory for this request"
NO_MEMORY_TO_TRAIN = 'the GPU has too little memory for training; free some, or set CUDA_VISIBLE_DEVICES="" for the CPU'


def chosen_device(name: str | None = None) -> str:
    """The one that is named, or else the best. Raises ModelError."""
    import torch

    name = name or ("cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu")
    try:
        torch.ones(1, device=name).item()
    except Exception as problem:  # each backend fails in its own way
        raise ModelError(f"the device {name!r} cannot be used ({first_line(problem)}); try --device cpu") from None
    return name


def first_line(problem: Exception) -> str:
    return f"{type(problem).__name__}: " + str(problem).strip().partition("\n")[0][:300]


@contextmanager
def training() -> Iterator[None]:
    """Smaller batches would train another model, so here a lack of memory is an error."""
    import torch

    try:
        yield
    except torch.OutOfMemoryError:
        raise ModelError(NO_MEMORY_TO_TRAIN) from None


def in_batches(
    tasks: Sequence[Task], size: int, work: Callable[[Sequence[Task]], Sequence[Result]]
) -> Iterator[tuple[Task, Result | None]]:
    """Each task with its result. Batches are halved when memory runs out; a task too large alone gets None."""
    import torch

    start = 0
    while batch := tasks[start : start + size]:
        results: Sequence[Result | None]
        try:
            with torch.inference_mode():
                results = work(batch)
        except torch.OutOfMemoryError:
            if len(batch) > 1:
                size = len(batch) // 2
                continue
            results = [None]
        start += len(batch)
        yield from zip(batch, results, strict=True)
