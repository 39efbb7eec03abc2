"""What each judge is asked, and about which rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Protocol

from answermatch.extract.inputs import UnusableError, finish_reason_of, question_text, response_text
from answermatch.extract.reader import VALUE_KINDS, read
from answermatch.extract.sentences import CONCLUSION_CHARS
from answermatch.match.judges import blocks
from answermatch.match.judges.blocks import Block
from answermatch.records import STATUSES, STRUCTURED_KINDS, Item, Status, Verdict
from answermatch.values.value import has_prose

_GAVE_NOTHING = ("empty", "cut_off", "looping")


class Task(Protocol):
    name: ClassVar[str]
    """What verdicts give as `decided_by`."""
    findings: ClassVar[tuple[str, str]]
    """What the model's no and yes mean."""

    @property
    def prompt(self) -> str: ...

    @property
    def criterion(self) -> str: ...

    @property
    def holds(self) -> tuple[Status, ...]: ...

    def case(self, item: Item, verdict: Verdict, tags: Sequence[str]) -> tuple[Verdict, list[Block]]:
        """The verdict to build on, and what to show the model: nothing, if that verdict stands."""


def is_structured(verdict: Verdict) -> bool:
    return verdict.kind in STRUCTURED_KINDS or verdict.decided_by == "aspects"


@dataclass(frozen=True, slots=True)
class Matching:
    sees_all: bool = False
    wrong_options: bool = False
    name: ClassVar[str] = "matcher"
    findings: ClassVar[tuple[str, str]] = "the answer does not match", "the answer matches"
    prompt = "match"
    criterion = ""

    @property
    def holds(self) -> tuple[Status, ...]:
        return ("undecided", "correct", "incorrect") if self.sees_all else ("undecided",)

    def case(self, item: Item, verdict: Verdict, tags: Sequence[str]) -> tuple[Verdict, list[Block]]:
        if verdict.status not in self.holds or is_structured(verdict) or not verdict.answer:
            return verdict, []
        is_choice = verdict.kind == "choice"
        wrong = blocks.wrong_options(item) if self.wrong_options and not is_choice else []
        return verdict, [
            ("question", blocks.question(item, is_choice)),
            *(("reference", text) for text in blocks.references(item, is_choice)),
            *(("wrong_option", text) for text in wrong),
            ("answer", answer_in_its_words(item, verdict, tags)),
        ]


@dataclass(frozen=True, slots=True)
class Criterion:
    """It overrules the rules' "incorrect", because it is for answers on which equality is too strict."""

    criterion: str
    sees_all: bool = False
    name: ClassVar[str] = "criterion"
    findings: ClassVar[tuple[str, str]] = "the criterion is not met", "the criterion is met"
    prompt = "criterion"

    @property
    def holds(self) -> tuple[Status, ...]:
        return ("undecided", "incorrect", "correct") if self.sees_all else ("undecided", "incorrect")

    def case(self, item: Item, verdict: Verdict, tags: Sequence[str]) -> tuple[Verdict, list[Block]]:
        was_tested = (verdict.details or {}).get("tests_pass") is not None
        if verdict.status not in self.holds or was_tested:
            return verdict, []
        is_choice = verdict.kind == "choice"
        references = [blocks.shown(item.reference)] if is_structured(verdict) else blocks.references(item, is_choice)
        return verdict, [
            ("question", blocks.question(item, is_choice)),
            *(("reference", text) for text in references),
            ("response", _visible(item, tags)[1]),
        ]


@dataclass(frozen=True, slots=True)
class ReferenceFree:
    """It sets aside the rules' verdict, which knew the reference."""

    criterion: str = ""
    name: ClassVar[str] = "reference_free"
    findings: ClassVar[tuple[str, str]] = (
        "the response fails, judged without a reference",
        "the response passes, judged without a reference",
    )
    holds = STATUSES

    @property
    def prompt(self) -> str:
        return "criterion" if self.criterion else "reference_free"

    def case(self, item: Item, verdict: Verdict, tags: Sequence[str]) -> tuple[Verdict, list[Block]]:
        if not self.criterion and not question_text(item.question).strip():
            return Verdict("error", None, "input", "a judge with no reference needs the row's question"), []
        own, text = _visible(item, tags)
        if own.status == "no_answer":
            return own, []
        return own, [("question", blocks.question(item, True)), ("response", text)]


def answer_in_its_words(item: Item, verdict: Verdict, tags: Sequence[str]) -> str:
    """Where the doubt may be which value or option the prose settles on, the one that was picked would hide it."""
    answer = verdict.answer or ""
    if verdict.status != "undecided" or verdict.kind not in ("choice", *VALUE_KINDS):
        return answer
    own, text = _visible(item, tags)
    if verdict.read_by == "conclusion":
        return text if verdict.kind == "choice" else text[-CONCLUSION_CHARS:]
    is_picked = verdict.kind != "choice" and answer in (own.answer or "") and has_prose(own.answer or "")
    return (own.answer or "")[:CONCLUSION_CHARS] if is_picked else answer


def _visible(item: Item, tags: Sequence[str]) -> tuple[Verdict, str]:
    """What can be said of a response by itself, and its text without reasoning blocks."""
    unjudged = Verdict("undecided", 0.0, "reader", "not judged")
    try:
        text = response_text(item.response)
    except UnusableError:
        return unjudged, blocks.shown(item.response)
    if structure := _structure(item.response):
        return unjudged, blocks.shown(structure)
    reason = finish_reason_of(item.finish_reason, item.response)
    answer = read(text, kind="text", question=question_text(item.question), finish_reason=reason, reasoning_tags=tags)
    if answer.state in _GAVE_NOTHING:
        return Verdict("no_answer", 0.0, "reader", answer.note or answer.state, state=answer.state), answer.body
    found = Verdict("undecided", 0.0, "reader", "not judged", answer.text, answer.state, answer.rule, answer.span)
    return found, answer.body or text


def _structure(response: object) -> object:
    """Where a response is a structure and not a chat's text, the structure is what there is to judge."""
    last = response[-1] if isinstance(response, list) and response else response
    if not isinstance(last, dict):
        return None
    if "role" not in last:
        return response
    parts = last["content"] if isinstance(last.get("content"), list) else []
    return last.get("tool_calls") or [
        part for part in parts if isinstance(part, dict) and part.get("type") == "tool_use"
    ]
