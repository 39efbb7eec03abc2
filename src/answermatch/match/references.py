"""From a reference as given to the answers that it accepts, each with its kind."""

import re
from collections.abc import Sequence
from functools import lru_cache

from answermatch.extract import options, prose
from answermatch.extract.inputs import UnusableError, as_text
from answermatch.extract.reader import read
from answermatch.records import Kind, Reference
from answermatch.values import units
from answermatch.values.dates import parse_moment
from answermatch.values.limits import MAX_VALUE_CHARS, LimitError
from answermatch.values.markup import unwrap
from answermatch.values.math.compare import is_formula
from answermatch.values.numbers import parse_number, parse_range

_MARKED = re.compile(r"\\boxed|\\fbox|####|<answer>|(?i:answer(?: is\b|\**:))")
_RESTATED = re.compile(r"^\W{0,3}(?:\\text\{)?(?:The )?(?:final |correct )?answer(?: is:?|:) ?\}?", re.IGNORECASE)
_LETTER = re.compile(r"\(?([A-Z])\)?")
_LETTER_AND_VALUE = re.compile(
    r"(?:\\(?:text|math)\w*\{ ?)?\(([A-E])\)(?: ?\}|(?= ))(?:\\[ ,;]|[ ~:])*+(?!and|or|\(|.*\([A-E]\))([^\s,].{0,200})"
)
_CONCLUDES = re.compile(r"(?:\n|\. )\W{0,4}(?:Therefore|Thus|Hence|So)\b[^\n]{0,300}+\s*$")
_LETTERS = re.compile(r"\(?[A-Za-z]\)?(?:(?:, ?| and | |; ?)\(?[A-Za-z]\)?)*|[A-Z]+")
_BLANK = re.compile(r"(?:[\s$]|\\(?:text|boxed|mathrm)\s*\{\s*\}|\{\s*\}|\\[()\[\] ,])*")
_BROKEN_LATEX = re.compile(r"\\(?:[dt]?frac|sqrt|boxed|text)\b")
_PLAIN_NUMBER = re.compile(r"-?(?:\d++(?:\.\d++)?|\\[dt]?frac\{\d++\}\{[1-9]\d*+\})", re.ASCII)
# A reference that passed through a careless string literal has control characters where \f, \t and \b were.
_LOST_BACKSLASH = re.compile(
    r"\x0c(?=rac)|\t(?=imes|ext|heta|an\b|frac)|\x08(?=egin|eta|inom|oxed)|\r(?=ight|ho\b)|\x07(?=lpha|pprox)"
)
_ESCAPES = {"\x0c": "\\f", "\t": "\\t", "\x08": "\\b", "\r": "\\r", "\x07": "\\a"}
_CAPITAL_UNITS = units.SYMBOLS | units.EPONYMS
_SOLUTION_CHARS = 100
_MAX_REMEMBERED_CHARS = 20_000


def references(raw: object, kind: Kind, question: str, choices: Sequence[str]) -> Sequence[Reference]:
    """Raises UnusableError."""
    if type(raw) is str and not choices and kind in ("auto", "number") and _PLAIN_NUMBER.fullmatch(raw):
        return [Reference(raw, "number", question)]
    # Samples of one question usually come one after another.
    if type(raw) is str and not choices and len(raw) + len(question) < _MAX_REMEMBERED_CHARS:
        return _remembered(raw, kind, question, ())
    return _references(raw, kind, question, choices)


def _references(raw: object, kind: Kind, question: str, choices: Sequence[str]) -> Sequence[Reference]:
    if kind == "choice" or (kind == "auto" and choices):
        choices = choices or options.options_in(question)
        return [Reference(_letters(raw, choices), "choice", question, choices)]
    given = raw if isinstance(raw, list | tuple) else [raw]
    texts = [text for item in given if not _BLANK.fullmatch(text := as_text(item, "reference"))]
    if not texts:
        raise UnusableError("the reference is empty")
    found = [(text.strip(), kind, ()) if kind == "exact" else _final_answer(text, kind, question) for text in texts]
    if kind == "auto" and (lettered := _LETTER_AND_VALUE.fullmatch(found[0][0])) and not found[0][2]:
        found[:1] = [_final_answer(lettered[2], kind, question), (lettered[1], "choice", ())]
    aliases = tuple(text for text, _, _ in found)
    return [
        Reference(text, own, question, options.options_in(question) if own == "choice" else (), aliases, parts)
        for text, own, parts in found
    ]


_remembered = lru_cache(maxsize=64)(_references)


def _final_answer(text: str, kind: Kind, question: str) -> tuple[str, Kind, tuple[str, ...]]:
    if not text.isprintable():
        text = _LOST_BACKSLASH.sub(lambda found: _ESCAPES[found.group()], text)
    parts: tuple[str, ...] = ()
    if _MARKED.search(text):
        answer = read(text, kind="text" if kind == "text" else "math", finish_reason="stop")
        if answer.marked and answer.text:
            text, parts = answer.text, answer.parts if answer.state == "answered" and answer.rule == "boxed" else ()
            text = _RESTATED.sub("", text)
        elif "\\boxed" in text:
            raise UnusableError("the reference has an empty or unclosed box")
    elif kind != "text" and _is_worked(text):
        answer = read(text, kind="math", question=question, finish_reason="stop")
        # Only a closing sentence with a value is a final answer; "we cannot tell" is free text.
        if answer.span and answer.state == "answered" and len(text.rstrip()) - answer.span[1] < 80:
            text = answer.text
    text = unwrap(text) or text.strip()
    if _BLANK.fullmatch(text):
        raise UnusableError("the reference is empty")
    if text.count("{") - text.count("\\{") > text.count("}") and _BROKEN_LATEX.search(text):
        raise UnusableError("the reference is LaTeX with a brace that is never closed")
    if kind == "auto":
        detected = detect_kind(text, question)
        return text.strip("()") if detected == "choice" else text, detected, parts
    if kind == "number" and detect_kind(text, "ratio") not in ("number", "math") and not parse_number(text):
        raise UnusableError(f"the reference {text[:40]!r} is not a number; use the kind auto or text")
    if kind == "date" and not (parse_moment(text) or re.fullmatch(r"\d{3,4}", text)):
        raise UnusableError(f"the reference {text[:40]!r} is not a date or a time; use the kind auto or text")
    return text, kind, parts


def _is_worked(text: str) -> bool:
    if len(text) <= _SOLUTION_CHARS or not prose.has_prose(text):
        return False
    return ("=" in text and "\n" in text.strip()) or bool(_CONCLUDES.search(text[-400:]))


def detect_kind(text: str, question: str = "") -> Kind:
    if _PLAIN_NUMBER.fullmatch(text):
        return "number"
    if len(text) <= 3 and _LETTER.fullmatch(text):
        return "choice"
    if len(text) > MAX_VALUE_CHARS:
        return "text" if prose.has_prose(text[:MAX_VALUE_CHARS]) else "math"
    if parse_moment(text):
        return "math" if re.fullmatch(r"\d+:\d+", text) and re.search(r"\bratio|odds|比", question) else "date"
    if number := parse_number(text):
        # "12 Angry Men" is a title.
        is_name = any(
            word.istitle() and units.is_word(word) and not {word, word.removesuffix("s")} & _CAPITAL_UNITS
            for word in number.unit.split()
        )
        is_phrase = text[0].isalpha() and len(number.unit.split()) > 2  # "one tooth in each jaw"
        return "text" if is_name or is_phrase else "math" if number.letter == "joined" and not number.step else "number"
    if parse_range(text):
        return "number"
    try:
        if is_formula(text):
            return "math"
    except LimitError:
        return "math"
    return "math" if "\\" in text and not prose.has_prose(text) and re.search(r"\d|\\(?!text|math)", text) else "text"


def _letters(raw: object, choices: Sequence[str]) -> str:
    """The right options, as sorted letters. A list names several that must all be chosen."""
    given = raw if isinstance(raw, list | tuple) else [raw]
    letters = sorted({name for item in given for name in _named(item, choices)})
    if not letters:
        raise UnusableError("the reference is empty")
    if choices and ord(letters[-1]) - ord("A") >= len(choices):
        raise UnusableError(f"the reference is {letters[-1]}, but there are only {len(choices)} options")
    return ", ".join(letters)


def _named(item: object, choices: Sequence[str]) -> list[str]:
    count = len(choices) or options.MAX_OPTIONS
    if type(item) is int and 0 <= item < count:
        return [options.letter(item)]
    text = unwrap(as_text(item, "reference"))
    if not text:
        return []
    if (single := _LETTER.fullmatch(text)) and (ord(single[1]) - ord("A") < count or text not in choices):
        return [single[1]]
    if (index := options.option_equal_to(text, choices)) is not None:
        return [options.letter(index)]
    if text.isdecimal() and len(text) < 3 and int(text) < count:
        return [options.letter(int(text))]
    if _LETTERS.fullmatch(text):
        return re.findall("[A-Z]", text.replace(" and ", " ").upper())
    answer = read(text, kind="choice", choices=choices, finish_reason="stop")
    if answer.state == "answered" and (answer.marked or options.letters_at_start(text, count)[0]):
        return answer.text.split(", ")
    raise UnusableError(f"the reference {text[:40]!r} names none of the options")
