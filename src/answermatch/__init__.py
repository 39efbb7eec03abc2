"""Decide whether a language model's answer is right, and account for every lost point."""

from importlib import import_module
from typing import TYPE_CHECKING

from answermatch.errors import AnswermatchError, InputError
from answermatch.version import __version__

if TYPE_CHECKING:
    from answermatch.extract.reader import read
    from answermatch.grader import Grader, grade
    from answermatch.match.base import Matcher
    from answermatch.match.judges import load_matcher
    from answermatch.match.structured.aspect import Aspect
    from answermatch.models import ModelError, load_model
    from answermatch.records import Answer, Reference, Verdict

__all__ = [
    "Answer",
    "AnswermatchError",
    "Aspect",
    "Grader",
    "InputError",
    "Matcher",
    "ModelError",
    "Reference",
    "Verdict",
    "__version__",
    "grade",
    "load_matcher",
    "load_model",
    "read",
]

# Each name loads on first use, so that a program pays only for the parts that it calls.
_HOMES = {
    "Answer": "records",
    "Aspect": "match.structured.aspect",
    "Grader": "grader",
    "Matcher": "match.base",
    "ModelError": "models",
    "Reference": "records",
    "Verdict": "records",
    "grade": "grader",
    "load_matcher": "match.judges",
    "load_model": "models",
    "read": "extract.reader",
}


def __dir__() -> list[str]:
    return list(__all__)


if not TYPE_CHECKING:  # hidden from type checkers, which would else accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value
