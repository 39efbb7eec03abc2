"""Engines: ways to apply one function to a stream of tasks, in order and with few of them in memory."""

import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from answermatch.errors import AnswermatchError, InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

# How far the others may run ahead of a slow task.
_AHEAD_PER_WORKER = 4


class WorkerError(AnswermatchError):
    """A worker process ended before its work did."""


class Engine(Protocol):
    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        """Results in the order of their tasks. Closing the generator stops the work."""


@dataclass(frozen=True, slots=True)
class Processes:
    """Works in this process, or in several others. Function, tasks and results must then be picklable."""

    workers: int = 1

    def __post_init__(self) -> None:
        if self.workers < 1:
            raise InputError(f"--workers must be 1 or more, not {self.workers}")

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Generator[Result, None, None]:
        if self.workers == 1:
            yield from map(function, tasks)
            return
        pool = _Pool(function, self.workers)
        try:
            for task in tasks:
                if pool.is_far_ahead():
                    yield from pool.take(wait=True)
                pool.submit(task)
                yield from pool.take(wait=False)
            while pool.unreturned:
                yield from pool.take(wait=True)
        finally:
            pool.close()


class _Pool:
    """One pipe to each worker: the standard pools share a queue, and can hang when a worker dies writing to it.

    A worker has one task at a time, so neither end of a pipe ever writes while the other does.
    """

    def __init__(self, function: Callable[[Any], Any], size: int) -> None:
        self._function = function
        self._size = size
        self._processes: dict[Any, Any] = {}
        self._busy: dict[Any, int] = {}
        self._finished: dict[int, tuple[bool, Any]] = {}
        self._submitted = 0
        self._returned = 0

    @property
    def unreturned(self) -> int:
        return self._submitted - self._returned

    def is_far_ahead(self) -> bool:
        return self.unreturned >= _AHEAD_PER_WORKER * self._size

    def submit(self, task: Any) -> None:
        """Give a task to a worker, waiting for one to be free."""
        if len(self._processes) < self._size:
            self._start_worker()
        if len(self._busy) == self._size:
            self._receive()
        pipe = next(pipe for pipe in self._processes if pipe not in self._busy)
        try:
            pipe.send(task)
        except OSError:
            raise self._death(pipe) from None
        self._busy[pipe] = self._submitted
        self._submitted += 1

    def take(self, wait: bool) -> Iterator[Any]:
        """The results that are next in order: at least one if `wait`."""
        while wait and self._returned not in self._finished:
            self._receive()
        while self._returned in self._finished:
            succeeded, value = self._finished.pop(self._returned)
            self._returned += 1
            if not succeeded:
                raise value
            yield value

    def _receive(self) -> None:
        from multiprocessing.connection import wait

        ready: list[Any] = wait(list(self._busy))
        pipe = min(ready, key=self._busy.__getitem__)
        try:
            self._finished[self._busy.pop(pipe)] = pipe.recv()
        except (EOFError, OSError):
            raise self._death(pipe) from None

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
        for pipe, process in self._processes.items():
            process.join()
            pipe.close()

    def _start_worker(self) -> None:
        import multiprocessing

        # Forking saves each worker its imports, but is safe only while no other thread holds a lock.
        forking = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if forking else "spawn")
        ours, theirs = context.Pipe()
        inherited = [ours, *self._processes] if forking else []
        process = context.Process(target=_work, args=(self._function, theirs, inherited), daemon=True)
        with _interrupts_held():
            process.start()
            self._processes[ours] = process
        theirs.close()

    def _death(self, pipe: Any) -> WorkerError:
        process = self._processes[pipe]
        process.join(5)
        code = process.exitcode or 0
        cause = f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"
        return WorkerError(f"a worker process {cause}; if memory ran out, run again with fewer --workers")


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new worker inherits the hold, so Ctrl-C cannot catch it before it has set its own handler."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(function: Callable[[Any], Any], pipe: Any, inherited: list[Any]) -> None:
    import pickle
    import traceback

    # Ctrl-C reaches the whole process group, and the parent alone reports it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # While a worker holds the parent's end of a pipe, nobody sees that pipe close when the parent dies.
    for other in inherited:
        other.close()
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv_bytes()
            try:
                outcome = pickle.dumps((True, function(pickle.loads(task))))
            except Exception as problem:
                problem.add_note(traceback.format_exc())
                outcome = pickle.dumps((False, problem))
            pipe.send_bytes(outcome)
