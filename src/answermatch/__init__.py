"""Decide whether a language model's answer is right, and account for every lost point."""

from importlib import import_module
from typing import TYPE_CHECKING

from answermatch.errors import AnswermatchError, InputError
from answermatch.version import __version__

if TYPE_CHECKING:
    from answermatch.api.agree import agree
    from answermatch.api.aspects import aspects
    from answermatch.api.audit import audit
    from answermatch.api.calibrate import calibrate
    from answermatch.api.check import check
    from answermatch.api.compare import compare
    from answermatch.api.construct import construct
    from answermatch.api.convert import convert
    from answermatch.api.estimate import estimate
    from answermatch.api.evaluate import Evaluation, evaluate
    from answermatch.api.fit import fit
    from answermatch.api.lint import lint
    from answermatch.api.protocols import protocols
    from answermatch.api.report import write_report
    from answermatch.api.result import Result
    from answermatch.api.run import run
    from answermatch.api.sample import sample
    from answermatch.api.select import select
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
    "Evaluation",
    "Grader",
    "InputError",
    "Matcher",
    "ModelError",
    "Reference",
    "Result",
    "Verdict",
    "__version__",
    "agree",
    "aspects",
    "audit",
    "calibrate",
    "check",
    "compare",
    "construct",
    "convert",
    "estimate",
    "evaluate",
    "fit",
    "grade",
    "lint",
    "load_matcher",
    "load_model",
    "protocols",
    "read",
    "run",
    "sample",
    "select",
    "write_report",
]

# Each name loads on first use, so that a program pays only for the parts that it calls.
_HOMES = {
    "Answer": "records",
    "Aspect": "match.structured.aspect",
    "Evaluation": "api.evaluate",
    "Grader": "grader",
    "Matcher": "match.base",
    "ModelError": "models",
    "Reference": "records",
    "Result": "api.result",
    "Verdict": "records",
    "agree": "api.agree",
    "aspects": "api.aspects",
    "audit": "api.audit",
    "calibrate": "api.calibrate",
    "check": "api.check",
    "compare": "api.compare",
    "construct": "api.construct",
    "convert": "api.convert",
    "estimate": "api.estimate",
    "evaluate": "api.evaluate",
    "fit": "api.fit",
    "grade": "grader",
    "lint": "api.lint",
    "load_matcher": "match.judges",
    "load_model": "models",
    "protocols": "api.protocols",
    "read": "extract.reader",
    "run": "api.run",
    "sample": "api.sample",
    "select": "api.select",
    "write_report": "api.report",
}


def __dir__() -> list[str]:
    return list(__all__)


if not TYPE_CHECKING:  # hidden from type checkers, which would else accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value
