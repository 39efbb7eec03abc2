"""The tests and the program are two processes. Each uses the other's functions and objects through stand-ins.

A stand-in never shows the other side a value that it is compared or combined with, since that is the expected one.
"""

from __future__ import annotations

import _operator
import _thread
import os
import sys

from answermatch.match.sandbox.inside import values, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_UNARY = ("len", "iter", "next", "bool", "str", "repr", "hash", "int", "float", "abs", "reversed")
_ORDERINGS = ("lt", "le", "gt", "ge")
_ARITHMETIC = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor")
_ON_ITEMS = ("getitem", "setitem", "delitem", "neg")


class Gone(BaseException):
    """The other side has ended, or sent what is no message. Tests that catch Exception do not catch this."""


def is_theirs(error: BaseException | None) -> bool:
    return hasattr(error, "_is_theirs")


def _equal(left: Any, right: Any) -> bool:
    try:
        if left == object():
            return False
    except Exception:
        pass
    return bool(left == right)


def _awaited(coroutine: Any) -> Any:
    return __import__("asyncio").run(coroutine)


_OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(sys.modules["builtins"], name) for name in (*_UNARY, "getattr", "setattr", "isinstance")},
    **{
        name: vars(_operator).get(name) or vars(_operator)[f"{name}_"]
        for name in (*_ORDERINGS, *_ARITHMETIC, *_ON_ITEMS)
    },
    "equal": _equal,
    "plain": values.as_plain,
    "await": _awaited,
    "enter": lambda manager: manager.__enter__(),
    "exit": lambda manager, error: manager.__exit__(error and type(error), error, None),
}


class StandIn:
    __slots__ = ("_StandIn__namesake", "_StandIn__peer", "__weakref__")
    __peer: Peer
    __namesake: Any

    def __init__(self, peer: Peer, namesake: Any) -> None:
        object.__setattr__(self, "_StandIn__peer", peer)
        object.__setattr__(self, "_StandIn__namesake", namesake if type(namesake) is type else StandIn)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """Each side has its own copy of a class from the question. This makes `isinstance` take them for one."""
        return self.__namesake

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.__peer.call(self, arguments, keywords)

    def __getattr__(self, name: str) -> Any:
        # Libraries ask for such names as __array_interface__, and would trust the answer.
        if name.startswith("__") and name not in ("__name__", "__doc__"):
            raise AttributeError(name)
        return self.__peer.ask("getattr", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self.__peer.ask("setattr", self, name, value)

    def __instancecheck__(self, instance: Any) -> bool:
        return type(instance) is StandIn and bool(self.__peer.ask("isinstance", instance, self))

    def __eq__(self, other: object) -> Any:
        if type(other) is StandIn:
            return bool(self.__peer.ask("equal", self, other))
        return next((plain == other for plain in self.__peer.ask("plain", self)), NotImplemented)

    def __enter__(self) -> Any:
        return self.__peer.ask("enter", self)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        """It may swallow only what the tests raise on purpose."""
        is_a_failure = isinstance(error, AssertionError | Gone) or is_theirs(error)
        return bool(self.__peer.ask("exit", self, None if is_a_failure else error)) and not is_a_failure

    @staticmethod
    def _forwarding(name: str) -> Callable[..., Any]:
        return lambda self, *arguments: self.__peer.ask(name, self, *arguments)

    @staticmethod
    def _combining(name: str, order: int) -> Callable[..., Any]:
        def combine(self: StandIn, other: Any) -> Any:
            if type(other) is StandIn:
                return self.__peer.ask(name, *(self, other)[::order])
            for plain in self.__peer.ask("plain", self):
                return _OPERATIONS[name](*(plain, other)[::order])
            if self.__peer.has_classes:
                self.__peer.doubt = "the tests use an operator on one of the program's objects and a plain value"
            return NotImplemented

        return combine


for _name in (*_UNARY, *_ON_ITEMS):
    setattr(StandIn, f"__{_name}__", StandIn._forwarding(_name))
for _name in (*_ORDERINGS, *_ARITHMETIC):
    setattr(StandIn, f"__{_name}__", StandIn._combining(_name, 1))
for _name in _ARITHMETIC:
    setattr(StandIn, f"__r{_name}__", StandIn._combining(_name, -1))


class Peer:
    """One end of a pair of pipes. Either end may ask, also while it answers."""

    def __init__(self, reading: int, writing: int, names: dict[str, Any]) -> None:
        self._reading, self._writing, self.names = reading, writing, names
        self._turn = _thread.RLock()
        self._own: dict[int, Any] = {}
        self._theirs: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}
        self.is_gone = self.has_classes = False
        self.doubt = ""
        """Why a failure may come from the parting of the two processes."""

    def ask(self, operation: str, *arguments: Any) -> Any:
        with self._turn:
            self.send([operation, *map(self._encoded, arguments)])
            succeeded, value = self.serve()
        if succeeded:
            return value
        # StopIteration from a function would quietly end a test's all(map(...)).
        if not isinstance(value, Exception) or (isinstance(value, StopIteration) and operation != "next"):
            raise RuntimeError(f"the program raised {type(value).__name__}")
        raise value

    def call(self, function: StandIn, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        result, place, changes = self.ask("call", function, arguments, keywords)
        given = [*arguments, *keywords.values()]
        for at, content in changes.items():
            values.refill(given[at], content)
        return result if place is None else given[place]

    def serve(self) -> tuple[bool, Any]:
        """Answer requests until a reply comes."""
        while True:
            try:
                operation, *data = wire.receive(self._reading)
                arguments = [values.decoded(each, self._imported) for each in data]
                if operation in ("return", "raise"):
                    return operation == "return", arguments[0]
            except MemoryError:
                raise
            except Exception:
                self.is_gone = True
                raise Gone from None
            try:
                reply = ["return", self._encoded(self.perform(operation, arguments))]
            except Exception as error:
                reply = ["raise", self._encoded(error.with_traceback(None))]
            self.send(reply)

    def send(self, message: list[Any]) -> None:
        try:
            if not self.is_gone:
                return wire.send(self._writing, message)
        except OSError:
            self.is_gone = True
        raise Gone

    def hang_up(self) -> None:
        """A side that still waits for a request then ends."""
        self.is_gone = True
        os.close(self._writing)

    def perform(self, operation: str, arguments: list[Any]) -> Any:
        if operation != "call":
            return _OPERATIONS[operation](*arguments)
        function, positional, keywords = arguments
        given = enumerate([*positional, *keywords.values()])
        mutable = {at: each for at, each in given if type(each) is not StandIn and hasattr(each, "copy")}
        before = {at: self._encoded(each) for at, each in mutable.items()}
        result = function(*positional, **keywords)
        place = next((at for at, each in mutable.items() if each is result), None)
        changes = {at: each for at, each in mutable.items() if self._encoded(each) != before[at]}
        return result if place is None else None, place, changes

    def _encoded(self, value: Any) -> Any:
        return values.encoded(value, self._exported)

    def _exported(self, value: Any) -> list[Any]:
        if id(value) in self._numbers:
            return ["yours", self._numbers[id(value)]]
        if isinstance(value, BaseException):
            told = {name: each for name, each in vars(value).items() if type(each) in values.ATOMS}
            return ["error", *map(self._encoded, (type(value), value.args, told))]
        self._own[id(value)] = value
        if isinstance(value, type) and issubclass(value, BaseException):
            base = next((base for base in value.__bases__ if issubclass(base, BaseException)), None)
            return ["error class", id(value), value.__module__, value.__name__, self._encoded(base)]
        return ["object", id(value), values.package_of(type(value)), type(value).__name__]

    def _imported(self, tag: str, parts: list[Any]) -> Any:
        if tag == "yours":
            return self._own[parts[0]]
        if tag == "error":
            kind, arguments, told = parts
            if not issubclass(kind, BaseException):
                raise TypeError
            error = kind.__new__(kind, *arguments)
            error.args = arguments
            vars(error).update({name: each for name, each in told.items() if not name.startswith("_")}, _is_theirs=True)
            return error
        number, module, name, *base = parts
        if base and (known := _known_error(module, name)):
            return known
        if number not in self._theirs:
            self._theirs[number] = _mirror(name, *base) if base else StandIn(self, self.names.get(name))
            self._numbers[id(self._theirs[number])] = number
        if not base and module not in sys.stdlib_module_names and module not in ("solution", "__main__"):
            self.doubt = f"the tests get only a stand-in for a {module}.{name}"
        self.has_classes |= name in ("type", "ABCMeta")
        return self._result_of(self._theirs[number]) if name == "coroutine" else self._theirs[number]

    async def _result_of(self, coroutine: StandIn) -> Any:
        return self.ask("await", coroutine)


def _known_error(module: str, name: str) -> type | None:
    known = vars(sys.modules.get(module, sys)).get(name)
    return known if module != "__main__" and isinstance(known, type) and issubclass(known, BaseException) else None


def _mirror(name: str, base: Any) -> type:
    """An `except` clause needs a real class."""
    return type(name, (base if issubclass(base, BaseException) else Exception,), {})
