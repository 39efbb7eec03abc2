import itertools
import multiprocessing
import os
import signal
import threading

import pytest

from answermatch.runner.engines import Processes, WorkerError


@pytest.mark.parametrize("workers", [1, 3])
def test_results_keep_their_order(workers):
    tasks = [b"x" * (index % 7 * 100_000) for index in range(40)]
    assert list(Processes(workers).map(bytes.upper, tasks)) == [task.upper() for task in tasks]


def test_workers_start_while_another_thread_runs():
    results = []
    thread = threading.Thread(target=lambda: results.extend(Processes(2).map(abs, [-1, -2, -3])))
    thread.start()
    thread.join()
    assert results == [1, 2, 3]


def test_an_endless_stream_is_read_only_a_little_ahead():
    tasks = itertools.count()
    results = Processes(2).map(abs, tasks)
    assert list(itertools.islice(results, 50)) == list(range(50))
    results.close()
    assert next(tasks) < 70
    assert multiprocessing.active_children() == []


def test_an_exception_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(Processes(2).map(int, ["1", "x"]))


@pytest.mark.parametrize(
    ("die", "task", "cause"), [(os._exit, 7, "exited with code 7"), (signal.raise_signal, signal.SIGKILL, "signal 9")]
)
def test_a_dead_worker_is_reported(die, task, cause):
    with pytest.raises(WorkerError, match=cause):
        list(Processes(2).map(die, [task] * 9))
