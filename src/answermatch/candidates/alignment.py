"""Answer-mode alignment (AMC): between an option's letter and its text or value, and into one wrapper."""

import re
from collections.abc import Sequence
from fractions import Fraction

from answermatch.candidates.pool import Mode, Task
from answermatch.extract import options
from answermatch.values.numbers import parse_number
from answermatch.values.text import normalise

_LETTER = re.compile(r"(?:[Oo]ption )?\(?([A-Z])\)?")
_LETTER_AND_TEXT = re.compile(r"(\(?[A-Z]\)|[A-Z](?=[.:]))[.:]? +(.+)")
_LEADING_NUMBER = re.compile(r"[$€£]? ?-?\d[\d,]*+(?:\.\d++)?(?= [^\d]*$)")
_ROUNDING = Fraction(1, 200)
"""How far, as a share, a computed value may be from the option that it names."""


def wrapper(answer: str, kind: Mode) -> str:
    """The line that ends every aligned candidate."""
    if kind == "math":
        return f"Final answer: \\boxed{{{answer}}}"
    return f"Final answer: ({answer})" if kind == "choice" and len(answer) == 1 else f"Final answer: {answer}"


def option_text(answer: str, task: Task) -> str | None:
    """The text of the option whose letter is given where a value is wanted."""
    named = _LETTER.fullmatch(answer)
    listed = (task.choices or options.options_in(task.question)) if named else ()
    index = ord(named[1]) - ord("A") if named else 0
    return listed[index] if index < len(listed) and answer not in listed else None


def without_letter(answer: str, task: Task) -> str:
    """An option's text alone, where the answer is that text behind its own letter."""
    both = _LETTER_AND_TEXT.fullmatch(answer)
    text = option_text(both[1], task) if both else None
    return text if both and text and normalise(text) == normalise(both[2]) else answer


def option_values(choices: Sequence[str]) -> list[Fraction | None]:
    return [value_of(choice) for choice in choices]


def value_of(text: str) -> Fraction | None:
    """The number as it is written, whatever unit follows it."""
    if len(text) > 60:
        return None
    number = parse_number(text) or ((found := _LEADING_NUMBER.match(text)) and parse_number(found[0]))
    if not number:
        return None
    return number.face if number.notation == "percent" else number.value


def letter_of_value(text: str, values: Sequence[Fraction | None]) -> str | None:
    """The one option that a computed value names, allowing for rounding along the way."""
    given = value_of(text.rpartition("=")[2].strip())
    if given is None:
        return None
    near = [index for index, value in enumerate(values) if value == given]
    if not near and given.denominator > 1:
        near = [index for index, value in enumerate(values) if value and abs(value - given) <= _ROUNDING * abs(value)]
    return options.letter(near[0]) if len(near) == 1 else None
