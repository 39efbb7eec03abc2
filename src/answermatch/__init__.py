"""Decide whether a language model's answer is right, and account for every lost point."""

from answermatch.errors import AnswermatchError, InputError
from answermatch.extract.reader import read
from answermatch.grader import Grader, grade
from answermatch.match.base import Matcher
from answermatch.match.structured.aspect import Aspect
from answermatch.records import Answer, Reference, Verdict
from answermatch.version import __version__

__all__ = [
    "Answer",
    "AnswermatchError",
    "Aspect",
    "Grader",
    "InputError",
    "Matcher",
    "Reference",
    "Verdict",
    "__version__",
    "grade",
    "read",
]
