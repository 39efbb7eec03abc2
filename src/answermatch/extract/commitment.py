"""What a response commits to, as one kind of answer sees it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from answermatch.extract.claims import Claim
from answermatch.extract.hedges import alternatives
from answermatch.extract.statements import Statement
from answermatch.records import Answer, Kind, State
from answermatch.values.language import Language
from answermatch.values.value import Value

_NOTES: dict[State, str] = {
    "cut_off": "the response ends before it gives an answer",
    "looping": "the response repeats itself and gives no answer",
    "refused": "the response declines to answer",
    "empty": "the response is empty",
    "no_final_answer": "the response states no answer",
}


class Commitment(Struct, frozen=True):
    answer: Answer
    value: Value | None = None
    claims: Sequence[Claim] = ()
    """Where the value was chosen among several in prose: all that it might be, the chosen one first."""
    rivals: Sequence[Claim] = ()
    doubts: tuple[str, ...] = ()
    asides: Sequence[Claim] = ()
    """Values that it mentions in passing. They cannot be its answer, but keep a difference from being proved."""
    is_paragraph: bool = False
    """Whether what is marked has several sentences, so that the marker does not say where in them the answer is."""


def nothing(state: State, body: str) -> Commitment:
    return Commitment(Answer("", state, body=body, note=_NOTES[state]))


def stated(statement: Statement, body: str, language: Language, *, marked: bool, in_words: bool = False) -> Commitment:
    """All of a statement, which may offer several answers."""
    if not statement.text:
        return nothing(statement.state if statement.state != "answered" else "no_final_answer", body)
    text, state, note, parts = statement.text, statement.state, statement.note, statement.parts
    may_hedge = state == "answered" and not text.isdigit()
    if may_hedge and (marked or not in_words or len(text.split()) < 10 > len(text) / 12):
        offered = alternatives(text, language, in_words=in_words)
        if len(offered) > 1:
            state, note, parts = "hedged", "several answers are offered", tuple(offered)
        else:
            text = offered[0]
    span = statement.start, statement.end
    return Commitment(Answer(text, state, statement.rule, span, marked, parts, body, note, statement.suffix))


def shortened(answer: Answer, value: Value, kind: Kind) -> Answer:
    """Of "4 * 5 = 20", the number is the 20."""
    if kind != "number" or not (value.sides and value.quantity and answer.span) or answer.state != "answered":
        return answer
    at = answer.body.rfind(value.sides[-1], *answer.span)
    return replace(answer, text=value.sides[-1], span=(at, at + len(value.sides[-1])) if at >= 0 else answer.span)
