"""The Ray Data engine. This process reads and writes, so the cluster needs no shared disk."""

import pickle
import threading
import traceback
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count, islice
from typing import Any

from answermatch.errors import InputError
from answermatch.runner.engines import Result, Task, WorkerError
from answermatch.runner.ray_cluster import connected

# Ray Data cannot read from a generator, so the stream is cut into windows, each of them a dataset.
_TASKS_PER_BLOCK = 4
_BLOCKS_PER_CPU = 8
_MAX_BLOCKS = 256
# A worker's death costs one try. A row that kills every worker must not be tried for ever.
_RETRIES = 5


@dataclass(frozen=True, slots=True)
class RayData:
    """Works on the cluster at `address`, or on one of its own on this machine. Everything must be picklable."""

    address: str | None = None
    workers: int | None = None
    """The most CPUs to use. By default, all that the cluster has."""

    def __post_init__(self) -> None:
        if self.workers is not None and self.workers < 1:
            raise InputError(f"--workers must be 1 or more, not {self.workers}")

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        # A fault in the input shows before the wait for a cluster.
        remaining = iter(tasks)
        first = list(islice(remaining, 1))
        with connected(self.address, self.workers) as ray:
            try:
                for outcome in self._outcomes(ray, function, chain(first, remaining)):
                    succeeded, value = pickle.loads(outcome)
                    if not succeeded:
                        raise value
                    yield value
            except ray.exceptions.RayError as problem:
                cause = str(problem).strip().splitlines() or [""]
                raise WorkerError(f"Ray could not finish ({type(problem).__name__}): {cause[0][:300]}") from None

    def _outcomes(self, ray: Any, function: Callable[[Any], Any], tasks: Iterator[Any]) -> Iterator[bytes]:
        # By value where a worker could not import it, as with a rule that is defined in a notebook.
        work = ray.cloudpickle.dumps(function)
        windows: deque[_Window] = deque()
        numbered = zip(count(), tasks)
        try:
            while True:
                # Asked each time, since a cluster can grow.
                cpus = self.workers or max(1, int(ray.cluster_resources().get("CPU", 1)))
                size = _TASKS_PER_BLOCK * min(_BLOCKS_PER_CPU * cpus, _MAX_BLOCKS)
                items: list[dict[str, Any]] = [
                    {"index": index, "task": pickle.dumps(task)} for index, task in islice(numbered, size)
                ]
                if items:
                    # The next window runs while this process writes the one before, so no core waits for it.
                    windows.append(_Window(self._dataset(ray, work, items), [item["index"] for item in items]))
                elif not windows:
                    return
                if len(windows) > 1 or not items:
                    yield from windows[0].outcomes()
                    windows.popleft()
        finally:
            for window in windows:
                window.stop()

    def _dataset(self, ray: Any, work: bytes, items: list[dict[str, Any]]) -> Any:
        blocks = ray.data.from_items(items, override_num_blocks=-(-len(items) // _TASKS_PER_BLOCK))
        limit = {"compute": ray.data.TaskPoolStrategy(size=self.workers)} if self.workers else {}
        with warnings.catch_warnings():
            # The only way to bound the retries is deprecated, and has no successor.
            warnings.filterwarnings("ignore", "`ray_remote_args`")
            return blocks.map(_apply, fn_args=(work,), max_retries=_RETRIES, **limit)


class _Window:
    """Runs one dataset in a thread, and puts its results back in order."""

    def __init__(self, dataset: Any, indexes: list[int]) -> None:
        self._dataset = dataset
        self._indexes = indexes
        self._outcomes: dict[int, bytes] = {}
        self._failure: Exception | None = None
        self._stopped = False
        self._thread = threading.Thread(target=self._collect, daemon=True)
        self._thread.start()

    def _collect(self) -> None:
        try:
            for row in self._dataset.iter_rows():
                if self._stopped:
                    return
                self._outcomes[row["index"]] = row["outcome"]
        except Exception as problem:
            self._failure = problem

    def outcomes(self) -> Iterator[bytes]:
        self._thread.join()
        if self._failure:
            raise self._failure
        if self._outcomes.keys() != set(self._indexes):
            raise WorkerError("Ray lost some rows; run the same command again")
        return map(self._outcomes.pop, self._indexes)

    def stop(self) -> None:
        self._stopped = True
        # There is no public way to cancel a dataset, and one left running would outlive the connection.
        with suppress(Exception):
            self._dataset._current_executor.shutdown(force=True)
        self._thread.join(10)


@lru_cache(maxsize=1)
def _loaded(work: bytes) -> Any:
    try:
        return pickle.loads(work)
    except (ImportError, AttributeError) as problem:
        raise WorkerError(f"a Ray worker cannot load the job ({problem}); install it on every node") from None


def _apply(row: dict[str, Any], work: bytes) -> dict[str, Any]:
    try:
        outcome = pickle.dumps((True, _loaded(work)(pickle.loads(row["task"]))))
    except Exception as problem:  # Ray would abort the whole dataset, and the rows before this one with it
        problem.add_note(traceback.format_exc())
        outcome = pickle.dumps((False, problem))
    return {"index": row["index"], "outcome": outcome}
