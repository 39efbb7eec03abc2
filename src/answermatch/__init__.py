"""Decide whether a language model's answer is right, and account for every lost point."""

from importlib import import_module
from typing import TYPE_CHECKING

from answermatch.errors import AnswermatchError, InputError
from answermatch.extract.reader import read
from answermatch.grader import Grader, grade
from answermatch.match.base import Matcher
from answermatch.match.structured.aspect import Aspect
from answermatch.records import Answer, Reference, Verdict
from answermatch.version import __version__

if TYPE_CHECKING:
    from answermatch.match.judges import load_matcher
    from answermatch.models import ModelError, load_model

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

_ON_FIRST_USE = {"load_matcher": "match.judges", "load_model": "models", "ModelError": "models"}


def __getattr__(name: str) -> object:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)
