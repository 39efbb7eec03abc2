"""The JSON, or the plain list, that a response commits to. Only the type of the reference is known here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from answermatch.extract.reader import read
from answermatch.files.columns import MISSING
from answermatch.match.structured import literals
from answermatch.match.structured.literals import Literal
from answermatch.match.structured.reply import Reply, blocks
from answermatch.records import State

_ANSWER_TAG = re.compile(r"<(answer|json|output|result)>((?:(?!<\1>).)*?)</\1>", re.DOTALL | re.IGNORECASE)
_ANNOUNCES = re.compile(
    r"\\boxed\{\s*$|\b(?:answer|final|correct(?:ed|ion)|actually|instead)\b[^.!?\n]*\s*$", re.IGNORECASE
)
_IS_AN_ASIDE = re.compile(r"\b(?:for example|for instance|e\.g\.|not|rather than|instead of)[\s:,`]*$", re.IGNORECASE)
_OR = re.compile(r"[\s,`]*(?:or|or maybe|or perhaps)[\s:`]*(?:json\s*)?", re.IGNORECASE)
_CITATION = re.compile(r"\[\d{1,3}\]")
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d{1,4}[.)])[ \t]+(\S.*)$", re.MULTILINE)
_LEAD_IN = re.compile(r"^(?:[^,;\n]*?:\s+|[^,;\n]*? (?:are|is|were|include) )")
_ITEM = re.compile(r"""\s*+(?:(?:"[^"]*+"|'[^']*+')(?=\s*(?:[,;\n]|$))|[^,;\n]++)""")
_NO_ITEMS = re.compile(r"none|there are none|(?:the )?empty (?:set|list)|set\(\)|∅|\\(?:emptyset|varnothing)", re.I)
_CONTEXT = 80


@dataclass(frozen=True, slots=True)
class Found:
    """A value, or else a `state` that says why there is none, or a `problem` that makes it unreadable."""

    value: Any = MISSING
    rule: str | None = None
    span: tuple[int, int] | None = None
    marked: bool = True
    repairs: list[str] = field(default_factory=list)
    state: State = "answered"
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class _Candidate:
    literal: Literal
    rule: str
    ended: bool
    """Whether the response went on after it, so that a missing bracket is a slip and not a cut."""


def find_quoted_json(reply: Reply) -> Found | None:
    """A value that was encoded twice, so that the whole response is one string."""
    text = reply.body.strip()
    if not re.match(r'"\s*[\[{]', text):
        return None
    try:
        value, repairs = literals.parse(literals.parse(text, repair=False)[0])
    except ValueError:
        return None
    return Found(value, "json", repairs=["encoded twice", *repairs])


def find_json(reply: Reply, opening: str) -> Found | None:
    """The last committed value that opens with this bracket; failing that, one that opens with the other."""
    body = reply.without_run_on()
    candidates = sorted(_candidates(body, reply), key=lambda candidate: candidate.literal.start)
    uncited = [c for c in candidates if c.rule != "prose" or not _CITATION.fullmatch(c.literal.text)]
    candidates = uncited or candidates * (opening == "[")
    fitting = [candidate for candidate in candidates if candidate.literal.text[0] == opening]
    candidates = fitting or [candidate for candidate in candidates if candidate.rule != "prose"]
    if not candidates:
        return None
    last = max(reversed(candidates), key=lambda candidate: _commitment(candidate, body))
    found, index = _parsed(last, reply), candidates.index(last)
    for left, right in zip(candidates[max(index - 1, 0) :], candidates[max(index, 1) : index + 2], strict=False):
        is_offered_too = _OR.fullmatch(body, left.literal.end, right.literal.start)
        if is_offered_too and _parsed(left, reply).value != _parsed(right, reply).value:
            return Found(state="hedged")
    return found


def _candidates(body: str, reply: Reply) -> Iterator[_Candidate]:
    ended = reply.finish_reason is not None and not reply.truncated
    whole = next(literals.literals(body), None)
    if whole and not whole.unclosed and whole.text == body.strip():
        yield _Candidate(whole, "json", ended)
        return
    regions = [(block.start, block.text, "fence", block.closed) for block in blocks(body)]
    regions += [(tag.start(2), tag[2], "tag", True) for tag in _ANSWER_TAG.finditer(body) if "```" not in tag[2]]
    at = 0
    for start, text, rule, closed in [*sorted(regions), (len(body), "", "", False)]:
        if start < at:
            continue
        for literal in literals.literals(body[at:start], at):
            yield _Candidate(literal, "json" if literal.text.strip() == body.strip() else "prose", ended)
        yield from (_Candidate(literal, rule, closed or ended) for literal in literals.literals(text, start))
        at = start + len(text)


def _commitment(candidate: _Candidate, body: str) -> int:
    """JSON that is set apart or announced outranks a fragment that a sentence only mentions."""
    literal = candidate.literal
    before = body[max(0, literal.start - _CONTEXT) : literal.start]
    if _IS_AN_ASIDE.search(re.sub(r"```\w*\s*$", "", before)):
        return 0
    has_own_lines = not before.rpartition("\n")[2].strip() and body[literal.end : literal.end + 1] in ("", "\n", "\r")
    return 2 if candidate.rule != "prose" or has_own_lines or _ANNOUNCES.search(before) else 1


def _parsed(candidate: _Candidate, reply: Reply) -> Found:
    literal = candidate.literal
    span = literal.start, literal.end
    marked = candidate.rule != "prose" or bool(_ANNOUNCES.search(reply.body[max(0, span[0] - _CONTEXT) : span[0]]))
    is_cut = bool(literal.unclosed) and not candidate.ended
    try:
        value, repairs = literals.parse(literal.text + literal.unclosed.lstrip('"'), guess=not literal.unclosed)
    except ValueError as problem:
        return Found(state="cut_off") if is_cut else Found(MISSING, candidate.rule, span, problem=str(problem))
    if is_cut:
        return Found(state="cut_off")
    return Found(value, candidate.rule, span, marked, repairs + ["unclosed bracket"] * bool(literal.unclosed))


def find_plain_value(reply: Reply, as_text: bool) -> Found:
    """One string, number, boolean or null."""
    answer = read(reply.body, kind="exact", finish_reason=reply.finish_reason, reasoning_tags=())
    text = next((block.text for block in blocks(reply.body)), answer.text if answer.marked else reply.body).strip()
    if not text or reply.truncated:
        return Found(state=reply.state())
    value = _scalar(text, as_text)
    return Found(value, answer.rule, answer.span, answer.marked or text == reply.body.strip())


def find_items(reply: Reply, as_text: bool, split_at_and: bool = True) -> Found:
    """A list in plain text: bullet points, lines, or items between commas."""
    if reply.state() != "no_final_answer" or reply.unfinished:
        return Found(state=reply.state())
    body = reply.without_run_on()
    answer = read(body, kind="exact", finish_reason="stop", reasoning_tags=())
    if not (answer.marked and "," in answer.text) and (bullets := list(_BULLET.finditer(body))):
        span = bullets[0].start(), bullets[-1].end()
        return Found([_scalar(bullet[1], as_text) for bullet in bullets], "bullets", span, answer.marked)
    text = answer.text if answer.marked else _LEAD_IN.sub("", body.strip().rpartition("\n\n")[2])
    text = text.strip().removesuffix(".")
    if _NO_ITEMS.fullmatch(text):
        return Found([], answer.rule if answer.marked else "commas", answer.span, answer.marked)
    if split_at_and:
        last = max(text.rfind(","), text.rfind("\n"), 0)
        text = text[:last] + re.sub(",? and ", ", ", text[last:])
    return Found(split_items(text, as_text), answer.rule if answer.marked else "commas", answer.span, answer.marked)


def split_items(text: str, as_text: bool) -> list[Any]:
    text = text.strip()
    if wrapped := re.fullmatch(r"\\?\{(.*?)\\?\}|\[(.*)\]|\(([^()]*)\)", text, re.DOTALL):
        text = wrapped[wrapped.lastindex or 0]
    items = [item for item in _ITEM.findall(text) if item.strip()]
    values = {item: _scalar(item, as_text) for item in set(items)}
    return [values[item] for item in items]


def _scalar(text: str, as_text: bool) -> Any:
    """Bare text has no type of its own: 7 is a number unless strings are wanted."""
    text = re.sub(r"^(\*\*|`)(.+)\1$", r"\2", text.strip())
    try:
        value = literals.parse(text)[0]
    except ValueError:
        return text
    return text if as_text and not isinstance(value, str | dict | list) else value
