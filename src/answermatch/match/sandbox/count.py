"""A row's cases as they end, and the result in words."""

from collections.abc import Callable

from answermatch.match.sandbox.base import MAX_FILE_BYTES, MAX_PROCESSES, MIB, Outcome, Result
from answermatch.match.structured.settings import Sandbox

_MAX_LABEL = 160


class Count:
    """The first case that does not pass gives the outcome. The case None is whatever lies between the others."""

    def __init__(self, total: int, label: Callable[[int], str], sandbox: Sandbox) -> None:
        self.total = total
        self._label, self._sandbox = label, sandbox
        self._passed: dict[int, bool] = {}
        self._first: tuple[int | None, Outcome, str, str] | None = None

    def add(self, case: int | None, outcome: Outcome, note: str = "", doubt: str = "") -> None:
        if case is not None:
            self._passed[case] = self._passed.get(case, True) and outcome == "passed"
        if outcome != "passed" and self._first is None:
            self._first = case, outcome, note, doubt

    def interrupted(self, case: int | None, cause: OSError) -> None:
        if isinstance(cause, TimeoutError):
            self.add(case, "timeout")
        else:
            self.add(case, "exception", doubt="the process that runs the tests was killed")

    def result(self) -> Result:
        total = max(self.total, 1)
        if self._first is None:
            return Result("passed", total, total, f"all {total:,} tests pass" if total > 1 else "the test passes")
        case, outcome, note, doubt = self._first
        passed = min(sum(self._passed.values()), total - 1)
        if outcome == "syntax_error":
            return Result(outcome, passed, total, f"the code does not compile: {note}")
        subject, label = ("the run", "") if case is None else (f"test {case + 1:,} of {total:,}", self._label(case))
        notes = "; ".join(filter(None, (label[:_MAX_LABEL] + "..." * (len(label) > _MAX_LABEL), note)))
        words = f"{subject} {self._verb(outcome)}" + f": {notes}" * bool(notes)
        return Result(outcome, passed, total, words, doubt if outcome in ("failed", "exception") else "")

    def _verb(self, outcome: Outcome) -> str:
        sandbox = self._sandbox
        return {
            "failed": "fails",
            "exception": "ends in an exception",
            "timeout": f"hits the time limit ({sandbox.seconds} s of CPU time, {sandbox.wall_seconds} s in all)",
            "memory_limit": f"hits the memory limit ({sandbox.memory:,} MiB)",
            "process_limit": f"hits the limit on processes and threads ({MAX_PROCESSES})",
            "output_limit": f"hits the limit on output and files ({MAX_FILE_BYTES // MIB} MiB each)",
        }[outcome]
