"""Scaffolding that the reader leaves in a text: role tags, echoed instructions, and unheaded run-on questions."""

import re

_ROLE = r"(?:Assistant|ASSISTANT|assistant|AI|Model|Bot|Response|ChatGPT)"
_ROLE_TAG = re.compile(rf"\n(?=[#*\[AaMBRC])(?:[#* ]{{0,5}}{_ROLE}(?:\**:\** *|(?=\n))|\[/?INST\] *)")
_ECHOED_TURN = re.compile(rf"(?:User|USER|Human):[^\n]*+\s*?(?=\n{_ROLE}:)")
_INSTRUCTION = re.compile(
    r"\n(?=[PWGRSEYFAI])(?:(?:System|SYSTEM):|You are an? (?:helpful|expert|careful|AI\b)|Instructions?:"
    r"|(?:Please )?(?i:put|write|give|provide|state|end|finish|format|respond|reply|return|reason|think|answer)\b"
    r"[^\n]{0,80}?(?:your (?:final )?(?:answer|response|reply|solution)"
    r"|(?:with|only) the (?:letter|number|final answer))"
    r"|(?:Final [Aa]nswer|Answer): ?[<\[](?i:your |the |final )*+(?i:answer|number|letter|value|option)[>\]])[^\n]*+"
)
_ANSWER_LINE = re.compile(r"(?:\\boxed\{|####|^A: |[Aa]nswer(?: is|\**:) ?\S)[^\n]*+\n", re.MULTILINE)
_NEW_QUESTION = re.compile(r"\s*+(?:[^\n?]{0,400}?[.,] )?(?i:how|what|which|who|when|where)\b[^\n?]{10,300}\?")
_SECOND_LOOK = re.compile(
    r"\b(?:I|we|me|us|our|my|you|wait|but|hmm|actually|check|verify|why|this|that|answer|what (?:if|about))\b",
    re.IGNORECASE,
)
_BLANK_LINES = re.compile(r"\n\s*\n\s*\n")


def without_residue(body: str, question: str) -> str:
    """The stripped text itself, unchanged, if it has no residue."""
    text = body[turn.end() :] if (turn := _ECHOED_TURN.match(body)) else body
    text = _INSTRUCTION.sub("", _ROLE_TAG.sub("\n", "\n" + text))
    if "?" in text:
        text = _before_next_question(text, question)
    return text.strip()


def _before_next_question(text: str, question: str) -> str:
    """A second look at the same problem speaks of itself or repeats the question. An invented one does neither."""
    answered = _ANSWER_LINE.search(text)
    asked = answered and _NEW_QUESTION.match(text, answered.end())
    if not (answered and asked) or _SECOND_LOOK.search(asked[0]) or asked[0].strip() in question:
        return text
    return text[: answered.end()]


def tidy(text: str) -> str:
    """Close up the gaps that removed blocks leave."""
    return _BLANK_LINES.sub("\n\n", text) if "\n\n\n" in text else text
