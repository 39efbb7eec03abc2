"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from answermatch.report.terminal import make_console


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, float | None], None]]:
    """Gives a function to call with the rows done, and the share of the work that they are if known."""
    if not sys.stderr.isatty():
        yield lambda rows, share: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    # No refresh thread: it would keep worker processes from being forked.
    with Progress(
        label,
        BarColumn(),
        TaskProgressColumn(),
        "{task.fields[rows]:,} rows",
        TimeRemainingColumn(),
        console=make_console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(label, total=None, rows=0)
        drawn = 0.0

        def advance(rows: int, share: float | None) -> None:
            nonlocal drawn
            due = bar.get_time() - drawn > 0.1
            bar.update(task, total=None if share is None else 1, completed=share, rows=rows, refresh=due)
            if due:
                drawn = bar.get_time()

        yield advance
