"""From a response's code to a whole program, and to the result of its tests."""

import re
import textwrap
from dataclasses import replace

from answermatch.extract.inputs import UnusableError
from answermatch.match.code import tokens
from answermatch.match.code.snippet import Snippet, find_code, python_tree
from answermatch.match.sandbox.base import Assertions, Exchanges, Program, Result, Runner
from answermatch.match.sandbox.python import PythonRunner
from answermatch.match.structured import python_syntax
from answermatch.match.structured.settings import Sandbox

RUNNERS: dict[str, Runner] = {tokens.PYTHON: PythonRunner()}


def run(response: Snippet, question: str, tests: Assertions | Exchanges, language: str, sandbox: Sandbox) -> Result:
    """Raises UnusableError or NotRunError."""
    if language not in RUNNERS:
        raise UnusableError(f"tests can be run only for {', '.join(RUNNERS)}, and this row's language is {language}")
    try:
        source = python_tree(response, question)[1]
    except ValueError:
        source = response.text
    result = RUNNERS[language].run(Program(source, question), tests, sandbox)
    if result.outcome == "syntax_error" and python_syntax.may_be_newer(source, result.note.partition(": ")[2]):
        return replace(result, doubt="it may need Python 3.12")
    return result


def code_of(question: str) -> str:
    """The code that a question shows, or nothing."""
    text = find_code(question, tokens.PYTHON).text
    return text if python_syntax.tree_or_none(text) or python_syntax.tree_or_none(text.rstrip() + " pass") else ""


def as_body(response: Snippet, question: str) -> Snippet:
    """A completion that has lost its indentation, wholly or on its first line, with that put back."""
    text = response.text.lstrip("\r\n")
    if text[:1].isspace() or not re.search(r"(?m)^def ", question) or re.search(r"(?m)^(?:def|class) ", text):
        return response
    for body in (textwrap.indent(text, "    "), "    " + text):
        if re.search(r"\b(?:return|yield)\b", body) and python_syntax.tree_or_none(f"{question.rstrip()}\n{body}"):
            return replace(response, text=body)
    return response
