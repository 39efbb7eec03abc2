"""Making an Answer from the text that was found, or from the lack of one."""

import re

from answermatch.extract.hedges import alternatives
from answermatch.extract.prose import Span
from answermatch.records import Answer, Kind, State
from answermatch.values.markup import unwrap

_BARE_LETTER = re.compile(r"\(?[A-E]\)?")
_NOTES: dict[State, str] = {
    "cut_off": "the response ends before it gives an answer",
    "looping": "the response repeats itself and gives no answer",
    "refused": "the response declines to answer",
    "empty": "the response is empty",
    "no_final_answer": "the response states no answer",
}


def nothing(state: State, body: str) -> Answer:
    return Answer("", state, body=body, note=_NOTES[state])


def committed(text: str, span: Span, rule: str, body: str, kind: Kind, *, marked: bool = True) -> Answer:
    bare = text.strip() if kind == "exact" else unwrap(text)
    if bare.count("**") % 2 and kind != "exact":
        bare = unwrap(bare.removeprefix("**").removesuffix("**"))
    at = body.find(bare, *span)
    where = (at, at + len(bare)) if at >= 0 else (span.start, span.end)
    if not bare:
        return nothing("no_final_answer", body)
    if not bare.isdigit() and kind != "exact":
        offered = alternatives(bare, kind)
        if len(offered) > 1:
            return Answer(bare, "hedged", rule, where, marked, tuple(offered), body, "several answers are offered")
        if kind == "number" and _BARE_LETTER.fullmatch(bare):
            return Answer(bare, "wrong_mode", rule, where, marked, (), body, "an option's letter is given for a number")
        bare = offered[0]
    return Answer(bare, "answered", rule, where, marked, (), body)
