"""The verdict on code. Its tests decide. Without them the same code is correct, and other code is undecided."""

import ast
import re
from contextlib import suppress

from msgspec.structs import replace

from answermatch.extract.inputs import UnusableError, as_text, question_text, response_text
from answermatch.match.code import complexity, python_code, tokens
from answermatch.match.code.layouts import has_tests
from answermatch.match.code.outcome import MAX_SOURCE_CHARS, Outcome, listed, tests_pass
from answermatch.match.code.snippet import Snippet, find_code, has_signs_of_code, python_tree
from answermatch.match.sandbox.base import Assertions, Exchanges, NotRunError
from answermatch.match.structured import python_syntax
from answermatch.match.structured.reply import Graded, Reply, no_answer
from answermatch.match.structured.settings import Sandbox, Settings
from answermatch.records import Item, error

ASPECTS = {
    "parses": True,
    "same_interface": True,
    "same_code": False,
    "same_but_for_names": False,
    "same_calls": False,
    "no_more_branches": False,
    "no_more_volume": False,
}
# Priors for code that differs. Only a renaming earns a point without a test.
_RENAMED, _DIFFERENT, _SUSPECT = 0.95, 0.45, 0.1
# Some lexers take quadratic time on text that is not code, such as a response that loops.
_ALWAYS_LEXED, _LONGEST_FACTOR = 6_000, 10
_MEASURED = (
    ("no_more_branches", "cyclomatic", "cyclomatic complexity"),
    ("no_more_volume", "halstead_volume", "Halstead volume"),
)
_SAME = "the code is the same, apart from comments and layout"
_DIFFERS = "the code differs from the reference's"
_PLAINLY_PYTHON = re.compile(r"^[ \t]*+(?:(?:async )?def \w+\(.*:[ \t]*$|from [\w.]+ import \w)", re.MULTILINE)


def grade_code(settings: Settings, item: Item) -> Graded:
    """With several references, the best verdict. Raises UnusableError."""
    reply = Reply.of(response_text(item.response), item, settings.tags)
    references = item.reference if isinstance(item.reference, list | tuple) else [item.reference]
    graded = [_grade(reply, as_text(reference, "reference"), item) for reference in references or [""]]
    return max(graded, key=lambda each: each.verdict.score or 0.0)


def grade_by_tests(
    settings: Settings, item: Item, tests: Assertions | Exchanges, reference_text: str, sandbox: Sandbox
) -> Graded:
    """The reference, if there is one, only adds the aspects. Raises UnusableError."""
    from answermatch.match.code import running

    reply = Reply.of(response_text(item.response), item, settings.tags)
    _check_size(reply.body, reference_text)
    reference, question = find_code(reference_text), running.code_of(question_text(item.question))
    language = _declared_language(item) or reference.language or tokens.PYTHON
    tested = f"{tests.entry_point} {tests.source}" if isinstance(tests, Assertions) else ""
    response = running.as_body(find_code(reply.body, language, tested), question)
    if not response.text.strip():
        return Graded(no_answer(reply.state(), "code"), "", reference.text, reply.body)
    try:
        result = running.run(response, question, tests, language, sandbox)
    except NotRunError as cause:
        return Graded(error(str(cause), "tests"), response.text, reference.text, reply.body)
    counts = {"outcome": result.outcome, "passed": result.passed, "total": result.total}
    passes = None if result.doubt else result.outcome == "passed"
    aspects = ASPECTS if reference.text.strip() else {"parses": ASPECTS["parses"]}
    outcome = Outcome("code", aspects, passes, {"language": language, "tests": counts})
    outcome.details["partial"] = result.passed / result.total
    _describe(response, reference, question, outcome)
    verdict = outcome.verdict(0.0, "", response.text, "fence" if response.fenced else "whole")
    verdict = replace(verdict, decided_by="tests", reason=result.note)
    is_torn = result.outcome == "syntax_error"
    if result.doubt:
        verdict = replace(verdict, status="undecided", reason=f"{result.note}; but {result.doubt}")
    elif not passes and _is_cut(response, reply, is_torn):
        verdict = no_answer("cut_off", "whole code", verdict.details)
    elif is_torn and not response.looks_like_code:
        verdict = no_answer(reply.state(), "code", verdict.details)
    return Graded(verdict, response.text, reference.text, reply.body)


def _describe(response: Snippet, reference: Snippet, question: str, outcome: Outcome) -> None:
    if reference.text.strip():
        with suppress(UnusableError):
            _compare_python(response, reference, question, outcome)
            return
    try:
        measures = complexity.of_python(python_tree(response, question)[0])
    except ValueError as cause:
        outcome.judge("parses", False, f"the code does not parse: {cause}")
    else:
        outcome.judge("parses", True)
        _judge_complexity(measures, None, outcome)


def _check_size(*texts: str) -> None:
    if max(map(len, texts)) > MAX_SOURCE_CHARS:
        raise UnusableError(f"the code is longer than {MAX_SOURCE_CHARS:,} characters")


def _is_cut(response: Snippet, reply: Reply, is_suspect: bool) -> bool:
    is_cut = reply.truncated or (not response.closed and reply.finish_reason is None and is_suspect)
    return is_cut and not (response.fenced and response.closed)


def _grade(reply: Reply, reference_text: str, item: Item) -> Graded:
    _check_size(reply.body, reference_text)
    reference, question = find_code(reference_text), question_text(item.question)
    if not reference.text.strip():
        raise UnusableError("the reference is empty")
    language = _language(item, reference, reply, question)
    response = find_code(reply.body, language)
    outcome = Outcome("code", ASPECTS, tests_pass(item), {"language": language})
    if language == tokens.PYTHON:
        score, reason = _compare_python(response, reference, question, outcome)
    else:
        score, reason = _compare_tokens(response, reference, language, outcome)
    if outcome.tests_pass is None and has_tests(item):
        outcome.details["tests_not_run"] = True
        reason += "; --run-tests would run the row's tests" * (0 < score < 1)
    verdict = outcome.verdict(score, reason, response.text, "fence" if response.fenced else "whole")
    if verdict.status != "correct" and _is_cut(response, reply, score <= _SUSPECT):
        verdict = no_answer("cut_off", "whole code", verdict.details)
    elif not response.text.strip() or (verdict.status != "correct" and _is_prose(response, reference, reply)):
        verdict = no_answer(reply.state(), "code", verdict.details)
    return Graded(verdict, response.text, reference.text, reply.body)


def _is_prose(response: Snippet, reference: Snippet, reply: Reply) -> bool:
    """Some code, such as `ls -l`, has none of the usual signs, and then nor need the response."""
    return not response.looks_like_code and (has_signs_of_code(reference.text) or reply.state() == "refused")


def _declared_language(item: Item) -> str | None:
    declared = as_text((item.row or {}).get("language"), "language")
    if declared and tokens.named(declared) is None:
        raise UnusableError(f"unknown language {declared[:40]!r}; use a name such as python, java or sql")
    return tokens.named(declared) if declared else None


def _language(item: Item, reference: Snippet, reply: Reply, question: str) -> str:
    if language := _declared_language(item) or reference.language:
        return language
    if _PLAINLY_PYTHON.search(reference.text):
        return tokens.PYTHON
    try:
        python_tree(reference, question)
        # In any other language, all after the // of a floor division would be dropped as a comment.
        is_python = not reference.text.rstrip().endswith(";") or "//" in reference.text
    except ValueError:
        is_python = False
    if is_python:
        return tokens.PYTHON
    # The response's fence only settles what the reference leaves open: it must not choose what counts as a comment.
    guess, offered = tokens.guessed(reference.text), find_code(reply.body).language
    return offered if offered and offered != tokens.PYTHON and guess == tokens.UNKNOWN else guess


def _compare_python(response: Snippet, reference: Snippet, question: str, outcome: Outcome) -> tuple[float, str]:
    try:
        expected, expected_source = python_tree(reference, question)
    except ValueError as cause:
        raise UnusableError(f"the reference does not parse as Python: {cause}") from None
    try:
        given, source = python_tree(response, question)
    except ValueError as cause:
        outcome.judge("parses", False, f"the code does not parse: {cause}", "behaviour")
        if response.language not in (None, tokens.PYTHON):
            return _SUSPECT, f"the code is {response.language}, and the reference is Python"
        if python_syntax.may_be_newer(response.text, str(cause)):
            outcome.judge("parses", None)
            return _SUSPECT, f"the code may need Python 3.12, and does not parse here: {cause}"
        return 0.0, f"the code does not parse: {cause}"
    outcome.judge("parses", True)
    is_renamed = python_code.normal_form(given, rename=True) == python_code.normal_form(expected, rename=True)
    is_same = is_renamed and python_code.normal_form(given) == python_code.normal_form(expected)
    outcome.judge("same_but_for_names", is_renamed)
    _judge_sameness(is_same, is_renamed, source.strip() == expected_source.strip(), outcome)
    keeps_interface = _judge_structure(given, expected, outcome)
    _judge_complexity(complexity.of_python(given), complexity.of_python(expected), outcome)
    if is_same or is_renamed:
        return (1.0, _SAME) if is_same else (_RENAMED, "the code differs in the names of local variables alone")
    return _DIFFERENT if keeps_interface else _SUSPECT, _DIFFERS


def _judge_structure(given: ast.Module, expected: ast.Module, outcome: Outcome) -> bool:
    """Whether the functions that the reference offers its callers are there, with their parameters."""
    theirs, ours = dict(python_code.functions(expected)), dict(python_code.functions(given))
    calls, own_calls = python_code.called_names(expected), python_code.called_names(given)
    # A function that another one calls is a helper, which a response may do without.
    helpers = {name for f in theirs.values() for name in python_code.called_names(f) if name != f.name}
    offered = [name for name, f in theirs.items() if f.name not in helpers and not re.match(r"_[^_]", f.name)]
    changed = [
        name
        for name in offered
        if name not in ours or python_code.parameters(ours[name]) != python_code.parameters(theirs[name])
    ]
    note = f"missing, or with other parameters: {listed(changed)}"
    outcome.judge("same_interface", not changed if offered else None, note, "behaviour")
    unused = calls - own_calls - {f.name for f in theirs.values()}
    outcome.judge("same_calls", not unused if calls else None, f"does not call {listed(unused)}")
    return not changed


def _compare_tokens(response: Snippet, reference: Snippet, language: str, outcome: Outcome) -> tuple[float, str]:
    if len(response.text) > max(_ALWAYS_LEXED, _LONGEST_FACTOR * len(reference.text)):
        reason = f"the code is over {_LONGEST_FACTOR} times as long as the reference's, and is not compared"
        outcome.diverges("maintainability", reason)
        return _SUSPECT, reason
    given, expected = tokens.tokens(response.text, language), tokens.tokens(reference.text, language)
    is_same = given.pieces == expected.pieces
    is_torn = expected.is_balanced and not given.is_balanced
    outcome.judge("parses", False if is_torn else None, "the brackets do not pair up", "behaviour")
    _judge_sameness(is_same, False, response.text.strip() == reference.text.strip(), outcome)
    filename = tokens.sample_filename(language)
    sides = ((response, given), (reference, expected))
    first, second = (complexity.of_tokens(snippet.text, filename, *found.split()) for snippet, found in sides)
    _judge_complexity(first, second, outcome)
    return (1.0, _SAME) if is_same else (_SUSPECT, "the brackets do not pair up") if is_torn else (_DIFFERENT, _DIFFERS)


def _judge_sameness(is_same: bool, is_renamed: bool, is_same_text: bool, outcome: Outcome) -> None:
    outcome.judge("same_code", is_same)
    if is_same and not is_same_text:
        outcome.diverges("style", "comments or layout differ")
    elif is_renamed and not is_same:
        outcome.diverges("style", "local variables have other names")
    elif not is_same:
        outcome.diverges("behaviour", _DIFFERS)


def _judge_complexity(
    given: complexity.Measures | None, expected: complexity.Measures | None, outcome: Outcome
) -> None:
    outcome.details["complexity"] = {"response": given, "reference": expected}
    for aspect, measure, label in _MEASURED:
        if given and expected and measure in given and measure in expected:
            note = f"{label} is {given[measure]:.4g} against {expected[measure]:.4g}"
            is_within = given[measure] <= expected[measure]
            outcome.judge(aspect, is_within, note, "maintainability" if measure == "cyclomatic" else None)
