"""The part of a response that counts, and the verdicts that every structured kind shares."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from answermatch.extract import states
from answermatch.extract.inputs import finish_reason_of
from answermatch.extract.visible import control_tokens, visible
from answermatch.match.structured.paths import Steps
from answermatch.match.structured.values import Differences
from answermatch.records import Item, State, Verdict

_NO_TAGS = re.compile("(?!)")
_QUOTED_OR_DIFF_LINE = re.compile(
    r"""(?<![\w"'])(?:"(?:[^"\\\n]|\\.){0,2000}+"|'(?:[^'\\\n]|\\.){0,2000}+')|^[+ -].*+(?=\n[-+ @])|^\+.*+""", re.M
)
_FENCE_LINE = re.compile(r"^(?P<lead>[^`\n]*?)(?P<fence>`{3,}+|~{3,}+)[ \t]*+(?P<info>[^`\n]*+)$", re.MULTILINE)
_NOTES: dict[State, str] = {
    "cut_off": "the response ends before it gives {}",
    "looping": "the response repeats itself and never gives {}",
    "refused": "the response declines to give {}",
    "empty": "the response is empty",
    "no_final_answer": "the response does not contain {}",
}


class Block(NamedTuple):
    """A fenced block of Markdown."""

    language: str
    text: str
    start: int
    closed: bool


@dataclass(frozen=True, slots=True)
class Reply:
    """A response's text with its reasoning blanked, so that positions still index the response."""

    body: str
    finish_reason: str | None = None
    unfinished: State | None = None
    """Set where the response never leaves its reasoning."""

    @classmethod
    def of(cls, text: str, item: Item, tags: re.Pattern[str]) -> "Reply":
        finish_reason = finish_reason_of(item.finish_reason, item.response)
        body = _without_reasoning(text, tags)
        if body is None:
            return cls("", finish_reason, "looping" if states.is_looping(text) else "cut_off")
        return cls(body, finish_reason, "no_final_answer" if text.strip() and not body.strip() else None)

    @property
    def truncated(self) -> bool:
        return self.finish_reason in states.TRUNCATED

    def without_run_on(self) -> str:
        """The body up to any question that the model went on to invent. Not for code, whose comments look so."""
        return self.body[: len(visible(self.body, _NO_TAGS) or "")]

    def state(self) -> State:
        """Why a response with no answer in it has none."""
        if self.unfinished:
            return self.unfinished
        if self.truncated:
            return "looping" if states.is_looping(self.body) else "cut_off"
        if self.finish_reason in states.FILTERED or states.only_refuses(self.body.strip()):
            return "refused"
        return "no_final_answer" if self.body.strip() else "empty"


@dataclass(frozen=True, slots=True)
class Graded:
    """A verdict, with what a user's aspects are judged on."""

    verdict: Verdict
    response: Any
    reference: Any
    body: str = ""
    at_path: Callable[[Steps], Differences | None] | None = None
    """How the two differ at a path, or None if the reference has nothing there."""


def no_answer(state: State, wanted: str, details: dict[str, Any] | None = None, reason: str = "") -> Verdict:
    return Verdict("no_answer", 0.0, "reader", reason or _NOTES[state].format(wanted), state=state, details=details)


def blocks(text: str) -> Iterator[Block]:
    if "```" not in text and "~~~" not in text:
        return
    opening = None
    for line in _FENCE_LINE.finditer(text):
        if opening is None:
            # "Here it is: ```json" opens a block; a rule of tildes under a heading does not.
            is_named = re.fullmatch(r"[\w+#.-]*\s*", line["info"]) is not None
            if (line["fence"][0] == "`" and is_named) or (not line["lead"].strip() and len(line["fence"]) <= 4):
                opening = line
        elif _closes(line, opening):
            yield _block(opening, text[opening.end() + 1 : line.start("fence")], True)
            opening = None
    if opening is not None:
        yield _block(opening, text[opening.end() + 1 :], False)


def _closes(line: re.Match[str], opening: re.Match[str]) -> bool:
    if not line["fence"].startswith(opening["fence"]) or line["info"].strip():
        return False
    # A fence that is indented further, or is a line of a diff, belongs to the block's content.
    indent = len(opening["lead"]) if opening["lead"].isspace() else 0
    return len(line["lead"]) <= indent or line["lead"].rstrip()[-1:] in ("}", "]", ")", ";")


def _block(opening: re.Match[str], text: str, closed: bool) -> Block:
    language = next(iter(opening["info"].lower().split()), "")
    if opening["lead"].isspace():
        text = re.sub(rf"(?m)^{opening['lead']}", "", text)
    return Block(language, text, opening.end() + 1, closed)


def _without_reasoning(text: str, tags: re.Pattern[str]) -> str | None:
    """A tag inside a string or on a line of a diff is data: {"html": "<s>old</s>"} keeps its value."""
    if not any(control_tokens(text, tags)):
        return text
    start = 0
    if (first := tags.match(text, len(text) - len(text.lstrip()))) and first["open"]:
        # Quotes in reasoning need not pair up, so they must not hide its end.
        start = next((tag.end() for tag in tags.finditer(text) if tag["close"]), len(text))
    masked = text[:start] + _QUOTED_OR_DIFF_LINE.sub(lambda found: _masked(found.group(), tags), text[start:])
    # With no line breaks of its own, the result's are exactly what was blanked, and nothing is cut as a run-on.
    body = visible(masked.replace("\n", "\r"), tags)
    return body and re.sub(r"[^\n]+", lambda kept: text[kept.start() : kept.end()], body)


def _masked(piece: str, tags: re.Pattern[str]) -> str:
    is_quoted = piece[0] in "\"'"
    ends_reasoning = not is_quoted and piece[0] != "+" and any(tag["close"] for tag in tags.finditer(piece))
    return piece if ends_reasoning else "x" * len(piece)
