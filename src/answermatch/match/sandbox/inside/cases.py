"""Running Python tests, in a process whose memory and pipes the program cannot reach."""

from __future__ import annotations

import builtins
import marshal
import os
import sys

from answermatch.match.sandbox.inside import values, wire
from answermatch.match.sandbox.inside.peer import Gone, Peer, StandIn, is_theirs
from answermatch.match.sandbox.inside.program import Child, failure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_MAX_SHOWN = 100


class _Asking(Peer):
    def __init__(self, reading: int, writing: int, names: dict[str, Any], child: Child) -> None:
        super().__init__(reading, writing, names)
        self.child = child
        self.is_used = False
        self.returned: list[Any] = []
        """The result of the current case's last call, if it made one."""

    def named(self, name: str) -> Any:
        if name.startswith("__") or name.endswith("Module"):  # unittest looks for setUpModule
            raise AttributeError(name)
        self.is_used = True
        return self.ask("name", name)

    def call(self, function: StandIn, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        self.returned = []
        self.returned = [super().call(function, arguments, keywords)]
        sys.stdout.write(self.child.printed())  # for tests that capture it
        return self.returned[0]

    def perform(self, operation: str, arguments: list[Any]) -> Any:
        """The attributes of a function, a generator or a module would lead the program to the tests."""
        if operation in ("getattr", "setattr"):
            owner, name = arguments[:2]
            if type(name) is not str or name.startswith("__") or type(owner).__module__ != "__main__":
                self.doubt = f"the program gets only a stand-in for the tests' {type(owner).__name__}"
                raise AttributeError(name)
        return super().perform(operation, arguments)


class _Names(dict[str, "Any"]):
    """Python's built-in names, and after them the program's."""

    peer: _Asking

    def __missing__(self, name: str) -> Any:
        if name.startswith("__"):
            raise KeyError(name)
        return self.peer.named(name)


class _Ended(BaseException):
    """No further case can be run."""


class Cases:
    """Tells the host of each case as it begins and ends, so that the count survives a timeout."""

    def __init__(self, host: int, peer: _Asking) -> None:
        self._host, self._peer = host, peer

    def __call__(self, case: int | None) -> Cases:
        wire.send(self._host, ["begin", case])
        self._peer.returned = []
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, _Ended):
            return False
        peer = self._peer
        if error and (not peer.is_used or (isinstance(error, ModuleNotFoundError) and not is_theirs(error))):
            wire.send(self._host, ["broken", f"the tests fail on their own: {failure(error)[1] or 'a limit is hit'}"])
            raise _Ended
        outcome, note = self._outcome(error)
        is_mocked = "unittest.mock" in sys.modules
        doubt = peer.doubt or "the tests use mocks, which do not reach the program's process" * is_mocked
        wire.send(self._host, ["end", outcome, note, doubt])
        if peer.is_gone or outcome not in ("passed", "failed", "exception"):
            raise _Ended
        return True

    def _outcome(self, error: BaseException | None) -> tuple[str, str]:
        if self._peer.is_gone or isinstance(error, Gone):
            self._peer.hang_up()
            outcome, note = self._peer.child.wait()
            return ("exception", "it exits before its tests are done") if outcome == "passed" else (outcome, note)
        if self._peer.child.has_filled_its_output():
            return "output_limit", ""
        if error is None:
            return "passed", ""
        if is_theirs(error) or (isinstance(error, Exception) and not isinstance(error, AssertionError)):
            return failure(error)
        return "failed", "".join(f"the last call returned {_shown(value)}" for value in self._peer.returned)


def _shown(value: Any) -> str:
    """Without a word from the program, whose objects could take for ever to describe themselves."""
    try:
        text = repr(values.decoded(values.encoded(value, lambda each: ["object"]), lambda tag, parts: ...))
    except Exception:
        text = "Ellipsis"
    text = text.replace("Ellipsis", "an object")
    return text[:_MAX_SHOWN] + "..." * (len(text) > _MAX_SHOWN)


def run(host: int, job: dict[str, Any]) -> None:
    (requests, asking), (replies, answering) = os.pipe(), os.pipe()
    child = Child(job)
    if not child.pid:
        child.serve(requests, answering)
    os.close(requests)
    os.close(answering)
    tests = sys.modules["__main__"] = type(sys)("__main__")
    peer = _Asking(replies, asking, vars(tests), child)
    code, marked, claimed, mentioned = marshal.loads(wire.receive_bytes(host))
    cases = Cases(host, peer)
    names = _Names({name: value for name, value in vars(builtins).items() if name not in claimed}, __case__=cases)
    names.peer = peer
    solution = sys.modules["solution"] = type(sys)("solution")
    vars(tests).update(__builtins__=names)
    vars(solution).update(__getattr__=peer.named, __all__=[])
    try:
        with cases(None):
            try:
                exec(code, vars(tests))
            except SystemExit as leaving:
                if leaving.code:
                    raise
            found = list(_discovered(vars(tests), mentioned))
            wire.send(host, ["found", [label for label, _ in found]])
            for number, (_, test) in enumerate(found, marked):
                with cases(number):
                    if hasattr(result := test(), "cr_frame") and type(result) is not StandIn:
                        __import__("asyncio").run(result)
    except _Ended:
        pass
    wire.send(host, ["done"] if peer.is_used else ["broken", "the tests never use the program"])


def _discovered(names: dict[str, Any], mentioned: list[str]) -> Iterator[tuple[str, Callable[[], Any]]]:
    """Tests as pytest and unittest find them."""
    for name, value in list(names.items()):
        if type(value) is StandIn or getattr(value, "__module__", None) != "__main__":
            continue
        if not isinstance(value, type):
            if name.startswith("test") and hasattr(value, "__code__"):
                yield from _calls(name, value, name in mentioned)
            continue
        for method in (method for method in dir(value) if method.startswith("test")):
            if "unittest" in sys.modules and issubclass(value, sys.modules["unittest"].TestCase):
                if not any(getattr(each, "__unittest_skip__", False) for each in (value, getattr(value, method))):
                    # Its debug method swallows nothing. Its run method would let the program skip a test.
                    yield f"{name}.{method}", sys.modules["unittest"].TestSuite([value(method)]).debug
            elif name.startswith("Test"):
                instance = value()
                getattr(instance, "setup_method", lambda: None)()
                yield from _calls(f"{name}.{method}", getattr(instance, method), False)


def _calls(label: str, function: Any, is_mentioned: bool) -> Iterator[tuple[str, Callable[[], Any]]]:
    rounds: list[dict[str, Any]] = [{}]
    for mark in getattr(function, "pytestmark", ()):
        if mark.name == "parametrize":
            keys, rows = mark.args[:2]
            keys = keys.replace(",", " ").split() if isinstance(keys, str) else keys
            rows = [[row] if len(keys) == 1 else row for row in rows]
            rounds = [given | dict(zip(keys, row, strict=True)) for given in rounds for row in rows]
    wanted = function.__code__.co_argcount - len(function.__defaults__ or ()) - hasattr(function, "__self__")
    if rounds and len(rounds[0]) < wanted:
        if not is_mentioned:
            raise ModuleNotFoundError(f"{label} needs a fixture, and none is supported")
        return
    for at, given in enumerate(rounds):
        yield label + f"[{at}]" * (len(rounds) > 1), lambda given=given: function(**given)  # type: ignore[misc]
